import re
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from rules.campaigns.reminders import Reminded
from rules.campaigns.timers import BeatPassed, Countdown
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.combat.battlefield.board import Board, Report, Screened
from rules.games.superdead.combat.battlefield.events import (
    Attacked,
    Contested,
    Dodged,
    Lunged,
    Moved,
    Tried,
)
from rules.games.superdead.combat.battlefield.noise import NoiseMade
from rules.games.superdead.combat.hordes import Crushed, Deterred, Fled, FleeRolled
from rules.games.superdead.combat.lone_attacks import LoneAttack
from rules.games.superdead.combat.roster import FightEnded
from rules.games.superdead.harm.bites import Bitten
from rules.games.superdead.harm.damage import FoeHarmed
from rules.games.superdead.harm.wounds import Struck
from rules.games.superdead.model.state import Save
from rules.games.superdead.rolls.difficulty import Source
from tests.cogs.games.superdead.shown import (
    arrivals,
    board,
    foes,
    happened,
    hero,
    report,
    results,
    stage,
    state,
)
from tests.support.meaning import assert_only_in, event, line_with, mentions, missing, showing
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
        """What each showed as it was posted, with its round and phase."""
        posts = []
        for _, request in self.table.requests[self.requests :]:
            body = request.json or {}
            public_reply = body.get("type") == 4 and not body["data"].get("flags", 0) & 64
            if public_reply or request.path == f"/channels/{self.table.channel.id}/messages":
                embeds = map(discord.Embed.from_dict, body.get("data", body)["embeds"])
                shown = event(SimpleNamespace(content="", embeds=list(embeds)), Board | Report)
                when = re.findall(r"\d+|movement|melee|shooting", shown.title)
                posts.append(" ".join([type(shown).__name__, *when]))
        return posts


async def test_a_firefight_round_is_six_presses_and_two_messages_a_phase(table, four):
    await table.volt.run("gear add", item="Handgun")
    await table.gm.run("combat start", foes="2 criminal")
    tally = Tally(table)
    await table.gm.press(table.board, "GM: Next")
    for seat in four:
        await seat.press(table.board, "Attack")
    assert [each.declared for each in board(table).heroes] == [True] * 4
    gunfire = [2, 2, 5]
    await table.gm.press(
        table.board, "GM: Resolve", 8, 9, 4, 6, 8, *MISS, *MISS, 7, *gunfire, 9, 9, 1
    )
    assert tally.presses == 6
    assert tally.posts == ["Board 1 shooting", "Report 1 shooting", "Board 2 movement"]
    assert ("Criminal A", "down") in [
        (each.name, each.condition) for each in happened(table, FoeHarmed)
    ]
    [shot] = [each for each in happened(table, Attacked) if each.saved]
    assert shot.saved.save == Save(die=7, modifier=1, score=5, passed=False)
    assert shot.rounds_left == 14
    assert [(each.noise, each.night) for each in happened(table, NoiseMade)] == [("Gunfire", False)]
    assert len(showing(table.public(), Board)) == 1
    assert event(showing(table.gm.dms, Countdown)[-1], Countdown).cue.count == 4


async def test_a_twelve_zombie_melee_is_ten_presses_and_two_messages_a_phase(table, four):
    await table.gm.run("combat start", foes="12 zombies", feet=60)
    tally = Tally(table)
    await table.gm.press(table.board, "GM: Next")
    for seat in four:
        await seat.press(table.board, "Fight")
    exchanges = [4, 5, 6, 2, 5, 9], [4, 5, 4, 5, 1, 5, 9], [4, 5, 9, 2, 5, 9]
    await table.gm.press(
        table.board, "GM: Resolve", *(die for dice in exchanges for die in dice), 3
    )
    rolls = [each.saved or each.used for each in happened(table, Attacked)]
    assert any(Source(name="outnumbered", modifier=2) in each.difficulty.sources for each in rolls)
    assert [each.counts for each in happened(table, Lunged)] == [
        {"Brick": 1, "Doc": 1, "Mouse": 2, "Volt": 1}
    ]
    for seat, dice in zip(four, [[1], [1], [3, 8, 6, 4], [1]], strict=True):
        await seat.press(results(table), "Dodge", *dice)
    assert tally.presses == 10
    assert tally.posts == [
        "Report 1 movement",
        "Board 1 melee",
        "Report 1 melee",
        "Board 2 movement",
    ]
    assert [each.name for each in happened(table, Bitten)] == ["Mouse"]
    assert foes(table) == {"Shamblers": 5}
    assert line_with(table.board, "Shamblers", 5)


