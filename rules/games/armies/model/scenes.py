"""Who can act, and where things happen."""

from collections.abc import Mapping
from typing import TypeVar

from rules.campaigns import characters, whereabouts
from rules.core.events import Audience, Event
from rules.core.refusal import Refusal
from rules.games.armies.model.state import MAX_SCENES, ArmiesPlay, Fight, Hideout, Horde, Survivor

Placed = TypeVar("Placed", Fight, Horde, Hideout)


def living(survivor: Survivor) -> Survivor:
    if not survivor.sheet.alive:
        raise Refusal(
            f"{survivor.name} is {survivor.sheet.condition}. If that is a mistake, a GM mends it "
            "with /armies heal."
        )
    return survivor


def able(play: ArmiesPlay, survivor: Survivor) -> Survivor:
    if living(survivor).retired or survivor.away:
        play.bar(f"{survivor.name} is off stage. Bring them back with /character first.")
    if not survivor.sheet.awake:
        play.bar(f"{survivor.name} is out cold until someone heals them.")
    return survivor


def actor(play: ArmiesPlay, name: str | None) -> Survivor:
    return able(play, characters.acting(play, name))


def pressing(play: ArmiesPlay) -> Survivor:
    """For a button that everyone shares, which has no option for naming a character."""
    if characters.current(play) is None:
        raise Refusal("You have no survivor. Use /character create, or as a GM /character switch.")
    return characters.acting(play, None)


def awake(play: ArmiesPlay) -> list[Survivor]:
    return [each for each in whereabouts.here(play) if each.sheet.awake]


def occupied(play: ArmiesPlay) -> dict[str, int]:
    """A fight or a horde holds all in its scene. A public one with nobody holds the rest."""
    state, seen = play.state, whereabouts.last_seen(play)
    held = {
        key: scene
        for key, scene in seen.items()
        if scene in state.fights or (scene in state.hordes and key not in state.hordes[scene].clear)
    }
    for scene in [*state.fights, *(key for key, each in state.hordes.items() if not each.clear)]:
        if scene not in [*seen.values(), *play.campaign.private_threads]:
            held = {**dict.fromkeys(seen, scene), **held}
    return held


def by_id(things: Mapping[int, Placed], key: str, gone: str) -> Placed:
    for thing in things.values():
        if thing.id == key:
            return thing
    raise Refusal(gone)


def has_room(play: ArmiesPlay, things: Mapping[int, Placed]) -> bool:
    return play.channel_id in things or len(things) < MAX_SCENES


def told_in(channel_id: int, events: list[Event]) -> list[Event]:
    """For what a press in a DM, or in another scene, has caused."""
    for event in events:
        if event.audience is Audience.TABLE and event.channel_id is None:
            event.channel_id = channel_id
    return events
