from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.superdead.combat.typed_actions import use_power
from rules.games.superdead.heroes.powers import Effort, PowerRoll, scale_row
from rules.games.superdead.heroes.stress import shed_stress, take_stress
from tests.support.play import Game


@pytest.mark.parametrize(
    ("rank", "dice", "total", "distance", "damage"),
    [
        (3, [3, 6, 8], 5, "120 ft", "2d10"),
        (7, [9, 4, 7], 9, "600 ft", "3d10"),
        (2, [3, 6, 1], 3, "30 ft", "1d10"),
        (3, [7, 4, 2], 4, "60 ft", "2d10"),
        (2, [4, 10, 9], 4, "60 ft", "2d10"),
        (1, [6, 10, 10], 4, "60 ft", "2d10"),
        (1, [2, 8, 10], 3, "30 ft", "1d10"),
        (2, [6, 6, 8], 5, "120 ft", "2d10"),
    ],
)
def test_a_power_roll_adds_hits_to_rank(rank, dice, total, distance, damage):
    [used] = Game(powers={"Any": rank}).do(use_power, Effort(), dice=dice)
    row = scale_row(used.roll.total)
    assert (used.roll.total, row.distance, row.damage) == (total, distance, damage)


def test_with_no_hits_the_rank_counts_but_an_attack_misses():
    [used] = Game().do(use_power, Effort(), dice=[2, 3, 1])
    assert (used.roll.total, used.roll.lands) == (3, False)


@pytest.mark.parametrize(
    ("total", "row"), [(0, None), (1, None), (6, 5), (9, 8), (14, 10), (19, 15), (51, 50)]
)
def test_the_scale_uses_the_highest_row_reached(total, row):
    assert getattr(scale_row(total), "total", None) == row


@pytest.mark.parametrize(
    ("sheet", "difficulty", "target"),
    [
        ({}, "very easy", 4),
        ({}, "extremely hard", 10),
        ({"wounds": 2}, None, 7),
        ({"cracked": True, "stress": 1}, None, 6),
    ],
)
def test_difficulty_and_wounds_move_the_target_but_cracking_does_not(sheet, difficulty, target):
    [used] = Game(**sheet).do(use_power, Effort(difficulty=difficulty), dice=[6, 10, 10])
    assert used.roll.target == target


def test_a_two_die_surge_explodes_then_pays():
    game = Game(scores={"courage": 6})
    used, paid = game.do(use_power, Effort(surge_dice=2), dice=[10, 6, 2, 3, 7, 10, 4, 2, 8])
    assert (used.roll.hits, used.roll.total, used.roll.explosions) == (4, 7, [10, 4])
    assert [each.passed for each in paid.saves] == [True, False]
    assert (game.sheet.stress, game.sheet.cracked) == (3, True)


@pytest.mark.parametrize(
    ("stress", "rank", "dice", "total", "lands"),
    [(4, 3, [4, 6, 9], 5, True), (4, 3, [3, 5, 8], 3, False), (8, 2, [6, 7, 9], 3, True)],
)
def test_while_cracked_dice_under_stress_count_against(stress, rank, dice, total, lands):
    game = Game(powers={"Any": rank}, cracked=True, stress=stress)
    [used] = game.do(use_power, Effort(), dice=dice)
    assert (used.roll.total, used.roll.lands) == (total, lands)


def test_a_surge_is_judged_on_the_stress_held_before_it():
    game = Game(cracked=True, stress=3)
    used, paid = game.do(use_power, Effort(surge_dice=2), dice=[3, 4, 5, 5, 6])
    assert (used.roll.low, paid.saves, game.sheet.stress) == (0, [], 6)


@pytest.mark.parametrize(
    ("stress", "percent"), [(1, 0), (2, 7.6), (3, 15.8), (4, 25.2), (5, 36.4), (6, 50)]
)
def test_the_chance_of_losing_control(stress, percent):
    rolls = [
        PowerRoll(pool=list(pool), explosions=[], target=6, rank=3, low_under=stress)
        for pool in product(range(1, 11), repeat=3)
    ]
    assert sum(roll.out_of_control for roll in rolls) / 10 == percent


@pytest.mark.parametrize(
    ("mishap", "ranks", "stress"),
    [
        ([1], [0, 0], 4),
        ([2], [0, 1], 4),
        ([3], [0, 1], 4),
        ([4], [2, 1], 4),
        ([6], [2, 1], 4),
        ([7, 1, 1, 1, 1], [3, 1], 5),
        ([8, 10, 6, 6, 6, 5], [3, 1], 5),
        ([9, 6, 6, 6, 6, 6], [3, 1], 6),
        ([10, 6, 6, 6, 6, 6], [3, 1], 4),
    ],
)
def test_losing_control(mishap, ranks, stress):
    game = Game(cracked=True, stress=4)
    game.do(use_power, Effort(), dice=[1, 3, 8, *mishap])
    assert (game.ranks(), game.sheet.stress) == (ranks, stress)


def test_mishaps_stack_and_wear_off_when_stress_drops():
    game = Game(cracked=True, stress=4)
    for _ in range(2):
        game.do(use_power, Effort(), dice=[1, 3, 8, 5])
    assert game.ranks() == [1, 1]
    shed_stress(game.sheet, 1, game.state.house_rules)
    assert game.ranks() == [3, 1]


@pytest.mark.parametrize(
    ("crack_saves", "dice", "cracked"),
    [("per_point", [1, 2, 5], False), ("per_point", [6], True), ("per_event", [5], False)],
)
def test_all_the_stress_lands_however_many_saves_are_rolled(crack_saves, dice, cracked):
    game = Game({"crack_saves": crack_saves}, wounds=4)
    game.do(take_stress, game.hero, 3, dice=dice)
    assert (game.sheet.stress, game.sheet.cracked) == (3, cracked)


@pytest.mark.parametrize(
    ("crack_ends", "shed", "cracked"),
    [
        ("any_relief", 0, True),
        ("any_relief", 1, False),
        ("rest_only", 3, True),
        ("zero_stress", 2, True),
        ("zero_stress", 5, False),
    ],
)
def test_when_cracking_ends(crack_ends, shed, cracked):
    game = Game({"crack_ends": crack_ends}, cracked=True, stress=3)
    shed_stress(game.sheet, shed, game.state.house_rules)
    assert (game.sheet.cracked, game.sheet.stress) == (cracked, max(0, 3 - shed))


@given(st.randoms(), st.lists(st.integers(0, 2), max_size=8))
def test_any_run_of_surges_leaves_a_sound_sheet(rng, surges):
    game = Game()
    for dice in surges:
        before = game.sheet.stress
        used, *_ = use_power(game.play(rng), Effort(surge_dice=dice))
        assert used.roll.total >= 0
        assert len(used.roll.pool) == 3 + dice
        assert 0 <= game.sheet.stress - before - [0, 1, 3][dice] <= 2
        assert all(0 <= power.rank <= power.base_rank for power in game.sheet.powers)
