import pytest

from rules.core.events import Audience
from rules.core.refusal import Barred
from rules.games.squad.combat import turning
from rules.games.squad.harm import bites, wounds
from tests.support.games.squad import Squad, stuff


def bite(game, damage, *dice, rank="average"):
    return game.do(wounds.hurt, game.ada, damage, rank, shielded=True, dice=dice)


def test_the_books_bite_of_four_and_its_four_rounds():
    game = Squad()
    bite(game, 4, 2, 4)
    assert (game.sides, game.countdown) == ([8, 8], 4)
    game.do(bites.count_down, None, 3)
    with pytest.raises(Barred, match="isn't due"):
        game.do(turning.turn, game.ada)
    assert {each.audience for each in game.do(bites.count_down, None)} == {Audience.GMS}
    assert game.sheet.condition == "up"
    game.do(turning.turn, game.ada)
    assert game.sheet.condition == "turned"


@pytest.mark.parametrize(
    ("sheet", "dice", "countdown"),
    [
        ({}, [4], None),
        ({}, [3, 7], 7),
        ({"resistance": 1}, [3], None),
        ({"stuff": [stuff("armour", 6)]}, [2, 2], None),
        ({"stuff": [stuff("armour", 6)]}, [2, 1, 5], 5),
    ],
)
def test_the_save_is_against_what_got_through(sheet, dice, countdown):
    game = Squad(**sheet)
    bite(game, 4, *dice)
    assert (game.countdown, game.sheet.bitten) == (countdown, True)


def test_a_bite_that_armour_stops_is_no_bite():
    game = Squad(stuff=[stuff("armour", 6)])
    bite(game, 4, 4)
    assert (game.state.victims, game.sheet.bitten) == ({}, False)


@pytest.mark.parametrize(
    ("rank", "die"), [("weak", 10), ("average", 8), ("tough", 6), ("unique", 4)]
)
def test_the_class_may_lower_the_save_but_not_the_countdown(rank, die):
    game = Squad({"bite_save": "by_class"}, health=10)
    bite(game, 4, 1, 9, rank=rank)
    assert game.sides == [die, 10]


def test_with_no_save_any_damage_infects():
    game = Squad({"bite_save": "none"})
    bite(game, 1, 6)
    assert game.countdown == 6


@pytest.mark.parametrize(("second", "countdown"), [([1, 2], 2), ([1, 8], 5), ([8], 5)])
def test_the_earlier_deadline_stands(second, countdown):
    game = Squad()
    bite(game, 2, 1, 5)
    bite(game, 2, *second)
    assert game.countdown == countdown


def test_a_countdown_of_one_leaves_a_last_action():
    game = Squad()
    game.fight("Typical", 1)
    game.go_on(4, 4, 1, 1)
    game.attack(1)
    game.do(bites.count_down, None, 50)  # only the fight counts for those in it
    assert (game.battle.round, game.countdown) == (2, 1)
    game.go_on(1)
    game.attack(1)
    assert game.countdown == 0


def test_the_slain_rise_and_attack_their_friends():
    game = Squad(damage=21)
    game.add("Bo")
    bite(game, 3, 2)
    assert (game.sheet.condition, game.sides, game.countdown) == ("dead", [8], 2)
    game.do(bites.count_down, None, 2)
    assert game.do(turning.turn, game.ada, dice=[5])[0].was_dead
    assert (game.zombies, list(game.battle.fighters)) == ({"Ada": 10}, ["bo"])


def test_other_deaths_stay_dead():
    game = Squad()
    game.do(wounds.hurt, game.ada, 100, None, shielded=False)
    assert (game.sheet.hp, game.state.victims) == (-8, {})
