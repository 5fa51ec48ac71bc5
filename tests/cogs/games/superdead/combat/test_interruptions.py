"""Things that happen to a fight from outside its round, or at an awkward moment."""

import pytest

from tests.support.table import labels, text


@pytest.fixture(autouse=True)
async def quiet_guns_and_seeded_dice(table):
    table.dice.free = True
    await table.gm.run("campaign rules", name="auto_noise", value="manual")


async def zombies_lunge(table):
    await table.gm.run("combat start", foes="4 zombies", range="immediate")
    await table.gm.press(table.board, "GM: Next")
    for seat in (table.volt, table.brick):
        await seat.press(table.board, "Pass")
    await table.gm.press(table.board, "GM: Resolve")


async def shoot_volt_at_four_wounds(table, criminals):
    await table.gm.run("character set", character="Volt", name="wounds", value="4")
    await table.gm.run("combat start", foes=f"{criminals} criminals")
    await table.gm.run("combat next")
    for letter in "ABC"[:criminals]:
        await table.gm.run("combat set", who=f"Criminal {letter}", name="target", value="Volt")
    await table.volt.press(table.board, "Pass")
    await table.gm.press(table.board, "GM: Resolve", *[1, 6, 6] * criminals)


@pytest.mark.parametrize(
    ("command", "options"),
    [("character away", {}), ("character set", {"name": "life", "value": "dead"})],
)
async def test_a_fight_goes_on_without_a_hero_who_is_gone(table, command, options):
    await zombies_lunge(table)
    await table.brick.press(table.results, "Dodge", 1, 1)
    assert "Waiting for Volt" in text(table.board)
    await table.gm.run(command, character="Volt", **options)
    assert "Round 2, movement" in text(table.board)
    assert "Dodge" not in labels(table.results)


async def test_a_hero_who_has_gone_away_is_not_devoured(table):
    await table.gm.run("zombie horde", size=40, range="immediate")
    await table.gm.run("combat next")
    await table.gm.run("combat resolve")
    await table.volt.run("character away")
    await table.gm.press(table.results, "GM: Confirm devoured")
    assert [table.sheet(name)["end"] for name in ("Volt", "Brick")] == [None, "dead"]


async def test_choosing_death_frees_the_fight(table):
    await shoot_volt_at_four_wounds(table, 2)
    await table.volt.press(table.results, labels(table.results)[0])
    await table.volt.press(table.latest("death's door"), "Die")
    assert "Round 2, movement" in text(table.board)
    assert set(labels(table.results)) <= {"Why?"}


async def test_a_hero_who_faces_a_fifth_wound_is_asked_once_and_left_be(table):
    await shoot_volt_at_four_wounds(table, 3)
    await table.gm.press(table.board, "GM: Go on")
    [hit] = [each for each in table.public() if "Volt is hit" in text(each)]
    assert "Waiting for Brick" in text(table.board)
    assert "Volt" not in text(table.board).splitlines()[-1]
    await table.volt.press(hit, labels(hit)[0])
    assert "No hit is waiting" in await table.volt.refused("power soak", power="Teleportation")
    await table.volt.press(table.latest("death's door"), "Survive, disfigured (3 left)", 1)
    assert "Volt" in text(table.board).splitlines()[-1]


async def test_soaking_one_grave_hit_brings_up_the_next(table):
    await shoot_volt_at_four_wounds(table, 2)
    await table.gm.press(table.board, "GM: Go on")
    first = table.latest("Volt is hit")
    await table.volt.run("power soak", power="Energy Control 2")
    assert table.latest("Volt is hit").id != first.id


async def test_go_on_pressed_just_after_the_last_dodge_does_nothing(table):
    await zombies_lunge(table)
    await table.brick.press(table.results, "Dodge", 1, 1)
    board, results = table.board, table.results
    async with table.all_at_once():
        await table.volt.member.click(results, label="Dodge")
        await table.gm.member.click(board, label="GM: Go on")
    assert "Round 2, movement" in text(table.board)


async def test_attack_keeps_a_surge_from_the_panel_and_takes_back_the_buttons(table):
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat next")
    await table.volt.pick(await table.volt.press(table.board, "Change…"), "2 dice")
    await table.volt.press(table.board, "Attack")
    assert "surge +2" in text(table.board)
    await table.volt.press(table.board, "Surge")
    await table.volt.press(table.board, "Attack")
    assert "surge +" not in text(table.board)


