"""What a noise has drawn, kept from everyone. A sign comes first, whether or not anything does."""

from datetime import timedelta
from typing import ClassVar

from rules.campaigns import timers
from rules.campaigns.durations import BEAT
from rules.core.campaign import Timer
from rules.core.events import Event
from rules.core.play import AnyPlay, TimerEffect
from rules.games.superdead.combat.battlefield.noise import Inbound, roll_waves
from rules.games.superdead.director.acts import telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import time_passing
from rules.record.notes import opening

_MOST_OMENS = 6
_IDLE_SIGNS = 20  # one long action in so many brings a sign of nothing
_LONG = 5  # minutes
_CAUSE = 50  # characters


class Omen(TimerEffect):
    kind: ClassVar[str] = "omen"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        return _sign(play) if play.state.story else []


def heard(play: SuperPlay, noise: Inbound) -> list[Event]:
    """A noise that draws nothing gets its sign at a time rolled in the same way."""
    if noise.rolled is None or ((battle := story(play).battle) and battle.hushed):
        return []
    [wave, *_] = noise.waves or roll_waves(play.secret_dice, 1, in_waves=False)
    drew = f"{noise.count} of them, {wave.minutes} min away" if noise.count else "nothing at all"
    posted = story(play).posted
    cause = f" ({opening(posted.chosen, _CAUSE)})" if posted and posted.chosen else ""
    telling.keep_secret(play, f"{noise.noise}{cause} drew {drew}.")
    story(play).noisy = True
    if len(_omens(play)) < _MOST_OMENS and timers.has_room(play):
        left, beats = max(1, wave.minutes - 1) * BEAT, play.state.counts_beats
        timers.schedule(play, "A sign", left, Omen(), secret=True, beats=beats)
    return telling.teach(play, "noise")


def spend(play: SuperPlay, minutes: int) -> list[Event]:
    """They come off every arrival, but the table always gets one choice after its sign."""
    if not minutes:
        return []
    events, gone = time_passing.jump(play, play.state.time + minutes), minutes * BEAT
    for timer in _omens(play):
        timer.left -= gone
    due = [timer for timer in _omens(play) if timer.left <= timedelta()]
    for timer in due:
        del play.campaign.timers[timer.id]
    if due or (minutes >= _LONG and play.secret_dice.roll(_IDLE_SIGNS) == 1):
        events += _sign(play)
    for timer in timers.inbound(play):
        timer.left = max(timer.left - gone, BEAT) if timer.left > BEAT else timedelta()
        events += [] if timer.left else timers.fire(play, timer)
    return events


def leave_behind(play: SuperPlay) -> None:
    if coming := timers.inbound(play):
        count = sum(Inbound.model_validate(timer.cue).count for timer in coming)
        soon = max(1, round(min(timer.left for timer in coming) / BEAT))
        telling.keep_secret(play, f"You left {soon} min ahead of the first of {count}.")
    call_off(play)


def call_off(play: SuperPlay) -> None:
    for timer in [*timers.inbound(play), *_omens(play)]:
        del play.campaign.timers[timer.id]
    story(play).noisy = False


def keep_pace(play: SuperPlay) -> None:
    """A sign counts what the arrivals count, when the pace changes."""
    for timer in _omens(play):
        if timer.beats != play.state.counts_beats:
            timer.beats, timer.left = play.state.counts_beats, timers.whole_beats(timer.left)


def _omens(play: SuperPlay) -> list[Timer]:
    return [timer for timer in play.campaign.timers.values() if timer.kind == Omen.kind]


def _sign(play: SuperPlay) -> list[Event]:
    sign = telling.Narrated(text=f"👂 {telling.draw(play, 'signs').text}", grim=True)
    return [sign, *telling.teach(play, "sign")]
