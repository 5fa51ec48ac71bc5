"""A hideout's last minutes, and keeping each scene's timers and boards true."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, ClassVar

from rules.campaigns import timers
from rules.core.campaign import Timer
from rules.core.events import Event, TakenBack
from rules.core.play import AnyPlay, TimerEffect
from rules.games.armies.combat import blows, fights
from rules.games.armies.model.state import ArmiesPlay
from rules.games.armies.world import hideouts, hordes

# By the part of the state that each draws.
CARDS: dict[str, Callable[[ArmiesPlay, Any], Event]] = {
    "fights": fights.board,
    "hordes": hordes.shown,
    "hideouts": hideouts.shown,
    "blows": blows.threatened,
}


class Collapse(TimerEffect):
    kind: ClassVar[str] = "collapse"
    inbound: ClassVar[bool] = True

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        hideout = play.state.hideouts.get(play.channel_id)
        return hideouts.fall(hideout) if hideout and hideout.doomed else []


def react(play: ArmiesPlay) -> list[Event]:
    """Kills, growth, work and a GM's word can each doom a hideout or save it."""
    state = play.state
    scenes = {*state.hordes, *state.hideouts, *(each.channel_id for each in timers.inbound(play))}
    return [event for channel_id in sorted(scenes) for event in _weigh(play.at(channel_id))]


def subjects(play: ArmiesPlay, _changed: str) -> list[str]:
    """Every live card. Each shows something of the others, so they are redrawn together."""
    return [f"state/{kind}/{key}" for kind in CARDS for key in getattr(play.state, kind)]


def status(kind: str, play: ArmiesPlay, key: str) -> list[Event]:
    """A blow's card stays as it ended. The others are pinned, and go with their subjects."""
    found = getattr(play.state, kind).get(key if kind == "blows" else int(key))
    if found:
        return [CARDS[kind](play, found)]
    return [] if kind == "blows" else [TakenBack(subject=f"state/{kind}/{key}")]


def _weigh(play: ArmiesPlay) -> list[Event]:
    horde, hideout = (
        play.state.hordes.get(play.channel_id),
        play.state.hideouts.get(play.channel_id),
    )
    doomed = bool(horde and hideout and not hideout.fallen and horde.rating > 2 * hideout.rating)
    events: list[Event] = []
    # With no room for a timer, it still falls at the horde's next step.
    if hideout and doomed and not hideout.doomed and timers.has_room(play):
        left = timedelta(minutes=play.secret_dice.roll(10))
        events += timers.schedule(play, "The hideout falls", left, Collapse(), secret=True)
    if hideout:
        hideout.doomed = doomed
        hideout.before_siege = hideout.before_siege if horde else None
    clocks = hordes.timers_of(play, hordes.Onslaught)
    if horde:
        horde.on_clock = bool(clocks)
    for timer in [
        *clocks[bool(horde) :],  # an import may bring several to one channel
        *hordes.timers_of(play, Collapse)[doomed:],
    ]:
        events += timers.cancel(play, timer)
    return events
