"""Running, distance, openings, surprise and the stench."""

import pytest

from rules.games.squad.combat import attacks, battles, odour, turns, zombie_turns
from rules.games.squad.model import order
from rules.games.squad.world import vehicles
from tests.support.games.squad import Squad, stuff


def who_is_up(game):
    survivor = order.survivor_up(game.play(), game.battle)
    return survivor and survivor.name


def distances(game):
    return [each.distance for each in game.battle.zombies.values()]


def smells(events):
    return [(each.name, each.check.passed) for each in events if isinstance(each, odour.Smelled)]


@pytest.mark.parametrize(
    ("kind", "options", "target"),
    [
        ("Typical", {}, None),
        ("Tough", {}, 3),
        ("Unique", {}, 4),
        ("Typical", {"powers": "fast"}, 5),
        ("Large", {"distance": 2}, 3),
        ("Large", {"distance": 3}, None),
        ("Tough", {"in_water": True}, None),
        ("Severely", {"in_water": True, "powers": "aquatic"}, 4),
    ],
)
def test_running_is_a_chase_against_whatever_can_keep_up(kind, options, target):
    game = Squad()
    game.fight(kind, 8, **options)
    if target:
        caught, *_ = game.do(turns.run, game.battle, game.ada, dice=[target - 1])
        assert (type(caught), caught.chase.target) == (turns.RunDown, target)
        game.go_on(1)
    game.do(turns.run, game.battle, game.ada, dice=[8] if target else [])
    assert not game.state.battles


def test_a_working_vehicle_needs_no_chase():
    game = Squad()
    game.fight("Large", 8)
    game.do(vehicles.save, "Jeep", None, {}, 0)
    game.do(vehicles.ride, game.ada, "Jeep")
    assert game.do(turns.run, game.battle, game.ada)[0].vehicle == "Jeep"


@pytest.mark.parametrize(
    ("kind", "options", "on_the_way"),
    [
        ("Typical", {}, [4, 1]),
        ("Tough", {}, [3]),
        ("Typical", {"powers": "fast"}, [1]),
        ("Severely", {}, [5, 3, 1]),
        ("Severely", {"powers": "digging", "surprise": False}, [4, 1]),
        ("Tough", {"in_water": True}, [6, 5, 4, 3, 2, 1]),
        ("Tough", {"in_water": True, "powers": "aquatic"}, [4, 1]),
    ],
)
def test_a_zombie_covers_its_move_each_turn_and_attacks_on_arriving(kind, options, on_the_way):
    game = Squad()
    game.fight(kind, 8, distance=7, **options)
    for left in on_the_way:
        game.attack(1)
        game.go_on()
        assert distances(game) == [left]
    game.attack(1)
    assert game.go_on(1)[0].lunges


def test_falling_back_costs_a_slow_zombie_its_attack():
    game = Squad()
    game.fight("Typical", 1)
    game.go_on(1)
    game.do(turns.fall_back, game.battle, game.ada)
    assert isinstance(game.go_on()[0], zombie_turns.Advanced)
    assert distances(game) == [1]


def test_openings_add_up_and_the_next_attack_spends_them_all():
    game = Squad(survival=4)
    others = [game.add("Bo"), game.add("Cy")]
    game.fight("Unique", 1, 8, 8)
    for each in others:
        game.do(turns.make_an_opening, game.battle, each)
    game.go_on(1)
    assert game.attack(8, 1).check.passed
    assert (game.sides[0], game.battle.openings) == (8, 0)


@pytest.mark.parametrize(
    ("options", "die"),
    [
        ({"powers": "digging"}, 6),
        ({"surprise": True}, 8),
        ({"powers": "digging", "surprise": False}, None),
        ({}, None),
    ],
)
def test_newcomers_can_surprise_in_a_running_fight(options, die):
    game = Squad()
    game.fight("Typical", 8)
    game.fight("Typical", *([3] if die else []), **options)
    assert (game.sides, who_is_up(game)) == (([die], None) if die else ([], "Ada"))


def test_surprise_costs_someone_who_has_acted_their_next_turn_and_no_more():
    game = Squad()
    game.fight("Typical", 8)
    game.attack(1)
    game.fight("Typical", 3, powers="digging")
    for round_, up in [(2, None), (3, "Ada")]:
        game.go_on(1, 1)
        assert (game.battle.round, who_is_up(game)) == (round_, up)


@pytest.mark.parametrize(
    "deed",
    [
        attacks.attack,
        lambda play, battle, ada: attacks.attack(play, battle, ada, afar=True),
        lambda play, _, ada: turns.treat(play, ada, ada, None),
        turns.make_an_opening,
        turns.fall_back,
        turns.run,
        turns.pass_turn,
    ],
)
def test_the_stench_beside_a_survivor_costs_them_whatever_they_try(deed):
    game = Squad(health=10, damage=1, stuff=[stuff("medicine", 6)])
    game.fight("Typical", 8, powers="odour")
    [zombie] = game.battle.zombies.values()
    zombie.prey_id = "ada"
    events = game.do(deed, game.battle, game.ada, dice=[3])
    assert (game.sides, smells(events[:1]), who_is_up(game)) == ([10], [("Ada", False)], None)
    assert (zombie.hp, zombie.distance, game.battle.openings, game.sheet.damage) == (10, 0, 0, 1)


@pytest.mark.parametrize(("face", "up"), [(3, None), (4, "Ada")])
def test_the_stench_comes_with_a_zombie_that_closes_in_and_only_once(face, up):
    game = Squad()
    game.fight("Typical", 8, powers="odour")
    game.attack(1, afar=True)
    assert smells(game.go_on(1, face)) == [("Ada", bool(up))]
    assert who_is_up(game) == up
    if not up:
        game.go_on(1)
    assert game.attack(4, 1).damage


def test_the_stench_reaches_a_healer_but_nobody_who_keeps_away():
    game = Squad(stuff=[stuff("medicine", 6)])
    bo = game.add("Bo", damage=5)
    game.fight("Typical", 8, 1, powers="odour")
    game.fight("Typical", powers="odour", distance=20)
    near, far = game.battle.zombies.values()
    near.prey_id = "bo"
    assert not smells(game.do(attacks.attack, game.battle, game.ada, far.id, dice=[1]))
    events = game.do(turns.treat, game.ada, bo, None, dice=[4, 2], overruling=True)
    assert (smells(events), bo.sheet.damage) == ([("Ada", True)], 3)


def test_surprise_and_the_stench_cost_a_turn_each():
    game = Squad()
    game.fight("Typical", 1, 8, powers="digging, odour")
    game.go_on(1, 1)
    assert who_is_up(game) is None
    game.go_on(1)
    assert who_is_up(game) == "Ada"


def test_a_fights_last_card_is_followed_only_while_it_has_medicine_to_offer():
    game = Squad(damage=9, stuff=[stuff("medicine", 6)])
    game.fight("Typical", 8)
    game.do(battles.end, game.battle)
    assert game.do(battles.follow_the_healing)[0].treatments
    game.do(turns.treat, game.ada, game.ada, None, dice=[1])
    assert game.do(battles.follow_the_healing)[0].treatments == []
    assert game.do(battles.follow_the_healing) == []
