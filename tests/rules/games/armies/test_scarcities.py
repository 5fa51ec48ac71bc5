from random import Random

import pytest

from rules.core.refusal import Barred
from rules.core.stock import TRACKS
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.rolls import deeds, groups
from rules.supplies import scarcity
from tests.support.games.armies import Party


@pytest.fixture
def party():
    party = Party()
    party.do(scarcity.start, "action", dict(zip(TRACKS, [3, 3, 4, 4], strict=True)))
    return party


def prompts(events):
    return [(each.track, each.dots) for each in events if isinstance(each, scarcity.Prompted)]


def ranks(party, track):
    events = party.do(scarcity.inspect, [track])
    asked = (party.state.groups[e.group.id] for e in events if isinstance(e, groups.Asked))
    return [(each.meter, each.rank) for each in asked]


@pytest.mark.parametrize(("scenario", "dots"), [("doomsday", 17), ("action", 14)])
def test_a_start_spreads_its_dots_and_frightens_nobody(scenario, dots):
    for seed in range(30):
        party = Party()
        events = scarcity.start(party.play(Random(seed)), scenario, {"gasoline": 3})
        levels = [stock.level for stock in party.state.supplies.values()]
        assert (sum(levels), levels[2]) == (dots, 3)
        assert sum(isinstance(each, scarcity.Crisis) for each in events) == levels.count(5)
        assert not any(ranks(party, track) for track in TRACKS)


def test_levels_that_miss_the_total_are_barred():
    with pytest.raises(Barred, match="17 dots"):
        Party().do(scarcity.start, "doomsday", {"medicine": 1})


@pytest.mark.parametrize(
    ("moves", "rank"), [([1], 4), ([2], 6), ([1, 1], 6), ([1, -1], None), ([5, -1], 4)]
)
def test_running_low_is_one_helplessness_check_when_it_is_noticed(party, moves, rank):
    for dots in moves:
        party.do(scarcity.move, "ammunition", dots)
    assert ranks(party, "nourishment") == []
    assert ranks(party, "ammunition") == ([("helplessness", rank)] if rank else [])
    assert ranks(party, "ammunition") == []


@pytest.mark.parametrize(
    ("skill", "face", "prompted"),
    [
        ("Firearms", 77, [("ammunition", 1)]),
        ("Firearms", 78, []),
        ("Firearms", 22, []),
        ("First Aid", 30, []),
        ("First Aid", 31, [("medicine", 1)]),
        ("First Aid", 90, [("medicine", 1)]),
        ("Notice", 77, []),
    ],
)
def test_the_books_cues_prompt_the_gm(party, skill, face, prompted):
    assert prompts(party.do(deeds.check, party.ada, Attempt(skill), dice=[face])) == prompted


@pytest.mark.parametrize(("face", "prompted"), [(60, [("gasoline", -1)]), (70, [])])
def test_scavenging(party, face, prompted):
    events = party.do(deeds.scavenge, party.ada, Attempt("Notice"), "gasoline", dice=[face])
    assert prompts(events) == prompted


@pytest.mark.parametrize(("dice", "owed"), [([55, 65], []), ([56, 65], [1]), ([66, 67], [3])])
def test_a_forced_flight(party, dice, owed):
    (asked,) = party.do(groups.flee)
    party.do(groups.answer, asked.group.id, for_everyone=True, dice=dice)
    assert list(party.state.tolls.values()) == owed
