"""Passions on a card that several share, and what a flight costs."""

import pytest

from tests.support.games.armies import STOCKED
from tests.support.table import labels, options, text

PASSION = "Use a passion…"


async def test_a_passion_changes_one_survivors_failure_once(table):
    await table.gm.run("gm ask", attribute="Notice", difficulty="major")
    card = table.latest("Everyone")
    await table.gm.press(card, "GM: roll the rest", 83, 12)
    assert "no failure" in text(await table.brick.press(card, PASSION))
    picker, second = [await table.volt.press(card, PASSION) for _ in range(2)]
    assert ("Rage: flip Notice to 38", "Bullies") in options(picker)
    assert "Ada pulls through" in text(await table.volt.pick(picker, "Rage: flip"))
    assert "Ada: success\n↳ 🎲 38 against 50\n↳ Rage flipped 83 to 38." in text(card)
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
    assert not any("flip" in label for label, _ in options(picker))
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
    awaited = table.latest("Everyone")
    for number in range(10):
        table.dice.free = True
        await table.gm.run("character random", name=f"Extra {number}")
        await table.gm.run("gm ask", attribute="Notice")
        await table.gm.press(table.latest("Everyone"), "GM: roll the rest", *[100] * (number + 3))
    await table.volt.press(awaited, "Roll", 5)
    assert "✅ Ada" in text(awaited)


@pytest.fixture
async def toll(table):
    """Ada has failed both rolls of a flight."""
    await table.gm.run("supplies start", scenario="action", **STOCKED)
    await table.gm.run("armies flee")
    await table.gm.press(table.latest("Run!"), "GM: roll the rest", 81, 90, 5, 5)
    return table.gm.dms[-1]


async def test_undo_gives_the_gms_card_its_dot_back(table, toll):
    assert "can't move any further" in text(
        await table.gm.press(await opened(table), "Nourishment")
    )
    for left in ("Place 1 dot", "Nothing is left"):
        await table.gm.press(toll, "Gasoline")
        assert left in text(toll)
    for level, left in [(3, "Place 1 dot"), (2, "Place 2 dots")]:
        await table.gm.undo()
        assert f"{level} Gasoline" in text(toll)
        assert left in text(toll)


async def test_a_second_copy_of_the_card_places_no_more_than_is_owed(table, toll):
    copy, stale = await opened(table), await opened(table)
    await table.gm.press(toll, "Gasoline")
    assert "Nothing is left" in text(await table.gm.press(copy, "Medicine"))
    assert "all placed" in text(await table.gm.press(stale, "Medicine"))


async def test_a_late_passion_saves_a_dot_that_was_placed(table, toll):
    for _ in range(2):
        await table.gm.press(toll, "Gasoline")
    await table.volt.pick(await table.volt.press(table.latest("Run!"), PASSION), "flip Speed")
    assert "Take back 1 dot" in text(table.gm.dms[-1])
    assert "3 Gasoline" in text(await table.gm.press(table.gm.dms[-1], "Gasoline"))


async def test_a_flight_is_paid_for_when_its_last_runner_dies_unrolled(table):
    await table.gm.run("supplies start", scenario="action", **STOCKED)
    await table.gm.run("armies flee")
    await table.volt.press(table.latest("Run!"), "Roll", 90, 5)
    await table.gm.run("armies hurt", character="Bo", damage=99)
    assert any("Place 1 dot" in text(each) for each in table.gm.dms)


async def opened(table):
    return await table.gm.pick(await table.gm.run("gm screen"), "Under way: Left behind")
