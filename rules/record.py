"""A campaign's story as its cards told it, in a form that needs no event's model."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Annotated

from pydantic import AwareDatetime, Field

from rules.model import LazyModel
from rules.sessions import SessionEnded, SessionStarted
from rules.typed import Name

STARTED, ENDED = SessionStarted.__name__, SessionEnded.__name__
MAX_SESSIONS = 100_000
_FRAME = 50  # about what a file adds to each passage


class Passage(LazyModel):
    """One card. Its text is markdown that mentions nobody."""

    at: AwareDatetime
    kind: Name
    secret: bool = False
    number: int = Field(default=0, ge=0, le=MAX_SESSIONS)  # of the session that it opens or closes
    title: Annotated[str, Field(max_length=2000)] = ""
    text: str = ""


def by_session(passages: Sequence[Passage]) -> dict[int, list[Passage]]:
    """A session runs until the next starts, so it keeps its awards. 0 is all before the first."""
    sessions: dict[int, list[Passage]] = {}
    number = 0
    for passage in passages:
        number = passage.number if passage.kind == STARTED else number
        sessions.setdefault(number, []).append(passage)
    return sessions


def fitted(
    passages: Sequence[Passage], write: Callable[[Sequence[Passage]], bytes], limit: int
) -> tuple[bytes, int]:
    """A file with the newest passages that fit in `limit`, and how many older ones did not."""
    start = 0
    while len(data := write(passages[start:])) > limit and start < len(passages):
        # Writing is slow, so the cut is estimated from the lengths, and then checked.
        ends = list(accumulate(len(p.title) + len(p.text) + _FRAME for p in passages[start:]))
        share = (len(data) - limit) / (len(data) - len(write([])))
        start = min(start + bisect_left(ends, share * ends[-1]) + 1, len(passages))
    return data, start
