"""What reaches the GMs: one message for each thing, and each offer by itself."""

import pytest

from rules.games.armies.combat.infection import Diagnosis
from rules.games.armies.combat.wounds import Healed, Wounded
from rules.games.armies.rolls.groups import Asked
from rules.games.armies.rolls.rolls import Rolled
from rules.supplies.scarcity import Travelled, WentHungry
from tests.support.games.armies import STOCKED, blow_card, damage, levels
from tests.support.meaning import card_of, event, line_with, mentions, shown
from tests.support.table import labels, text

AMMUNITION, HORDE_ROLL = "Ammunition +1", "Roll for a horde"


def offering(table, label):
    [card] = [each for each in table.gm.dms if label in labels(each)]
    return card


@pytest.mark.parametrize("backwards", [False, True])
async def test_taking_one_offer_leaves_the_other(table, backwards):
    await table.gm.run("supplies start", scenario="action", nourishment=3, ammunition=3, gasoline=4)
    await table.volt.run("armies attack", 77, weapon="rifle")
    presses = [(AMMUNITION, []), (HORDE_ROLL, [5])]
    for label, dice in reversed(presses) if backwards else presses:
        await table.gm.press(offering(table, label), label, *dice)
    assert levels(table)["ammunition"] == 4


@pytest.mark.parametrize("dice", [[17], [37, 4, 12], [87, 12]])
@pytest.mark.parametrize("by_command", [False, True])
async def test_a_horde_roll_is_told_once(table, dice, by_command):
    await table.volt.run("armies attack", 90, weapon="rifle")
    if by_command:
        await table.gm.run("armies noise", *dice)
    else:
        await table.gm.press(offering(table, HORDE_ROLL), HORDE_ROLL, *dice)
    assert sum(text(each).count(f"🎲 {dice[0]}") for each in table.gm.dms) == 1


async def test_the_offer_takes_the_modifiers_that_the_command_does(table):
    await table.volt.run("armies attack", 90, weapon="rifle")
    with table.rolling(11, 12):
        answers = ["soft", "big city", "yes", "140", "-4"]
        await table.gm.fill(offering(table, HORDE_ROLL), "Modifiers…", *answers)
    assert mentions(table.gm.dms[-1], 77)


@pytest.mark.parametrize(
    ("foe", "dice", "kind", "left"),
    [("Shambler", [98], Diagnosis, 55), ("Raider", [], Wounded, 37)],
)
async def test_one_hit_is_one_message(table, foe, dice, kind, left):
    await table.gm.run("armies fight", foe=foe)
    await table.gm.run("armies strike", 23, foe=foe, target="Ada")
    await table.volt.press(blow_card(table, "Ada"), "Take it", *dice)
    _welcome, message = table.gm.dms
    assert event(message, kind).name == "Ada"
    assert mentions(message, foe, 23, left, 60, *dice)


async def test_a_closed_diagnosis_keeps_its_history(table):
    await table.gm.run("armies expose", 100, character="Ada", exposure="bite")
    await table.gm.run("armies fester", 97, 14)
    card = table.gm.dms[-1]
    await table.gm.press(card, "Reveal: Ada dies")
    assert event(card, Diagnosis).closed == "risen"
    assert line_with(card, "Bite", 4)
    assert mentions(card, 97, 14)
    assert not {"Change", "Scene check"} & set(labels(card))


async def test_an_empty_gun_says_so_and_frightens_the_party(table):
    await table.gm.run("supplies start", scenario="action", **STOCKED)
    await table.gm.run("supplies change", track="ammunition", to=5)
    card = await table.volt.run("armies attack", 12, weapon="rifle")
    assert event(card, Rolled).roll.aim.lacking == "ammunition"
    assert mentions(card, "empty", "Struggle")
    assert shown(table, Asked).group.meter == "helplessness"
    assert not [each for each in table.gm.dms if HORDE_ROLL in labels(each)]
    assert mentions(await table.volt.run("armies check", 12, skill="Firearms"), "ammunition")


async def test_travel_heals_until_the_food_runs_out(table):
    await table.gm.run("supplies start", scenario="action", nourishment=3, ammunition=3, gasoline=4)
    await table.gm.run("armies hurt", character="Ada", damage=16)
    await table.gm.run("supplies travel", days=5)
    card = card_of(table, Travelled)
    assert (event(card, Healed).conditions, event(card, WentHungry).days) == ({"Ada": "bruised"}, 2)
    assert (damage(table), levels(table)["nourishment"]) == ({"Ada": 13}, 5)
    assert shown(table, Asked).group.meter == "helplessness"
