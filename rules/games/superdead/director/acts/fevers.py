"""Bites that nobody has read. A safe one runs like any other, until the fever just ends."""

from rules.campaigns.durations import spell_minutes
from rules.core.dice import Dice
from rules.core.events import Audience, Event
from rules.games.superdead.director.acts import telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.harm import bites, turning
from rules.games.superdead.model import people
from rules.games.superdead.model.state import Bite, Fate, Hero, Infection, SuperPlay
from rules.games.superdead.model.story import Fever


class FeverEnded(Event, kind="superdead.FeverEnded"):
    audience: Audience = Audience.GMS_AND_PLAYER
    name: str


def progress(play: SuperPlay) -> list[Event]:
    events: list[Event] = []
    fevers = story(play).fevers
    # In the order bitten. The most urgent first would tell who is doomed.
    for infection in list(play.state.infections.values()):
        fever, hero = fevers.setdefault(infection.id, Fever()), bites.victim(play, infection)
        for bite in infection.bites[fever.bites :]:
            _count(play, infection, fever, bite)
            events += telling.teach(play, "bite") if hero else []
        if _is_off_stage(hero) and not story(play).over:
            continue
        if _is_dead(play, infection):
            bites.clear(play, infection)
        elif story(play).over:
            events += _afterward(play, infection)
        elif turning.stage_at(infection.fate, play.state.time) == "turning":
            events += turning.turn(play, infection)
        else:
            events += _feel(play, infection, fever, hero)
    for key in fevers.keys() - play.state.infections.keys():
        del fevers[key]
    return events


def symptom(play: SuperPlay, hero: Hero) -> turning.SymptomFelt | None:
    """How they feel now."""
    for key, fever in story(play).fevers.items():
        infection = play.state.infections.get(key)
        if infection and infection.hero_id == hero.id and fever.stage:
            number = turning.STAGES.index(fever.stage) + 1
            return turning.SymptomFelt(player_id=hero.owner_id, name=hero.name, number=number)
    return None


def next_turning(play: SuperPlay) -> float:
    here = (e for e in play.state.infections.values() if not _is_off_stage(bites.victim(play, e)))
    return min((bites.urgency(each.fate) for each in here), default=float("inf"))


def _is_off_stage(hero: Hero | None) -> bool:
    return bool(hero and (hero.away or hero.retired))


def _afterward(play: SuperPlay, infection: Infection) -> list[Event]:
    """The end tells every secret, so no bite may outlast it."""
    name, subject = bites.victim_name(play, infection), f"story/{infection.id}.afterward"
    fatal = infection.fate.turns_at is not None
    text = telling.worded(play, telling.draw(play, "fatal" if fatal else "harmless").text, name)
    told = telling.Narrated(subject=subject, title="Afterward", text=text, grim=fatal)
    if not fatal:
        bites.clear(play, infection)
        return [told]
    infection.fate = infection.fate.model_copy(update={"turns_at": play.state.time})
    events = turning.turn(play, infection)
    play.state.corpses = {}
    return [told, *events]


def _count(play: SuperPlay, infection: Infection, fever: Fever, bite: Bite) -> None:
    since, until = bite.fate.since, bite.fate.turns_at
    truth = "harmless, and any fever was only a fever"
    if until is None:
        until = _false_deadline(play.secret_dice, since)
    else:
        truth = f"fatal from the first, with {_spell_fuse(until - since)} to live"
    name = bites.victim_name(play, infection)
    telling.keep_secret(play, f"{name}'s {'next ' * bool(fever.bites)}bite was {truth}.")
    fever.courses = sorted([*fever.courses, (since, until)], key=lambda course: course[1])
    fever.bites += 1


def _spell_fuse(minutes: int) -> str:
    return spell_minutes(minutes) if minutes else "seconds"


def _false_deadline(dice: Dice, since: int) -> int:
    while (until := bites.roll_bite(dice, since).fate.turns_at) is None:
        continue
    return until


def _feel(play: SuperPlay, infection: Infection, fever: Fever, hero: Hero | None) -> list[Event]:
    now, before = play.state.time, fever.stage
    fever.courses = [course for course in fever.courses if course[1] > now]
    if not fever.courses:
        bites.clear(play, infection)
        return [FeverEnded(player_id=hero.owner_id, name=hero.name)] if hero and before else []
    since, until = fever.courses[0]
    fever.stage = (
        turning.stage_at(Fate(outcome="hours", since=since, turns_at=until), now) or before
    )
    felt = symptom(play, hero) if hero and fever.stage != before else None
    return [felt] if felt else []


def _is_dead(play: SuperPlay, infection: Infection) -> bool:
    if hero := bites.victim(play, infection):
        return hero.sheet.end is not None
    _, npc = people.npcs(play).get(infection.npc_id or "", ("", None))
    return npc is None or npc.sheet.end is not None
