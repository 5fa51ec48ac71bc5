import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.superdead.combat.typed_actions import use_power
from rules.games.superdead.heroes import bonds, flaws
from rules.games.superdead.heroes.powers import Effort
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.sheet import Bond, Drawback
from rules.games.superdead.world import rest, time_passing
from tests.support.play import GM, Game


@pytest.mark.parametrize(
    ("hours", "pastime", "safe", "dice", "stress"),
    [
        (16, "unwind with a bond", True, [3], 0),
        (16, "unwind with a bond", True, [4], 4),
        (16, "unwind", True, [3], 3),
        (8, "sleep", True, [3], 5),
        (15, "sleep", True, [3], 5),
        (8, "sleep", True, [4], 6),
        (7, "unwind", True, [], 6),
        (8, "unwind", False, [], 6),
    ],
)
def test_rest(hours, pastime, safe, dice, stress):
    game = Game(stress=6, cracked=True, bonds=[Bond(name="Doc")])
    until = game.state.time + hours * HOUR
    game.do(rest.begin, until, safe=safe, by=GM)
    [key] = game.state.rests
    game.do(rest.spend_it, key, pastime)
    game.do(rest.end, key, until, dice=dice, by=GM)
    assert (game.sheet.stress, game.sheet.cracked) == (stress, stress == 6)


def test_only_rest_uncracks_under_that_house_rule():
    game = Game({"crack_ends": "rest_only"}, stress=3, cracked=True, flaws=["Lazy"])
    game.do(flaws.indulge, game.hero, "lazy")
    assert game.sheet.cracked
    game.do(rest.begin, game.state.time + DAY, safe=True, by=GM)
    game.do(rest.end, *game.state.rests, game.state.time + 8 * HOUR, dice=[1], by=GM)
    assert (game.sheet.stress, game.sheet.cracked) == (1, False)


def test_a_flaw_is_indulged_once_a_calendar_day_and_never_for_nothing():
    game = Game(stress=2, cracked=True, flaws=["Lazy", "Mean"])
    game.do(flaws.indulge, game.hero, "Lazy")
    assert (game.sheet.stress, game.sheet.cracked) == (1, False)
    with pytest.raises(Barred, match="today"):
        game.do(flaws.indulge, game.hero, "Mean")
    game.do(time_passing.skip, DAY)
    game.do(flaws.indulge, game.hero, "Mean")
    with pytest.raises(Refusal, match="no stress"):
        game.do(flaws.indulge, game.hero, "Mean")


@pytest.mark.parametrize(("dice", "stress"), [([5], 0), ([6, 1, 1], 2)])
def test_resisting_a_flaw(dice, stress):
    game = Game(flaws=["Lazy"])
    game.do(flaws.resist, game.hero, "Lazy", None, dice=dice)
    assert (game.sheet.stress, game.sheet.indulged_at) == (stress, None)


def test_a_bonds_death_is_five_stress_once_and_runs_one_way():
    game = Game(bonds=[Bond(name="Doc")])
    doc = game.add_hero("Doc", owner=9)
    assert game.do(bonds.grief_pending, "Volt") == []
    game.do(bonds.grieve, "doc", dice=[1, 2, 6])
    assert (game.sheet.stress, game.sheet.cracked, doc.sheet.stress) == (5, True, 0)
    with pytest.raises(Refusal, match="no living bond"):
        game.do(bonds.grieve, "doc")


def test_a_stunt_costs_one_and_its_repeat_has_a_very_easy_save():
    game = Game(powers={"Strength": 7})
    used, first = game.do(use_power, Effort(stunt="Thunderwave"), dice=[9, 4, 7, 5])
    _, repeat = game.do(use_power, Effort(stunt="thunderwave", surge_dice=1), dice=[1] * 4 + [5, 7])
    assert (used.roll.total, first.points, first.saves[0].modifier) == (9, 1, 0)
    assert [(save.modifier, save.passed) for save in repeat.saves] == [(0, True), (-2, True)]
    assert game.sheet.stress == 3


def test_a_learned_stunt_is_free():
    game = Game(stunts=["Thunderwave"])
    game.do(use_power, Effort(stunt="THUNDERWAVE"), dice=[9, 4, 7])
    assert game.sheet.stress == 0


def test_build_up_climbs_and_starts_again_after_a_break_or_a_scene():
    game = Game(powers={"Mice": 3})
    game.sheet.powers[0].drawback = Drawback(name="Build Up", bonus=1)

    def total():
        return game.do(use_power, Effort(), dice=[6, 9, 8])[0].roll.total

    assert [total() for _ in range(6)] == [4, 5, 6, 7, 8, 8]
    assert game.ranks() == [3]
    game.do(time_passing.skip, game.state.time + 2)
    assert [total(), total()] == [4, 5]
    game.do(time_passing.end_scene)
    assert total() == 4
