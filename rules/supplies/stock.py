"""One track as it is stored, and how each of its levels looks."""

import tomllib
from importlib.resources import files
from typing import Literal, get_args

from pydantic import Field

from rules.model import Model

Track = Literal["nourishment", "ammunition", "gasoline", "medicine"]
TRACKS: tuple[Track, ...] = get_args(Track)
EMPTY = 5


class Stock(Model):
    level: int = Field(ge=0, le=EMPTY)  # higher is scarcer
    unnoticed: bool = False  # it has run low in play, and the party has yet to look


class Wording(Model):
    levels: list[str] = Field(min_length=EMPTY + 1, max_length=EMPTY + 1)
    crisis: str


WORDING = {
    track: Wording.model_validate(wording)
    for track, wording in tomllib.loads(
        (files(__package__) / "wording.toml").read_text("utf-8")
    ).items()
}
