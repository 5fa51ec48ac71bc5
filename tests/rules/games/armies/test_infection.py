import pytest

from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.games.armies.combat import infection
from rules.games.armies.model.book import BOOK
from tests.support.games.armies import Party


def test_the_eight_exposures_shift_body():
    party = Party()
    for exposure in BOOK.exposures:
        party.do(infection.expose, party.ada, exposure, dice=[1])
    assert [each.check.skill for each in party.infection.rolls] == [100, 80, 60, 50, 40, 30, 20, 0]
    assert party.infection.notches == 0


@pytest.mark.parametrize(("face", "notches"), [(30, 0), (22, 0), (31, 1), (33, 2), (100, 4)])
def test_a_bites_notches(face, notches):
    party = Party()
    events = party.do(infection.expose, party.ada, "bite", dice=[face])
    assert party.infection.notches == notches
    assert {event.audience for event in events} == {Audience.GMS}


@pytest.mark.parametrize(("face", "notches"), [(40, 2), (41, 3), (88, 3), (100, 3)])
def test_a_scene_check_at_two_notches_is_body_less_20(face, notches):
    party = Party()
    party.add("Bo")
    party.do(infection.set_notches, party.ada, 2)
    party.do(infection.check_scene, None, dice=[face])
    assert party.infection.notches == notches


def test_the_unexposed_make_no_scene_check():
    with pytest.raises(Refusal, match="1 to 4 notches"):
        Party().do(infection.check_scene, None)


@pytest.mark.parametrize(("soul", "condition"), [(45, "risen"), (46, "dead")])
def test_the_fifth_notch_kills_and_soul_says_when_they_rise(soul, condition):
    party = Party()
    party.add("Bo")
    party.do(infection.set_notches, party.ada, 4)
    party.do(infection.expose, party.ada, "bite", dice=[100, soul])
    assert (party.infection.notches, party.sheet.condition) == (5, "unhurt")
    party.do(infection.reveal, party.ada, rising=False)
    assert party.sheet.condition == condition
    with pytest.raises(Refusal, match="out of date"):
        party.do(infection.reveal, party.ada, rising=False)
    if condition == "dead":
        party.do(infection.reveal, party.ada, rising=True)
    assert [foe.label for foe in party.state.fights[1].foes.values()] == ["Ada"]


def test_a_fatal_scene_check_reaches_the_gms_without_a_sound():
    party = Party()
    party.do(infection.set_notches, party.ada, 4)
    (card,) = party.do(infection.check_scene, None, dice=[21, 50])
    assert (card.infection.notches, card.quiet, card.silent) == (5, False, True)
