import pytest

from rules.campaigns.overrides import Overridden
from rules.campaigns.reminders import Reminded
from rules.games.squad.combat.attacks import Attacked
from rules.games.squad.combat.battles import Ended
from rules.games.squad.combat.board import Board, Screened
from rules.games.squad.combat.turning import Turned
from rules.games.squad.combat.turns import Escaped
from rules.games.squad.combat.zombie_turns import Lunged
from rules.games.squad.harm.bites import Diagnosis
from rules.games.squad.harm.wounds import Healed
from rules.games.squad.heroes.npcs import NpcShown
from tests.support.games.squad import countdowns, survivors, whose_turn, zombies
from tests.support.meaning import (
    assert_only_in,
    card_of,
    event,
    line_with,
    mentions,
    showing,
    shown,
)
from tests.support.table import labels, options, text


async def test_only_its_player_takes_a_turn_and_a_double_tap_acts_once(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    board = table.board
    assert "isn't yours" in text(await table.brick.press(board, "Attack"))
    assert "Ada is next" in await table.brick.refused("squad attack")
    assert "GMs can" in text(await table.volt.press(board, "GM: View"))
    async with table.all_at_once():
        await table.gm.member.click(board, label="Pass")
        await table.gm.member.click(board, label="Pass")
    assert whose_turn(table) == "Bo"
    assert len(showing(table.public(), Board)) == 1


async def test_undo_brings_back_the_zombie_and_the_board(table):
    await table.gm.run("squad fight", 9, 2, zombie="Typical")
    await table.volt.press(table.board, "Attack", 4, 10)
    await table.gm.undo()
    assert table.sheet("Ada")["xp"] == 0
    [zombie] = event(await table.gm.press(table.board, "GM: View"), Screened).zombies
    assert (zombie.hp, zombie.max_hp) == (10, 10)
    miss = event(await table.volt.press(table.board, "Attack", 1), Attacked)
    assert (miss.name, miss.check.passed) == ("Ada", False)


async def test_a_gms_own_zombie_and_a_head_shot_that_cannot_land(table):
    await table.gm.run("campaign rules", name="headshots", value="on")
    for field, value in [("hp", "40"), ("powers", "fast"), ("killed by", "Salt"), ("bite", "d12")]:
        card = await table.gm.run("gm npc", name="@everyone **King", field=field, value=value)
    king = event(card, NpcShown).npc
    assert (king.rank, king.bite, king.powers, king.killed_by) == ("unique", 12, ["fast"], "Salt")
    assert mentions(card, 8, 6, "d10", "d12")
    assert "Bite or a Charge" in await table.gm.refused(
        "gm npc", name="@everyone **King", field="bite", value="none"
    )
    assert mentions(card, 40)
    assert not await table.volt.suggestions("squad fight", "zombie")
    await table.gm.run("squad fight", 1, 8, zombie="King")
    assert options(table.board) == []
    assert "sure to fail" in await table.brick.refused("squad attack", headshot=True)
    assert whose_turn(table) == "Bo"
    assert_only_in(card, "Salt", hidden_from=table.public())
    assert not any(map(table.pinged, table.public()))


async def test_physical_dice_and_allow_anyway(table):
    await table.gm.run("squad fight", zombie="Tough", rolled="1 2")
    offer = await table.gm.run("squad attack", character="Ada", rolled="6 7")
    await table.gm.press(offer, "Allow anyway")
    hit = card_of(table, Attacked)
    assert (event(hit, Attacked).name, event(hit, Attacked).check.passed) == ("Ada", True)
    assert (event(hit, Overridden).physical_dice, event(hit, Overridden).overruled) == (True, True)
    await table.gm.run("squad next", target="Bo", rolled="4 5 2 3")
    [lunge] = shown(table, Lunged).lunges
    [(armour, roll)] = lunge.harm.stopped
    assert (lunge.damage.die, lunge.damage.face) == (8, 5)
    assert (armour, roll.die, roll.face) == ("Riot vest", 6, 2)
    assert line_with(card_of(table, Lunged), "Bo", 12, 15)
    assert countdowns(table) == {"Bo": None}
    assert mentions(await table.gm.run("squad infections"), "Bo")


async def test_running_rejoining_and_a_new_scene(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    assert event(await table.volt.press(table.board, "Run"), Escaped).name == "Ada"
    await table.volt.run("squad join", 1)
    assert "already" in await table.volt.refused("squad join")
    await table.gm.run("gm scene", name="The roof")
    assert card_of(table, Ended)
    assert "no fight" in await table.volt.refused("squad board")


async def test_the_largest_fight_fits(table):
    await table.gm.run("gm npc", name="*" * 50, like="Typical")
    await table.gm.run("squad fight", 9, 1, zombie="*" * 50, count=25)
    assert len(options(table.board)) == 25
    await table.volt.press(table.board, "Pass")
    table.dice.free = True
    await table.gm.press(table.board, "GM: Zombies' turn")
    lunges = table.public()[-2]
    assert line_with(lunges, "Ada", f"{14 - table.sheet('Ada')['damage']}/14")


async def test_a_gms_bite_card_counts_rounds_outside_a_fight(table):
    await table.volt.run("squad hurt", 2, 2, damage=4, bite="weak")
    card = await table.gm.press(table.gm.dms[-1], "A round passes")
    assert event(card, Diagnosis).infection.rounds == 1
    assert "Allow anyway" in labels(await table.gm.run("squad turn", character="Ada"))
    listed = line_with(await table.gm.run("gm screen"), "Ada", 1)
    await table.gm.press(table.gm.dms[-1], "Clear Ada")
    assert countdowns(table) == {}
    assert listed not in text(await table.gm.run("gm screen"))
    assert table.sheet("Ada")["bitten"]


async def test_the_board_follows_the_sheets(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.volt.run("character set", name="hp", value="0")
    assert survivors(table)["Ada"].vitals.condition == "out cold"
    assert line_with(table.board, "Ada", 0, 14)
    assert whose_turn(table) == "Bo"


async def test_a_turning_pressed_in_a_dm_happens_in_its_thread(table):
    thread = await table.thread()
    await table.gm.at(thread).run("squad fight", 9, 8, zombie="Small")
    await table.volt.at(thread).run("squad hurt", 1, damage=50, bite="weak")
    await table.gm.fill(table.gm.dms[-1], "Change Ada", "0")
    await table.gm.press(table.gm.dms[-1], "Reveal: Ada turns")
    *_, risen, board = table.public(thread)
    assert (event(risen, Turned).name, event(risen, Turned).was_dead) == ("Ada", True)
    assert zombies(board)["Ada"].number == 4
    assert not showing(table.public(), Turned)


def reminders(table):
    return [table.pinged(each) for each in showing(table.public(), Reminded)]


async def test_by_post_each_turn_earns_one_reminder(table):
    await table.gm.run("campaign settings", pace="by post", reminder_hours=2)
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.wait(minutes=90)
    await table.volt.press(table.board, "Pass")
    await table.restart(minutes=90)
    assert reminders(table) == []
    await table.wait(minutes=600)
    assert reminders(table) == [{table.brick.id}]
    await table.brick.press(table.board, "Pass")
    await table.wait(minutes=121)
    assert reminders(table) == [{table.brick.id}, {table.gm.id}]


@pytest.mark.parametrize(
    ("command", "settings"),
    [
        ("squad end", {}),
        ("session pause", {}),
        ("campaign settings", {"pace": "live"}),
        ("campaign settings", {"reminder_hours": 0}),
    ],
)
async def test_nobody_is_reminded_of_a_fight_that_no_longer_waits(table, command, settings):
    await table.gm.run("campaign settings", pace="by post")
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.gm.run(command, **settings)
    await table.wait(minutes=48 * 60)
    assert reminders(table) == []


async def test_medicine_is_on_the_board_and_on_the_card_that_ends_it(table):
    await table.brick.run("character set", name="hp", value="3")
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    assert "isn't yours" in text(await table.brick.pick(table.board, "Bo"))
    assert line_with(await table.volt.pick(table.board, "Bo", 4), 7, 15)
    assert (whose_turn(table), options(table.board)) == ("Bo", [])
    await table.brick.press(table.board, "Attack", 4, 10)
    over = card_of(table, Ended)
    assert "no medicine" in text(await table.brick.pick(over, "Bo"))
    await table.volt.pick(over, "Bo", 2)
    assert line_with(card_of(table, Healed), 9, 15)
    assert options(over) == []
    assert "done all it can" in await table.volt.refused("squad heal", patient="Bo")
    await table.gm.undo()
    assert len(options(over)) == 1
    await table.volt.run("squad heal", 1, patient="Bo")
    assert options(over) == []
