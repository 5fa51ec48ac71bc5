"""The X-card, lines and veils. Their rules are given no caller, so none can name who asked."""

from collections.abc import Iterable

from rules.campaigns import characters, timers, whereabouts
from rules.core.campaign import BOUNDARY_LENGTH, MAX_BOUNDARIES, Boundary, BoundaryKind, is_waiting
from rules.core.events import Event
from rules.core.likeness import same_name
from rules.core.parsing import fingerprint, read_name
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class XCardRaised(Event, kind="XCardRaised", record="none"):
    alert: bool = True


class BoundaryAdded(Event, kind="BoundaryAdded", record="none"):
    boundary: Boundary


class BoundaryRemoved(Event, kind="BoundaryRemoved", record="none"):
    boundary: Boundary
    member_id: int


def raise_x_card(play: AnyPlay, lately_played_in: Iterable[int]) -> list[Event]:
    """Every scene is told, since telling only the asker's could single them out."""
    timers.freeze(play, frozen=True)
    where = whereabouts.scenes(play)
    occupied = (where[each.id] for each in characters.on_stage(play))
    scenes = dict.fromkeys([play.campaign.channel_id, *occupied, *lately_played_in])
    return [XCardRaised(channel_id=each) for each in scenes if not is_waiting(each)]


def add(play: AnyPlay, kind: BoundaryKind, text: str) -> list[Event]:
    """A veil can be made a line, and only a GM can weaken one."""
    boundary = Boundary(kind=kind, text=read_name(text, kind, BOUNDARY_LENGTH))
    same = same_name(boundary.text, play.state.boundaries, lambda each: each.text)
    if same and same[0].kind in (kind, "line"):
        raise Refusal(f"That is a {same[0].kind} already. /session lines shows them all.")
    others = [each for each in play.state.boundaries if each not in same]
    if len(others) >= MAX_BOUNDARIES:
        raise Refusal(
            f"A campaign holds {MAX_BOUNDARIES} lines and veils, and a GM can remove some. "
            "/session xcard always works."
        )
    play.state.boundaries = [*others, boundary]
    return [BoundaryAdded(boundary=boundary)]


def remove(play: AnyPlay, key: str) -> list[Event]:
    """Never in silence, so that whoever set it can set it again."""
    boundary = next((each for each in play.state.boundaries if key_for(each) == key), None)
    if boundary is None:
        raise Refusal("That one is gone already. /session lines shows the rest.")
    play.state.boundaries.remove(boundary)
    home = play.campaign.channel_id
    return [BoundaryRemoved(channel_id=home, boundary=boundary, member_id=play.member_id)]


def key_for(boundary: Boundary) -> str:
    return fingerprint(boundary.text)
