"""What each kind of page is. Stories store these kinds, so none is ever renamed."""

from collections.abc import Callable

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.director.acts import battles, party
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.shapes import Scene
from rules.games.superdead.director.scenes import (
    adventure,
    endings,
    home,
    interruptions,
    road,
    sites,
    villain,
)
from rules.games.superdead.model.state import SuperPlay

# Each waits for a choice. Building one changes nothing, and gives None once its moment has passed.
SCENES: dict[str, Callable[[SuperPlay, str], Scene | None]] = {
    "area": adventure.area,
    "leaving": adventure.leaving,
    "after": endings.after,
    "arrival": interruptions.arrival,
    "tempted": interruptions.tempted,
    "home": home.home,
    "sick": home.sick,
    "room": sites.room,
    "ways": sites.ways,
    "survivor": road.survivor,
    "trade": road.trade,
    "demand": road.demand,
    "lair": villain.lair,
    "siege": villain.siege,
}
# Each is taken off the story and played at once. It may put other pages there.
STEPS: dict[str, Callable[[SuperPlay, str], list[Event]]] = {
    "walk": adventure.walk,
    "end": endings.end,
    "unveil": endings.unveil,
    "answer": interruptions.answer,
    "away": interruptions.away,
    "driven": interruptions.driven,
    "temptation": interruptions.temptation,
    "indulge": interruptions.indulge,
    "resist": interruptions.resist,
    "settle": home.settle,
    "returned": home.returned,
    "sleep": home.sleep,
    "morning": home.morning,
    "news": home.news,
    "gift": home.gift,
    "enter": sites.enter,
    "onward": sites.onward,
    "step_in": sites.step_in,
    "find": sites.find,
    "set_out": road.set_out,
    "homeward": road.homeward,
    "travel": road.walk_to,
    "zombies": road.zombies,
    "wanderer": road.wanderer,
    "rumor": road.rumor,
    "draw": road.draw,
    "faction": road.faction,
    "breach": villain.breach,
}


def at_hand(play: SuperPlay) -> tuple[str, Scene] | None:
    """The page and scene that wait for the table, unless a fight does."""
    told = story(play)
    if battles.under_way(play):
        return None
    if not (party.heroes(play) or told.over):
        away = party.absent(play)
        return (
            ("absent:", interruptions.ALL_AWAY) if away else ("nobody:", interruptions.NOBODY_LEFT)
        )
    kind, _, key = told.pages[0].partition(":")
    scene = SCENES[kind](play, key) if kind in SCENES else None
    return (told.pages[0], scene) if scene else None


def turn(play: SuperPlay) -> list[Event] | None:
    """Play one step, or bring on what interrupts. None when a scene is waiting."""
    told, due = story(play), adventure.deadline(play)
    if due and play.state.time >= due.at and not told.pages[0].startswith("end:"):
        told.pages = [f"end:{due.ending}"]
    kind, _, key = told.pages[0].partition(":")
    if kind not in ("end", "unveil") and not party.heroes(play):
        return None
    if arrivals.waiting(play) and kind not in ("arrival", "answer", "end", "unveil"):
        told.pages.insert(0, "arrival:")
        return []
    if kind in SCENES and SCENES[kind](play, key):
        return None
    del told.pages[0]
    return STEPS[kind](play, key) if kind in STEPS else []
