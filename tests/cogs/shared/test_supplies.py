import re
from unittest.mock import patch

import pytest

from rules.core.stock import Stock
from rules.games.superdead.world import safe_house
from rules.supplies.scarcity import Crisis, Inspected, Stocktake, Travelled, WentHungry
from rules.supplies.wording import WORDING
from tests.support.meaning import assert_only_in, event, events, line_with
from tests.support.table import labels, options, text

LEVELS = {"nourishment": 2, "ammunition": 3, "gasoline": 4, "medicine": 5}


def stock(card, track):
    found = event(card, Stocktake).stocks[track]
    assert line_with(card, track.title(), found.level)
    return found


async def test_a_player_gets_words_and_the_gm_numbers_in_any_game(table):
    assert "/supplies start" in await table.volt.refused("supplies check")
    started = await table.gm.run("supplies start", scenario="action", **LEVELS)
    assert started.ephemeral
    assert event(started, Crisis).track == "medicine"
    found = await table.volt.run("supplies check")
    assert event(found, Inspected).findings["ammunition"] == WORDING["ammunition"].findings[1]
    assert not re.search(r"\d", text(found))
    assert "Only this campaign's GMs" in await table.volt.refused("supplies show")
    assert line_with(await table.gm.run("gm screen"), *LEVELS.values())


async def test_the_gm_moves_a_track_in_secret_and_can_describe_it(table):
    gm, posts = table.gm, len(table.public())
    await gm.run("supplies start", scenario="action", **LEVELS)
    card = await gm.pick(await gm.run("supplies show"), "Ammunition +1")
    assert stock(card, "ammunition") == Stock(level=4, unnoticed=True, risen_from=3)
    assert stock(await gm.run("supplies change", track="medicine", to=0), "medicine").level == 0
    await gm.undo()
    assert stock(await gm.run("supplies change", track="medicine", by=-1), "medicine").level == 4
    assert "either" in await gm.refused("supplies change", track="medicine")
    assert len(table.public()) == posts
    card = await gm.run("supplies show")
    menu = card.components[2]["components"][0]["custom_id"]
    await gm.member.select(card, ["ammunition"], custom_id=menu)
    told = event(table.public()[-1], Inspected)
    assert told.findings == {"ammunition": WORDING["ammunition"].findings[2]}


async def test_travel_eats_the_food_day_by_day(table):
    gm = table.gm
    await gm.run("supplies start", scenario="action", **LEVELS)
    answer = await gm.run("supplies travel", days=8)
    assert (stock(answer, "nourishment").level, stock(answer, "nourishment").days_used) == (3, 1)
    assert event(table.public()[-1], Travelled).days == 8
    assert not events(table.public()[-1], WentHungry)
    assert_only_in(answer, "Nourishment", hidden_from=table.public()[-1:])
    answer = await gm.run("supplies travel", days=5)
    assert event(answer, Crisis).track == "nourishment"
    assert event(table.public()[-1], WentHungry).days == 3
    await gm.undo()
    assert stock(await gm.run("supplies show"), "nourishment").level == 3


async def test_no_menu_moves_a_track_past_its_end(table):
    await table.gm.run("supplies start", scenario="action", **LEVELS)
    await table.gm.run("supplies change", track="gasoline", to=0)
    offered = {label for label, _ in options(await table.gm.run("supplies show"))}
    assert {"Medicine -1", "Gasoline +1"} <= offered
    assert not {"Medicine +1", "Gasoline -1"} & offered


@pytest.mark.parametrize(
    ("command", "short", "long"),
    [
        ("supplies travel", {"days": 2}, {"days": 365}),
        ("time advance", {"by": "3d"}, {"by": "365d"}),
    ],
)
async def test_more_days_do_not_mean_more_looking_through_packs(table, command, short, long):
    gm, looks = table.gm, []
    table.dice.free = True
    await table.volt.run("gear add", item="Rope")
    await table.volt.run("gear add", item="Rations")
    await gm.run("supplies start", scenario="action")
    await gm.run("map add", name="Mill")
    await gm.run("map safehouse", place="Mill", food=command == "time advance")
    for given in (short, long):
        with patch.object(safe_house, "_is_food", wraps=safe_house._is_food) as is_food:
            if "Run through" in labels(card := await gm.run(command, **given)):
                await gm.press(card, "Run through")
        looks.append(is_food.call_count)
    assert 0 < looks[1] <= 2 * looks[0]
