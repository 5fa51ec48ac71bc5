from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.dice import Dice
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield.noise import make_noise, roll_waves
from rules.games.superdead.harm import bites
from rules.games.superdead.model.clock import HOUR, START, is_night
from tests.support.play import GM, Game


def fate(game):
    [infection] = game.state.infections.values()
    turns_at = infection.fate.turns_at
    return infection.fate.outcome, None if turns_at is None else turns_at - START


@pytest.mark.parametrize(
    ("dice", "outcome", "minutes"),
    [
        ([1], "seconds", 0),
        ([2, 1], "minutes", 5),
        ([4, 10], "minutes", 50),
        ([5, 1], "hours", 2 * HOUR),
        ([7, 10], "hours", 20 * HOUR),
        ([8, 5], "days", 44 * HOUR),
        ([9], "safe", None),
        ([10], "safe", None),
    ],
)
def test_the_bite_table(dice, outcome, minutes):
    game = Game()
    game.do(bites.bite, None, dice=dice)
    assert fate(game) == (outcome, minutes)
    assert game.sheet.bitten_at == START


@pytest.mark.parametrize(
    ("first", "second", "stands"),
    [
        ([6, 4], [9], ("hours", 8 * HOUR)),
        ([9], [6, 4], ("hours", 8 * HOUR)),
        ([6, 4], [2, 1], ("minutes", 5)),
        ([2, 1], [8, 1], ("minutes", 5)),
    ],
)
def test_of_two_bites_the_earlier_deadline_stands(first, second, stands):
    game = Game()
    game.do(bites.bite, "volt", dice=first)
    game.do(bites.bite, "VOLT", dice=second, by=GM)
    assert fate(game) == stands


@pytest.mark.parametrize(
    ("seen_by", "audiences"),
    [
        ("gm", [Audience.TABLE, Audience.GMS]),
        ("gm_and_victim", [Audience.TABLE, Audience.GMS_AND_PLAYER, Audience.GMS]),
        ("everyone", [Audience.TABLE, Audience.TABLE, Audience.GMS]),
    ],
)
def test_who_sees_a_bite(seen_by, audiences):
    events = Game({"bite_seen_by": seen_by}).do(bites.bite, None, dice=[9])
    assert [event.audience for event in events] == audiences


@pytest.mark.parametrize(
    ("typed", "stands"),
    [
        ("Safe", ("safe", None)),
        ("now", ("seconds", 0)),
        ("59m", ("minutes", 59)),
        ("1h", ("hours", 60)),
        ("1 day", ("days", 1440)),
    ],
)
def test_a_gm_changes_a_fate(typed, stands):
    game = Game()
    game.do(bites.bite, None, dice=[6, 4])
    game.do(bites.change, *game.state.infections.values(), typed, by=GM)
    assert fate(game) == stands


def test_a_player_bites_nobody_elses_hero():
    game = Game()
    game.add_hero("Brick", owner=99)
    with pytest.raises(Refusal, match="isn't yours"):
        game.do(bites.bite, "Brick")


@pytest.mark.parametrize(
    ("level", "night", "dice", "count"),
    [
        ("whisper", False, [], 0),
        ("whisper", True, [], 0),
        ("conversation", False, [], 0),
        ("conversation", True, [4], 5),
        ("shout", False, [10], 8),
        ("shout", False, [2], 0),
        ("shout", False, [1], 0),
        ("shout", True, [4, 5], 11),
        ("car", False, [4], 3),
        ("car", True, [4, 5], 13),
        ("window", False, [3], 4),
        ("window", True, [3, 4, 5], 12),
        ("motorcycle", False, [4], 6),
        ("motorcycle", True, [3, 4, 5], 14),
        ("gunfire", False, [10, 2], 12),
        ("gunfire", True, [2, 3, 3, 4], 12),
    ],
)
def test_the_noise_table(level, night, dice, count):
    game = Game()
    game.do(make_noise, level, night=night, dice=[*dice, *([5] if count else [])])
    started = [
        (timer.cue["waves"][0]["count"], timer.left) for timer in game.campaign.timers.values()
    ]
    assert started == ([(count, timedelta(minutes=7))] if count else [])


@pytest.mark.parametrize(
    ("clock", "night"), [(359, True), (360, False), (1199, False), (1200, True), (1440, True)]
)
def test_night_runs_from_eight_to_six(clock, night):
    assert is_night(clock) is night


@given(st.integers(0, 60), st.randoms())
def test_waves_share_out_the_whole_count_evenly(count, rng):
    sizes = [wave.count for wave in roll_waves(Dice(rng), count, in_waves=True)]
    assert sum(sizes) == count
    assert min(count, 2) <= len(sizes) <= 5
    assert sizes == sorted(sizes, reverse=True)
    assert all(size >= max(1, sizes[0] - 1) for size in sizes)
