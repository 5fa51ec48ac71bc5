"""Game time moving on: what falls due, what heals, and what a scene's end clears."""

import re
from collections.abc import Iterable

from rules.campaigns import characters, timers, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.superdead.harm import bites, turning
from rules.games.superdead.harm.wounds import WOUNDED
from rules.games.superdead.heroes import drawbacks, suppression
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.world import plot, safe_house

LONGEST_SKIP = 365 * DAY
NIGHTS_SLEEP = 8 * HOUR
LAST_DAY = 100_000
_CLOCK = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2}))? ?(?P<half>am|pm)?")


class Due(Model):
    at: int
    name: str
    what: str  # a stage of infection, "villain", "hunger", "soak" or "lingering"
    detail: str = ""

    @property
    def secret(self) -> bool:
        return self.what in turning.STAGES or self.what == "villain"


class TimePassed(Event, kind="superdead.TimePassed"):
    before: int
    time: int


class Recovered(Event, kind="superdead.Recovered"):
    name: str
    powers: list[str]
    injuries: list[str]


class BreathCaught(Event, kind="superdead.BreathCaught"):
    """Those whom a scene's end left better off."""

    names: list[str]


def falling_due(play: SuperPlay, until: int, *, sleeping: bool = False) -> list[Due]:
    """All that would happen between now and then, for the GM's eyes."""
    due = [
        Due(at=at, name=bites.victim_name(play, infection), what=stage)
        for infection in play.state.infections.values()
        for stage, at in turning.course(infection.fate).items()
    ]
    due += [
        Due(at=move.at, name="", what="villain", detail=move.text)
        for move in plot.villains_moves(play, until)
    ]
    if hunger := safe_house.first_hunger(play):
        due.append(Due(at=hunger, name="", what="hunger"))
    for hero in characters.everyone(play):
        due += [
            Due(at=tag.until, name=hero.name, what="lingering", detail=tag.name)
            for tag in hero.sheet.lingering
        ]
        due += [
            Due(
                at=soak.at + DAY if soak.slept else max(soak.at + DAY, until),
                name=hero.name,
                what="soak",
                detail=power.name,
            )
            for power in hero.sheet.powers
            for soak in power.soaks
            if soak.slept or sleeping
        ]
    return sorted((each for each in due if play.state.time < each.at <= until), key=lambda d: d.at)


def check_clock(play: SuperPlay, seen: int) -> None:
    if play.state.time != seen:
        raise Refusal("The clock has moved since that preview. Run the command again.")


def skip(play: SuperPlay, until: int) -> list[Event]:
    """An hour or more ends every scene but a fight's, and any skip lets a power wind down."""
    passed = TimePassed(before=play.state.time, time=check_skip(play, until))
    free = [hero for hero in characters.everyone(play) if not play.state.fight_with(hero.id)]
    rested = let_rest(free) if until - passed.before >= HOUR else []
    for hero in free if abs(until - passed.before) > 1 else []:
        drawbacks.wind_down(hero.sheet)
    return [passed, *rested, *jump(play, until), *timers.ask_about_inbound(play)]


def jump(play: SuperPlay, until: int) -> list[Event]:
    """The clock moves, by something other than a fight's rounds."""
    play.state.echoes = {}
    for fight in play.state.fights.values():
        fight.time = until
    for npc in play.state.npcs.values() if until - play.state.time >= NIGHTS_SLEEP else []:
        if npc.fate == "alive" and npc.wounds < WOUNDED:
            npc.set_wounds(0)
        for soak in (soak for power in npc.sheet.powers for soak in power.soaks):
            soak.slept = True
    return move_clock(play, until)


def move_clock(play: SuperPlay, time: int) -> list[Event]:
    moves = plot.villains_moves(play, time)
    play.state.time = time
    events: list[Event] = []
    for hero in characters.everyone(play):
        powers, injuries = _recover(hero.sheet, time)
        if (powers or injuries) and not hero.sheet.end:
            events.append(Recovered(name=hero.name, powers=powers, injuries=injuries))
    for npc in play.state.npcs.values():
        _recover(npc.sheet, time)
    return [*events, *safe_house.feed(play), *turning.progress(play), *moves]


def end_scene(play: SuperPlay) -> list[Event]:
    """For those in this scene, unless they are still in a fight."""
    play.state.echoes.pop(play.channel_id, None)
    scenes, near = whereabouts.scenes(play), {hero.id for hero in whereabouts.reached(play)}
    here = (e for e in characters.everyone(play) if e.id in near or scenes[e.id] == play.channel_id)
    return let_rest(hero for hero in here if not play.state.fight_with(hero.id))


def let_rest(heroes: Iterable[Hero]) -> list[Event]:
    names = [hero.name for hero in heroes if catch_breath(hero.sheet)]
    return [BreathCaught(names=names)] if names else []


def catch_breath(sheet: Sheet) -> bool:
    """Being hurt and suppression end. Returns whether that helped the hero."""
    wind_down(sheet)
    suppressed = sheet.incapacitated or any(power.suppressed for power in sheet.powers)
    if sheet.end or not (suppressed or 0 < sheet.wounds < WOUNDED):
        return False
    suppression.lift(sheet)
    if sheet.wounds < WOUNDED:
        sheet.wounds = 0
    return True


def wind_down(sheet: Sheet) -> None:
    drawbacks.wind_down(sheet)
    for item in (each for each in sheet.gear if each.absorbed):
        item.absorbed = 0


def read_time(now: int, day: int | None, clock: str | None) -> int:
    """With no day, the next time that the clock reads so."""
    minutes = now % DAY if clock is None else _read_clock(clock)
    if day is not None:
        return (day - 1) * DAY + minutes
    if clock is None:
        raise Refusal("Give a day, a time such as 21:30, or both.")
    return now + (minutes - now) % DAY


def check_skip(play: SuperPlay, until: int) -> int:
    now = play.state.time
    if play.state.rests:
        raise Refusal("The heroes are resting. End that first: /time rest shows its buttons.")
    if until == now:
        raise Refusal("That doesn't move the clock, which counts whole minutes. Give another time.")
    if until - now > LONGEST_SKIP:
        raise Refusal(f"The clock skips at most {LONGEST_SKIP // DAY} days. Go in smaller steps.")
    return until


def _read_clock(text: str) -> int:
    typed = _CLOCK.fullmatch({"noon": "12", "midnight": "0"}.get(fold(text), fold(text)))
    if typed:
        hour, minute = int(typed["hour"]), int(typed["minute"] or 0)
        if minute < HOUR and (1 <= hour <= 12 if typed["half"] else hour < 24):
            hour = hour % 12 + 12 * (typed["half"] == "pm") if typed["half"] else hour
            return hour * HOUR + minute
    raise Refusal(f"I can't read “{text}” as a time of day. Write it like 21:30 or 9:30pm.")


def _recover(sheet: Sheet, time: int) -> tuple[list[str], list[str]]:
    powers = []
    for power in sheet.powers:
        still = [soak for soak in power.soaks if not (soak.slept and soak.at + DAY <= time)]
        if len(still) < len(power.soaks):
            power.soaks = still
            powers.append(power.name)
    healed = [tag.name for tag in sheet.lingering if tag.until <= time]
    if healed:
        sheet.lingering = [tag for tag in sheet.lingering if tag.until > time]
    return powers, healed
