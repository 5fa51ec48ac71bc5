"""The game's tables, typed."""

from typing import Literal, get_args

from pydantic import Field

from rules.core.books import read_book, read_rulings
from rules.core.model import BookData, Model
from rules.core.parsing import Name
from rules.games.squad.model.ladder import Die

Ability = Literal["survival", "health", "intellect", "persona"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Kind = Literal["weapon", "armour", "medicine", "other"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Rank = Literal["weak", "average", "tough", "unique"]  # the book's "class"
Power = Literal["aquatic", "digging", "disgusting odour", "fast", "independent body parts"]
POWERS: tuple[Power, ...] = get_args(Power)

MAX_HP = 1000
MAX_MOVE = 100
MAX_SPEED = 2000


class ZombieClass(BookData):
    number: int
    steps: int


class StatBlock(Model):
    rank: Rank
    grip: Die | None = None
    charge: Die | None = None
    bite: Die | None = None
    move: int = Field(ge=0, le=MAX_MOVE)
    max_hp: int = Field(ge=1, le=MAX_HP)
    powers: list[Power] = Field(default_factory=list, max_length=len(POWERS))
    killed_by: Name | None = None


class Make(Model):
    top: int | None = Field(default=None, ge=1, le=MAX_SPEED)
    cruise: int | None = Field(default=None, ge=1, le=MAX_SPEED)
    handling: Die | None = None


class Book(BookData):
    origins: dict[str, str]
    difficulties: dict[str, int]
    classes: dict[Rank, ZombieClass]
    zombies: dict[str, StatBlock]
    parts: dict[str, StatBlock]
    vehicles: dict[str, Make]
    stuff: dict[Kind, list[str]]


BOOK = read_book(__package__, "book", Book)
RULINGS = read_rulings(__package__)
