"""Playing a zombie: at the start, as a way back, or as a stand-in."""

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import death, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import Action, Position
from rules.games.undead.model.reports import Narrated, Notes, Turned, offers
from rules.games.undead.model.sheet import MAX_TALLY, Zombie
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls.twists import Attempt

_SPOTS: dict[Position, str] = {
    "dominant": "Choose where it rises, in a dominant position.",
    "default": "Agree with the GM where it rises.",
    "dire": "The GM says where it rises, and it is dire.",
}


def emerge(play: UndeadPlay, who: Awakened, best: Action) -> list[Event]:
    """One who isn't meant to be a zombie gets a stand-in."""
    returning = who.sheet.fate == "zombie" and play.state.conquest.raiding
    zombie = who.sheet.zombie = who.sheet.zombie or Zombie(stand_in=not returning)
    if zombie.best:
        raise Refusal(f"{who.name}'s zombie is still shambling. Act with /undead roll.")
    throw = pools.throw(play.dice, {"Engagement": 1, "zombies lost": zombie.lost})
    zombie.best = best
    zombie.position = (
        "dominant" if throw.succeeded else "default" if throw.result == "mixed" else "dire"
    )
    return [
        Narrated(
            title=f"{who.name}'s {'stand-in' if zombie.stand_in else 'zombie'} rises",
            throws=[throw],
            verdict=_SPOTS[zombie.position],
            notes=[f"It has 2d in {best.title()}, and 1d in the rest."],
            offers=offers(who.id, "act") + (offers(who.id, "leave") if zombie.stand_in else []),
            why=["zombie"],
        )
    ]


def rating(zombie: Zombie, action: Action) -> int:
    return 2 if action == zombie.best else 1


def act(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    zombie = _risen(who)
    if attempt.using or attempt.pack or attempt.helper or attempt.clock:
        raise Refusal("A zombie has only its hunger. Roll with no toggles, help or clock.")
    dice = rating(zombie, attempt.action)
    throw = pools.throw(play.dice, {attempt.action.title(): dice, "modifier": attempt.bonus})
    verdict = pools.OUTCOMES[throw.result]
    notes = [f"{(attempt.position or zombie.position).title()} position."]
    next_steps = offers(who.id, "act", "leave" if zombie.stand_in else "feed")
    if throw.result == "failure":
        zombie.best, zombie.lost = None, min(zombie.lost + 1, MAX_TALLY)
        verdict = f"The zombie is destroyed. The next one rises on {zombie.lost + 1}d."
        next_steps = offers(who.id, "emerge")
    title = f"{who.name}'s zombie, {attempt.action.title()}: {throw.result}"
    return [
        Narrated(
            title=title,
            verdict=verdict,
            throws=[throw],
            notes=notes,
            offers=next_steps,
            why=["zombie"],
        )
    ]


def eat(play: UndeadPlay, who: Awakened) -> list[Event]:
    if who.sheet.zombie:
        _risen(who)
    return feed(play, who)


def feed(play: UndeadPlay, who: Awakened) -> list[Event]:
    """An ally's spell can do it too, so the zombie need not be standing."""
    if who.sheet.zombie is None:
        raise Refusal(f"{who.name} isn't playing a zombie. Raise one with /undead zombie.")
    if who.sheet.zombie.stand_in:
        play.bar("A stand-in doesn't awaken.")
    notes, act = awaken(play, who), offers(who.id, "act")
    return [Turned(title=f"{who.name} awakens", notes=notes, offers=act, why=["zombie"])]


def awaken(play: UndeadPlay, who: Awakened) -> Notes:
    sheet = who.sheet
    returning, sheet.zombie = sheet.fate != "awake", None
    notes = death.resurrect(play, who) if returning else []
    if sheet.essence and not returning and not play.state.conquest.raids:
        return [f"They begin with {sheet.essence} essence. Show us their true form."]
    return notes + vitals.gain_essence(who)


def leave(who: Awakened) -> list[Event]:
    if not (who.sheet.zombie and who.sheet.zombie.stand_in):
        raise Refusal(f"{who.name} has no stand-in to leave. A true zombie must awaken.")
    who.sheet.zombie = None
    return [Narrated(title=f"{who.name}'s stand-in shambles off")]


def _risen(who: Awakened) -> Zombie:
    zombie = who.sheet.zombie
    if not (zombie and zombie.best):
        raise Refusal(f"{who.name}'s zombie has yet to rise. Use /undead zombie.")
    return zombie
