import pytest

from rules.dice.events import RolledOpenly
from rules.dice.macros import MAX_MACROS
from tests.support.meaning import assert_only_in, event, line_with, mentions, missing
from tests.support.table import text


def rolled(card):
    """The saved roll's name, and its totals."""
    result = event(card, RolledOpenly).result
    facts = (result.name, *(each.total for each in result.rolls))
    assert line_with(card, *facts)
    return facts


async def test_a_saved_roll_follows_its_owner_and_nobody_else(table):
    assert (await table.volt.run("macro save", name="Fire Ball", dice="2d6+1")).ephemeral
    await table.restart()
    with table.rolling(3, 4):
        card = (await table.volt.member.user.slash("roll", dice="fire ball")).response
    assert rolled(card) == ("Fire Ball", 8)
    assert rolled(await table.volt.press(card, "Roll again", 1, 1)) == ("Fire Ball", 3)
    assert mentions(await table.volt.run("odds", dice="Fire Ball"), "Fire Ball", "8.00")
    assert "can't read" in await table.brick.refused("roll", dice="Fire Ball")
    own, others = [await seat.run("macro list") for seat in (table.volt, table.brick)]
    assert_only_in(own, "Fire Ball", hidden_from=[others])
    assert "no saved roll" in await table.brick.refused("macro delete", name="Fire Ball")


async def test_saving_a_name_again_replaces_it_and_deleting_removes_it(empty_table):
    volt = empty_table.volt
    await volt.run("macro save", name="axe", dice="1d8")
    assert mentions(await volt.run("macro save", name="AXE", dice="1d12"), "1d8")
    assert missing(await volt.run("macro list"), 1, 50, "AXE", "1d12", "1d8") == ["1d8"]
    assert await volt.suggestions("macro delete", "name", "a") == {"AXE · 1d12": "AXE"}
    assert mentions(await volt.run("macro delete", name="axe"), "1d12")
    assert empty_table.sql("SELECT * FROM macro") == []


@pytest.mark.parametrize(
    ("name", "dice", "words"),
    [("axe", "1d8 kj3", "“kj3”"), ("D20", "1d8", "a roll itself"), ("\u200b", "1d8", "blank")],
)
async def test_a_bad_roll_or_name_is_not_saved(empty_table, name, dice, words):
    assert words in await empty_table.volt.refused("macro save", name=name, dice=dice)
    assert empty_table.sql("SELECT * FROM macro") == []


async def test_autocomplete_offers_saved_rolls_after_the_reading(empty_table):
    volt = empty_table.volt
    await volt.run("macro save", name="big d6", dice="9d6")
    assert await volt.suggestions("roll", "dice", "bi") == {"big d6 · 9d6": "big d6"}
    assert list((await volt.suggestions("roll", "dice", "d6")).values()) == ["d6", "big d6"]
    assert list((await volt.suggestions("roll", "dice")).values())[:2] == ["big d6", "1d20+5"]


async def test_a_full_list_pages_and_takes_no_more(empty_table):
    volt, dice = empty_table.volt, "d6 #" + "*" * 496
    names = [f"{'*' * 48}{number:02}" for number in range(MAX_MACROS)]
    for name in names:
        await volt.run("macro save", name=name, dice=dice)
    assert "50 saved rolls" in await volt.refused("macro save", name="more", dice="d6")
    await volt.run("macro save", name=names[0], dice="d8")
    assert empty_table.sql("SELECT name FROM macro WHERE text = 'd8'") == [(names[0],)]
    assert len(await volt.suggestions("roll", "dice")) == 25
    assert list((await volt.suggestions("roll", "dice", "*49")).values()) == [names[-1]]
    page = text(await volt.press(await volt.run("macro list"), "Next"))
    assert line_with(page, 19, "d6")
    assert line_with(page, 2, 5, 50)


async def test_a_saved_roll_takes_a_bonus_advantage_and_repeats(empty_table):
    volt, brick = empty_table.volt, empty_table.brick
    await volt.run("macro save", name="Sword", dice="1d20+5 >= 15 # to hit")
    card = await volt.run("roll", 3, 8, dice="sword+2 adv")
    again = await brick.press(card, "Roll again", 1, 2)
    assert (rolled(card), rolled(again)) == (("Sword", 15), ("Sword", 9))
    first, second = (event(each, RolledOpenly).result.rolls[0] for each in (card, again))
    assert (first.passed, second.passed) == (True, False)
    assert (first.reading.comment, first.reading.notation) == ("to hit", "1d20 + 5 + 2 adv >= 15")
    assert "[~~3~~ 8] + 5 + 2 = 15" in text(card)
    assert rolled(await volt.run("roll", 1, 20, dice="2 sword")) == ("Sword", 6, 25)
    assert mentions(await volt.run("odds", dice="sword+2"), "65.0%")
    assert "saved roll" in await brick.refused("roll", dice="sword+1d4")


@pytest.mark.parametrize("command", ["roll", "odds", "macro save"])
async def test_autocomplete_reads_what_is_added_to_a_saved_roll(empty_table, command):
    await empty_table.volt.run("macro save", name="axe", dice="1d8")
    offered = await empty_table.volt.suggestions(command, "dice", "2 axe+1")
    assert offered == {"2 axe+1 · 1d8 + 1 · 2 times": "2 axe+1"}


async def test_a_roll_saved_from_another_stands_by_itself(empty_table):
    volt = empty_table.volt
    await volt.run("macro save", name="axe", dice="1d8")
    await volt.run("macro save", name="rage", dice="axe+2")
    await volt.run("macro delete", name="axe")
    assert rolled(await volt.run("roll", 4, dice="rage")) == ("rage", 6)


@pytest.mark.parametrize("command", ["roll", "odds"])
async def test_a_stored_roll_that_no_longer_reads_says_how_to_mend_it(empty_table, command):
    volt = empty_table.volt
    await volt.run("macro save", name="axe", dice="1d8")
    empty_table.sql("UPDATE macro SET text = '1d20 hit then 1d8'")
    refusal = await volt.refused(command, dice="axe")
    assert mentions(refusal, "“axe”", "/macro save", "“1d8”", "“1d20 hit then”")
    assert "1d20 hit" in text(await volt.run("macro save", name="axe", dice="1d20; 1d8"))
