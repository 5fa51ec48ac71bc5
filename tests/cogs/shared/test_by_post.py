"""Whatever waits for someone pings them, reminds them once, and then tells the GM."""

import pytest

from rules.campaigns.reminders import Answered, Reminded, Silent
from rules.games.superdead.rolls.group_saves import Asked
from tests.cogs.games.superdead.shown import board, report, stage
from tests.support.meaning import card_of, event, showing
from tests.support.table import labels
from tests.support.twins import play_twins

DAY = 24 * 60


@pytest.fixture
async def table(table):
    await table.gm.run("campaign settings", pace="by post")
    return table


async def rest(table):
    await table.gm.press(await table.gm.run("time rest"), "Run through")


@pytest.mark.parametrize(
    ("begin", "answer", "everyone"),
    [
        (lambda table: table.gm.run("gm ask", attribute="courage"), "Roll", True),
        (lambda table: table.gm.run("combat start", foes="scientist"), "Hold", True),
        (rest, "Sleep", True),
        (lambda table: table.gm.run("damage", amount=5, character="Brick"), "Take it", False),
    ],
    ids=["roll", "fight", "rest", "hit"],
)
async def test_pinged_reminded_once_and_then_named(table, begin, answer, everyone):
    table.dice.free, posted = True, len(table.public())

    async def answers(seat):
        card = [e for e in table.public() if any(answer in each for each in labels(e))][-1]
        await seat.press(card, next(each for each in labels(card) if answer in each))

    await begin(table)
    [card] = table.public()[posted:]
    assert table.pinged(card) == {table.brick.id, *[table.volt.id] * everyone}
    if everyone:
        await answers(table.volt)
    await table.restart(minutes=DAY - 1)
    await table.wait(minutes=DAY)
    [reminder] = showing(table.public(), Reminded)
    assert (table.pinged(reminder), showing(table.gm.dms, Silent)) == ({table.brick.id}, [])
    await table.wait(minutes=5 * DAY)
    [silent] = showing(table.gm.dms, Silent)
    assert (event(silent, Silent).names, len(showing(table.public(), Reminded))) == (["Brick"], 1)
    await answers(table.brick)
    assert len(showing(table.gm.dms, Answered)) == 1


async def test_a_live_table_is_left_alone(table):
    await table.gm.run("campaign settings", pace="live")
    await table.gm.run("gm ask", attribute="courage")
    await table.wait(minutes=3 * DAY)
    assert table.pinged(table.public()[-1]) == set()
    assert event(table.public()[-1], Asked)


async def test_a_round_resolves_by_itself_after_a_minutes_grace(table):
    await table.gm.run("campaign settings", auto_resolve=True)
    await table.gm.run("combat start", foes="scientist")
    for seat in (table.brick, table.volt):
        await seat.press(table.board, "Hold")
    await table.volt.press(table.board, "Attack")
    with table.rolling(1, 1, 1):
        await table.wait(seconds=61)
    assert (stage(table), showing(table.gm.dms, Answered)) == ((2, "movement"), [])
    assert table.pinged(table.board) == {table.volt.id, table.brick.id}


async def test_a_result_lands_under_the_latest_prose_and_undo_keeps_its_card(table):
    await table.gm.run("gm ask", attribute="courage")
    await table.wait(minutes=60)
    await table.brick.run("roll", 1, dice="1d6")
    await table.volt.press(card_of(table, Asked), "Roll", 3)
    [moved] = showing(table.public(), Asked)
    assert (moved.id, table.pinged(moved)) == (table.public()[-1].id, set())
    assert event(moved, Asked).results["Volt"].passed
    await table.gm.undo()
    await table.volt.press(card_of(table, Asked), "Roll", 9)
    assert not event(card_of(table, Asked), Asked).results["Volt"].passed


async def test_soak_ask_asks(table):
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat set", who="Criminal", name="target", value="Volt")
    await table.gm.run("combat resolve", 1, 6, 6)
    assert ([each.name for each in report(table).hits], board(table).waiting_for) == (
        ["Volt"],
        ["Volt"],
    )
    assert table.volt.id in {*table.pinged(table.results), *table.pinged(table.public()[-1])}


async def test_a_secret_change_moves_no_old_card(tmp_path):
    async def game(table, hidden):
        await table.gm.run("campaign settings", pace="by post")
        await table.gm.run("combat start", foes="scientist")
        await table.wait(minutes=60)
        await table.volt.press(table.board, "Hold")
        await table.wait(minutes=60)
        if hidden:
            await table.gm.run("combat add", foes=hidden, hidden=True)
        await table.wait(minutes=3 * DAY)

    await play_twins(tmp_path, game, None, "police sniper")
