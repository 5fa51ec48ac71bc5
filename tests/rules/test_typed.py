from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.durations import read_duration, spell_duration
from rules.refusal import Refusal
from rules.typed import choose

WALKERS = ["Walker 10", "Walker 1", "Rick"]


@pytest.mark.parametrize(
    ("typed", "found"), [("walker 1", "Walker 1"), ("10", "Walker 10"), (" RI ", "Rick")]
)
def test_an_exact_name_wins_and_a_clear_part_will_do(typed, found):
    assert choose(typed, WALKERS, "foe") == found


@pytest.mark.parametrize(("typed", "cause"), [("walk", "more than one"), ("Carl", "no foe called")])
def test_an_unclear_name_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        choose(typed, WALKERS, "foe")


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("5", 300),
        ("5 Minutes", 300),
        ("1h30m", 5400),
        ("1 hr, 30 mins", 5400),
        ("1 hour and 30 minutes", 5400),
        ("1.5h", 5400),
        ("1,5h", 5400),
        (".5m", 30),
        ("2D", 172800),
    ],
)
def test_durations_read_as_people_type_them(typed, seconds):
    assert read_duration(typed) == timedelta(seconds=seconds)


@pytest.mark.parametrize("typed", ["", "soon", "1:30", "1h30", "5 months", "-5m", "1,000s", "1d10"])
def test_an_unclear_duration_is_refused(typed):
    with pytest.raises(Refusal, match="Give units"):
        read_duration(typed)


@given(st.integers(0, 10**7))
def test_a_spelled_duration_reads_back(seconds):
    length = timedelta(seconds=seconds)
    assert read_duration(spell_duration(length)) == length
