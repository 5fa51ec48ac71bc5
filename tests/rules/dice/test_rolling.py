from random import Random

import pytest
from pydantic import TypeAdapter

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice import Rolled, roll
from rules.dice.results import Thrown
from rules.dice.rolling import roll_all
from tests.support.dice import ScriptedDice


def rolled(text, *faces, **options):
    script = ScriptedDice(*faces)
    result = roll(Dice(script), text, **options)
    assert not script.faces
    return result


@pytest.mark.parametrize(
    ("texts", "faces", "total"),
    [
        (["3d10"], [1, 5, 10], 16),
        (["d20+5", "D20 + 5", "5+1d20", "d20 − -5"], [12], 17),
        (["d%", "d100"], [100], 100),
        (["4dF", "4df"], [1, 2, 3, 3], 1),
        (["d66"], [3, 5], 35),
        (["2d66kh"], [3, 5, 4, 1], 41),
        (["1d10x4", "1d10 X 4", "1d10*4", "1d10×4", "4xd10"], [7], 28),
        (["2+3*d4"], [4], 14),
        (["(2+3)*d4"], [4], 20),
        (["d10/2", "d10÷2"], [7], 3),
        (["-d10/2"], [7], -4),
        (["100/d6/2"], [3], 16),
        (["10-d4-d6"], [1, 6], 3),
        (["7/2*2"], [], 6),
        (["4d6kh3", "4d6k3", "4d6 K3", "4d6dl1", "4d6d1", "4d6 d1", "4d6pl1"], [2, 6, 1, 4], 12),
        (["4d6kl3", "4d6dh1", "4d6ph1", "4d6dh"], [2, 6, 1, 4], 7),
        (["2d20kh", "2d20k", "1d20 adv", "d20ADV"], [4, 17], 17),
        (["2d20kl", "2d20kl1", "1d20 dis"], [17, 4], 4),
        (["2d6+d4 adv"], [1, 5, 2, 3], 10),
        (["5d6dl1dh1", "5d6kh4kl3"], [1, 2, 3, 4, 6], 9),
        (["2d6kh5"], [1, 2], 3),
        (["2d10!", "2d10e", "2d10ie", "2d10!10", "2d10 e10", "2d10ie10"], [10, 3, 10, 4], 27),
        (["2d10!>=9", "2d10!>8", "2d10 ! >= 9"], [9, 10, 2, 9, 1], 31),
        (["1d6e1"], [1, 1, 6], 8),
        (["2d10 ! - 2"], [10, 3, 1], 12),
        (["2d6ro1"], [1, 4, 1], 5),
        (["2d6ro<3", "2d6ro<=2"], [2, 3, 6], 9),
        (["2d6rr1"], [1, 4, 1, 1, 2], 6),
        (["2d6rr<3"], [2, 1, 2, 5, 3], 8),
        (["1d6e4rr3"], [4, 3, 3, 4], 8),
        (["3d6!kh2"], [6, 1, 2, 5], 11),
        (["3d6kl2!"], [6, 1, 2], 3),
        (["2d6ro1!"], [1, 2, 6, 1], 9),
        (["2d6!ro1"], [1, 2, 6], 8),
        (["4d10>=6", "4d10 >= 6", "4d10t6", "4d10>5", "4d10≥6"], [5, 6, 7, 10], 3),
        (["4d10>6"], [5, 6, 7, 10], 2),
        (["4d10<=4", "4d10tl4", "4d10<5"], [1, 4, 5, 10], 2),
        (["4d10t6f1", "4d10 t6 f1"], [1, 1, 2, 10], -1),
        (["3d10t6f2+3"], [2, 6, 7], 4),
        (["2d10!t6", "2d10 t6 ie10", "2d10!10>=6"], [10, 2, 7], 2),
        (["3d10kl2t6"], [9, 8, 1], 1),
        (["{1d8!, 1d6!}kh1", "{d8!,d6!}k", "max(1d8!, 1d6!)", "(d8e,d6e)kh1"], [7, 6, 3], 9),
        (["{1d8!, 1d6!}kl1", "{d8!,d6!}dh", "min(1d8!, 1d6!)"], [7, 6, 3], 7),
        (["{d4, d6+1, d8}kh2", "{d4, d6+1, d8}dl1"], [3, 3, 2], 7),
        (["max(d4-3, 1)*2", "2*max(1, min(d4-3, 9))"], [1], 2),
        (["max(d6, d8) adv"], [1, 5, 4], 5),
        (["2d6!!", "2d6!!6", "2d6!!>=6", "2d6!"], [6, 3, 6, 2], 17),
        (["2d6!!kh1"], [6, 3, 6, 2], 14),
        (["2d6!!kl1"], [6, 6, 6, 1, 2], 7),
        (["3d6!!t8", "3d6!!6>=8"], [6, 6, 5, 1, 2], 1),
        (["2d6!!max8"], [6, 3, 5], 11),
        (["4d6min2", "4d6mi2", "4d6 min 2"], [1, 2, 1, 6], 12),
        (["4d6max5", "4d6ma5"], [1, 5, 6, 6], 16),
        (["3d6min2max5", "3d6ma5mi2"], [1, 3, 6], 10),
        (["2d6ro1min3"], [1, 4, 1], 7),
        (["2d6min3ro1"], [1, 4], 7),
        (["4d10=10", "4d10==10", "4d10 = 10"], [10, 9, 1, 10], 2),
        (["4d10=9"], [10, 9, 1, 10], 1),
        (["4d10f1>=6", "4d10f1t6", "4d10>=6f1"], [1, 6, 7, 10], 2),
        (["2d6ro=1"], [1, 4, 2], 6),
    ],
)
def test_what_each_notation_comes_to(texts, faces, total):
    assert [rolled(text, *faces).total for text in texts] == [total] * len(texts)


