"""A phase's result is told a line a fighter, and its Dice button has the rest."""

import re

import pytest

from cogs.games.superdead.combat.cards.results import MAX_LINES
from rules.games.superdead.combat.battlefield.events import Attacked
from tests.cogs.games.superdead.shown import happened, results
from tests.support.meaning import line_with, mentions
from tests.support.record import log
from tests.support.table import VOLT, labels, text

EXCHANGES = [4, 5, 6, 2, 5, 9], [4, 5, 4, 5, 1, 5, 9], [4, 5, 9, 2, 5, 9]


@pytest.fixture
async def melee(table):
    """Four heroes have killed seven of twelve zombies, and the rest lunge."""
    seats = [table.brick, table.seat("doc"), table.seat("mouse"), table.volt]
    for seat, name in [(seats[1], "Doc"), (seats[2], "Mouse")]:
        await seat.run("character random", *VOLT, name=name)
    for seat in seats:
        await seat.run("gear add", item="Baseball Bat")
    await table.gm.run("combat start", foes="12 zombies", feet=30)
    await table.gm.press(table.board, "GM: Next")
    for seat in seats:
        await seat.press(table.board, "Fight")
    dice = [die for exchange in EXCHANGES for die in exchange]
    await table.gm.press(table.board, "GM: Resolve", *dice, 3)
    return seats


async def test_a_melee_is_a_line_a_hero_then_who_is_needed(table, melee):
    lines = text(results(table)).splitlines()
    assert len(lines) <= MAX_LINES
    assert "🎲" not in "".join(lines)
    assert line_with(results(table), "Brick", "three shamblers")
    assert line_with(results(table), "Volt", "misses")
    assert mentions(lines[-1], "dodge", "Brick", "Doc", "Mouse", 2, "Volt")

    for seat, dice in zip(melee, [[1], [1], [3, 8, 6, 4], [1]], strict=True):
        await seat.press(results(table), "Dodge", *dice)
    assert len(text(results(table)).splitlines()) <= MAX_LINES
    assert line_with(results(table), "Mouse", "three shamblers", "bitten")
    assert line_with(results(table), "Doc", "a shambler", "dodges")


async def test_dice_are_shown_privately_long_after_and_kept_in_the_log(table, melee):
    card = results(table)
    await table.gm.run("combat end")
    await table.restart(minutes=60 * 24 * 30)
    before = table.journal_length()
    dice = await table.volt.press(card, "Dice")
    assert dice.ephemeral
    assert table.journal_length() == before
    assert text(dice).count(" vs ") == 12
    for words in (text(dice), (await log(table.volt)).replace("**", "")):
        assert line_with(words, "4 + 2 = 6 vs 7", "outnumbered")


async def test_an_undone_result_gives_up_its_dice(table, melee):
    card = results(table)
    await table.gm.undo()
    assert "Dice" not in labels(card)


async def test_a_result_without_dice_has_no_button(table):
    await table.gm.run("combat start", foes="3 zombies", feet=60)
    await table.gm.press(table.board, "GM: Next")
    assert line_with(results(table), "Shamblers", "advance", 30)
    assert "Dice" not in labels(results(table))


async def test_a_crowd_shares_its_lines_and_its_dice_have_pages(table):
    await table.gm.run("combat start", foes="40 criminal, 19 zombies", feet=30)
    await table.gm.press(table.board, "GM: Next")
    table.dice.free = True
    await table.gm.press(table.board, "GM: Resolve")
    assert len(text(results(table)).splitlines()) <= MAX_LINES
    page = await table.volt.press(results(table), "Dice")
    pages = [text(page)]
    while "Next" in labels(page):
        pages.append(text(page := await table.volt.press(page, "Next")))
    assert len(set(pages)) == len(pages) > 1
    told = re.findall(r": (?:hit|miss)$", "\n".join(pages), re.MULTILINE)
    assert len(told) == len(happened(table, Attacked))
