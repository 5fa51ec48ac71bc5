import pytest

from rules.core.refusal import Refusal
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.rolls.difficulty import Source, stack
from rules.games.superdead.rolls.saves import Attempt, Hopeless, save
from tests.support.play import GM, Game


@pytest.mark.parametrize(
    ("score", "difficulty", "die", "ties", "passed"),
    [
        (5, None, 3, "pass", True),
        (5, None, 5, "pass", True),
        (5, None, 5, "fail", False),
        (5, None, 4, "fail", True),
        (5, None, 6, "pass", False),
        (5, "hard", 5, "pass", False),
        (5, "hard", 4, "pass", True),
        (5, "very easy", 7, "pass", True),
        (8, "very easy", 10, "pass", True),
        (4, "extremely hard", 1, "pass", False),
    ],
)
def test_a_save_passes_at_or_under_the_score(score, difficulty, die, ties, passed):
    attempt = Attempt(score=score, difficulty=difficulty)
    [saved] = Game({"ties": ties}).do(save, attempt, dice=[die], insist=True)
    assert saved.save.passed is passed


def test_a_hopeless_save_is_not_rolled_without_a_warning():
    with pytest.raises(Hopeless):
        Game().do(save, Attempt(score=4, difficulty="extremely hard"))


@pytest.mark.parametrize(
    ("modifiers", "worst", "summed"),
    [
        ([], 0, 0),
        ([1, 1, 1], 1, 3),
        ([1, -2], -1, -1),
        ([4, -1], 2, 3),
        ([4, -2], 1, 2),
        ([4, 2], 4, 4),
        ([-1, -2], -2, -2),
    ],
)
def test_modifiers_stack(modifiers, worst, summed):
    sources = [Source(name="x", modifier=modifier) for modifier in modifiers]
    assert stack(sources, HouseRules()) == worst
    assert stack(sources, HouseRules(stacking="sum")) == summed


@pytest.mark.parametrize(
    ("sheet", "modifier"),
    [
        ({"cracked": True, "stress": 4}, 1),
        ({"cracked": True, "stress": 5}, 2),
        ({"cracked": True, "stress": 8}, 2),
        ({"cracked": True, "stress": 9}, 4),
        ({"stress": 9}, 0),
        ({"wounds": 1}, 1),
        ({"wounds": 2}, 1),
        ({"wounds": 3}, 2),
        ({"wounds": 4}, 2),
    ],
)
def test_a_heros_condition_hinders_saves(sheet, modifier):
    [saved] = Game(**sheet).do(save, Attempt("courage"), dice=[1])
    assert saved.save.modifier == modifier


@pytest.mark.parametrize(
    ("skill", "trained", "attribute", "modifier"),
    [
        ("fighting", False, "athletics", 1),
        ("fighting", True, "athletics", 0),
        ("shooting", False, "athletics", 1),
        ("first aid", False, "intelligence", 1),
        ("repair", False, "intelligence", 1),
        ("medicine", True, "intelligence", 0),
        ("performance", True, "personality", 0),
    ],
)
def test_training_only_removes_the_penalty(skill, trained, attribute, modifier):
    [saved] = Game(skills=[skill] if trained else []).do(save, Attempt(skill=skill), dice=[1])
    assert (saved.attribute, saved.save.modifier) == (attribute, modifier)


@pytest.mark.parametrize("skill", ["engineering", "medicine", "performance", "science"])
def test_some_skills_cannot_be_tried_untrained(skill):
    with pytest.raises(Refusal, match="untrained"):
        Game().do(save, Attempt(skill=skill))


def test_only_a_gms_difficulty_replaces_the_other_sources():
    game, attempt = Game(cracked=True, stress=9), Attempt("courage", difficulty="easy")
    [players] = game.do(save, attempt, dice=[1])
    [gms] = game.do(save, attempt, "Volt", dice=[1], by=GM)
    assert (players.save.modifier, gms.save.modifier) == (2, -1)
