from random import Random

import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.squad.combat import turns
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import advancement, creation, survivors
from rules.games.squad.model.book import ABILITIES
from rules.games.squad.model.ladder import step
from rules.games.squad.rolls import tasks
from rules.games.squad.world import origins, vehicles
from tests.support.games.squad import Squad, stuff


@pytest.mark.parametrize(
    ("die", "steps", "result"), [(8, -1, 6), (6, 1, 8), (6, -3, 4), (10, 4, 12), (8, 0, 8)]
)
def test_the_ladder(die, steps, result):
    assert step(die, steps) == result


@pytest.mark.parametrize(("health", "hp"), [(4, 12), (6, 13), (8, 14), (10, 15), (12, 16)])
def test_hp_unconsciousness_and_death(health, hp):
    game = Squad(health=health)
    assert game.sheet.hp == hp
    for damage, condition in [
        (hp - 1, "up"),
        (1, "out cold"),
        (health - 1, "out cold"),
        (1, "dead"),
    ]:
        game.do(wounds.suffer, game.ada, damage)
        assert game.sheet.condition == condition


def test_every_rolled_survivor_is_legal_and_every_order_comes_up():
    sheets = [creation.random_sheet(Squad().play(Random(seed))) for seed in range(200)]
    orders = {tuple(map(sheet.die, ABILITIES)) for sheet in sheets}
    assert len(orders) == 24
    assert {tuple(sorted(order)) for order in orders} == {(4, 6, 8, 10)}
    assert {tuple(item.die for item in sheet.stuff) for sheet in sheets} == {(10, 6)}


@pytest.mark.parametrize(
    ("text", "dice", "origin", "listed"),
    [
        (None, [3], "Science gone mad", True),
        ("ALIEN plague", [], "Alien plague", True),
        ("Bomb", [], "Bomb", False),
    ],
)
def test_origins(text, dice, origin, listed):
    game = Squad()
    [told] = game.do(origins.begin, text, dice=dice)
    assert (game.state.origin, bool(told.blurb)) == (origin, listed)


@pytest.mark.parametrize(("face", "passed"), [(5, False), (6, True)])
def test_a_task_is_meet_or_beat(face, passed):
    game = Squad()
    [tried] = game.do(tasks.task, game.ada, "intellect", "hard", 1, dice=[face])
    assert (game.sides, tried.check.passed) == ([8], passed)


def test_an_impossible_task_warns_and_fails_if_allowed():
    game = Squad()
    with pytest.raises(Barred, match="d4 can't reach 6"):
        game.do(tasks.task, game.ada, "persona", "hard", 0)
    [tried] = game.do(tasks.task, game.ada, "persona", "hard", 0, dice=[4], overruling=True)
    assert not tried.check.passed


@pytest.mark.parametrize(("face", "hp"), [(1, 11), (4, 14), (6, 14)])
def test_the_best_armour_comes_off_a_hit(face, hp):
    game = Squad(stuff=[stuff("armour", 4, "Coat"), stuff("armour", 6)])
    game.do(wounds.suffer, game.ada, 4, dice=[face])
    assert (game.sides, game.sheet.hp) == ([6], hp)


def test_four_pieces_of_stuff():
    game = Squad(stuff=[stuff("other", 4, name) for name in "ABCD"])
    with pytest.raises(Refusal, match="4 pieces"):
        game.do(survivors.take, game.ada, "E", "weapon", 6, None)
    game.do(survivors.take, game.ada, "d", "weapon", 12, None)
    assert [item.die for item in game.sheet.stuff] == [4, 4, 4, 12]


def test_a_kit_works_once_between_fights_and_never_past_the_maximum():
    game = Squad(stuff=[stuff("medicine", 10)], damage=8)
    game.do(turns.treat, game.ada, game.ada, None, dice=[3])
    with pytest.raises(Barred, match="until a fight ends"):
        game.do(turns.treat, game.ada, game.ada, None)
    game.fight("Small", 8)
    game.attack(2, 4)
    game.do(turns.treat, game.ada, game.ada, None, dice=[10])
    assert game.sheet.hp == 14


def test_a_night_restores_a_health_roll():
    game = Squad(damage=16)
    game.do(wounds.rest, dice=[3])
    assert (game.sides, game.sheet.hp, game.sheet.condition) == ([8], 1, "up")


@pytest.mark.parametrize(("die", "cost"), [(4, 300), (6, 400), (8, 500), (10, 600)])
def test_raising_health(die, cost):
    game = Squad(health=die, xp=cost - 1, damage=2)
    with pytest.raises(Barred, match=f"costs {cost}"):
        game.do(advancement.raise_die, game.ada, "health")
    game.do(advancement.grant, game.ada, 6)
    game.do(advancement.raise_die, game.ada, "health")
    assert (game.sheet.health, game.sheet.xp, game.sheet.hp) == (die + 2, 5, 9 + die // 2)


@pytest.mark.parametrize(
    ("rule", "survival", "die"), [("off", 8, 6), ("on", 8, 8), ("on", 12, 8), ("on", 6, 6)]
)
def test_handling_a_sedan(rule, survival, die):
    game = Squad({"skilled_drivers": rule}, survival=survival)
    game.do(vehicles.save, "sedan", None, {}, 0)
    game.do(vehicles.ride, game.ada, "Sedan")
    game.do(vehicles.drive, game.ada, "average", 0, dice=[4])
    assert game.sides == [die]


def test_protection_shields_until_the_vehicle_is_wrecked():
    game = Squad()
    game.do(vehicles.save, "Betsy", "Bus", {"protection": 4}, 3)
    game.do(vehicles.ride, game.ada, "Betsy")
    with pytest.raises(Refusal, match="no Handling"):
        game.do(vehicles.drive, game.ada, "easy", 0)
    first = game.do(wounds.suffer, game.ada, 6, dice=[4])
    second = game.do(wounds.suffer, game.ada, 1, dice=[4])
    third = game.do(wounds.suffer, game.ada, 5)
    assert [(each.lost, each.wrecked) for each in (first, second, third)] == [
        (2, None),
        (0, "Betsy"),
        (5, None),
    ]
