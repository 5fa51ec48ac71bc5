"""How each level of a track looks, and the crisis at its last."""

from pydantic import Field

from rules.books import read_data
from rules.model import Model
from rules.supplies.stock import EMPTY


class Wording(Model):
    levels: list[str] = Field(min_length=EMPTY + 1, max_length=EMPTY + 1)
    crisis: str


WORDING = {track: Wording(**each) for track, each in read_data(__package__, "wording").items()}
