"""What a card can add to a roll, and that it offers only what can be done."""

import pytest

from rules.games.armies.combat.blows import Threatened
from rules.games.armies.combat.fights import Board, Gambled, Struck
from rules.games.armies.rolls.groups import Asked
from rules.games.armies.rolls.rolls import Rolled
from rules.games.armies.world.hideouts import HideoutShown
from rules.games.armies.world.hordes import GotAway, HordeShown
from tests.support.games.armies import (
    blow_card,
    damage,
    hideout,
    hideout_card,
    horde,
    horde_card,
    whose_turn,
)
from tests.support.games.offers import dead_ends
from tests.support.meaning import card_of, event, line_with, mentions, shown
from tests.support.table import labels, text

ADD = "Add to a roll…"
TRUSTING = {"Bo: trust": 10}


@pytest.fixture
async def ada(table):
    await table.volt.run("armies feel", feeling="trust", points=10, about="Bo")
    return table.volt


async def fill(table, seat, card, label, answers, *dice):
    with table.rolling(*dice):
        return await seat.fill(card, label, *answers)


async def test_a_relationship_makes_the_dodge_that_halves_a_blow(table, ada):
    await table.gm.run("armies hurt", character="Ada", damage=20, dodge=True)
    assert "isn't yours" in text(await table.brick.press(blow_card(table, "Ada"), ADD))
    await ada.pick(await ada.press(blow_card(table, "Ada"), ADD), "trust", 50)
    assert (shown(table, Rolled).roll.modifiers, damage(table)) == (TRUSTING, {"Ada": 10})


async def test_a_dodge_by_command_answers_the_oldest_blow(table, ada):
    assert "no blow" in await ada.refused("armies act", move="dodge")
    for points in (20, 6):
        await table.gm.run("armies hurt", character="Ada", damage=points, dodge=True)
    await ada.run("armies act", 52, move="dodge", feeling="trust", shift=2)
    assert damage(table) == {"Ada": 10}


async def test_the_boards_attack_takes_all_that_the_command_does(table, ada):
    await table.gm.run("armies fight", count=2)
    picker = await ada.press(table.board, ADD)
    await fill(table, ada, picker, "Attack…", ["Bo", "-5", "Shambler 2", "rifle 30", "Notice"], 54)
    roll, struck = shown(table, Rolled).roll, shown(table, Struck)
    assert (roll.skill, roll.check.skill, roll.aim.weapon) == ("Notice", 55, "rifle")
    assert (struck.name, sum(struck.parts.values())) == ("Shambler 2", 30)
    assert whose_turn(table) == ["Bo"]


@pytest.mark.parametrize(
    ("box", "answer"), [(0, "envy"), (1, "lots"), (1, "100"), (2, "Zed"), (3, "rifle 0"), (4, "Zz")]
)
async def test_a_bad_answer_is_refused_and_costs_no_turn(table, ada, box, answer):
    await table.gm.run("armies fight", count=1)
    answers, before = [answer * (place == box) for place in range(5)], table.journal_length()
    refusal = await ada.fill(await ada.press(table.board, ADD), "Attack…", *answers)
    assert refusal.ephemeral
    assert (table.journal_length(), whose_turn(table)) == (before, ["Ada"])


async def test_a_picker_left_open_past_its_round_does_nothing(table, ada):
    await table.gm.run("armies fight", count=1)
    picker = await ada.press(table.board, ADD)
    await table.gm.press(table.board, "GM: Next round")
    assert "round has passed" in text(await ada.pick(picker, "trust"))


async def test_out_of_turn_only_initiative_can_be_added_to(table, ada):
    await table.gm.run("armies fight", foe="Wild dog")
    await ada.pick(await ada.press(table.board, ADD), "trust", 65)
    assert (shown(table, Gambled).modifiers, whose_turn(table)) == (TRUSTING, ["Ada"])


@pytest.mark.parametrize(
    ("command", "options", "dice"),
    [
        ("gm ask", {"attribute": "Notice", "difficulty": "major"}, [60]),
        ("armies flee", {}, [65, 75]),
    ],
)
@pytest.mark.parametrize("by_command", [False, True])
async def test_a_relationship_on_a_shared_card(table, ada, command, options, dice, by_command):
    await table.gm.run(command, **options)
    card = card_of(table, Asked)
    if by_command:
        await ada.run("armies act", *dice, move="answer", feeling="trust")
    else:
        await ada.pick(await ada.press(card, ADD), "trust", *dice)
    answer, unanswered = event(card, Asked).group.answers.values()
    assert (answer.failed, answer.modifiers, unanswered) == (False, TRUSTING, None)
    assert line_with(card, "trust", 10)


