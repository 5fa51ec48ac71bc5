"""Noise draws zombies. How many, and how soon, is rolled in secret."""

from datetime import timedelta
from math import ceil
from typing import ClassVar

from rules.campaigns import timers
from rules.core.campaign import Timer
from rules.core.dice import Dice
from rules.core.events import Event, Secret
from rules.core.model import Model
from rules.core.parsing import read_number
from rules.core.play import AnyPlay, TimerEffect
from rules.core.shares import evenly
from rules.dice import Rolled, roll
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.heroes import ammunition
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.clock import is_dark
from rules.games.superdead.model.people import Audible
from rules.games.superdead.model.state import Echo, Hero, SuperPlay

MAX_DRAWN = 1000
ECHO = timedelta(minutes=10)


class NoiseMade(Audible, kind="superdead.NoiseMade"):
    """A noise. It is all that the table learns, whatever the roll."""

    noise: str
    night: bool


class Wave(Model):
    count: int
    minutes: int  # after the noise, or after the wave before


class Inbound(TimerEffect):
    kind: ClassVar[str] = "zombies"
    inbound: ClassVar[bool] = True
    noise: str
    night: bool
    rolled: Rolled | None  # None when it is too quiet to roll for
    waves: list[Wave]
    arrived: int = 0

    @property
    def count(self) -> int:
        return sum(wave.count for wave in self.waves)

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        """Bring the next wave, and with it any others that fell due during an outage."""
        first = self.arrived
        self.arrived += 1
        for wave in self.waves[self.arrived :]:
            timer.left += timedelta(minutes=wave.minutes)
            if timer.left > timedelta():
                break
            self.arrived += 1
        groups = [wave.count for wave in self.waves[first : self.arrived]]
        return arrivals.arrive(play, groups)


class NoTimer(Secret, kind="superdead.NoTimer"):
    """Nothing is coming, or too many timers are pending to start another."""

    ALWAYS_SENT = True  # or a GM's silent phone would tell a table on voice

    inbound: Inbound


def roll_waves(dice: Dice, count: int, *, in_waves: bool) -> list[Wave]:
    if count == 0:
        return []
    if not in_waves:
        return [Wave(count=count, minutes=dice.roll(10) + 2)]
    waves = min(count, max(2, min(ceil(count / 5), 5)))
    return [Wave(count=size, minutes=dice.roll(10)) for size in evenly(count, waves)]


def make_noise(
    play: SuperPlay,
    level: str,
    *,
    night: bool | None = None,
    in_waves: bool = False,
    name: str = "",
) -> list[Event]:
    noise = BOOK.noises[level]
    name = name or noise.name
    night = is_dark(play) if night is None else night
    drawn = noise.night if night else noise.day
    rolled = roll(play.secret_dice, drawn, floor=0) if drawn else None
    waves = roll_waves(play.secret_dice, rolled.total if rolled else 0, in_waves=in_waves)
    inbound = Inbound(noise=name, night=night, rolled=rolled, waves=waves)
    return [NoiseMade(noise=name, night=night), *send_for(play, inbound)]


def send_for(play: SuperPlay, inbound: Inbound) -> list[Event]:
    # Refusing a player at the cap would tell them that earlier noises drew something.
    if not inbound.waves or not timers.has_room(play):
        return [NoTimer(inbound=inbound)]
    first = timedelta(minutes=inbound.waves[0].minutes)
    return timers.schedule(play, inbound.noise, first, inbound, secret=True)


def regroup(play: SuperPlay, timer: Timer, *, count: str | None, in_waves: bool) -> list[Event]:
    """A GM changes how many are still to come, or splits them into waves at rolled times."""
    inbound = Inbound.model_validate(timer.cue)
    done, coming = inbound.waves[: inbound.arrived], inbound.waves[inbound.arrived :]
    total = (
        sum(wave.count for wave in coming)
        if count is None
        else read_number(count, "zombies", 1, MAX_DRAWN)
    )
    if in_waves:
        coming = roll_waves(play.secret_dice, total, in_waves=True)
        timer.left = timedelta(minutes=coming[0].minutes)
    else:
        coming = coming[:total]
        for wave, size in zip(coming, evenly(total, len(coming)), strict=True):
            wave.count = size
    inbound.waves = [*done, *coming]
    timer.cue = inbound.model_dump(mode="json")
    return timers.countdowns(play, timer)


def overheard(play: SuperPlay, level: str) -> list[Event]:
    """A loud attack rolls once for its kind of sound: in a fight, or else in ten minutes."""
    state, here = play.state, play.channel_id
    if state.house_rules.auto_noise == "manual":
        return []
    if here in state.fights:
        if level in (heard := state.heard.get(here, [])):
            return []
        state.heard[here] = [*heard, level]
    else:
        recent = [each for each in state.echoes.get(here, []) if play.now - each.at < ECHO]
        if any(each.noise == level for each in recent):
            return []
        state.echoes[here] = [*recent, Echo(noise=level, at=play.now)]
    return make_noise(play, level)


def fire(play: SuperPlay, hero: Hero, gun: str | None, rounds: int) -> list[Event]:
    """At nothing in particular."""
    fired = ammunition.fire(play, hero, gun, rounds)
    fight = play.state.fight_with(hero.id)
    if fight and hero.id in fight.heroes:
        fight.gunfire = True
    return [*fired, *overheard(play, "gunfire")]
