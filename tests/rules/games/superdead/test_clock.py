import pytest

from rules.core.refusal import Refusal
from rules.games.superdead.harm.turning import course
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.state import Fate
from rules.games.superdead.world.time_passing import read_time

NOON = 12 * HOUR


@pytest.mark.parametrize(
    ("day", "typed", "time"),
    [
        (None, "21:30", 21 * HOUR + 30),
        (None, "9:30 PM", 21 * HOUR + 30),
        (None, "2130", 21 * HOUR + 30),
        (None, "6am", DAY + 6 * HOUR),
        (None, "12am", DAY),
        (None, "midnight", DAY),
        (1, "06.00", 6 * HOUR),
        (3, None, 2 * DAY + NOON),
    ],
)
def test_the_clock_is_set_as_people_write_it(day, typed, time):
    assert read_time(NOON, day, typed) == time


@pytest.mark.parametrize("typed", ["24:00", "13pm", "9:60", "dusk", "9:5"])
def test_an_impossible_time_is_refused(typed):
    with pytest.raises(Refusal, match="like 21:30"):
        read_time(NOON, None, typed)


def test_an_infection_moves_by_quarters():
    fate = Fate(outcome="hours", since=100, turns_at=100 + 8 * HOUR)
    assert course(fate) == {"fever": 220, "peak": 340, "break": 460, "turning": 580}
    assert course(Fate(outcome="seconds", since=100, turns_at=100)) == {"turning": 100}
    assert course(Fate(outcome="safe", turns_at=None)) == {}
