"""The game's tables, typed."""

from typing import Literal, get_args

from pydantic import Field

from rules.core.books import read_book, read_rulings
from rules.core.model import BookData, Model

Stat = Literal["body", "speed", "mind", "soul"]
STATS: tuple[Stat, ...] = get_args(Stat)
Meter = Literal["violence", "unnatural", "helplessness", "isolation", "self"]
METERS: tuple[Meter, ...] = get_args(Meter)
Passion = Literal["fear", "rage", "noble"]
PASSIONS: tuple[Passion, ...] = get_args(Passion)
Arm = Literal["bare hands", "knife", "machete", "fire axe", "handgun", "rifle", "shotgun"]
ARMS: tuple[Arm, ...] = get_args(Arm)
Throng = Literal["scattered", "large", "huge", "vast"]  # a horde's size, as the table sees it

MAX_RATING = 99


class PowerLevel(BookData):
    stats: int
    extra: int  # skill points
    cap: int  # on a starting skill


class Weapon(BookData):
    bonus: int = 0
    maximum: int | None = None  # only a firearm has one


class HordeSize(BookData):
    over: int  # its rating
    shift: int  # on running from it


class StatBlock(Model):
    body: int = Field(ge=1, le=999)
    speed: int = Field(ge=1, le=MAX_RATING)
    attack: int = Field(ge=1, le=MAX_RATING)
    weapon: Arm = "bare hands"
    zombie: bool = False


class Book(BookData):
    basic_skills: dict[str, Stat]
    usual_skills: dict[str, Stat]
    levels: dict[str, PowerLevel]
    weapons: dict[Arm, Weapon]
    foes: dict[str, StatBlock]
    exposures: dict[str, int]
    noises: dict[str, int]
    areas: dict[str, int]
    horde_sizes: dict[Throng, HordeSize]
    features: dict[str, list[str]]
    colour: dict[str, list[str]]


BOOK = read_book(__package__, "book", Book)
RULINGS = read_rulings(__package__)