async def test_a_showdown_moves_on_and_leaves_the_loser_their_choice(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Volt")
    await table.volt.press(table.board, "Act", 8, 8)
    await table.gm.run("showdown next", who="Volt")
    await table.volt.press(table.board, "Act", 1, 1, 1)
    await table.gm.pick(table.board, "Volt")
    assert table.sheet("Volt")["wounds"] == 0
    assert "Soak…" in labels(table.latest("Volt is hit"))
    assert "a hit to meet first" in text(await table.volt.press(table.board, "Act"))


async def test_zombies_who_came_too_late_for_a_fight_are_offered_again(table):
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("zombie noise", 2, 2, 5, level="gunfire")
    await table.wait(minutes=13)
    await table.gm.run("combat end")
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    assert "Zombies are here" in await table.gm.refused("showdown start", foes="Vibora")
    await table.gm.press(table.arrivals()[-1], "GM: Fight")
    assert "Shamblers ×4" in text(table.board)


async def test_undoing_a_fight_closes_a_board_that_was_reposted(table):
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat next")
    await table.gm.undo()
    await table.gm.undo()
    assert not [each for each in table.public() if "GM: View" in labels(each)]


async def test_bites_that_a_gm_deals_can_be_dodged(table):
    await table.gm.run("combat start", foes="zombie")
    await table.gm.run("combat set", who="Volt", name="bites", value="1")
    await table.volt.press(table.results, "Dodge", 1)
    assert "Dodge" not in labels(table.results)


async def test_the_board_and_waiting_hits_follow_the_sheet(table):
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("damage", character="Volt", amount=5)
    await table.gm.run("character set", character="Volt", name="wounds", value="4")
    assert "Volt · severely wounded" in text(table.board)
    assert "disfigured or dead" in labels(table.latest("Volt is hit"))[0]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character set", {"character": "Volt", "name": "wounds", "value": "1"}),
        ("campaign settings", {"pace": "by post"}),
    ],
)
async def test_a_hidden_foe_finds_nothing_to_redraw(table, command, options):
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run(command, **options)
    before = len(table.requests)
    await table.gm.run("combat add", foes="criminal", hidden=True)
    assert [r.path for _, r in table.requests[before:] if str(table.channel.id) in r.path] == []


async def test_a_foes_attack_out_of_turn_hides_the_gms_options(table):
    await table.gm.run("combat start", foes="criminal")
    answer = await table.gm.run("attack", character="Criminal A", now=True, rolled="9")
    assert answer.ephemeral


async def test_allow_anyway_passes_on_options_with_other_names(table):
    options = {"character": "Brick", "with": "Fists", "range": "close"}
    await table.gm.press(await table.gm.run("attack", **options), "Allow anyway")
    assert "Fists" in text(table.public()[-1])


async def test_by_post_anyone_can_hold_their_fire(table):
    await table.gm.run("campaign settings", pace="by post")
    await table.volt.run("gear add", item="Handgun")
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat set", who="Criminal A", name="attacks", value="Doesn't attack")
    await table.volt.press(table.board, "Don't attack")
    await table.volt.press(table.board, "Hold")
    assert "Volt · hold, no attack" in text(table.board)
    await table.gm.press(table.board, "GM: Resolve")
    assert table.sql("SELECT dice, secret_dice FROM journal ORDER BY id DESC")[0] == ("[]", "[]")


async def test_an_injury_from_a_fight_is_named_once(table):
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat next")
    await table.gm.run("combat set", who="Criminal A", name="target", value="Brick")
    await table.volt.press(table.board, "Pass")
    await table.gm.press(table.board, "GM: Resolve", 1, 9, 9)
    await table.brick.press(table.results, labels(table.results)[0])
    await table.brick.press(table.results, "Brick: Name the injury", 1)
    assert "Round 1, shooting: results" in text(table.results)
    assert table.sheet("Brick")["injury"] in text(table.results)
    assert set(labels(table.results)) <= {"Why?"}


async def test_two_hordes_have_two_names(table):
    await table.gm.run("combat start", foes="25 zombies, 30 zombies")
    offered = await table.volt.suggestions("attack", "target", "horde")
    assert list(offered) == ["The horde", "The horde (Shamblers B)"]


async def test_a_fight_in_another_channel_can_be_ended_from_the_screen(table):
    await table.gm.at(await table.thread()).run("combat start", foes="criminal")
    assert "/gm screen" in await table.gm.refused("combat start", foes="zombie")
    await table.gm.press(await table.gm.run("gm screen"), "End fight")
    await table.gm.run("combat start", foes="zombie")
    assert "Shamblers" in text(table.board)
