"""Resting. Its length stays secret until it ends, and relief comes from the hours really had."""

from collections.abc import Mapping

from rules.campaigns import characters, timers, whereabouts
from rules.campaigns.durations import read_minutes, spell_minutes
from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import bonds
from rules.games.superdead.heroes.stress import Relieved, relieve
from rules.games.superdead.model import people
from rules.games.superdead.model.clock import HOUR, is_night
from rules.games.superdead.model.state import Hero, Nap, Pastime, Rest, SuperPlay
from rules.games.superdead.rolls.saves import Saved, hero_save
from rules.games.superdead.world import safe_house, time_passing
from rules.games.superdead.world.time_passing import NIGHTS_SLEEP, Due

LONGEST_BREAK = 2 * HOUR  # after which a broken rest no longer adds up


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
    safe: bool = True


class RestEnded(Event, kind="superdead.RestEnded"):
    hours: int  # whole ones, since the minutes could tell why it ended
    night: bool
    restful: bool
    in_all: int  # with any broken rest that it adds to


class Rested(Event, kind="superdead.Rested"):
    pastime: Pastime
    saved: Saved
    relieved: Relieved


def relief(minutes: int, pastime: Pastime, *, passed: bool) -> int:
    points = (minutes // NIGHTS_SLEEP if passed else 0) + (pastime != "sleep")
    return points * (2 if pastime == "unwind with a bond" else 1)


def due_during(play: SuperPlay, until: int) -> list[Due]:
    napped = max((_napped(play, key) for key in play.state.naps), default=0)
    sleeping = napped + until - play.state.time >= NIGHTS_SLEEP
    return time_passing.falling_due(play, until, sleeping=sleeping)


def is_safe_here(play: SuperPlay) -> bool:
    """Once there is a safe house, nowhere else is safe unless a GM says so."""
    return safe_house.is_here(play) or not safe_house.name(play)


def resting(play: SuperPlay) -> dict[str, int]:
    rests = play.state.rests.values()
    return {hero.id: rest.channel_id for rest in rests for hero in _sleepers(play, rest)}


def begin(play: SuperPlay, until: int, *, safe: bool) -> list[Event]:
    if play.state.rests:
        raise Refusal("The heroes are resting already. /time rest shows how to end it.")
    if play.channel_id in play.state.fights:
        raise Refusal("A fight is still going on here. Use /combat end first.")
    if play.state.fights:
        play.bar("A fight is still going on in another scene, on the same clock.")
    heroes = [hero.id for hero in whereabouts.gather(play)]
    rest_id = play.new_id()
    naps = {key: nap for key in heroes if (nap := _nap(play, key))}
    play.state.rests[rest_id] = Rest(
        channel_id=play.channel_id,
        until=until,
        safe=safe,
        began=play.state.time,
        heroes=heroes,
        pastimes={key: nap.pastime for key, nap in naps.items() if nap.pastime},
    )
    return status(play, rest_id, quiet=False)


def resume(play: SuperPlay, scene: int, minutes: int, *, safe: bool) -> list[Event]:
    return begin(play.at(scene), play.state.time + minutes, safe=safe)


def status(play: SuperPlay, rest_id: str, *, quiet: bool = True, over: bool = False) -> list[Event]:
    """The table's view of the rest, then the GMs'."""
    rest = play.state.rests.get(rest_id)
    if rest is None:
        return []
    subject = f"state/rests/{rest_id}"
    return [
        Resting(
            subject=subject,
            quiet=quiet,
            channel_id=rest.channel_id,
            rest_id=rest_id,
            safe=rest.safe,
            pastimes={
                hero.name: rest.pastimes.get(hero.id, "sleep") for hero in _sleepers(play, rest)
            },
            over=over,
        ),
        RestPlanned(
            subject=subject,
            quiet=quiet,
            channel_id=rest.channel_id,
            rest_id=rest_id,
            now=play.state.time,
            until=rest.until,
            due=due_during(play, rest.until),
            over=over,
            safe=rest.safe,
        ),
    ]


def undecided(play: SuperPlay, rest: Rest) -> list[Hero]:
    return [hero for hero in _sleepers(play, rest) if rest.safe and hero.id not in rest.pastimes]


def spend_it(play: SuperPlay, rest_id: str, pastime: Pastime) -> list[Event]:
    """The choice is for the caller's current hero."""
    rest, hero = under_way(play, rest_id), people.acting(play, None)
    if people.npc_of(play, hero):
        raise Refusal(f"{hero.name} rests with the others, and has nothing to choose.")
    company = [each.id for each in _sleepers(play, rest)]
    if hero.id not in company:
        raise Refusal(f"{hero.name} isn't part of this rest. Use /character switch or away first.")
    if pastime == "unwind with a bond" and not bonds.at_hand(play, hero, company):
        raise Refusal(
            f"None of {hero.name}'s bonds is here. Add one with /stress bond, or just unwind."
        )
    rest.pastimes[hero.id] = pastime
    return status(play, rest_id)[:1]


def wake_after(play: SuperPlay, rest_id: str, typed: str) -> list[Event]:
    """With nothing typed, at a moment that the dice pick, so that an odd hour proves nothing."""
    left = under_way(play, rest_id).until - play.state.time
    typed += " hours" * typed.strip().isdigit()  # as in /time rest
    minutes = (
        read_minutes(typed, play.secret_dice)
        if typed.strip()
        else play.secret_dice.roll(max(2, left)) - 1
    )
    if minutes > left:
        raise Refusal(f"The rest has {spell_minutes(max(0, left))} to run. Give that or less.")
    return end(play, rest_id, play.state.time + minutes)


def wake_for_a_fight(play: SuperPlay) -> list[Event]:
    here = [key for key, rest in play.state.rests.items() if rest.channel_id == play.channel_id]
    return [event for key in here for event in end(play, key, play.state.time)]


def end(play: SuperPlay, rest_id: str, until: int) -> list[Event]:
    rest, until = under_way(play, rest_id), max(until, play.state.time)
    play, minutes, sleepers = (
        play.at(rest.channel_id),
        until - (play.state.time if rest.began is None else rest.began),
        _sleepers(play, rest),
    )
    table, planned = status(play, rest_id, over=True)
    del play.state.rests[rest_id]
    totals = {e.id: minutes + (_napped(play, e.id) if rest.safe else 0) for e in sleepers}
    longest = max(totals.values(), default=minutes)
    ended = RestEnded(
        hours=minutes // HOUR,
        night=is_night(until),
        restful=rest.safe and longest >= NIGHTS_SLEEP,
        in_all=longest // HOUR,
    )
    events: list[Event] = [ended, *(time_passing.end_scene(play) if minutes else [])]
    off_stage = [e for e in characters.everyone(play) if e.away or e.retired]
    for hero in [*sleepers, *off_stage]:
        if totals.get(hero.id, minutes) >= NIGHTS_SLEEP:
            for soak in (soak for power in hero.sheet.powers for soak in power.soaks):
                soak.slept = True
    for hero in sleepers if rest.safe else []:
        events += _recuperate(play, rest, hero, totals, until)
    events += time_passing.jump(play, until) if minutes else []
    for event in events:
        event.channel_id = rest.channel_id
    # What is left of it stays on the GMs' card, to be resumed.
    closed = [table, planned.model_copy(update={"now": until})]
    return [*events, *closed, *(timers.ask_about_inbound(play) if minutes else [])]


def _recuperate(
    play: SuperPlay, rest: Rest, hero: Hero, totals: Mapping[str, int], until: int
) -> list[Event]:
    minutes, pastime = totals[hero.id], rest.pastimes.get(hero.id, "sleep")
    unwound = bool(_nap(play, hero.id) and play.state.naps[hero.id].unwound)
    play.state.naps.pop(hero.id, None)
    restful = minutes >= NIGHTS_SLEEP
    if until < rest.until or not restful:
        play.state.naps[hero.id] = Nap(
            minutes=minutes % NIGHTS_SLEEP,
            woke_at=until,
            pastime=rest.pastimes.get(hero.id),
            unwound=unwound or (restful and pastime != "sleep"),
        )
    if not (restful and hero.sheet.stress):
        return []
    if pastime == "unwind with a bond" and not bonds.at_hand(play, hero, totals):
        pastime = "unwind"
    pastime = "sleep" if unwound else pastime
    saved = hero_save(play, hero, "personality", unseen=True)
    points = relief(minutes, pastime, passed=saved.save.passed)
    return [
        Rested(pastime=pastime, saved=saved, relieved=relieve(play, hero, points, resting=True))
    ]


def _nap(play: SuperPlay, hero_id: str) -> Nap | None:
    nap = play.state.naps.get(hero_id)
    return nap if nap and 0 <= play.state.time - nap.woke_at <= LONGEST_BREAK else None


def _napped(play: SuperPlay, hero_id: str) -> int:
    return nap.minutes if (nap := _nap(play, hero_id)) else 0


def _sleepers(play: SuperPlay, rest: Rest) -> list[Hero]:
    return [e for e in characters.on_stage(play) if rest.heroes is None or e.id in rest.heroes]


def under_way(play: SuperPlay, rest_id: str) -> Rest:
    if rest_id not in play.state.rests:
        raise Refusal("That rest is over. " + play.ask_a_gm("A GM starts another with /time rest."))
    return play.state.rests[rest_id]