async def test_a_declaration_is_one_http_call(table):
    await table.gm.run("combat start", foes="criminal")
    before = len(table.requests)
    await table.volt.press(table.board, "Cover")
    assert len(table.requests) == before + 1
    assert (hero(table, "Volt").declared, hero(table, "Volt").plan) == (True, "cover")


async def test_a_doubled_next_advances_once_and_a_stale_press_does_nothing(table):
    await table.gm.run("combat start", foes="2 shamblers", feet=60)
    card, hand = table.board, table.gm.member
    async with table.all_at_once():
        for _ in range(2):
            await hand.click(card, label="GM: Next")
        late = await table.volt.member.click(card, label="Withdraw")
    assert stage(table) == (1, "melee")
    assert "earlier phase" in text(late.response)


async def test_the_gm_can_always_go_on_without_an_absent_player(table):
    await table.volt.run("gear add", item="Bulletproof Vest")
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat set", who="Criminal", name="target", value="Volt")
    await table.gm.run("combat next")
    await table.gm.press(table.board, "GM: Resolve", 1, 9, 8)
    assert table.pinged(results(table)) == {table.volt.id}
    assert "GMs" in text(await table.volt.press(table.board, "GM: Go on"))
    await table.gm.press(table.board, "GM: Go on", 4)
    assert stage(table) == (2, "movement")
    assert (table.sheet("Volt")["wounds"], table.sheet("Volt")["powers"][0]["soaks"]) == (2, [])


async def test_a_players_panel_changes_weapon_target_and_surge(table):
    await table.gm.run("combat start", foes="2 scientists")
    await table.gm.run("combat next")
    panel = await table.volt.press(table.board, "Change…")
    for choice in ["Teleportation", "Scientist B", "2 dice"]:
        await table.volt.pick(panel, choice)
    assert hero(table, "Volt").declared
    assert mentions(hero(table, "Volt").plan, "Teleportation", "Scientist B", 2)
    await table.gm.press(table.board, "GM: Resolve", 1, 1, 1, 1, 1, 1, 1, 1)
    await table.gm.run("combat next")
    assert missing(hero(table, "Volt").plan, "Teleportation", "Scientist B", 2) == [2]
    assert table.sheet("Volt")["stress"] == 3


async def test_sixty_foes_fit_on_every_card(table):
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    view = await table.gm.run("combat start", foes="30 soldier, 30 x special ops")
    assert len(foes(table)) == 60
    assert mentions(table.board, 60)
    assert "Special Ops D2" in text(view)
    assert len(await table.gm.suggestions("combat remove", "who")) == 25
    assert list(await table.gm.suggestions("combat remove", "who", "ops d2")) == ["Special Ops D2"]
    table.dice.free = True
    await table.gm.run("combat next")
    await table.gm.run("combat resolve")
    assert mentions(results(table), int(report(table).foes_left))
    assert [label.split(":")[0] for label in labels(results(table))].count("Volt") == 2


async def test_an_arrival_mid_phase_joins_at_the_next_movement(table):
    await table.volt.run("zombie noise", 2, 3, 1, level="gunfire")
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("combat next")
    await table.wait(minutes=3)
    assert event(arrivals(table)[0], Arrived).mid_fight
    assert foes(table) == {"Scientist A": None}
    await table.gm.run("combat next")
    assert foes(table) == {"Scientist A": None, "Shamblers": 5}


async def test_an_arrival_can_be_fled_once(table):
    await table.volt.run("zombie noise", 2, 3, 1, level="gunfire")
    await table.wait(minutes=3)
    [arrival] = arrivals(table)
    assert "GMs" in text(await table.volt.press(arrival, "GM: Flee"))
    secret = await table.gm.press(arrival, "GM: Flee", 3, 3)
    flight = event(secret, FleeRolled)
    [modifier] = flight.modifiers
    assert mentions(modifier, 2)
    assert (flight.rolled.total, missing(secret, 7)) == (6, [])
    assert event(table.public()[-1], Fled).outcome == "escape"
    assert_only_in(secret, 7, hidden_from=table.public()[-1:])
    assert "dealt with" in text(await table.gm.press(arrival, "GM: Fight"))


