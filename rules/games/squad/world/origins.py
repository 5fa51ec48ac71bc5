"""Why the dead walk. It is colour only, and no rule reads it."""

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import read_note
from rules.games.squad.model.book import BOOK
from rules.games.squad.model.state import SquadPlay

SUGGESTIONS = list(BOOK.origins)
ROLL = "Roll for it"


class Outbreak(Event, kind="squad.Outbreak", record="headline"):
    origin: str
    blurb: str  # empty for one that the GM wrote


def begin(play: SquadPlay, text: str | None) -> list[Event]:
    """A listed origin, a written one, or with no text a rolled one."""
    written = read_note(text or ROLL)
    if fold(written) == fold(ROLL):
        written = play.dice.pick(SUGGESTIONS)
    play.state.origin = next((each for each in SUGGESTIONS if fold(each) == fold(written)), written)
    return [outbreak(play)]


def outbreak(play: SquadPlay) -> Outbreak:
    return Outbreak(origin=play.state.origin, blurb=BOOK.origins.get(play.state.origin, ""))
