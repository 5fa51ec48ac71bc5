import pytest

from rules.dice.fairness import Band, bands, chance_if_fair


def test_a_small_die_is_counted_face_by_face():
    assert bands(3, {1: 5, 3: 1}) == [Band(1, 1, 5, 2), Band(2, 2, 0, 2), Band(3, 3, 1, 2)]


def test_a_big_die_is_counted_in_tenths_that_need_not_be_even():
    counted = bands(25, dict.fromkeys(range(1, 26), 2))
    assert counted[:2] == [Band(1, 2, 4, 4), Band(3, 5, 6, 6)]
    assert (len(counted), counted[-1].high) == (10, 25)


@pytest.mark.parametrize(
    ("thrown", "chance"),
    [
        ([60, 40], 0.0455),  # chi-squared is 4, with one degree of freedom
        ([20, 10, 0], 0.0000454),
        ([5, 8, 9, 8, 10, 20], 0.0199),
        ([15, 5, 10, 10, 10], 0.2873),
        ([5, 5, 5], 1),
    ],
)
def test_the_chance_of_so_uneven_a_count(thrown, chance):
    counted = bands(len(thrown), dict(enumerate(thrown, 1)))
    assert chance_if_fair(counted) == pytest.approx(chance, rel=0.005)


def test_a_few_throws_are_not_judged():
    assert chance_if_fair(bands(6, {1: 29})) is None