async def test_a_chase_a_thrown_car_and_a_devouring_that_waits_for_the_gm(table):
    await table.gm.run("zombie horde", 1, 1, size=45, range="close")
    await table.brick.press(table.board, "Run")
    await table.gm.press(table.board, "GM: Next", 3, 6, 9, 1)
    assert "Brick" in [each.name for each in happened(table, Tried) if each.purpose == "run"]
    assert board(table).foes[0].gaps[500] == ["Brick"]
    await table.gm.run("zombie crush", 5, **{"with": "car"})
    crushed = event(table.public()[-1], Crushed)
    assert (crushed.thing, crushed.killed) == ("car", 20)
    await table.volt.press(table.board, "Fight")
    await table.gm.press(table.board, "GM: Resolve", *MISS * 3)
    assert "GM: Go on" not in labels(table.board)
    assert "First confirm" in await table.gm.refused("combat resolve")
    assert table.sheet("Volt")["end"] is None
    await table.gm.press(results(table), "GM: Overrule")
    await table.gm.undo()
    await table.gm.press(results(table), "GM: Confirm devoured")
    assert table.sheet("Volt")["end"] == "dead"
    await table.gm.run("zombie deter", how="lure")
    assert event(table.public()[-1], Deterred).how == "lure"


async def test_a_hidden_foe_is_the_gms_until_revealed(table):
    await table.gm.run(
        "gm npc", name="The Mayor", like="crime lord", field="powers", value="Fire +3"
    )
    view = await table.gm.run("combat start", foes="criminal", hidden="the mayor, criminal")
    assert line_with(view, "🔒", "The Mayor", "0/3", 5, 6, "Fire +3")
    mayor, _ = event(view, Screened).fight.hidden.values()
    assert list(mayor.npc.sheet.scores.values()) == [5, 6, 6, 6]
    await table.gm.press(await table.gm.pick(view, "The Mayor"), "Reveal")
    assert list(foes(table)) == ["Criminal A", "The Mayor"]
    assert board(table).foes[1].marks == ["healthy", "super"]


async def test_by_post_one_declaration_and_one_reminder_a_round(table):
    await table.gm.run("campaign settings", pace="by post")
    await table.volt.run("zombie noise", 2, 3, 2, level="gunfire")
    timer = event(table.gm.dms[-1], Countdown).timer
    assert (timer.beats, timer.left) == (True, timedelta(minutes=4))
    await table.gm.run("combat start", foes="1 shambler", feet=60)
    assert table.pinged(table.board) == {table.volt.id, table.brick.id}
    await table.volt.press(table.board, "Attack")
    await table.restart(minutes=23 * 60)
    await table.wait(minutes=72 * 60)
    [reminder] = showing(table.public(), Reminded)
    assert (table.pinged(reminder), arrivals(table)) == ({table.brick.id}, [])
    assert_only_in(reminder.content, "⏰", hidden_from=[await log(table.gm)])

    await table.gm.press(table.board, "GM: Resolve", *[10, *MISS] * 3, 1, 1)
    assert ("Brick", True) in [(each.name, each.save.passed) for each in happened(table, Dodged)]
    assert missing(report(table).title, 1, "movement", "melee") == ["movement", "melee"]
    assert stage(table) == (2, "movement")
    [(label, left)] = event(await table.gm.run("timer beat"), BeatPassed).left
    assert (label, missing(left, 1)) == ("Gunfire", [])
    await table.gm.run("timer beat")
    assert len(arrivals(table)) == 1


@pytest.mark.parametrize("change", [{"pace": "live"}, {"reminder_hours": 0}])
async def test_a_reminder_that_was_switched_off_pings_nobody(table, change):
    await table.gm.run("campaign settings", pace="by post", reminder_hours=1)
    await table.gm.run("combat start", foes="1 shambler")
    await table.gm.run("campaign settings", **change)
    await table.wait(minutes=61)
    assert showing(table.public(), Reminded) == []


async def test_changing_pace_moves_zombies_already_on_their_way(table):
    await table.volt.run("zombie noise", 2, 3, 2, level="gunfire")
    await table.gm.run("timer start", label="Fuse", time="2 beats")
    await table.gm.run("campaign settings", pace="by post")
    await table.wait(minutes=60)
    await table.gm.run("timer change", timer="Gunfire", time="+1 beat")
    await table.gm.run("campaign settings", pace="live")
    await table.wait(minutes=5)
    assert len(arrivals(table)) == 1
    listed = await table.gm.run("timer list")
    assert line_with(listed, "Fuse", 2)
    fuse = event(await table.gm.pick(listed, "Fuse"), Countdown).timer
    assert (fuse.beats, fuse.left) == (True, timedelta(minutes=2))


