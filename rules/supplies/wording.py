"""How each level of a track looks, and the crisis at its last."""

from pydantic import Field

from rules.books import read_book
from rules.model import BookData
from rules.supplies.stock import EMPTY


class Wording(BookData):
    levels: list[str] = Field(min_length=EMPTY + 1, max_length=EMPTY + 1)
    crisis: str


WORDING = read_book(__package__, "wording", dict[str, Wording])
