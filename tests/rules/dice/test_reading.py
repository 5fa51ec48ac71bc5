import pytest

from rules.core.refusal import Refusal
from rules.dice.reading import read


@pytest.mark.parametrize(
    ("text", "notation", "notes"),
    [
        ("D20−1", "d20 − 1", ""),
        ("4d6 K3", "4d6k3", "keep highest 3"),
        ("4d6d1", "4d6d1", "drop lowest 1"),
        ("2d10e", "2d10e", "10s explode"),
        ("2d10!>=9", "2d10!>=9", "dice of 9 or more explode"),
        ("4d6ro1rr<3", "4d6ro1rr<3", "reroll 1s once; reroll dice of less than 3 until gone"),
        ("5d10>6f1", "5d10>6f1", "count dice of more than 6; each of 1 or less takes one away"),
        ("d20>=9+1", "d20>=9 + 1", "count dice of 9 or more"),
        ("d20+1>=9", "d20 + 1 >= 9", "a total of 9 or more passes"),
        ("d20 dis", "d20 dis", "first die twice, keep the lower"),
        ("d66/2", "d66 / 2", "d66: two d6 as tens and ones; division rounds down"),
        ("d6+2d8kl", "d6 + 2d8kl", "2d8: keep lowest 1"),
        ("2d6!!", "2d6!!", "6s explode into the same die"),
        ("4d6 MI2 max5", "4d6mi2max5", "each die is at least 2; each die is at most 5"),
        ("5d10f1=10", "5d10f1=10", "count dice of 10; each of 1 or less takes one away"),
        ("{d8!,d6}KH", "{d8!, d6}kh", "d8: 8s explode; keep highest 1 of 2 rolls"),
        ("(d4,d6,d8)dl1", "{d4, d6, d8}dl1", "drop lowest 1 of 3 rolls"),
        ("MIN(d8+1,5)", "min(d8 + 1, 5)", "keep lowest 1 of 2 rolls"),
    ],
)
def test_a_roll_says_how_it_was_read(text, notation, notes):
    (expression,) = read(text)
    assert (expression.reading.notation, "; ".join(expression.reading.notes)) == (notation, notes)


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("1d20 # 2nd try, +3", ["2nd try, +3"]),
        ("1d20#go", ["go"]),
        ("1d20 ! 2nd try", ["2nd try"]),
        ("1d20 !fire", ["fire"]),
        ("1d20 [to hit]", ["to hit"]),
        ("[axe] 1d8[cut] + 2d6[fire; hot]", ["axe, cut, fire; hot"]),
        ("1d20 kick the 2 doors", ["kick the 2 doors"]),
        ("1d20 damage", ["damage"]),
        ("1d20 disarm", ["disarm"]),
        ("1d20 Épée", ["Épée"]),
        ("1d20 attack; 2d6 damage", ["attack", "damage"]),
        ("1d20 # run; hide; d6", ["run; hide", ""]),
    ],
)
def test_comments_are_no_part_of_the_roll(text, comments):
    readings = [each.reading for each in read(text)]
    assert [each.comment for each in readings] == comments
    assert not any(each.notes for each in readings)


def test_a_word_that_is_an_operator_is_no_comment():
    reading = read("2d20 kh then run")[0].reading
    assert (reading.notes, reading.comment) == (("keep highest 1",), "then run")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "nothing to roll"),
        ("fireball", "“fireball”. Dice look like"),
        ("4d6 kj3", "“kj3” after “4d6”"),
        ("4d6kj3", "“kj3” after “4d6”"),
        ("1d20 go2", "put # before a comment"),
        ("1d20+", "stops short"),
        ("1d20 x", "stops short"),
        ("(1d20", "never closed"),
        ("1d20)", "“)” after"),
        ("1d20 [open", "“[open” after"),
        ("1.5d6", "“.5d6” after"),
        ("٣d6", "can't read"),
        ("4d6f1", "“f1” after “4d6” takes away from a count"),
        ("4d6r2", "Use ro2 to reroll once, or rr2"),
        ("4d6r<3", "Use ro<3 to reroll once, or rr<3"),
        ("0d6", "no dice"),
        ("d0", "1 to 1,000,000 sides"),
        ("1d1!", "without end"),
        ("1d6rr<7", "without end"),
        ("1d6!e6", "same face twice"),
        ("1d6!!!", "same face twice"),
        ("1d6e10", "never shows 10"),
        ("d66ro7", "never shows 7"),
        ("2d6>=7", "use brackets"),
        ("3d6<=10", "use brackets"),
        ("4d6t5f1f2", "two f's"),
        ("4d6k0", "keep no dice"),
        ("1d20 d6", "drops every die"),
        ("5 adv", "no die to throw twice"),
        ("d6/(2-2)", "divides by zero"),
        ("0 d6", "0 times"),
        ("1d1!!", "without end"),
        ("5d6!!>=8", "write 5d6!!t8"),
        ("2d6min7", "write max(2d6, 7)"),
        ("2d6max10", "write min(2d6, 10)"),
        ("4d6mi2mi3", "two min's"),
        ("4d6max2min5", "above their max"),
        ("4d6min5max2", "above their max"),
        ("3d6=10", "use brackets"),
        ("{1d8, 1d6}", "which to keep"),
        ("{4d6+3d8}kh1", "two or more rolls"),
        ("{1d8, 1d6}dl2", "drops every roll"),
        ("max(2d20)", "or 2d20kh1"),
    ],
)
def test_a_refusal_names_the_cause(text, words):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("most", "too_many", "words"),
    [
        ("d6#" + "a" * 497, "d6#" + "a" * 498, "to 500"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("(d6)+" * 50 + "1", "(" * 249 + "d6" + ")" * 249, "20 deep"),
        ("max(1," * 20 + "d6" + ")" * 20, "max(1," * 21 + "d6" + ")" * 21, "20 deep"),
        ("{1000d6, 1000d8}k", "{1000d6, 1001d8}k", "2,000 dice"),
        ("20 d6", "21 d6", "20 rolls"),
        ("19 d6; d6", "20 d6; d6", "20 rolls"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("1000000000", "1000000001", "1,000,000,000"),
        ("2000d6", "2001d6", "2,000 dice"),
        ("20 100d6", "20 100d6 adv", "2,000 dice"),
        ("1000d66", "1000d66+d6", "2,000 dice"),
    ],
)
def test_each_limit_is_where_it_says(most, too_many, words):
    assert read(most)
    with pytest.raises(Refusal, match=words):
        read(too_many)
