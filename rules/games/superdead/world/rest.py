"""Resting. Its length stays secret until it ends, and relief comes from the hours really had."""

from rules.campaigns import characters, timers
from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.stress import Relieved, relieve
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.model.state import Hero, Pastime, Rest, SuperPlay
from rules.games.superdead.rolls.saves import Saved, hero_save
from rules.games.superdead.world import time_passing
from rules.games.superdead.world.time_passing import Due

NIGHTS_SLEEP = 8 * HOUR


class Resting(Event, kind="superdead.Resting"):
    rest_id: str
    safe: bool
    pastimes: dict[str, Pastime]  # by name
    over: bool = False


class RestPlanned(Secret, kind="superdead.RestPlanned"):
    rest_id: str
    now: int
    until: int
    due: list[Due]
    over: bool = False


class RestEnded(Event, kind="superdead.RestEnded", record="headline"):
    minutes: int
    time: int
    restful: bool


class Rested(Event, kind="superdead.Rested"):
    pastime: Pastime
    saved: Saved
    relieved: Relieved


def relief(minutes: int, pastime: Pastime, *, passed: bool) -> int:
    points = (minutes // NIGHTS_SLEEP if passed else 0) + (pastime != "sleep")
    return points * (2 if pastime == "unwind with a bond" else 1)


def due_during(play: SuperPlay, until: int) -> list[Due]:
    return time_passing.falling_due(play, until, sleeping=until - play.state.time >= NIGHTS_SLEEP)


def begin(play: SuperPlay, until: int, *, safe: bool) -> list[Event]:
    if play.state.rests:
        raise Refusal("The heroes are resting already. /time rest shows how to end it.")
    if play.state.fights:
        play.bar("A fight is still going on. Use /combat end first.")
    rest_id = play.new_id()
    play.state.rests[rest_id] = Rest(channel_id=play.channel_id, until=until, safe=safe)
    return status(play, rest_id, quiet=False)


def status(play: SuperPlay, rest_id: str, *, quiet: bool = True, over: bool = False) -> list[Event]:
    """The table's view of the rest, then the GMs'."""
    rest = play.state.rests.get(rest_id)
    if rest is None:
        return []
    subject = f"state/rests/{rest_id}"
    heroes = characters.on_stage(play)
    return [
        Resting(
            subject=subject,
            quiet=quiet,
            channel_id=rest.channel_id,
            rest_id=rest_id,
            safe=rest.safe,
            pastimes={hero.name: rest.pastimes.get(hero.id, "sleep") for hero in heroes},
            over=over,
        ),
        RestPlanned(
            subject=subject,
            quiet=quiet,
            rest_id=rest_id,
            now=play.state.time,
            until=rest.until,
            due=due_during(play, rest.until),
            over=over,
        ),
    ]


def spend_it(play: SuperPlay, rest_id: str, pastime: Pastime) -> list[Event]:
    """The choice is for the caller's current hero."""
    rest, hero = _under_way(play, rest_id), characters.acting(play, None)
    if hero not in characters.on_stage(play):
        raise Refusal(f"{hero.name} isn't part of this rest. Use /character switch or away first.")
    if pastime == "unwind with a bond" and all(bond.lost for bond in hero.sheet.bonds):
        play.bar(f"{hero.name} has no living bond. Add one with /stress bond, or just unwind.")
    rest.pastimes[hero.id] = pastime
    return status(play, rest_id)[:1]


def end(play: SuperPlay, rest_id: str, until: int) -> list[Event]:
    rest = _under_way(play, rest_id)
    closed = status(play, rest_id, over=True)
    del play.state.rests[rest_id]
    until = max(until, play.state.time)
    minutes = until - play.state.time
    restful = rest.safe and minutes >= NIGHTS_SLEEP
    events: list[Event] = [RestEnded(minutes=minutes, time=until, restful=restful)]
    events += time_passing.end_scene(play)
    if minutes >= NIGHTS_SLEEP:
        for hero in characters.everyone(play):
            for soak in (soak for power in hero.sheet.powers for soak in power.soaks):
                soak.slept = True
    for hero in characters.on_stage(play) if restful else []:
        if hero.sheet.stress:
            events.append(_recuperate(play, hero, minutes, rest.pastimes.get(hero.id, "sleep")))
    events += time_passing.move_clock(play, until)
    for event in events:
        event.channel_id = rest.channel_id
    return [*events, *closed, *timers.ask_about_inbound(play)]


def _recuperate(play: SuperPlay, hero: Hero, minutes: int, pastime: Pastime) -> Rested:
    saved = hero_save(play, hero, "personality")
    points = relief(minutes, pastime, passed=saved.save.passed)
    return Rested(pastime=pastime, saved=saved, relieved=relieve(play, hero, points, resting=True))


def _under_way(play: SuperPlay, rest_id: str) -> Rest:
    if rest_id not in play.state.rests:
        raise Refusal("That rest is over. A GM starts another with /time rest.")
    return play.state.rests[rest_id]
