import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.core.refusal import Refusal
from rules.games.superdead.model.clock import DAWN, DAY, DUSK, START
from rules.games.superdead.model.world import LONGEST_WALK, Map
from rules.games.superdead.world import places, travel
from rules.tables import collection
from rules.tables.reading import read_table
from tests.support.play import GM, Game


@pytest.fixture
def game():
    """Camp, Mall and Pier are 2 and 3 miles apart. The hidden Lair is a short cut."""
    game = Game()
    for name, area in [("Camp", "Hill"), ("Mall", "Hill"), ("Pier", "Docks"), ("Lair", "Sewers")]:
        game.do(places.add, name, area, known=name != "Lair", by=GM)
    for link in [
        ("Camp", "Mall", 2),
        ("Mall", "Pier", 3),
        ("Camp", "Lair", 1),
        ("Lair", "Pier", 1),
    ]:
        game.do(places.link, *link, by=GM)
    game.do(places.put_party, "Camp", by=GM)
    return game


def way(game, to, **who):
    return [(stop.name, stop.minutes) for stop in game.do(travel.route, to, **who)]


def walk(game, to, *dice):
    return game.do(travel.travel, game.do(travel.route, to, by=GM), dice=dice, by=GM)


@pytest.mark.parametrize(
    ("start", "minutes", "chances"),
    [
        (START, 100, [6, 4]),
        (DUSK, 100, [8, 8, 4]),
        (START, 1, [2]),
        (START, 60, [6]),
        (START, 61, [6, 2]),
        (DUSK - 30, 100, [4, 8, 4]),
        (DAWN - 20, 100, [4, 6, 2]),
    ],
)
def test_the_checks_for_a_walk(start, minutes, chances):
    assert [check.chance for check in travel.checks(start, minutes)] == chances


@given(st.integers(0, DAY), st.integers(1, LONGEST_WALK))
def test_every_started_mile_is_checked_once(start, minutes):
    checks = list(travel.checks(start, minutes))
    assert sum(check.chance // (4 if check.night else 2) for check in checks) == -(-minutes // 20)
    assert checks[-1].at == start + minutes


def test_a_route_keeps_to_what_the_players_know(game):
    long_way = [("Camp", 0), ("Mall", 40), ("Pier", 100)]
    assert way(game, "pier") == way(game, "pier", by=GM) == long_way
    game.do(places.reveal, "Lair", by=GM)
    assert way(game, "pier") == [("Camp", 0), ("Lair", 20), ("Pier", 40)]
    game.do(places.link, "Pier", "Lair", None, hidden=True, by=GM)
    assert way(game, "pier") == long_way


def test_only_a_gm_hears_of_a_hidden_way(game):
    game.do(places.unlink, "Mall", "Pier", by=GM)
    with pytest.raises(Refusal, match="No known route leads to Pier"):
        way(game, "Pier")
    with pytest.raises(Refusal, match="hidden from the players: Camp, Lair, Pier"):
        way(game, "Pier", by=GM)


def test_a_walk_rolls_on_each_neighborhoods_table_and_moves_the_clock(game):
    game.do(collection.add, read_table("Quay", "Gulls\nSmugglers"), by=GM)
    game.do(places.set_neighborhood, "docks", "quay", by=GM)
    _, checked, met, first, _ = walk(game, "Pier", 6, 5, 1, 2)
    assert checked.encounters == 2
    assert (met.occasion, met.result.texts) == ("Day 1, 13:00, toward Pier", ["Gulls"])
    assert (first.occasion, first.result.texts) == (
        "Day 1, 13:40, first time in Docks",
        ["Smugglers"],
    )
    assert (game.state.time, game.state.world.map.here) == (START + 100, "pier")
    assert walk(game, "Camp", 7, 5)[1].encounters == walk(game, "Pier", 7, 5)[1].encounters == 0


def test_a_removed_table_gives_way_to_the_books(game):
    game.do(collection.add, read_table("Drains", "Rats"), by=GM)
    game.do(places.set_neighborhood, "Sewers", "Drains", by=GM)
    game.do(collection.remove, "Drains", by=GM)
    _, checked, first, _ = walk(game, "Lair", 3, 5)
    assert (checked.lost_tables, first.result.throws[0].table) == (["Drains"], "Encounters")
    assert game.state.world.map.places["lair"].known


def test_a_trip_has_a_longest_length(game):
    game.do(places.link, "Mall", "Pier", 36, by=GM)
    with pytest.raises(Refusal, match="Stop at Mall"):
        walk(game, "Pier")


def test_removing_things_leaves_a_map_that_loads(game):
    game.do(places.remove, "Camp", by=GM)
    game.do(places.remove_neighborhood, "Hill", by=GM)
    city = Map.model_validate(game.state.world.map.model_dump())
    assert (city.here, len(city.routes), city.places["mall"].neighborhood) == (None, 2, None)


@pytest.mark.parametrize(
    "change",
    [
        {"here": "moon"},
        {"here": "lair"},
        {"neighborhoods": {}},
        {"routes": [{"ends": ["camp", "moon"], "minutes": 5}]},
        {"routes": [{"ends": ["camp", "camp"], "minutes": 5}]},
        {"routes": [{"ends": ["camp", "mall"], "minutes": 0}]},
        {"routes": [{"ends": ["camp", "mall"], "minutes": 5}] * 2},
        {"places": {"camp": {"name": "Mall", "known": True}}, "routes": []},
    ],
)
def test_a_stored_map_is_checked(game, change):
    with pytest.raises(ValidationError):
        Map.model_validate({**game.state.world.map.model_dump(), **change})
