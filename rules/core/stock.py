"""One track as it is stored."""

from typing import Literal, get_args

from pydantic import Field

from rules.core.model import Model

Track = Literal["nourishment", "ammunition", "gasoline", "medicine"]
TRACKS: tuple[Track, ...] = get_args(Track)
EMPTY = 5


class Stock(Model):
    level: int = Field(ge=0, le=EMPTY)  # higher is scarcer
    unnoticed: bool = False  # it has run low in play, and the party has yet to look
    risen_from: int = Field(default=0, ge=0, le=EMPTY)  # where it stood before that
    days_used: int = Field(default=0, ge=0, le=1000)  # of those that this level lasts
