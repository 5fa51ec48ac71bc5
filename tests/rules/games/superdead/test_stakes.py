from datetime import timedelta
from random import Random

import pytest

from rules.campaigns import sessions, timers
from rules.campaigns.durations import BEAT
from rules.campaigns.sessions import Sitting
from rules.core.refusal import Refusal
from rules.games.superdead.harm import damage, treatment, wounds
from rules.games.superdead.harm.defences import Defence
from rules.games.superdead.rolls import saves
from rules.games.superdead.world import stakes
from tests.support.play import GM, OTHER, Game


@pytest.mark.parametrize(
    ("dice", "rolled"),
    [
        ([1], ["hunger"]),
        ([4], ["isolation"]),
        ([9], ["warmth"]),
        ([10, 2, 6], ["outlet", "ammunition"]),
        ([10, 10, 3, 3, 10, 5], ["cut", "shelter"]),
    ],
)
def test_a_ten_is_two_different_stakes(dice, rolled):
    assert Game().do(stakes.roll, dice=dice, by=GM) == rolled


def test_any_dice_give_one_or_two_stakes_and_the_table_sees_none_of_them():
    seen = set()
    for seed in range(200):
        play = Game().play(Random(seed), GM)
        rolled = stakes.roll(play)
        assert len(set(rolled)) == len(rolled) == (2 if play.secret_dice.thrown[0][1] == 10 else 1)
        assert not play.dice.thrown
        seen.update(rolled)
    assert seen == set(stakes.STAKES)


@pytest.mark.parametrize(
    ("key", "beats", "stress", "first", "then"),
    [
        ("hunger", None, 2, 60, [30]),
        ("hunger", 5, 2, 5, [3]),
        ("outlet", None, 4, 60, []),
        ("cut", None, 1, 60, []),
        ("isolation", 8, 2, 8, []),
    ],
)
def test_an_unmet_need_costs_its_stress(key, beats, stress, first, then):
    game = Game()
    other = game.add_hero("Brick", OTHER)
    game.do(stakes.begin, key, game.hero.id, beats, by=GM)
    [timer] = game.campaign.timers.values()
    assert (timer.left, timer.beats, timer.secret) == (timedelta(minutes=first), bool(beats), False)
    due = game.do(timers.fire_now, timer, by=GM)[1]
    assert game.sheet.stress == 0
    game.do(stakes.settle, due.deadline, met=False, dice=[1] * stress, by=GM)
    assert (game.sheet.stress, other.sheet.stress) == (stress, 0)
    assert [each.left // BEAT for each in game.campaign.timers.values()] == then


@pytest.mark.parametrize("key", ["shelter", "ammunition", "loneliness", "contact", "warmth"])
def test_a_need_with_no_penalty_is_only_a_prompt(key):
    game = Game()
    assert game.do(stakes.begin, key, None, None, by=GM) == []
    assert not game.campaign.timers


def test_a_kickoff_lists_the_open_hooks_and_who_is_in_a_bad_way(monkeypatch):
    game = Game(wounds=3, bitten_at=0)
    monkeypatch.setattr(type(game.state), "open_hooks", lambda _: ["The radio", "The pharmacy"])
    kickoff = game.do(sessions.draft, Sitting(2), ["Scene: Roof"], None, None, by=GM)
    assert (kickoff.number, kickoff.hooks) == (3, "• The radio\n• The pharmacy")
    assert kickoff.situation == "It is day 1, 12:00. Volt is wounded and bitten."


@pytest.mark.parametrize(("amount", "cause"), [("", "nothing"), ("0", "nothing"), ("x", "whole")])
def test_an_award_needs_an_amount(amount, cause):
    with pytest.raises(Refusal, match=cause):
        Game().do(sessions.award, ["Killing zombies"], [amount], by=GM)


def test_isolation_makes_personality_hard_until_it_is_met():
    game = Game()
    game.do(stakes.begin, "isolation", None, None, by=GM)
    assert game.do(saves.save, saves.Attempt("personality"), dice=[1])[0].save.modifier == 1
    game.do(stakes.settle, stakes.Deadline(stake="isolation", hero_id=None, beats=None), met=True)
    assert game.do(saves.save, saves.Attempt("personality"), dice=[1])[0].save.modifier == 0


def test_an_infected_cut_adds_stress_to_each_wound_until_it_is_treated():
    game = Game()
    game.do(stakes.begin, "cut", None, None, by=GM)
    game.do(damage.deal, game.hero, 5, None, None)
    [hit] = game.state.hits.values()
    game.do(wounds.meet, game.hero, hit, Defence(), dice=[1])
    game.do(treatment.treat, game.hero, game.hero, "first aid", None, dice=[1])
    assert (game.sheet.stress, game.sheet.needs) == (1, [])
