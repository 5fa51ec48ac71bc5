import json

import pytest

from tests.support.record import log
from tests.support.table import VOLT, labels, options, text

MISS = [1, 1, 1]  # for a power


@pytest.fixture
async def four(table):
    """Four players, each with a power that reaches and a bat."""
    seats = [table.brick, table.seat("doc"), table.seat("mouse"), table.volt]
    for seat, name in [(seats[1], "Doc"), (seats[2], "Mouse")]:
        await seat.run("character random", *VOLT, name=name)
    await table.brick.run("character set", name="Strength attack", value="blunt ranged")
    for seat in seats:
        await seat.run("gear add", item="Baseball Bat")
    return seats


class Tally:
    """Counts presses, and the public messages that were posted for each phase."""

    def __init__(self, table):
        self.table = table
        self.interactions = set(table.env.backend.interactions)
        self.requests = len(table.requests)

    @property
    def presses(self):
        new = [
            v for k, v in self.table.env.backend.interactions.items() if k not in self.interactions
        ]
        assert all(each.source_message_id for each in new), "something was typed"
        return len(new)

    @property
    def posts(self):
        titles = []
        for _, request in self.table.requests[self.requests :]:
            body = request.json or {}
            public_reply = body.get("type") == 4 and not body["data"].get("flags", 0) & 64
            if public_reply or request.path == f"/channels/{self.table.channel.id}/messages":
                titles.append(body.get("data", body)["embeds"][0]["title"])
        return titles


async def test_a_firefight_round_is_six_presses_and_two_messages_a_phase(table, four):
    await table.volt.run("gear add", item="Handgun")
    await table.gm.run("combat start", foes="2 criminal")
    tally = Tally(table)
    await table.gm.press(table.board, "GM: Next")
    for seat in four:
        await seat.press(table.board, "Attack")
    assert text(table.board).count("✅") == 4
    gunfire = [2, 2, 5]
    await table.gm.press(table.board, "GM: Resolve", 8, 9, 4, 6, 8, *MISS, *MISS, 7, *gunfire, 9, 9)
    assert tally.presses == 6
    assert tally.posts == [
        "⚔️ Round 1, shooting",
        "Round 1, shooting: results",
        "⚔️ Round 2, movement",
    ]
    for words in ["Criminal A is down", "🎲 7 + 1 = 8 vs 5", "14 rounds left", "Gunfire, by day"]:
        assert words in text(table.results)
    assert sum("⚔️" in text(each) for each in table.public()) == 1
    assert "4 zombies" in text(table.gm.dms[-1])


async def test_a_twelve_zombie_melee_is_ten_presses_and_two_messages_a_phase(table, four):
    await table.gm.run("combat start", foes="12 zombies")
    tally = Tally(table)
    await table.gm.press(table.board, "GM: Next")
    for seat in four:
        await seat.press(table.board, "Fight")
    exchanges = [4, 5, 6, 2, 5, 9], [4, 5, 4, 5, 1, 5, 9], [4, 5, 9, 2, 5, 9]
    await table.gm.press(
        table.board, "GM: Resolve", *(die for dice in exchanges for die in dice), 3
    )
    results = table.results
    assert "outnumbered +2" in text(results)
    assert "1 at Brick, 1 at Doc, 2 at Mouse, 1 at Volt" in text(results)
    for seat, dice in zip(four, [[1], [1], [3, 8, 6, 4], [1]], strict=True):
        await seat.press(results, "Dodge", *dice)
    assert tally.presses == 10
    assert tally.posts == [
        "Round 1, movement: results",
        "⚔️ Round 1, melee",
        "Round 1, melee: results",
        "⚔️ Round 2, movement",
    ]
    assert "Mouse is bitten" in text(results)
    assert "Shamblers ×5" in text(table.board)


async def test_a_declaration_is_one_http_call(table):
    await table.gm.run("combat start", foes="criminal")
    before = len(table.requests)
    await table.volt.press(table.board, "Cover")
    assert len(table.requests) == before + 1
    assert "✅ Volt · cover" in text(table.board)


async def test_a_doubled_next_advances_once_and_a_stale_press_does_nothing(table):
    await table.gm.run("combat start", foes="2 shamblers")
    board, hand = table.board, table.gm.member
    async with table.all_at_once():
        for _ in range(2):
            await hand.click(board, label="GM: Next")
        late = await table.volt.member.click(board, label="Withdraw")
    assert "Round 1, melee" in text(table.board)
    assert "earlier phase" in text(late.response)


async def test_the_gm_can_always_go_on_without_an_absent_player(table):
    await table.volt.run("gear add", item="Bulletproof Vest")
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat set", who="Criminal", name="target", value="Volt")
    await table.gm.run("combat next")
    await table.gm.press(table.board, "GM: Resolve", *MISS, 1, 9, 8)
    assert table.pinged(table.results) == {table.volt.id}
    assert "GMs" in text(await table.volt.press(table.board, "GM: Go on"))
    await table.gm.press(table.board, "GM: Go on", 4)
    assert "Round 2" in text(table.board)
    assert (table.sheet("Volt")["wounds"], table.sheet("Volt")["powers"][0]["soaks"]) == (2, [])


