"""Passions on a card that several share, and what a flight costs."""

import pytest

from rules.games.armies.rolls.groups import Asked
from rules.games.armies.rolls.passions import Stirred
from rules.games.armies.world.tolls import Toll
from tests.support.games.armies import STOCKED
from tests.support.meaning import card_of, event, line_with, showing
from tests.support.table import labels, options, text

PASSION = "Use a passion…"


async def test_a_passion_changes_one_survivors_failure_once(table):
    await table.gm.run("gm ask", attribute="Notice", difficulty="major")
    card = card_of(table, Asked)
    await table.gm.press(card, "GM: roll the rest", 83, 12)
    assert "no failure" in text(await table.brick.press(card, PASSION))
    picker, second = [await table.volt.press(card, PASSION) for _ in range(2)]
    assert ("Rage: flip Notice to 38", "Bullies") in options(picker)
    stirred = event(await table.volt.pick(picker, "Rage: flip"), Stirred)
    assert (stirred.name, stirred.passed) == ("Ada", True)
    ada, _ = event(card, Asked).group.answers.values()
    assert (ada.failed, ada.checks[0].grade) == (False, "strong")
    assert line_with(card, 38, 50)
    assert line_with(card, "Rage", 83, 38)
    assert labels(card) == ["Why?"]
    await table.volt.pick(second, "Fear: reroll")
    assert table.sheet("Ada")["used"]["passions"] == ["rage"]
    await table.gm.undo()
    assert (PASSION in labels(card), table.sheet("Ada")["used"]["passions"]) == (True, [])


@pytest.mark.parametrize(
    ("face", "hardened", "failed", "left"),
    [(10, 1, 0, []), (91, 0, 1, ["Panic", "Paralysis", "Frenzy"])],
)
async def test_a_passion_rerolls_a_stress(table, face, hardened, failed, left):
    card = await table.volt.run("armies stress", 99, meter="self", rank=3)
    picker = await table.volt.press(card, PASSION)
    assert {label.split()[1] for label, _ in options(picker)} == {"reroll"}
    await table.volt.pick(picker, "Noble: reroll", face)
    assert table.sheet("Ada")["meters"]["self"] == {"hardened": hardened, "failed": failed}
    assert labels(card) == [*left, "Why?"]


@pytest.mark.parametrize("going_on", ["reaction", "check", "stress"])
async def test_a_failure_stands_once_its_survivor_goes_on(table, going_on):
    card = await table.volt.run("armies stress", 99, meter="self", rank=3)
    picker = await table.volt.press(card, PASSION)
    await {
        "reaction": lambda: table.volt.press(card, "Panic"),
        "check": lambda: table.volt.run("armies check", 5, skill="Notice"),
        "stress": lambda: table.volt.run("armies stress", 5, meter="violence", rank=1),
    }[going_on]()
    assert PASSION not in labels(card)
    await table.volt.pick(picker, "Fear: reroll")
    assert table.sheet("Ada")["used"]["passions"] == []


async def test_old_failures_never_crowd_out_a_roll_that_is_still_awaited(table):
    await table.gm.run("gm ask", attribute="Dodge")
    awaited = card_of(table, Asked)
    for number in range(10):
        table.dice.free = True
        await table.gm.run("character random", name=f"Extra {number}")
        await table.gm.run("gm ask", attribute="Notice")
        await table.gm.press(card_of(table, Asked), "GM: roll the rest", *[100] * (number + 3))
    await table.volt.press(awaited, "Roll", 5)
    ada, *_ = event(awaited, Asked).group.answers.values()
    assert (ada.checks[0].face, ada.failed) == (5, False)


@pytest.fixture
async def toll(table):
    """Ada has failed both rolls of a flight."""
    await table.gm.run("supplies start", scenario="action", **STOCKED)
    await table.gm.run("armies flee")
    await table.gm.press(card_of(table, Asked), "GM: roll the rest", 81, 90, 5, 5)
    return table.gm.dms[-1]


async def test_undo_gives_the_gms_card_its_dot_back(table, toll):
    assert "Nourishment" not in labels(toll)
    for left in (1, 0):
        await table.gm.press(toll, "Gasoline")
        assert event(toll, Toll).dots == left
    for level, left in [(3, 1), (2, 2)]:
        await table.gm.undo()
        assert (event(toll, Toll).levels["gasoline"], event(toll, Toll).dots) == (level, left)


async def test_a_second_copy_of_the_card_places_no_more_than_is_owed(table, toll):
    copy, stale = await opened(table, toll), await opened(table, toll)
    await table.gm.press(toll, "Gasoline")
    assert event(await table.gm.press(copy, "Medicine"), Toll).dots == 0
    assert "all placed" in text(await table.gm.press(stale, "Medicine"))


async def test_a_late_passion_saves_a_dot_that_was_placed(table, toll):
    for _ in range(2):
        await table.gm.press(toll, "Gasoline")
    await table.volt.pick(await table.volt.press(card_of(table, Asked), PASSION), "flip Speed")
    assert event(table.gm.dms[-1], Toll).dots == -1
    assert event(await table.gm.press(table.gm.dms[-1], "Gasoline"), Toll).levels["gasoline"] == 3


async def test_a_flight_is_paid_for_when_its_last_runner_dies_unrolled(table):
    await table.gm.run("supplies start", scenario="action", **STOCKED)
    await table.gm.run("armies flee")
    await table.volt.press(card_of(table, Asked), "Roll", 90, 5)
    await table.gm.run("armies hurt", character="Bo", damage=99)
    assert [event(each, Toll).dots for each in showing(table.gm.dms, Toll)] == [1]


async def opened(table, toll):
    return await table.gm.pick(await table.gm.run("gm screen"), toll.embeds[0].title)
