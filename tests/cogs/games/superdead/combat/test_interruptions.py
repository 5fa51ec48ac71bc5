"""Things that happen to a fight from outside its round, or at an awkward moment."""

import json

import pytest

from rules.games.superdead.harm.death import Dying
from rules.games.superdead.harm.wounds import Injured, Struck
from tests.cogs.games.superdead.shown import (
    arrivals,
    board,
    fight,
    foes,
    happened,
    hero,
    report,
    results,
    stage,
)
from tests.support.meaning import card_of, event, mentions, missing, showing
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
    await table.brick.press(results(table), "Dodge", 1, 1)
    assert board(table).waiting_for == ["Volt"]
    await table.gm.run(command, character="Volt", **options)
    assert stage(table) == (2, "movement")
    assert "Dodge" not in labels(results(table))


async def test_a_hero_who_has_gone_away_is_not_devoured(table):
    await table.gm.run("zombie horde", size=40, range="immediate")
    await table.gm.run("combat next")
    await table.gm.run("combat resolve")
    await table.volt.run("character away")
    await table.gm.press(results(table), "GM: Confirm devoured")
    assert [table.sheet(name)["end"] for name in ("Volt", "Brick")] == [None, "dead"]


async def test_choosing_death_frees_the_fight(table):
    await shoot_volt_at_four_wounds(table, 2)
    await table.volt.press(results(table), labels(results(table))[0])
    await table.volt.press(card_of(table, Dying), "Die")
    assert stage(table) == (2, "movement")
    assert set(labels(results(table))) <= {"Why?"}


async def test_a_hero_who_faces_a_fifth_wound_is_asked_once_and_left_be(table):
    await shoot_volt_at_four_wounds(table, 3)
    await table.gm.press(table.board, "GM: Go on")
    [hit] = showing(table.public(), Struck)
    assert event(hit, Struck).name == "Volt"
    assert board(table).waiting_for == ["Brick"]
    await table.volt.press(hit, labels(hit)[0])
    assert "No hit is waiting" in await table.volt.refused("power soak", power="Teleportation")
    await table.volt.press(card_of(table, Dying), "Survive, disfigured (3 left)", 1)
    assert "Volt" in board(table).waiting_for


async def test_soaking_one_grave_hit_brings_up_the_next(table):
    await shoot_volt_at_four_wounds(table, 2)
    await table.gm.press(table.board, "GM: Go on")
    first = card_of(table, Struck)
    await table.volt.run("power soak", power="Energy Control 2")
    assert card_of(table, Struck).id != first.id


async def test_go_on_pressed_just_after_the_last_dodge_does_nothing(table):
    await zombies_lunge(table)
    await table.brick.press(results(table), "Dodge", 1, 1)
    going_on, dodging = table.board, results(table)
    async with table.all_at_once():
        await table.volt.member.click(dodging, label="Dodge")
        await table.gm.member.click(going_on, label="GM: Go on")
    assert stage(table) == (2, "movement")


async def test_attack_keeps_a_surge_from_the_panel_and_takes_back_the_buttons(table):
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat next")
    await table.volt.pick(await table.volt.press(table.board, "Change…"), "2 dice")
    await table.volt.press(table.board, "Attack")
    assert mentions(hero(table, "Volt").plan, 2)
    await table.volt.press(table.board, "Surge")
    await table.volt.press(table.board, "Attack")
    assert missing(hero(table, "Volt").plan, 1, 2) == [1, 2]
    assert [each.order.surge for each in fight(table).heroes.values()] == [0, 0]


async def test_a_showdown_moves_on_and_leaves_the_loser_their_choice(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Volt")
    await table.volt.press(table.board, "Act", 8, 8)
    await table.gm.run("showdown next", who="Volt")
    await table.volt.press(table.board, "Act", 1, 1, 1)
    await table.gm.pick(table.board, "Volt")
    assert table.sheet("Volt")["wounds"] == 0
    assert "Soak…" in labels(card_of(table, Struck))
    assert "a hit to meet first" in text(await table.volt.press(table.board, "Act"))


async def test_zombies_who_came_too_late_for_a_fight_are_offered_again(table):
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("zombie noise", 2, 2, 5, level="gunfire")
    await table.wait(minutes=13)
    await table.gm.run("combat end")
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    assert "Zombies are here" in await table.gm.refused("showdown start", foes="Vibora")
    await table.gm.press(arrivals(table)[-1], "GM: Fight")
    assert foes(table) == {"Shamblers": 4}


async def test_undoing_a_fight_closes_a_board_that_was_reposted(table):
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat next")
    assert "GM: View" in labels(table.board)
    await table.gm.undo()
    await table.gm.undo()
    assert not [each for each in table.public() if "GM: View" in labels(each)]


async def test_bites_that_a_gm_deals_can_be_dodged(table):
    await table.gm.run("combat start", foes="zombie")
    await table.gm.run("combat set", who="Volt", name="bites", value="1")
    await table.volt.press(results(table), "Dodge", 1)
    assert "Dodge" not in labels(results(table))


async def test_the_board_and_waiting_hits_follow_the_sheet(table):
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("damage", character="Volt", amount=5)
    await table.gm.run("character set", character="Volt", name="wounds", value="4")
    assert hero(table, "Volt").marks == ["severely wounded"]
    assert "disfigured or dead" in labels(card_of(table, Struck))[0]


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
    [order] = [each.order for each in fight(table).heroes.values() if each.order.declared]
    assert (order.move, order.passes, hero(table, "Volt").declared) == ("hold", True, True)
    await table.gm.press(table.board, "GM: Resolve")
    assert table.sql("SELECT dice, secret_dice FROM journal ORDER BY id DESC")[0] == ("[]", "[]")


async def test_an_injury_from_a_fight_is_named_once(table):
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat next")
    await table.gm.run("combat set", who="Criminal A", name="target", value="Brick")
    await table.volt.press(table.board, "Pass")
    await table.gm.press(table.board, "GM: Resolve", 1, 9, 9)
    await table.brick.press(results(table), labels(results(table))[0])
    await table.brick.press(results(table), "Brick: Name the injury", 1)
    assert mentions(report(table).title, 1, "shooting")
    assert [each.injury for each in happened(table, Injured)] == [table.sheet("Brick")["injury"]]
    assert table.sheet("Brick")["injury"].lower() in text(results(table))
    assert set(labels(results(table))) <= {"Dice", "Why?"}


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


@pytest.mark.parametrize(("staying", "bites"), [("1 criminal", 0), ("1 shambler", 1)])
async def test_zombies_that_a_gm_removes_take_their_bites_with_them(table, staying, bites):
    table.dice.free = True
    await table.gm.run("combat start", foes=f"18 shamblers, {staying}", feet=5)
    await table.gm.run("combat remove", who="Brick")
    await table.gm.run("combat next")
    await table.volt.press(table.board, "Pass")
    await table.gm.run("combat resolve")

    def waiting():
        [(state,)] = table.sql("SELECT state FROM campaign")
        [fight] = json.loads(state)["fights"].values()
        return sum(map(len, fight["lunges"].values())), next(iter(fight["foes"]))

    before, crowd = waiting()
    await table.gm.run("combat remove", who=crowd)
    assert before > 1
    assert waiting()[0] == bites
