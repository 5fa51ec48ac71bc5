"""A campaign's story as its cards told it, in a form that needs no event's model."""

import re
from typing import Annotated

from pydantic import AwareDatetime, Field

from rules.campaigns.sessions import SessionEnded, SessionStarted
from rules.core.events import Record, event_kinds
from rules.core.facts import Fact
from rules.core.model import Model
from rules.core.parsing import Id, Name

STARTED, ENDED = SessionStarted.KIND, SessionEnded.KIND
MAX_SESSIONS = 100_000


class Passage(Model):
    """One card. Its text is markdown that mentions nobody."""

    at: AwareDatetime
    kind: Name
    secret: bool = False
    number: int = Field(default=0, ge=0, le=MAX_SESSIONS)  # of the session that it opens or closes
    title: Annotated[str, Field(max_length=2000)] = ""
    text: str = ""
    facts: list[Fact] = Field(default_factory=list, max_length=1000)
    about: Id | None = None  # whose sheet or words it shows, or whose player alone was told
    note_id: Id | None = None  # of the note that it shows, and goes with


def kinds_recorded_as(record: Record, game: str) -> set[str]:
    return {name for name, kind in event_kinds(game).items() if record == kind.RECORD}


def words_and_dice(prose: Passage) -> tuple[str, str]:
    """A post's dice are its last lines. Each opens with a code span that isn't a total."""
    words, *dice = re.split(r"(?:^|\n)(?=`(?!🎲))", prose.text, maxsplit=1)
    return words, "".join(dice)