async def test_the_forecast_is_private_and_touches_neither_dice_nor_state(table, monkeypatch):
    monkeypatch.setattr("cogs.games.superdead.combat.forecasts.PLAY_THROUGHS", 10)
    before = table.sql("SELECT state FROM campaign")
    harmless = await table.gm.run("combat forecast", foes="scientist")
    assert harmless.ephemeral
    assert line_with(harmless, "Anyone", "bitten 0%", "disfigured 0%", "dead 0%")
    deadly = await table.gm.run("combat forecast", foes="500 zombies", range="immediate")
    assert mentions(deadly, "dead 100%")
    assert table.sql("SELECT state FROM campaign") == before
    assert "Name some foes" in await table.gm.refused("combat forecast")


async def test_an_attack_outside_a_fight(table):
    await table.volt.run("gear add", item="Shotgun")
    dice = [1, 2, 3, 4, 5, 6, 7, 1, 1, 1]
    card = await table.volt.run(
        "attack", *dice, target="a zombie", range="immediate", **{"with": "shot"}
    )
    attack = event(card, LoneAttack)
    shot = attack.attacked
    assert (shot.name, shot.arm, shot.targets, shot.hit) == ("Volt", "Shotgun", ["a zombie"], True)
    assert (shot.damage.total, shot.rounds_left, attack.kills) == (17, 3, True)
    assert Source(name="head", modifier=2) in shot.saved.difficulty.sources
    assert mentions(card, "Volt", "Shotgun", 17)
    assert event(card, NoiseMade).noise == "Gunfire"
    await table.volt.run("attack", 1, 5, 5, 5, target="Brick")
    struck = event(table.public()[-1], Struck)
    assert (struck.name, struck.hit.wounds) == ("Brick", 1)


async def test_each_thread_has_its_own_fight(table):
    thread = await table.thread()
    await table.gm.run("combat start", foes="criminal")
    assert "Nobody in this scene" in await table.gm.at(thread).refused(
        "combat start", foes="zombie"
    )
    await table.gm.run("combat remove", who="Brick")
    await table.gm.at(thread).run("combat start", foes="zombie")
    assert "isn't in this fight" in text(await table.volt.press(table.public(thread)[-1], "Hold"))
    await table.gm.run("gm scene", name="Elsewhere")
    assert list(state(table).fights) == [thread.id]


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
    assert event(table.gm.dms[-1], Countdown).cue.count == 7
    await table.volt.pick(table.board, "Teleportation +1", 3, 2, 1, 3, 4, 6, 6, 6)
    await table.volt.press(results(table), "Volt: Take it: 2 wounds, hurt")
    turn = board(table).turn
    assert (turn.stakes, turn.name, turn.picker) == (6, None, None)
    assert "isn't yours to pass on" in text(await table.volt.pick(table.board, "Brick"))
    await table.wait(minutes=2)
    assert stage(table) == (1, "movement")
    assert foes(table)["Shamblers"] == 7


async def test_a_showdown_ends_when_one_side_has_fled(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Vibora")
    await table.gm.run("showdown flee", 1, 3)
    assert event(table.public()[-1], FightEnded).showdown
    [flight] = happened(table, Contested)
    assert (flight.name, flight.fleeing, flight.succeeded) == ("Vibora", True, True)


async def test_a_group_of_zombies_moves_in_the_plural(table):
    await table.gm.run("combat start", foes="3 shamblers")
    await table.gm.run("combat next")
    assert [(each.several, each.feet) for each in happened(table, Moved)] == [(True, 60)]
    assert mentions(results(table), "Shamblers advance")


@pytest.mark.parametrize(
    ("label", "dice", "needs", "succeeded"),
    [("Act", [4, 1], 4, True), ("Act", [3, 3], 4, False), ("Flee", [3, 3], 4, False)],
)
async def test_being_cracked_raises_what_a_showdown_needs(table, label, dice, needs, succeeded):
    await table.volt.run("character set", name="powers", value="Spark +1")
    await table.volt.run("stress take", 10, points=5)
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Volt")
    await table.volt.press(table.board, label, *dice)
    [act] = happened(table, Contested)
    assert (act.dice, act.needs, act.succeeded) == (dice, needs, succeeded)
    assert mentions(results(table), f"{needs}+")
