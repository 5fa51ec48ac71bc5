"""How each level of a track looks, and the crisis at its last."""

from pydantic import Field

from rules.core.books import read_book
from rules.core.model import BookData
from rules.core.stock import EMPTY, Track

_LEVELS_A_FINDING = 2


class Wording(BookData):
    levels: list[str] = Field(min_length=EMPTY + 1, max_length=EMPTY + 1)
    findings: list[str] = Field(min_length=3, max_length=3)
    crisis: str


WORDING = read_book(__package__, "wording", dict[str, Wording])


def finding(track: Track, level: int) -> str:
    """What the table is told. Neighbouring levels share their words, so none gives its number."""
    return WORDING[track].findings[level // _LEVELS_A_FINDING]
