"""The board's other moves, what its forms add, and that it offers only what can be done."""

import pytest

from rules.games.squad.combat.attacks import Attacked
from rules.games.squad.combat.battles import Ended, Startled
from rules.games.squad.combat.board import Board
from rules.games.squad.combat.odour import Smelled
from rules.games.squad.combat.turns import Escaped, RunDown
from rules.games.squad.combat.zombie_turns import Advanced, Lunged
from rules.games.squad.harm.wounds import Healed
from rules.games.squad.rolls.tasks import Asked, Tried
from rules.transfer.campaign_files import Unpacked
from tests.support.games.offers import dead_ends
from tests.support.games.squad import survivors, whose_turn, zombies
from tests.support.meaning import card_of, event, events, line_with, showing, shown
from tests.support.record import export
from tests.support.table import labels, text

ZOMBIES = "GM: Zombies' turn"


async def test_a_d4_has_two_ways_out_against_a_tough_zombie(table):
    ada, bo = table.volt, table.brick
    await ada.run("character set", name="survival", value="d4")
    await table.gm.run("squad fight", 4, 1, zombie="Tough")
    await table.gm.press(table.board, ZOMBIES, 1)
    assert "Attack" not in labels(table.board)
    assert "opening" in await ada.refused("squad attack")
    assert event(await ada.press(table.board, "Run", 2), RunDown).chase.target == 3
    await bo.press(table.board, "Make an opening")
    await table.gm.press(table.board, ZOMBIES, 1)
    hit = event(await ada.press(table.board, "Attack", 6, 1), Attacked)
    assert (hit.check.die, hit.check.passed) == (6, True)
    assert event(await bo.run("squad act", 3, move="run"), Escaped).name == "Bo"


async def test_distance_and_falling_back(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical", distance=4)
    assert line_with(table.board, "Typical zombie", "away")
    for dice in ([], [1]):
        assert "Fall back" not in labels(table.board)
        for seat in (table.volt, table.brick):
            await seat.run("squad act", move="pass")
        await table.gm.press(table.board, ZOMBIES, *dice)
    assert shown(table, Advanced).distances == {"Typical zombie": 1}
    await table.volt.press(table.board, "Fall back")
    assert zombies(table.board)["Typical zombie"].distance == 4


async def test_diggers_surprise_in_a_running_fight_and_the_stench_finds_the_idle(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.gm.run("squad fight", 3, 4, zombie="Small", powers="digging, odour")
    startled = events(card_of(table, Startled), Startled)
    assert {each.name: each.alertness.passed for each in startled} == {"Ada": False, "Bo": True}
    assert (survivors(table)["Ada"].marks, whose_turn(table)) == (["surprised"], "Bo")
    await table.brick.press(table.board, "Pass")
    await table.gm.pick(table.board, "Bo", 1, 1, 1)
    assert [each.prey for each in shown(table, Lunged).lunges] == ["Bo", "Bo"]
    assert (shown(table, Smelled).name, survivors(table)["Bo"].marks) == ("Bo", ["retching"])
    assert whose_turn(table) == "Ada"


async def test_the_boards_attack_takes_all_that_the_command_does(table):
    await table.gm.run("campaign rules", name="headshots", value="on")
    await table.gm.run("squad fight", 9, 8, zombie="Typical", count=2, powers="odour")
    assert (await table.volt.fill(table.board, "Attack with…", "", "", "maybe", "no")).ephemeral
    assert whose_turn(table) == "Ada"
    with table.rolling(4):
        answers = ["Typical zombie 2", "a brick", "yes", "yes"]
        hit = event(await table.volt.fill(table.board, "Attack with…", *answers), Attacked)
    assert (hit.target, hit.weapon, hit.check.die) == ("Typical zombie 2", "a brick", 8)
    assert hit.destroyed


async def test_the_sheet_and_a_shared_card_take_a_difficulty_and_steps(table):
    sheet = await table.volt.run("character show")
    assert (await table.volt.fill(sheet, "Other task…", "persona", "hard", "9")).ephemeral
    with table.rolling(6):
        await table.volt.fill(sheet, "Other task…", "persona", "hard", "1")
    check = shown(table, Tried).check
    assert (check.die, check.target) == (6, 6)
    await table.gm.run("gm ask", attribute="health")
    with table.rolling(2):
        await table.volt.fill(card_of(table, Asked), "Roll with…", "-2")
    assert shown(table, Asked).results["Ada"][1].die == 4


async def test_after_a_fight_medicine_comes_from_whichever_of_a_players_own_has_it(table):
    await table.brick.run("character set", name="hp", value="3")
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.gm.run("squad end")
    await table.volt.run("character random", 2, 1, 1, 1, 2, 1, name="Cy")
    await table.volt.pick(card_of(table, Ended), "Bo", 2)
    assert shown(table, Healed).healer == "Ada"


@pytest.mark.parametrize(
    ("survival", "fight", "dice"),
    [
        ("d10", {"zombie": "Typical", "count": 2}, [1, 1]),
        ("d4", {"zombie": "Unique"}, [1]),
        ("d6", {"zombie": "Tough", "count": 2, "distance": 9, "water": True}, []),
    ],
)
async def test_no_board_offers_what_is_sure_to_be_refused(table, survival, fight, dice):
    await table.gm.run("campaign rules", name="headshots", value="on")
    await table.volt.run("character set", name="survival", value=survival)
    await table.brick.run("character set", name="hp", value="9")
    await table.gm.run("squad fight", 2, 1, **fight)
    assert await dead_ends(table, Board) == []
    await table.gm.press(table.board, ZOMBIES, *dice)
    assert await dead_ends(table, Board) == []


async def test_a_campaign_moves_while_a_fights_last_card_offers_medicine(table):
    await table.brick.run("character set", name="hp", value="3")
    aside = table.gm.at(await table.thread(private=True))
    await aside.run("squad fight", 9, 8, zombie="Typical", who="everyone")
    await aside.run("squad end")
    moved = table.gm.at(table.guild.create_text_channel("elsewhere"))
    assert events(await moved.run("campaign import", file=await export(table.gm)), Unpacked)
    assert not showing(table.public(moved.channel), Ended)


async def test_a_crowds_turn_is_a_line_a_survivor_with_the_dice_behind_a_button(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical", count=4)
    await table.gm.run("squad next")
    await table.gm.run("squad next")
    table.dice.free = True
    await table.gm.run("squad next")
    card, lunges = card_of(table, Lunged), shown(table, Lunged).lunges
    assert len(lunges) == 4
    for name in ("Ada", "Bo"):
        lost = sum(each.harm.lost for each in lunges if each.harm and each.prey == name)
        assert line_with(card, name, *filter(None, [lost]))
    assert "🎲" not in text(card)
    assert text(await table.volt.press(card, "Dice")).count(" against ") == 4
