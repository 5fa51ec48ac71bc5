from contextlib import suppress
from datetime import timedelta
from functools import partial
from random import Random

import pytest

from rules.campaigns import timers
from rules.core.refusal import Barred, Refusal
from rules.games.armies.combat import blows
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.armies.heroes import relationships
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model.percentile import digit_sum
from rules.games.armies.model.sheet import Sitting
from rules.games.armies.rolls import deeds
from rules.games.armies.world import hideouts, hordes, noise, sieges
from tests.support.games.armies import Party


def passionless(**sheet):
    """No roll of theirs waits for a choice."""
    return Party(used=Sitting(passions=["fear", "rage", "noble"]), **sheet)


@pytest.mark.parametrize(
    ("dice", "options", "coming"),
    [
        ([25], {}, None),
        ([26, 7, 12], {}, (7, 0)),
        ([50, 1, 1], {}, (1, 0)),
        ([51, 1], {}, (0, 51)),
        ([55], {"noise": "soft", "area": "countryside"}, None),
        ([41, 1], {"area": "big city"}, (0, 71)),
        ([21, 1], {"bleeding": True}, (0, 51)),
        ([31, 1], {"zombies": 159}, (0, 51)),
        ([100, 1], {"noise": "deafening", "area": "small town", "other": 5}, (0, 125)),
    ],
)
def test_the_horde_roll(dice, options, coming):
    party = Party()
    party.do(noise.make, dice=dice, **options)
    pending = list(party.campaign.timers.values())
    assert [(t.cue["count"], t.cue["rating"]) for t in pending] == ([coming] if coming else [])
    assert all(each.left == timedelta(seconds=10 * dice[-1]) for each in pending)


def test_by_post_they_arrive_in_whole_beats():
    party = Party()
    party.state.set_pace(by_post=True)
    party.do(noise.make, dice=[30, 3, 7])
    party.do(timers.beat)
    assert not party.state.fights
    party.do(timers.beat)
    assert len(party.state.fights[1].foes) == 3


@pytest.mark.parametrize(
    ("rating", "roll", "after"), [(71, 35, 79), (71, 36, 71), (70, 35, 77), (112, 2, 125)]
)
def test_growth(rating, roll, after):
    party = Party()
    party.besiege(rating, walls=200)
    party.step(roll)
    assert party.horde.rating == after


def test_two_kills_take_one_and_a_blast_forces_only_the_next_growth():
    party = Party()
    party.besiege(71, walls=200)
    party.do(hordes.thin, party.horde, 5)
    assert party.horde.rating == 69
    party.do(hordes.thin, party.horde, 1, blast=True)
    party.step(90)
    assert party.horde.rating == 68 + 19
    party.step(90)
    assert party.horde.rating == 87


@pytest.mark.parametrize(
    ("rating", "dodge", "damage", "contact"),
    [(71, 41, 71, "scratch"), (71, 40, 35, "scratch"), (73, 41, 73, "bite"), (57, 2, 28, "bite")],
)
def test_the_hordes_damage_and_whether_it_bites(rating, dodge, damage, contact):
    party = passionless(body=90)
    party.besiege(rating)
    party.step(99)
    assert party.damage == 0
    party.do(deeds.dodge, party.blow, Attempt("Dodge"), dice=[dodge, 2])
    assert (party.damage, party.infection.rolls[0].cause) == (damage, contact)


def test_an_escape_handle_stops_all_71_damage():
    party = Party()
    party.besiege(71, walls=90, handles=1)
    party.do(hideouts.move, party.ada, inside=False)
    party.step(99)
    with pytest.raises(Refusal, match="within reach"):
        party.do(blows.escape, party.blow)
    party.do(hideouts.move, party.ada, inside=True, overruling=True)
    party.do(blows.escape, party.blow)
    assert (party.damage, party.hideout.handles, party.state.infections) == (0, 0, {})


def test_an_unanswered_blow_lands_at_the_next_step_and_the_dead_roll_no_infection():
    party = Party()
    party.besiege(71)
    party.step(99)
    party.step(99)
    assert (party.sheet.condition, party.state.blows, party.state.infections) == ("dead", {}, {})


@pytest.mark.parametrize(("walls", "after"), [(71, 71), (70, 62), (44, 36)])
def test_a_horde_of_71_takes_8_off_weaker_walls_and_hurts_nobody(walls, after):
    party = Party()
    party.besiege(71, walls)
    party.step(99)
    assert (party.hideout.rating, party.hideout.doomed, party.state.blows) == (after, False, {})


