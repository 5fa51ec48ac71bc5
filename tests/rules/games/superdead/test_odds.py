from fractions import Fraction
from random import Random

import pytest

from rules.core.dice import Dice
from rules.games.superdead.heroes import odds
from rules.games.superdead.heroes.odds import Standing, prospects
from rules.games.superdead.heroes.powers import roll_power
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.rolls.difficulty import Difficulty
from tests.support.play import Game


def hero(modifier=0, house_rules=None, **sheet):
    difficulty, house_rules = Difficulty(modifier=modifier), HouseRules(**house_rules or {})
    return Standing(3, difficulty, house_rules, name="Volt", **{"courage": 5, **sheet})


def test_a_plain_roll_is_three_coin_tosses_on_top_of_the_rank():
    plain = prospects(hero())[0]
    assert [plain.totals.at_least(total) * 8 for total in range(3, 8)] == [8, 7, 4, 1, 0]
    assert (plain.lands, plain.loses_control) == (Fraction(7, 8), 0)


@pytest.mark.parametrize(
    ("house_rules", "chances"),
    [
        ({}, ["0", "1/2", "7/8"]),
        ({"crack_saves": "per_event"}, ["0", "1/2", "1/2"]),
        ({"ties": "fail"}, ["0", "0.6", "0.936"]),
    ],
)
def test_cracking_follows_the_house_rules(house_rules, chances):
    found = [each.cracks for each in prospects(hero(house_rules=house_rules))]
    assert found == [Fraction(each) for each in chances]


@pytest.mark.parametrize(
    ("stress", "percent"),
    [(0, 0), (1, 0), (2, 7.6), (3, 15.8), (4, 25.2), (5, 36.4), (6, 50), (10, 74), (40, 87.5)],
)
def test_a_cracked_hero_loses_control_more_as_stress_grows(stress, percent):
    plain = prospects(hero(stress=stress, cracked=True))[0]
    assert 100 * float(plain.loses_control) == pytest.approx(percent, abs=0.3)
    assert plain.cracks is None


def test_stress_alone_loses_nobody_control():
    assert [each.loses_control for each in prospects(hero(stress=9))] == [0, 0, 0]


@pytest.mark.parametrize(("modifier", "stress"), [(-2, 0), (0, 4), (1, 8), (4, 3)])
def test_the_odds_are_those_of_the_real_power_roll(modifier, stress):
    rng = Random(1)
    for prospect in prospects(hero(modifier, stress=stress, cracked=True)):
        count = 3 + prospect.surge_dice
        rolls = [roll_power(Dice(rng), count, 6 + modifier, 3, stress) for _ in range(3000)]
        shares = [
            (prospect.lands, [each.lands for each in rolls]),
            (prospect.loses_control, [each.out_of_control for each in rolls]),
        ]
        for total in range(1, 10):
            reached = [each.total >= total and not each.out_of_control for each in rolls]
            shares.append((prospect.totals.at_least(total), reached))
        for chance, happened in shares:
            assert sum(happened) / len(rolls) == pytest.approx(float(chance), abs=0.035)


@pytest.mark.parametrize("sheet", [{}, {"wounds": 3}, {"cracked": True, "stress": 7}])
def test_the_quick_chance_to_land_agrees_with_the_solver(sheet):
    game = Game(**sheet)
    for each in odds.prospects(game.do(odds.standing)):
        quick = game.do(odds.chance_to_land, game.hero, each.surge_dice)
        assert quick == pytest.approx(float(each.lands), abs=0.001)
