"""Who is where, and where things happen."""

from collections.abc import Mapping
from typing import TypeVar

from rules.campaigns import whereabouts
from rules.core.events import Audience, Event
from rules.core.refusal import Refusal
from rules.games.armies.model.state import MAX_SCENES, ArmiesPlay, Fight, Hideout, Horde, Survivor

Placed = TypeVar("Placed", Fight, Horde, Hideout)


def living(survivor: Survivor) -> Survivor:
    if not survivor.sheet.alive:
        raise Refusal(
            f"{survivor.name} is {survivor.sheet.condition}. Name someone else, or a GM mends a "
            "mistake with /armies heal."
        )
    return survivor


def awake(play: ArmiesPlay) -> list[Survivor]:
    return [each for each in whereabouts.here(play) if each.sheet.awake]


def scene_of(play: ArmiesPlay, survivor_id: str) -> int:
    return whereabouts.scenes(play)[survivor_id]


def is_caught(play: ArmiesPlay, survivor: Survivor) -> bool:
    """Whether nothing stands between them and this scene's horde."""
    horde, hideout = (
        play.state.hordes.get(play.channel_id),
        play.state.hideouts.get(play.channel_id),
    )
    sheltered = hideout and not hideout.fallen and survivor.id not in hideout.outside
    return bool(horde and survivor.id not in horde.clear and not sheltered)


def danger(play: ArmiesPlay) -> str | None:
    """What keeps this scene from anything that takes hours."""
    if play.channel_id in play.state.hordes:
        return "a horde"
    return "a fight" if play.channel_id in play.state.fights else None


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
