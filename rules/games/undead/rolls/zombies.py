"""Playing a zombie: at the start, as a way back, or as a stand-in."""

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, death, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import Action, Position
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated, Notes, Offer, Turned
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
    allowed.check(play, who, "emerge")
    returning = who.sheet.fate == "zombie" and play.state.conquest.raiding
    zombie = who.sheet.zombie = who.sheet.zombie or Zombie(stand_in=not returning)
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
            offers=allowed.offers(who, "act", "leave"),
            why=["zombie"],
        )
    ]


def rating(zombie: Zombie, action: Action) -> int:
    return 2 if action == zombie.best else 1


def check(attempt: Attempt) -> None:
    if attempt.using or attempt.pack or attempt.helper or attempt.clock:
        raise Refusal("A zombie has only its hunger. Roll with no toggles, help or clock.")


def shamble(play: UndeadPlay, who: Awakened, attempt: Attempt) -> tuple[Throw, Notes]:
    """A failure destroys it."""
    zombie = who.sheet.zombie
    assert zombie is not None
    dice = rating(zombie, attempt.action)
    throw = pools.throw(play.dice, {attempt.action.title(): dice, "modifier": attempt.bonus})
    if throw.result != "failure":
        return throw, []
    zombie.best, zombie.lost = None, min(zombie.lost + 1, MAX_TALLY)
    return throw, [f"The zombie is destroyed. The next one rises on {zombie.lost + 1}d."]


def next_steps(who: Awakened) -> list[Offer]:
    return allowed.offers(who, "act", "emerge", "feed", "leave")


def act(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    throw, destroyed = shamble(play, who, attempt)
    position = attempt.position or (who.sheet.zombie or Zombie()).position
    return [
        Narrated(
            title=f"{who.name}'s zombie, {attempt.action.title()}: {throw.result}",
            verdict=next(iter(destroyed), pools.OUTCOMES[throw.result]),
            throws=[throw],
            notes=[f"{position.title()} position."],
            offers=next_steps(who),
            why=["zombie"],
        )
    ]


def eat(play: UndeadPlay, who: Awakened) -> list[Event]:
    return feed(play, allowed.check(play, who, "feed"))


def feed(play: UndeadPlay, who: Awakened) -> list[Event]:
    """An ally's spell can do it too, so the zombie need not be standing."""
    notes = awaken(play, allowed.check(play, who, "awaken"))
    offers = allowed.offers(who, "act", "advance")
    return [Turned(title=f"{who.name} awakens", notes=notes, offers=offers, why=["zombie"])]


def awaken(play: UndeadPlay, who: Awakened) -> Notes:
    sheet = who.sheet
    returning, sheet.zombie = sheet.fate != "awake", None
    notes = death.resurrect(play, who) if returning else []
    if sheet.essence and not returning and not play.state.conquest.raids:
        return [f"They begin with {sheet.essence} essence. Show us their true form."]
    return notes + vitals.gain_essence(who)


def leave(play: UndeadPlay, who: Awakened) -> list[Event]:
    allowed.check(play, who, "leave").sheet.zombie = None
    return [Narrated(title=f"{who.name}'s stand-in shambles off")]