@pytest.mark.parametrize(
    ("text", "faces", "passed"),
    [
        ("1d20+5 >= 15", [10], True),
        ("1d20+5>15", [10], False),
        ("(3d6) <= 10", [3, 3, 4], True),
        ("(4dF) > -1", [1, 2, 2, 2], False),
        ("1d20+5 >= 15 adv", [2, 10], True),
        ("1d20+5 dis >= 15", [2, 10], False),
        ("3d10>=6 >= 2", [6, 7, 1], True),
        ("1d20>=15", [16], None),
        ("{d8, d6}kh1 >= 4", [2, 4], True),
    ],
)
def test_a_comparison_after_a_sum_passes_or_fails(text, faces, passed):
    assert rolled(text, *faces).passed is passed


def test_every_die_is_kept_with_what_became_of_it():
    assert rolled("4d6ro1!dl1t5f3", 1, 6, 2, 3, 4, 5).pools == [
        Thrown([1, 6, 2, 3, 4, 5], [2], rerolled=[0], exploded=[1], hits=[5, 1], failures=[3])
    ]


def test_each_pool_explodes_before_the_next_is_thrown():
    dice = Dice(ScriptedDice(6, 6, 1, 2, 4, 3))
    roll(dice, "2d6!+1d4!")
    assert [sides for sides, _ in dice.thrown] == [6, 6, 6, 6, 4, 4]


def test_repeats_and_several_rolls_are_thrown_in_order():
    rolls = roll_all(Dice(ScriptedDice(1, 2, 3, 20)), "3 d6+1; 1d20;")
    assert [each.total for each in rolls] == [2, 3, 4, 20]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("2d10-4", [10, 3, 10, 1], 20), ("2d10-4", [1, 2], 0), ("1d10!+1d4", [10, 1, 4, 2], 17)],
)
def test_a_weapons_dice_explode_and_deal_no_less_than_nothing(text, faces, total):
    assert rolled(text, *faces, explode=True, floor=0).total == total


@pytest.mark.parametrize("text", ["2 d6", "d6; d6"])
def test_a_game_gets_one_roll_or_a_refusal(text):
    with pytest.raises(Refusal, match="several rolls"):
        rolled(text)


@pytest.mark.parametrize(
    "text", ["3d6!kh2+1 >= 9 # climb", "3d6!!min2kh1+1 >= 9", "{3d6!, 12}kl1 >= 9"]
)
def test_a_result_survives_the_journal(text):
    result = rolled(text, 6, 1, 2, 5)
    stored = TypeAdapter(Rolled)
    again = stored.validate_json(stored.dump_json(result))
    assert (again.reading, again.total, again.passed) == (result.reading, 12, True)
    assert stored.dump_json(again) == stored.dump_json(result)


def test_a_pool_stored_before_dice_could_change_still_opens():
    stored = '{"faces":[6,1],"dropped":[1],"rerolled":[],"exploded":[],"hits":[],"failures":[]}'
    assert TypeAdapter(Thrown).validate_json(stored) == Thrown([6, 1], [1], [], [], [], [])


@pytest.mark.parametrize(
    "text", ["1999d2!", "1999d2!!", "1500d6rr<6", "1d1000000!>1", "20 99d2ro1"]
)
def test_explosions_and_rerolls_share_the_one_budget(text):
    dice = Dice(Random(1))
    with pytest.raises(Refusal, match="2,000 dice"):
        roll_all(dice, text)
    assert len(dice.thrown) <= 2000


def test_the_budget_is_the_commands_and_not_each_rolls():
    dice = Dice(Random(1))
    assert len(roll(dice, "2000d6").pools[0].faces) == 2000
    with pytest.raises(Refusal, match="2,000 dice"):
        roll(dice, "1d6")


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [("6/(d2-1)", [1], "zero"), ("d6*1000000000*1000000", [1], "15 digits")],
)
def test_arithmetic_that_goes_wrong_is_refused(text, faces, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(text, *faces)
