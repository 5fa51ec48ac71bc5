import re

import pytest

from rules.core.refusal import Refusal
from rules.dice.macros import check, resolve
from rules.dice.reading import read

SAVED = {
    "Sword": "1d20+5",
    "sword arm": "1d8+3 slashing # left; right",
    "lock": "1d20+2 >= 15 dis",
    "luck": "1d20",
    "pool": "5d10>=8",
    "volley": "3 1d6",
    "turn": "1d20 hit; 2d6",
    "2 axes": "2d8",
    "big d6": "9d6",
    "max": "1d4",
    "old": "1d20 then 2d6",
}


@pytest.mark.parametrize(
    ("typed", "name", "rolls"),
    [
        ("SWORD", "Sword", [(1, "1d20 + 5", "")]),
        ("sword+2", "Sword", [(1, "1d20 + 5 + 2", "")]),
        ("sword − 1d4 bane", "Sword", [(1, "1d20 + 5 − 1d4", "bane")]),
        ("sword plus 2 # at last", "Sword", [(1, "1d20 + 5 + 2", "at last")]),
        ("sword adv", "Sword", [(1, "1d20 + 5 adv", "")]),
        ("sword with disadvantage +1", "Sword", [(1, "1d20 + 5 + 1 dis", "")]),
        ("adv sword", "Sword", [(1, "1d20 + 5 adv", "")]),
        ("2 sword", "Sword", [(2, "1d20 + 5", "")]),
        ("3#sword+1 adv", "Sword", [(3, "1d20 + 5 + 1 adv", "")]),
        ("sword >= 12", "Sword", [(1, "(1d20 + 5) >= 12", "")]),
        ("luck >= 12", "luck", [(1, "(1d20) >= 12", "")]),
        ("sword arm+1", "sword arm", [(1, "1d8 + 3 + 1", "slashing, left, right")]),
        ("sword arm x2", "sword arm", [(1, "(1d8 + 3) × 2", "slashing, left, right")]),
        ("lock+1d4", "lock", [(1, "1d20 + 2 + 1d4 dis >= 15", "")]),
        ("lock >= 20", "lock", [(1, "(1d20 + 2) dis >= 20", "")]),
        ("pool+1", "pool", [(1, "5d10>=8 + 1", "")]),
        ("2 volley", "volley", [(6, "1d6", "")]),
        ("2 turn", "turn", [(1, "1d20", "hit"), (1, "2d6", "")] * 2),
        ("2 axes", "2 axes", [(1, "2d8", "")]),
        ("2 axes+1", "2 axes", [(1, "2d8 + 1", "")]),
        ("big d6+1", "big d6", [(1, "9d6 + 1", "")]),
        ("sword+1; luck", "", [(1, "1d20 + 5 + 1", "Sword"), (1, "1d20", "luck")]),
        ("luck; damage 2d6", "", [(1, "1d20", "luck"), (1, "2d6", "damage")]),
        ("d4 hit; luck", "", [(1, "d4", "hit"), (1, "1d20", "luck")]),
        ("sword 1d12", "", [(1, "1d12", "sword")]),
        ("1d12 sword", "", [(1, "1d12", "sword")]),
        ("1d12 # run; luck", "", [(1, "1d12", "run; luck")]),
        ("max(d6, d8)", "", [(1, "max(d6, d8)", "")]),
    ],
)
def test_a_saved_roll_is_written_out_with_what_was_added(typed, name, rolls):
    request = resolve(SAVED, typed)
    found = [(e.repeats, e.reading.notation, e.reading.comment) for e in read(request.text)]
    assert (request.name, found) == (name, rolls)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("swrod+1d4", "“swrod” as dice, a number or a saved roll"),
        ("2 swords", "no saved roll of yours"),
        ("sword ar", "can't add “ar” to your saved roll “Sword”"),
        ("sword kh1", "can't add “kh1”"),
        ("sword+luck", "can't add “+luck”"),
        ("lock adv", "both advantage and disadvantage"),
        ("turn+2", "several rolls"),
        ("luck; 5", "without dice"),
        ("turn adv", "several rolls"),
        ("0 sword", "from 1 to 20"),
        ("999999999 turn", "from 1 to 20"),
        ("7 volley", "up to 20 rolls"),
        ("old", "“old” needs /macro save again. I can't read “2d6”"),
        ("old+1", "“old” needs /macro save again"),
    ],
)
def test_what_cannot_be_added_is_refused(typed, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        read(resolve(SAVED, typed).text)


@pytest.mark.parametrize("name", ["big d6", "Fireball 8d6", "advantage", "2nd attack"])
def test_a_name_may_hold_dice_after_a_word(name):
    assert check({}, name, "1d6") == name


@pytest.mark.parametrize("name", ["d20 attack", "3#d6", "adv d20", "max(d6, d8)", "7"])
def test_a_roll_is_no_name(name):
    with pytest.raises(Refusal, match="a roll itself"):
        check({}, name, "1d6")
