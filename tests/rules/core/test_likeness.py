import pytest

from rules.core.likeness import appearance, fold, guesses, key_in, key_of
from rules.core.parsing import choose, one_line
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.items import CATALOGUE


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("renee", "Renée"),
        ("Renée", "Rene\u0301e"),
        ("Renée", "Renee"),
        ("soren", "Søren"),
        ("lukasz", "Łukasz"),
        ("istanbul", "İstanbul"),
        ("nguyen", "Nguyễn"),
        ("o'hara", "O’Hara"),
        ("o’hara", "O'Hara"),
        ('"doc" ruiz', "“Doc” Ruiz"),
        ("kiwi-bird", "Kiwi\u2011Bird"),
        ("x-23", "X\u201323"),
    ],
)
def test_a_plain_keyboard_finds_any_name(typed, name):
    assert choose(typed, ["Ivy", name, f"{name} II"], "name") == name


@pytest.mark.parametrize(("one", "other"), [("ガイ", "カイ"), ("Йорк", "Иорк"), ("कि", "क")])
def test_a_mark_that_makes_another_letter_counts(one, other):
    assert fold(one) != fold(other)


def test_names_that_differ_only_by_an_accent_each_find_themselves():
    names = ["Hòa", "Hoa", "Hóa"]
    assert [choose(name.lower(), names, "name") for name in names] == names


@pytest.mark.parametrize(
    ("keys", "typed", "key"),
    [
        (["renée"], "RENEE", "renée"),
        (["renée", "renee"], "Renee", "renee"),
        (["hoa"], "Hòa", "hòa"),
        (["“doc”"], '"Doc"', "“doc”"),
        (["❤\ufe0f bob"], "❤ Bob", "❤\ufe0f bob"),
        ([], "Renée", "renée"),
    ],
)
def test_a_name_finds_its_stored_key(keys, typed, key):
    assert key_in(keys, typed) == key


def test_stored_keys_are_as_they_were_released():
    assert key_of(" Renée_O’Hara\u200b “Straße” ❤\ufe0f") == "renée o'hara “strasse” ❤\ufe0f"


@pytest.mark.parametrize("unseen", "\u200b\u200d\u2060\u00ad\u034f\u3164\uffa0\ufe0f\U000e0041")
def test_what_cannot_be_seen_makes_no_new_name(unseen):
    assert appearance(f"Vo{unseen}lt") == appearance("Volt")
    assert not fold(unseen)


def test_a_name_cannot_be_turned_round():
    assert one_line("\u202etloV\u202c \u2067x\u2069\u200f") == "tloV x"


@pytest.mark.parametrize(
    ("typed", "likely"),
    [
        ("Sledgehammer", ["Sledge"]),
        ("sledge hammer", ["Sledge"]),
        ("pistol", ["Handgun"]),
        ("bat", ["Baseball Bat"]),
        ("shotgnu", ["Shotgun"]),
        ("knives", ["Knife"]),
        ("flash light", ["Flashlight"]),
        ("rusty axe", ["Axe"]),
        ("grandpa's revolver", ["Handgun"]),
        ("Makeshift Armour", ["Makeshift Armor"]),
        ("rifle", ["Assault Rifle", "Civilian Rifle", "Hunting Rifle", "Sniper Rifle"]),
        *((own, []) for own in ["Teddy bear", "axe handle", "Map", "Photo of a club", "Keys", "?"]),
    ],
)
def test_guesses_at_gear(typed, likely):
    assert guesses(typed, CATALOGUE) == likely


@pytest.mark.parametrize("own", ["Lightning", "Blink", "Flight", "Fire Control", "Ice", "Claws"])
def test_a_power_of_ones_own_is_no_near_miss(own):
    assert guesses(own, BOOK.powers) == []