async def test_a_players_panel_changes_weapon_target_and_surge(table):
    await table.gm.run("combat start", foes="2 scientists")
    await table.gm.run("combat next")
    panel = await table.volt.press(table.board, "Change…")
    for choice in ["Teleportation", "Scientist B", "2 dice"]:
        await table.volt.pick(panel, choice)
    assert "✅ Volt · Teleportation at Scientist B, surge +2" in text(table.board)
    await table.gm.press(table.board, "GM: Resolve", 1, 1, 1, 1, 1, 1, 1, 1)
    await table.gm.run("combat next")
    assert "Teleportation at Scientist B\n" in text(table.board)
    assert table.sheet("Volt")["stress"] == 3


async def test_sixty_foes_fit_on_every_card(table):
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    view = await table.gm.run("combat start", foes="30 soldier, 30 x special ops")
    assert "60 foes" in text(table.board)
    assert "Special Ops D2" in text(view)
    assert len(await table.gm.suggestions("combat remove", "who")) == 25
    assert list(await table.gm.suggestions("combat remove", "who", "ops d2")) == ["Special Ops D2"]
    table.dice.free = True
    await table.gm.run("combat next")
    await table.gm.run("combat resolve")
    assert "Foes left:" in text(table.results)
    assert [label.split(":")[0] for label in labels(table.results)].count("Volt") == 2


async def test_an_arrival_mid_phase_joins_at_the_next_movement(table):
    await table.volt.run("zombie noise", 2, 3, 1, level="gunfire")
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("combat next")
    await table.wait(minutes=3)
    assert "next movement" in table.arrivals()[0].content
    assert "Shamblers" not in text(table.board)
    await table.gm.run("combat next")
    assert "Shamblers ×5" in text(table.board)


async def test_an_arrival_can_be_fled_once(table):
    await table.volt.run("zombie noise", 2, 3, 1, level="gunfire")
    await table.wait(minutes=3)
    [arrival] = table.arrivals()
    assert "GMs" in text(await table.volt.press(arrival, "GM: Flee"))
    secret = await table.gm.press(arrival, "GM: Flee", 3, 3)
    assert "+1 for zombies under 2 minutes off\nTotal 7" in text(secret)
    assert text(table.public()[-1]) == "🏃 A clean getaway"
    assert "dealt with" in text(await table.gm.press(arrival, "GM: Fight"))


async def test_a_chase_a_thrown_car_and_a_devouring_that_waits_for_the_gm(table):
    await table.gm.run("zombie horde", 1, 1, size=45, range="close")
    await table.brick.press(table.board, "Run")
    await table.gm.press(table.board, "GM: Next", 3, 6, 9, 1)
    assert "Brick gains near range" in text(table.results)
    await table.gm.run("zombie crush", 5, **{"with": "car"})
    assert "A car crushes 20 zombies" in text(table.public()[-1])
    await table.gm.press(table.board, "GM: Resolve", *MISS * 3)
    assert "First confirm" in text(await table.gm.press(table.board, "GM: Go on"))
    assert table.sheet("Volt")["end"] is None
    await table.gm.press(table.results, "GM: Overrule")
    await table.gm.undo()
    await table.gm.press(table.results, "GM: Confirm devoured")
    assert table.sheet("Volt")["end"] == "dead"
    await table.gm.run("zombie deter", how="lure")
    assert "Lured away" in text(table.public()[-1])


async def test_a_hidden_foe_is_the_gms_until_revealed(table):
    await table.gm.run(
        "gm npc", name="The Mayor", like="crime lord", field="powers", value="Fire +3"
    )
    view = await table.gm.run("combat start", foes="criminal", hidden="the mayor, criminal")
    assert "🔒 The Mayor 0/3 wounds · Ath 5 Int 6 Per 6 Cou 6 · Fire +3" in text(view)
    await table.gm.press(await table.gm.pick(view, "The Mayor"), "Reveal")
    assert "The Mayor · healthy · super" in text(table.board)
    assert "Criminal B" not in text(table.board)


async def test_by_post_one_declaration_and_one_reminder_a_round(table):
    await table.gm.run("campaign settings", pace="by post")
    await table.volt.run("zombie noise", 2, 3, 2, level="gunfire")
    assert "Due in 4 beats" in text(table.gm.dms[-1])
    await table.gm.run("combat start", foes="1 shambler")
    assert table.pinged(table.board) == {table.volt.id, table.brick.id}
    await table.volt.press(table.board, "Hold")
    await table.restart(minutes=23 * 60)
    await table.wait(minutes=72 * 60)
    [reminder] = [each for each in table.public() if "is waiting for" in each.content]
    assert (table.pinged(reminder), table.arrivals()) == ({table.brick.id}, [])
    assert "is waiting for" not in await log(table.gm)

    await table.gm.press(table.board, "GM: Resolve", *MISS * 6, 1, 1)
    assert "Brick dodges" in text(table.results)
    assert "Round 1: results" in text(table.results)
    assert "Round 2, movement" in text(table.board)
    assert "Gunfire: 1 beat left" in text(await table.gm.run("timer beat"))
    await table.gm.run("timer beat")
    assert len(table.arrivals()) == 1


