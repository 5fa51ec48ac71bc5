"""A line that says what someone does, to go with the action that does it."""

from collections.abc import Sequence

from rules.core.events import Audience, Event
from rules.core.parsing import read_name
from rules.core.play import AnyPlay

LENGTH = 300


class Described(Event, kind="Described", record="story"):
    name: str | None  # None for an NPC, whose name may be a secret
    text: str


def described(play: AnyPlay, text: str | None, events: Sequence[Event]) -> list[Event]:
    """It shares the result's message if it can, and is as secret as an NPC's action is."""
    if text is None:
        return [*events]
    cast = play.campaign.characters
    name = next((cast[key].name for key in play.claimed if key in cast), None)
    line = Described(name=name, text=read_name(text, "description", LENGTH))
    told = [e for e in events if e.audience is Audience.TABLE and not (e.quiet or e.pinned)]
    if play.by_gm and not (name or told):
        line.audience, line.quiet = Audience.GMS, True
    result = next((each for each in told if not (each.subject or each.alert)), None)
    place = events.index(result) + 1 if result else 0
    return [*events[:place], line, *events[place:]]
