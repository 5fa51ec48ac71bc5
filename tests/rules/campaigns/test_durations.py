from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaigns.durations import read_length, read_minutes, spell_duration
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from tests.support.dice import ScriptedDice


def read(typed, *faces):
    script = ScriptedDice(*faces)
    length = read_length(typed, Dice(script))
    assert not script.faces
    return length


SPELLINGS = {
    "30 seconds": [".5m", "half a minute", "thirty secs", "0:30 min"],
    "1 minute 30 seconds": ["90s", "1m30", "1:30 minutes", "a minute and a half"],
    "10 minutes": ["10", "10 Minutes", "in 10 minutes", "for ten min.", "10-minute", "10m later"],
    "15 minutes": ["a quarter of an hour", "quarter hour", "¼ hour"],
    "30 minutes": ["half an hour", "a half-hour", "1/2 hour", "½h", "in half an hour"],
    "45 minutes": ["forty-five minutes", "3/4 hr"],
    "1 hour": ["an hour", "one hour from now", "after 1 HR"],
    "1 hour 30 minutes": [
        *("1h30", "1h30m", "1 hour 30", "1 hr, 30 mins", "1 hour and 30 minutes", "1h + 30m"),
        *("1.5h", "1,5h", "1.50h", "1½ hours", "1 1/2 hours", "1:30h", "1:30:00"),
        *("an hour and a half", "1 and a half hours", "one and a half hours"),
    ],
    "1 day 4 hours": ["1d 4h", "1 day 4 hours", "1day4h", "a day and four hours"],
    "2 days": ["2D", "2 d"],
    "7 days": ["1 week", "a week", "1w", "1 wk"],
}


@pytest.mark.parametrize(
    ("typed", "spelled"), [(form, spelled) for spelled in SPELLINGS for form in SPELLINGS[spelled]]
)
def test_times_read_as_people_type_them(typed, spelled):
    length = read(typed)
    assert (spell_duration(length.time), length.rolled) == (spelled, "")


@pytest.mark.parametrize(
    ("typed", "faces", "came_to"),
    [
        ("1d4 minutes", [3], "3 minutes"),
        ("1D4 Hours", [3], "3 hours"),
        ("in 2d6 days", [3, 4], "7 days"),
        ("d6h", [5], "5 hours"),
        ("1d4d", [2], "2 days"),
        ("1d4", [2], "2 minutes"),
        ("2d6+3 hours", [1, 2], "6 hours"),
        ("1d4+1h", [1], "2 hours"),
        ("10 + 1d6 min", [1], "11 minutes"),
        ("1d6x10 minutes", [4], "40 minutes"),
        ("(1d4+1)*10 seconds", [4], "50 seconds"),
        ("1 hour and 1d20 minutes", [12], "1 hour 12 minutes"),
        ("1d4 days 2d6 hours", [1, 2, 3], "1 day 5 hours"),
        ("1d4-2 minutes", [1], "0 seconds"),
        ("1d3 beats", [2], "2 beats"),
    ],
)
def test_dice_in_a_time_are_rolled(typed, faces, came_to):
    assert read(typed, *faces).rolled == f"{typed} came to {came_to}"


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("1d4h", "“1d 4h” for 1 day 4 hours", "“1d4 hours” to roll it"),
        ("2d30min", "“2d 30min” for 2 days 30 minutes", "“2d30 minutes” to roll it"),
        ("1d12h30m", "“1d 12h” for 1 day 12 hours", "“1d12 hours” to roll it"),
        ("1:30", "“1h 30m” for 1 hour 30 minutes", "“1m 30s” for 1 minute 30 seconds"),
        ("in 0:45", "“0h 45m” for 45 minutes", "“0m 45s” for 45 seconds"),
        ("1.30h", "“1h 30m” for 1 hour 30 minutes", "“1h 18m” for 1 hour 18 minutes"),
    ],
)
def test_what_reads_two_ways_is_refused_with_both(typed, one, other):
    with pytest.raises(Refusal, match=f"Write {one}, or {other}"):
        read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "a", "soon", "5 months", "3 rounds", "9pm", "-5m", "1,000s", "5-10 minutes"),
        *("2 days 3", "1h 90", "a few minutes", "twenty five minutes", "1 2", "5m ago"),
    ],
)
def test_an_unclear_time_is_refused(typed):
    with pytest.raises(Refusal, match="Give units"):
        read(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1.5 beats", "whole"), ("1 beat 5m", "mixes"), ("9999999 weeks", "longer than")],
)
def test_an_impossible_time_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_the_storys_clock_has_no_beats():
    with pytest.raises(Refusal, match="doesn't count beats"):
        read_minutes("3 beats", Dice(ScriptedDice()))


@given(st.integers(0, 10**7))
def test_a_spelled_time_reads_back(seconds):
    length = timedelta(seconds=seconds)
    assert read(spell_duration(length)).time == length


@given(
    st.lists(st.sampled_from([*"0139 .,:/+-()dhmx½", "an ", "half ", "hour", "and "]), max_size=12),
    st.randoms(),
)
def test_any_text_is_read_or_refused(pieces, rng):
    try:
        length = read_length("".join(pieces), Dice(rng))
    except Refusal:
        return
    assert length.time >= timedelta()