@pytest.mark.parametrize("change", [{"pace": "live"}, {"reminder_hours": 0}])
async def test_a_reminder_that_was_switched_off_pings_nobody(table, change):
    await table.gm.run("campaign settings", pace="by post", reminder_hours=1)
    await table.gm.run("combat start", foes="1 shambler")
    await table.gm.run("campaign settings", **change)
    await table.wait(minutes=61)
    assert not any("is waiting for" in each.content for each in table.public())


async def test_changing_pace_moves_zombies_already_on_their_way(table):
    await table.volt.run("zombie noise", 2, 3, 2, level="gunfire")
    await table.gm.run("timer start", label="Fuse", time="2 beats")
    await table.gm.run("campaign settings", pace="by post")
    await table.wait(minutes=60)
    await table.gm.run("timer change", timer="Gunfire", time="+1 beat")
    await table.gm.run("campaign settings", pace="live")
    await table.wait(minutes=5)
    assert len(table.arrivals()) == 1
    assert "Due in 2 beats" in text(await table.gm.run("timer list"))


async def test_the_forecast_is_private_and_touches_neither_dice_nor_state(table, monkeypatch):
    monkeypatch.setattr("cogs.games.superdead.combat.forecasts.PLAY_THROUGHS", 10)
    before = table.sql("SELECT state FROM campaign")
    harmless = await table.gm.run("combat forecast", foes="scientist")
    assert harmless.ephemeral
    assert "Anyone: bitten 0% · disfigured 0% · dead 0%" in text(harmless)
    assert "dead 100%" in text(
        await table.gm.run("combat forecast", foes="500 zombies", range="immediate")
    )
    assert table.sql("SELECT state FROM campaign") == before
    assert "Name some foes" in await table.gm.refused("combat forecast")


async def test_an_attack_outside_a_fight(table):
    await table.volt.run("gear add", item="Shotgun")
    dice = [1, 2, 3, 4, 5, 6, 7, 1, 1, 1]
    card = await table.volt.run(
        "attack", *dice, target="a zombie", range="immediate", **{"with": "shot"}
    )
    for words in [
        "Volt hits for 17\nShotgun at a zombie\n🎲",
        "head +2",
        "3 rounds left",
        "It is destroyed",
        "Gunfire",
    ]:
        assert words in text(card)
    await table.volt.run("attack", 1, 5, 5, 5, target="Brick")
    assert "Brick is hit: 1 wound" in text(table.public()[-1])


async def test_each_thread_has_its_own_fight(table):
    thread = await table.thread()
    await table.gm.run("combat start", foes="criminal")
    assert "No hero is free" in await table.gm.at(thread).refused("combat start", foes="zombie")
    await table.gm.run("combat remove", who="Brick")
    await table.gm.at(thread).run("combat start", foes="zombie")
    assert "isn't in this fight" in text(await table.volt.press(table.public(thread)[-1], "Hold"))
    await table.gm.run("gm scene", name="Elsewhere")
    assert list(json.loads(table.sql("SELECT state FROM campaign")[0][0])["fights"]) == [
        str(thread.id)
    ]


async def test_a_showdown_from_first_turn_to_the_zombies(table):
    assert "against supers" in await table.gm.refused("showdown start", foes="criminal")
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Volt")
    assert "isn't yours" in text(await table.brick.press(table.board, "Act"))
    for turn in range(6):
        seat, other = [(table.volt, "Brick"), (table.brick, "Volt")][turn % 2]
        await seat.press(table.board, "Act", 1, 8, *([3, 4, 2] if turn == 5 else []))
        assert [name for name, _ in options(table.board)] == [other, "Vibora"]
        await seat.pick(table.board, other)
    assert "7 zombies" in text(table.gm.dms[-1])
    await table.volt.pick(table.board, "Teleportation +1", 3, 2, 1, 3, 4, 6, 6, 6)
    await table.volt.press(table.results, "Volt: Take it: 2 wounds, hurt")
    assert "Stakes 6d6 · The GM picks" in text(table.board)
    assert "isn't yours to pass on" in text(await table.volt.pick(table.board, "Brick"))
    await table.wait(minutes=2)
    assert "Round 1, movement" in text(table.board)
    assert "Shamblers ×7" in text(table.board)


async def test_a_showdown_ends_when_one_side_has_fled(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Vibora")
    await table.gm.run("showdown flee", 1, 3)
    assert "The showdown is over" in text(table.public()[-1])
    assert "Vibora escapes" in text(table.results)


async def test_a_group_of_zombies_moves_in_the_plural(table):
    await table.gm.run("combat start", foes="3 shamblers")
    await table.gm.run("combat next")
    assert "Shamblers advance: now immediate" in text(table.results)


async def test_a_showdown_says_why_a_high_die_failed(table):
    await table.volt.run("stress take", 10, points=6)
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Volt")
    await table.volt.press(table.board, "Act", 8, 5)
    assert "8 5↓ on d8s, needing 4+\n↓ is under stress 6" in text(table.results)
