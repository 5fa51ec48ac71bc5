from collections import Counter
from random import Random

import pytest

from rules.core.refusal import Barred
from rules.core.stock import TRACKS
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.rolls import deeds, groups
from rules.games.armies.world import hideouts, noise
from rules.supplies import scarcity
from rules.supplies.wording import finding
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


@pytest.mark.parametrize(
    ("start", "levels", "rank"),
    [(4, [5, 4], None), (5, [4], None), (5, [4, 5], 6), (4, [3, 4], 4), (4, [4], None)],
)
def test_only_a_track_that_is_worse_than_it_was_frightens_anyone(party, start, levels, rank):
    party.stock(medicine=start)
    for level in levels:
        party.do(scarcity.set_level, "medicine", level)
    assert ranks(party, "medicine") == ([("helplessness", rank)] if rank else [])


@pytest.mark.parametrize("track", TRACKS)
def test_no_level_has_words_of_its_own(track):
    assert set(Counter(finding(track, level) for level in range(6)).values()) == {2}


@pytest.mark.parametrize(
    ("level", "days", "after", "healed"),
    [(0, 29, 0, 29), (0, 30, 1, 30), (2, 6, 2, 6), (2, 9, 4, 9), (3, 10, 5, 3), (5, 2, 5, 0)],
)
@pytest.mark.parametrize("day_by_day", [False, True])
def test_each_day_of_travel_eats_and_each_with_food_heals(level, days, after, healed, day_by_day):
    party = Party()
    party.stock(nourishment=level)
    party.wound(party.ada, 40)
    for leg in [1] * days if day_by_day else [days]:
        party.do(scarcity.travel, leg)
    assert (party.state.supplies["nourishment"].level, party.damage) == (after, 40 - healed)


def test_a_day_in_a_hideout_is_like_one_on_the_road(party):
    party.do(hideouts.amend, 50, None)
    party.wound(party.ada, 9)
    for day in (1, 2, 3, 4):
        party.do(hideouts.next_day, party.hideout, day)
    assert (party.state.supplies["nourishment"].level, party.damage) == (5, 6)


def test_nobody_travels_out_of_a_fight(party):
    party.fight()
    with pytest.raises(Barred, match="a fight"):
        party.do(scarcity.travel, 1)


@pytest.mark.parametrize(
    ("level", "skill", "damage", "heard", "offered"),
    [(3, "Firearms", 34, True, 0), (4, "Firearms", 34, True, 1), (5, "Struggle", 7, False, 0)],
)
def test_a_gun_with_nothing_in_it_is_a_club(party, level, skill, damage, heard, offered):
    party.stock(ammunition=level)
    party.fight()
    aim = deeds.aim_at(party.play(), None, "rifle")
    rolled, *events = party.do(deeds.attack, party.ada, Attempt("Firearms"), aim, dice=[34])
    assert (rolled.roll.skill, party.foe.damage, len(prompts(events))) == (skill, damage, offered)
    assert any(isinstance(each, noise.Gunshot) for each in events) is heard


@pytest.mark.parametrize(("level", "healed"), [(4, 7), (5, 3)])
def test_first_aid_with_no_medicine_does_half(party, level, healed):
    party.stock(medicine=level)
    party.wound(party.ada, 20)
    party.do(deeds.aid, party.ada, Attempt("First Aid"), party.ada, dice=[25])
    assert party.damage == 20 - healed


@pytest.mark.parametrize(
    ("skill", "track"),
    [("firearms", "ammunition"), ("Driving", "gasoline"), ("first", "medicine"), ("Notice", None)],
)
def test_a_check_finds_out_what_it_lacks(party, skill, track):
    for each in TRACKS:
        party.do(scarcity.set_level, each, 5)
    rolled, *events = party.do(deeds.check, party.ada, Attempt(skill), dice=[12])
    assert (rolled.roll.aim.lacking, len(events)) == (track, bool(track))
