"""The game's tables, typed."""

from typing import Literal, get_args

from rules.core.books import read_book, read_rulings
from rules.core.model import BookData

Attribute = Literal["athletics", "intelligence", "personality", "courage"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Attack = Literal[
    "elemental ranged",
    "elemental melee",
    "blunt ranged",
    "blunt melee",
    "precise ranged",
    "precise melee",
]
ATTACKS: tuple[Attack, ...] = get_args(Attack)


class Skill(BookData):
    attribute: Attribute
    needs_training: bool


class ScaleRow(BookData):
    total: int
    distance: str
    damage: str
    weight: str
    throw: str  # 50 feet
    speed: str
    cruise: str  # over a mile or more


class Noise(BookData):
    name: str
    day: str
    night: str


class Crush(BookData):
    dice: str
    total: int


class Book(BookData):
    backgrounds: list[str]
    powers: list[str]
    flaws: list[str]
    reliefs: list[str]
    packages: list[list[int]]
    bonds: list[str]
    injuries: list[str]
    disfigurements: list[str]
    levels: list[int]
    awards: dict[str, tuple[int, int]]
    drawbacks: dict[str, str]
    attacks: dict[str, Attack]
    harmless: list[str]
    columns: dict[str, list[str]]
    scale: list[ScaleRow]
    skills: dict[str, Skill]
    noises: dict[str, Noise]
    crushes: dict[str, Crush]


BOOK = read_book(__package__, "book", Book)
RULINGS = read_rulings(__package__)
