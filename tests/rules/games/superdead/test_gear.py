import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Barred, Refusal
from rules.games.superdead.heroes import ammunition, gear
from rules.games.superdead.model.items import SHELVES
from tests.support.play import Game, kit


def names(game):
    return [item.name for item in game.sheet.gear]


def test_the_catalogue_has_every_row_of_the_book():
    counts = {shelf: len(items) for shelf, items in SHELVES.items()}
    assert counts == {"weapons": 9 + 7 + 5, "magazines": 12, "armour": 5 + 3, "equipment": 19}


@pytest.mark.parametrize(
    ("powers", "stress", "capacity"),
    [
        ({"Fire": 1}, 0, 10),
        ({"Fire": 1}, 1, 10),
        ({"Fire": 1}, 5, 8),
        ({"Super Strength": 1}, 4, 18),
    ],
)
def test_carrying_capacity(powers, stress, capacity):
    assert Game(powers=powers, stress=stress).sheet.capacity == capacity


def test_a_belt_takes_two_slots_and_overload_is_only_a_reminder():
    sheet = Game(gear=kit(*["7.62mm belt (100)"] * 5, "Rope")).sheet
    assert (sheet.load, sheet.reminders) == (11, ["overloaded"])


def test_reloading_swaps_in_the_fullest_magazine_and_keeps_a_part_used_one():
    game = Game(gear=kit("Handgun", "9mm magazine (10)", "9mm magazine (20)", ".375 magazine (6)"))
    game.do(ammunition.fire, game.hero, None, 3)
    ammunition.reload(game.hero, None)
    assert [item.rounds for item in game.sheet.gear] == [20, 10, 6, 12]
    with pytest.raises(Refusal, match="more than the 20"):
        ammunition.reload(game.hero, None)


@given(st.lists(st.integers(1, 12), max_size=12))
def test_rounds_are_never_made_or_lost(bursts):
    game = Game(gear=kit("Handgun", "9mm magazine (10)", "9mm magazine (20)"))
    left = 45
    for burst in bursts:
        if burst > left:
            with pytest.raises(Barred):
                game.do(ammunition.fire, game.hero, None, burst)
        else:
            game.do(ammunition.fire, game.hero, None, burst)
            left -= burst
        assert sum(item.rounds for item in game.sheet.gear) == left


def test_with_ammunition_off_a_gun_never_empties():
    game = Game({"ammo": "off"}, gear=kit("Shotgun"))
    game.do(ammunition.spend, game.hero, game.sheet.gear[0], 99)
    assert game.sheet.gear[0].rounds == 4


@pytest.mark.parametrize(
    ("rarity", "item", "dice", "found"),
    [
        (None, None, [5, 1], ["Axe"]),
        ("uncommon", None, [5], []),
        ("rare", None, [3, 1], ["Sword"]),
        ("very rare", None, [2], []),
        (None, "rifle plate", [1], ["Rifle Plate"]),
    ],
)
def test_scavenging_is_harder_for_rarer_things(rarity, item, dice, found):
    game = Game()
    game.do(gear.scavenge, game.hero, rarity, item, None, dice=dice)
    assert names(game) == found


@pytest.mark.parametrize(
    ("offer", "want", "modifier"),
    [
        ("Rope", "Axe", 0),
        ("Rope", "Handgun", 1),
        ("Rope", "Rifle Plate", 4),
        ("Machine Gun", "Rope", -2),
    ],
)
def test_barter_goes_by_the_gap_in_rarity(offer, want, modifier):
    for die, held in [(5 - modifier, want), (6 - modifier, offer)]:
        game = Game(gear=kit(offer))
        [sought] = game.do(gear.barter, game.hero, offer, want, None, dice=[die])
        assert (sought.saved.save.modifier, names(game)) == (modifier, [held])


def test_things_of_one_name_are_one_kind_and_a_loaded_gun_comes_first():
    game = Game(gear=kit("Handgun", "Handgun"))
    for name in ("teddy bear", "Teddy Bear"):
        game.do(gear.take, game.hero, name, 1)
    gear.drop(game.hero, "teddy", 2)
    for rounds in (15, 1):
        game.do(ammunition.fire, game.hero, None, rounds)
    assert [item.rounds for item in game.sheet.gear] == [0, 14]
