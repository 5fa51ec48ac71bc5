"""How each level of a track looks, and the crisis at its last."""

from pydantic import Field

from rules.core.books import read_book
from rules.core.model import BookData
from rules.core.stock import EMPTY


class Wording(BookData):
    levels: list[str] = Field(min_length=EMPTY + 1, max_length=EMPTY + 1)
    crisis: str


WORDING = read_book(__package__, "wording", dict[str, Wording])
