from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice import roll
from rules.dice.chances import LEFT_OUT
from rules.dice.odds import solve
from rules.dice.reading import read


def odds(text, **options):
    return solve(read(text, **options))[0]


class OutOfFaces(Exception):
    pass


class Path:
    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, _low, high):
        if (face := next(self.faces, None)) is None:
            raise OutOfFaces(high)
        return face


def every_roll(text, rarest):
    """The roller's own distribution, from every run of faces that is likelier than `rarest`."""
    found, paths = Counter(), [((), 1)]
    while paths:
        faces, one_in = paths.pop()
        try:
            found[roll(Dice(Path(faces)), text).total] += Fraction(1, one_in)
        except OutOfFaces as out:
            sides = out.args[0]
            if one_in * sides <= 1 / rarest:
                paths += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    return found


@pytest.mark.parametrize(
    "text",
    [
        "3d6",
        "4dF+1",
        "d66",
        "4d4kh3",
        "5d3dl1dh1",
        "2d6 adv",
        "3d4kl2 dis",
        "2d6ro<3",
        "3d4kh2ro1",
        "3d3ro1kl2ro2kh1",
        "4d5t4f1",
        "4d4kh3tl2f1",
        "d6*d4-d8/d3",
        "-(d4+1)/2",
        "3d6min2max5",
        "3d4mi2kh2ro2",
        "3d4kl2ma3=3",
        "4d4f1=4",
        "max(d8, d6+1, 2d3)",
        "min(d6-3, 1)*d4",
        "{d4, d4, d6-2, 3}kh2",
        "{d4, 2d3kh1, d5}dh1 adv",
        "{d4, d6}kh5",
        "max(d4, min(d6, d8))",
    ],
)
def test_the_odds_are_exactly_those_of_every_possible_roll(text):
    chances = odds(text)
    assert {total: chances.between(total, total) for total in chances.weights} == every_roll(
        text, rarest=1e-9
    )


MODIFIERS = ["kh2", "kl1", "dl1", "!", "e1", "ro1", "ro>2", "rr2", "t3", "f1"]
MODIFIERS += ["!!", "!!1", "mi2", "ma2"]


@settings(max_examples=90)
@given(
    st.integers(1, 3),
    st.lists(st.sampled_from(MODIFIERS), min_size=1, max_size=3, unique=True),
    st.sampled_from(["", "", " adv", " dis", "-d2"]),
)
def test_the_roller_agrees_with_the_odds_in_any_order_of_modifiers(count, modifiers, ending):
    text = f"{count}d3{' '.join(modifiers)}{ending}"
    try:
        chances = odds(text)
    except Refusal:
        assume(False)
    found = every_roll(text, rarest=3**-8)
    unseen = 1 - sum(found.values())
    assume(unseen < 0.05)
    for total in {*found, *chances.weights}:
        assert -LEFT_OUT <= chances.between(total, total) - found[total] <= unseen + LEFT_OUT


@pytest.mark.parametrize(
    "text",
    ["2d4!!kh1", "2d4!!t6", "2d4kl1!!", "d4!!ma6e1", "2dF!!mi0", "{d4!, d6!}kh1", "{d4!!,d3,d2}k2"],
)
def test_exploding_odds_are_those_of_every_roll_that_is_not_too_rare(text):
    chances, found = odds(text), every_roll(text, rarest=1e-8)
    unseen = 1 - sum(found.values())
    assert unseen < 1e-4
    for total in {*found, *chances.weights}:
        assert -LEFT_OUT <= chances.between(total, total) - found[total] <= unseen + LEFT_OUT


@pytest.mark.parametrize("text", ["10d10!k5", "6d10!!k3", "8d10!t8f1", "6d6rr1dl2!", "20d6-2d20kl"])
def test_many_rolls_fall_as_the_odds_say(text):
    rng, chances = Random(text), odds(text)
    totals = [roll(Dice(rng), text).total for _ in range(3000)]
    for total in set(totals):
        reached = sum(each >= total for each in totals) / len(totals)
        assert reached == pytest.approx(float(chances.at_least(total)), abs=0.035)


@pytest.mark.parametrize("text", ["d2!", "d2!kh99", "d2!!", "d2!!kh1", "max(d2!, 0)"])
def test_explosions_are_followed_to_under_one_in_a_million(text):
    chances = odds(text)
    # 2n + 1 is n twos and then a one.
    truth = {2 * twos + 1: Fraction(1, 2 ** (twos + 1)) for twos in range(60)}
    missed = sum(max(0, chance - chances.between(total, total)) for total, chance in truth.items())
    assert 0 < missed < LEFT_OUT


def test_mean_likely_range_and_target():
    chances = odds("3d6")
    assert (chances.mean, chances.middle()) == (Fraction(21, 2), (6, 15))
    assert [chances.at_least(total) for total in (3, 18, 19)] == [1, Fraction(1, 216), 0]
    assert odds("d20").middle() == (2, 19)


def test_a_weapons_floor_is_in_its_odds():
    assert odds("1d10-2", explode=True, floor=0).between(0, 0) == Fraction(2, 10)


@pytest.mark.parametrize(
    "text", ["2000d6", "d1000000", "d1000*d1000", "2000d6kh1", "2d1000kh1", "d100!>1", "9d20k8ro1"]
)
def test_a_costly_roll_is_refused(text):
    with pytest.raises(Refusal, match="too much work"):
        odds(text)


def test_a_roll_that_may_divide_by_zero_has_no_odds():
    with pytest.raises(Refusal, match="divide by zero"):
        odds("6/(d6-3)")
