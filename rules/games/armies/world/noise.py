"""The horde roll. The table learns its result only when something arrives."""

from datetime import timedelta
from math import ceil
from typing import ClassVar

from pydantic import Field

from rules.campaigns import timers
from rules.campaigns.durations import BEAT
from rules.core.campaign import Timer
from rules.core.events import Event, Secret
from rules.core.play import AnyPlay, TimerEffect
from rules.core.stock import EMPTY
from rules.games.armies.combat import fights
from rules.games.armies.heroes import npcs
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK, Throng
from rules.games.armies.model.state import MAX_FOES, ArmiesPlay, Modifiers, Size
from rules.games.armies.world import hordes
from rules.supplies import scarcity

GUNSHOT = "gunshot"
USUAL_ZOMBIES = 100  # within a quarter of a mile
FEW, HORDE = 26, 51
_BLOOD = 30
_CROWD, _CROWD_BONUS = 20, 10


class Gunshot(Secret, kind="armies.Gunshot", record="none"):
    """A loud attack, which offers the GMs a horde roll."""

    name: str
    scene: int
    horde_is_here: bool


class NoiseRolled(Secret, kind="armies.NoiseRolled"):
    ALWAYS_SENT = True  # as a countdown is, or a GM's silent phone would tell a table on voice

    roll: int
    modifiers: dict[str, int]  # by cause
    total: int


class Arrived(Event, kind="armies.Arrived", record="headline"):
    alert: bool = True
    count: int  # 0 for a horde
    size: Throng | None  # a horde's
    unlisted: int  # those that the fight had no room for


class Approach(TimerEffect):
    kind: ClassVar[str] = "approach"
    inbound: ClassVar[bool] = True
    count: int = Field(default=0, ge=0, le=10)
    rating: Size = 0
    # The horde roll, so that its result and its countdown are one card.
    roll: int = Field(default=0, ge=0, le=100)
    modifiers: Modifiers = Field(default_factory=dict)

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        return self.arrive(play)

    def arrive(self, play: ArmiesPlay) -> list[Event]:
        """Of two hordes in one place, the larger rating stands."""
        old = play.state.hordes.get(play.channel_id)
        fight = play.state.fights.get(play.channel_id)
        unlisted = max(0, self.count + len(fight.foes) - MAX_FOES) if fight else 0
        if self.count:
            came = fights.bring(play, npcs.muster(play, npcs.SHAMBLER), self.count)
        else:
            came = hordes.gather(play, max(1, self.rating, old.rating if old else 0))
        horde = None if self.count else play.state.hordes.get(play.channel_id)
        arrived = Arrived(count=self.count, size=horde.size if horde else None, unlisted=unlisted)
        return scenes.told_in(play.channel_id, [arrived, *came])


def gunshot(play: ArmiesPlay, name: str) -> list[Event]:
    """It always has a secret, or a GM's shot with the last round would be answered differently."""
    besieged = play.channel_id in play.state.hordes
    heard = Gunshot(name=name, scene=play.channel_id, horde_is_here=besieged, quiet=besieged)
    heard.subject = scarcity.offer_subject(play)
    if scarcity.level_of(play, "ammunition") != EMPTY - 1:
        return [heard]
    last = scarcity.prompt(play, f"{name} fired what may be the last round", "ammunition")
    return [heard, *(each.model_copy(update={"silent": True}) for each in last)]


def make(
    play: ArmiesPlay,
    noise: str = GUNSHOT,
    *,
    area: str | None = None,
    bleeding: bool = False,
    zombies: int = USUAL_ZOMBIES,
    other: int = 0,
) -> list[Event]:
    play.state.area = area or play.state.area
    causes = {
        noise: BOOK.noises[noise],
        play.state.area: BOOK.areas.get(play.state.area, 0),
        "fresh blood": _BLOOD * bleeding,
        "numbers": max(0, zombies - USUAL_ZOMBIES) // _CROWD * _CROWD_BONUS,
        "other": other,
    }
    modifiers = {cause: points for cause, points in causes.items() if points}
    roll = play.secret_dice.roll(100)
    rolled = NoiseRolled(roll=roll, modifiers=modifiers, total=roll + sum(modifiers.values()))
    if rolled.total < FEW:
        return [rolled]
    few = rolled.total < HORDE
    cue = Approach(count=play.secret_dice.roll(10)) if few else Approach(rating=rolled.total)
    cue.roll, cue.modifiers = roll, modifiers
    left = timedelta(seconds=10 * play.secret_dice.roll(12))
    if not timers.has_room(play):
        return [rolled, *cue.arrive(play)]
    if play.state.counts_beats:
        left = ceil(left / BEAT) * BEAT
    return timers.schedule(play, "Zombies arrive", left, cue, secret=True)