async def test_the_sheet_and_the_hideout_take_extras_too(table, ada):
    answers = ["trust", "5", "Juggling (Speed)", "minor", "10"]
    await fill(table, ada, await ada.run("character show"), ADD, answers, 12)
    check = shown(table, Rolled).roll.check
    assert (check.kind, check.target, check.minimum) == ("minor", 40, 10)
    await table.gm.run("armies hideout", rating=30)
    picker = await ada.press(hideout_card(table), ADD)
    await fill(table, ada, picker, "Work…", ["trust", "", "Bo", ""], 49)
    assert shown(table, Rolled).roll.check.skill == 50
    assert (hideout(table).rating, len(hideout(table).worked)) == (43, 2)


async def test_the_longest_relationships_fit_a_picker(table, ada):
    await table.brick.run("character set", name="name", value="B" * 50)
    await ada.run("armies feel", feeling="x" * 45, points=13, about="B" * 50)
    await table.gm.run("armies horde", rating=40)
    await ada.pick(await ada.press(horde_card(table), ADD), "xxx", 58)
    assert shown(table, Rolled).roll.check.skill == 58


async def test_players_fight_and_flee_a_horde_from_its_board(table):
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("armies horde", rating=20)
    await ada.press(horde_card(table), "Attack", 39)
    assert (horde(table).rating, shown(table, HordeShown).acted) == (19, ["Ada"])
    assert "ten minutes" in text(await ada.press(horde_card(table), "Attack"))
    assert "ten minutes" in await ada.refused("armies attack")
    await bo.press(horde_card(table), "Run", 75)
    assert shown(table, GotAway).name == "Bo"
    assert not {"Attack", "Run"} & set(labels(horde_card(table)))
    await gm.press(horde_card(table), "GM: Ten minutes", 99)
    assert shown(table, Threatened).name == "Ada"
    await ada.press(blow_card(table, "Ada"), "Take it", 2)
    await bo.run("armies act", move="return")
    await bo.pick(horde_card(table), "Ada", 25)
    assert damage(table) == {"Ada": 12}
    assert mentions(await gm.press(horde_card(table), "GM: View"), 19)
    assert "GMs can" in text(await ada.press(horde_card(table), "GM: View"))


async def test_the_board_keeps_the_order_and_a_doubled_skip_skips_one(table):
    await table.gm.run("armies fight", count=1)
    assert "Ada is next" in text(await table.brick.press(table.board, "Attack"))
    assert "Ada is next" in await table.brick.refused("armies attack")
    board = table.board
    async with table.all_at_once():
        for _ in range(2):
            await table.gm.member.click(board, label="GM: Skip")
    assert whose_turn(table) == ["Bo"]
    assert "no roll" in await table.brick.refused("armies act", move="pass", shift=5)
    await table.brick.run("armies act", move="pass")
    assert whose_turn(table) == ["Shambler"]
    await table.gm.press(table.board, "GM: Skip")
    assert labels(table.board) == ["GM: Next round", "GM: View", "GM: End fight", "Why?"]


WALLS = ("armies hideout", {"rating": 60, "handles": 1})
OUT = ("armies move", {"where": "outside", "character": "Ada"})
HORDE = ("armies horde", {"rating": 20})
FIGHT = ("armies fight", {"count": 2})
HURT = ("armies hurt", {"character": "Bo", "damage": 9})
FELLED = ("armies hurt", {"character": "Ada", "damage": 57})
BLOW = ("armies hurt", {"character": "Ada", "damage": 1, "dodge": True})


@pytest.mark.parametrize(
    ("steps", "cards"),
    [
        ([HURT, FIGHT], [Board]),
        ([FELLED, ("armies fight", {"foe": "Wild dog"})], [Board]),
        ([WALLS, BLOW], [HideoutShown, Threatened]),
        ([FELLED, WALLS, BLOW], [HideoutShown, Threatened]),
        ([HURT, WALLS, OUT, HORDE], [HordeShown, HideoutShown]),
        ([HURT, HORDE, ("armies horde", {"clear": "Ada"}), FIGHT], [HordeShown, Board]),
    ],
)
async def test_no_card_offers_what_is_sure_to_be_refused(table, steps, cards):
    for command, options in steps:
        await table.gm.run(command, **options)
    assert await dead_ends(table, *cards) == []