def test_worn_walls_are_rolled_at_their_old_rating_until_the_horde_has_gone():
    def rating():
        return party.do(deeds.check, party.ada, Attempt("hideout"), dice=[5])[0].roll.check.skill

    party = Party()
    party.besiege(71, walls=70)
    party.step(99), party.step(99)
    assert (party.hideout.rating, rating()) == (54, 70)
    party.do(hordes.end, party.horde, "left behind")
    assert rating() == 54


def test_more_than_double_dooms_a_hideout_until_the_horde_is_thinned():
    party = Party()
    party.besiege(71, walls=35, dice=[7])
    assert [each.left for each in party.campaign.timers.values()] == [timedelta(minutes=7)]
    party.do(hordes.thin, party.horde, 2)
    assert (party.hideout.doomed, party.campaign.timers) == (False, {})
    party.do(hordes.gather, 71, dice=[10])
    party.step(99)
    assert (party.hideout.fallen, party.blow.damage, party.campaign.timers) == (True, 71, {})


@pytest.mark.parametrize(
    ("face", "found"),
    [(47, (47, 4, 0)), (9, (9, 0, 0)), (53, (53, 5, 3)), (64, (64, 6, 3)), (1, (50, 5, 0))],
)
def test_finding_a_hideout(face, found):
    party = Party()
    party.do(deeds.search, party.ada, Attempt("Notice"), "Barn", dice=[face])
    assert (party.hideout.rating, party.hideout.handles, party.hideout.unnamed_weaknesses) == found
    with pytest.raises(Barred, match="best place"):
        party.do(deeds.search, party.ada, Attempt("Notice"), "Mill")


@pytest.mark.parametrize(
    ("face", "after"),
    [
        (36, (59, 0, 0)),
        (58, (55, 0, 0)),
        (22, (54, 1, 0)),
        (55, (60, 1, 0)),
        (1, (61, 1, 0)),
        (78, (50, 0, 0)),
        (77, (36, 0, 1)),
        (100, (30, 0, 1)),
    ],
)
def test_a_days_work_on_a_hideout_of_50(face, after):
    party = passionless()
    party.do(hideouts.amend, 50, None)
    party.do(deeds.work, party.ada, Attempt("Construction"), dice=[face])
    assert (party.hideout.rating, party.hideout.handles, party.hideout.unnamed_weaknesses) == after


def test_a_leader_adds_one_feeling_for_each_helper_and_takes_their_day():
    party = Party()
    bo, _ = party.add("Bo"), party.add("Cy")
    party.do(hideouts.amend, 50, None)
    for name, points, about in [("fond", 3, "Bo"), ("wary", 6, "Bo"), ("owed", 4, "Cy")]:
        party.do(relationships.feel, party.ada, name, points, about)
    rolled, _ = party.do(deeds.work, party.ada, Attempt("Construction"), "Bo, Cy", dice=[50])
    assert rolled.roll.check.skill == 50
    with pytest.raises(Barred, match="worked today"):
        party.do(deeds.work, bo, Attempt("Construction"))
    party.do(hideouts.next_day, party.hideout, 1)
    assert party.hideout.worked == []


@pytest.mark.parametrize(("face", "got_in"), [(39, False), (40, True), (61, False)])
def test_the_rating_is_an_intruders_threshold(face, got_in):
    party = Party()
    party.do(hideouts.amend, 40, None)
    assert party.do(hideouts.intrude, 60, dice=[face])[0].got_in is got_in


def test_the_rating_is_a_skill_and_a_dodge():
    party = Party()
    party.do(hideouts.amend, 130, None)
    assert party.do(deeds.check, party.ada, Attempt("hideout"), dice=[5])[0].roll.check.skill == 99
    party.do(blows.threaten, party.ada, "A raider", 21)
    party.do(deeds.dodge, party.blow, Attempt("Hideout"), behind_cover=True, dice=[98])
    assert party.damage == 10


@pytest.mark.parametrize("seed", range(20))
def test_any_siege_keeps_its_promises(seed):
    party, rng, dodge = Party(), Random(seed), partial(deeds.dodge, attempt=Attempt("Dodge"))
    play = party.play(rng)
    hideouts.amend(play, rng.randint(1, 99), 2)
    hordes.gather(play, rng.randint(51, 99))
    for _ in range(12):
        sieges.react(play)
        rating, walls = party.horde.rating, party.hideout.rating
        hordes.step_now(play, party.horde)
        assert party.horde.rating in (rating, rating + digit_sum(rating))
        assert party.hideout.fallen or (rating <= 2 * walls and not party.state.blows)
        for blow in list(party.state.blows.values()):
            with suppress(Refusal):
                rng.choice([blows.escape, blows.land, dodge])(play, blow)
        saved = party.campaign.model_dump(mode="json")
        assert UNKNOWN_ARMIES.read_campaign(saved).model_dump(mode="json") == saved
