"""The safe house, its food, and rest in parts."""

import pytest

from rules.campaigns.gm import edit_npc
from rules.core.refusal import Barred
from rules.games.superdead.combat import roster
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.heroes import bonds
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.world import Place
from rules.games.superdead.world import rest, safe_house, time_passing
from rules.supplies import scarcity
from tests.support.play import GM, OTHER, Game, kit


def at_home(stock=None, *, food=None, **hero):
    game = Game(**hero)
    city = game.state.world.map
    city.places, city.here = (
        {"mill": Place(name="Mill", known=True), "dam": Place(name="Dam", known=True)},
        "mill",
    )
    game.do(edit_npc, "Ada", "Scientist", "gear", "none", by=GM)
    game.do(safe_house.arrange, "Mill", "Ada", stock, food=food, by=GM)
    return game


def stash(game):
    return [item.name for item in game.state.world.safe_house.stash]


def skip(game, minutes, *dice):
    return game.do(time_passing.skip, game.state.time + minutes, dice=dice, by=GM)


def sleep(game, planned, had, *dice, safe=True):
    game.do(rest.begin, game.state.time + planned * HOUR, safe=safe, by=GM)
    [key] = game.state.rests
    return game.do(rest.end, key, game.state.time + int(had * HOUR), dice=dice, by=GM)[0]


def test_only_those_who_are_there_put_and_take():
    game = at_home("2 rope", gear=kit("Knife"))
    game.do(safe_house.put, game.hero, ["Knife"])
    game.do(safe_house.take, game.hero, ["Rope"])
    assert (stash(game), [item.name for item in game.sheet.gear]) == (["Rope", "Knife"], ["Rope"])
    assert game.do(rest.is_safe_here)
    game.state.world.map.here = "dam"
    assert not game.do(rest.is_safe_here)
    with pytest.raises(Barred, match="Mill"):
        game.do(safe_house.take, game.hero, ["Knife"])


@pytest.mark.parametrize(
    ("days", "stashed", "carried", "stress", "stays"),
    [(1, 1, 1, 0, True), (2, 0, 1, 0, True), (3, 0, 0, 0, True), (4, 0, 0, 1, False)],
)
def test_food_runs_down_from_the_stash_first(days, stashed, carried, stress, stays):
    game = at_home("3 rations", food=True, gear=kit("Rations"))
    skip(game, days * DAY, *[1] * stress)
    assert (len(stash(game)), len(game.sheet.gear), game.sheet.stress) == (stashed, carried, stress)
    assert game.state.npcs["ada"].resident == stays


def test_nobody_eats_with_food_off_or_twice_for_one_midnight():
    game = at_home("6 rations")
    skip(game, DAY)
    game.do(safe_house.arrange, None, None, None, food=True, by=GM)
    for minutes in (DAY, -DAY, DAY):
        skip(game, minutes)
    assert len(stash(game)) == 4


@pytest.mark.parametrize(("pause", "relieved"), [(2 * HOUR, True), (2 * HOUR + 1, False)])
def test_safe_rest_adds_up_across_a_short_break(pause, relieved):
    game = Game(stress=3)
    assert sleep(game, 8, 5.9).hours == 5
    skip(game, pause)
    ended = sleep(game, 3, 2.5, *[1] * relieved)
    assert (ended.restful, game.sheet.stress) == (relieved, 3 - relieved)


def test_unsafe_rest_adds_nothing():
    game = Game(stress=3)
    sleep(game, 8, 5, safe=False)
    assert not sleep(game, 3, 3).restful


def test_a_fight_wakes_them():
    game = Game()
    game.do(rest.begin, game.state.time + 8 * HOUR, safe=True, by=GM)
    events = game.do(roster.start, game.do(roster.cast_of, "shambler"), by=GM)
    assert (type(events[0]), game.state.rests) == (rest.RestEnded, {})


@pytest.mark.parametrize(("minutes", "wounds"), [(59, 2), (7 * DAY, 0)])
def test_being_hurt_passes_with_time(minutes, wounds):
    game = Game(wounds=2)
    skip(game, minutes)
    assert game.sheet.wounds == wounds


@pytest.mark.parametrize(("away", "stress"), [(False, 1), (True, 3)])
def test_a_bond_doubles_a_rest_under_any_name_but_not_from_afar(away, stress):
    game = Game(stress=5)
    friend = game.add_hero("Brick", OTHER)
    game.do(bonds.form_bond, game.hero, "Brick", "Old friends")
    friend.name = "Wall"
    game.do(SUPER_DEAD.on_rename, "Brick", "Wall")
    game.do(rest.begin, until := game.state.time + 8 * HOUR, safe=True, by=GM)
    [key] = game.state.rests
    game.do(rest.spend_it, key, "unwind with a bond")
    friend.away = away
    game.do(rest.end, key, until, dice=[1], by=GM)
    assert game.sheet.stress == stress


@pytest.mark.parametrize(
    ("track", "told", "gear", "food", "level"),
    [
        ("ammunition", 5, [], False, 5),
        ("ammunition", 0, [], False, 0),
        ("ammunition", 5, ["Handgun"], False, 3),
        ("ammunition", 0, ["Handgun"], False, 3),
        ("nourishment", 5, ["Rations"] * 2, False, 3),
        ("nourishment", 0, [], False, 0),
        ("nourishment", 0, [], True, 5),
        ("medicine", 5, ["First Aid Kit"], False, 3),
        ("medicine", 1, ["First Aid Kit"], False, 1),
        ("gasoline", 5, ["Handgun"], True, 5),
    ],
)
def test_supplies_never_contradict_a_sheet(track, told, gear, food, level):
    game = at_home(food=food, gear=kit(*gear))
    game.do(
        scarcity.start, "action", {"nourishment": 5, "ammunition": 5, "gasoline": 2, "medicine": 2}
    )
    shown = game.do(scarcity.set_level, track, told, by=GM)[0]
    assert shown.stocks[track].level == level
    assert (track in shown.by_the_sheets) >= (level != told)


def test_a_fight_elsewhere_takes_nothing_off_a_rest():
    game = Game(stress=2)
    game.do(rest.begin, until := game.state.time + 8 * HOUR, safe=True, by=GM)
    game.state.time += 3
    assert game.do(rest.end, *game.state.rests, until, dice=[1], by=GM)[0].restful


def test_a_pastime_carries_over_a_break():
    game = Game(stress=3)
    game.do(rest.begin, game.state.time + 8 * HOUR, safe=True, by=GM)
    game.do(rest.spend_it, *game.state.rests, "unwind")
    game.do(rest.wake_after, *game.state.rests, "3", by=GM)
    sleep(game, 5, 5, 1)
    assert game.sheet.stress == 1


def test_a_skip_says_when_the_food_runs_out():
    game = at_home("5 rations", food=True)
    assert [each.at for each in game.do(time_passing.falling_due, 9 * DAY)] == [3 * DAY]
