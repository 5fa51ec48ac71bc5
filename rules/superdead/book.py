"""The game's tables, typed."""

import tomllib
from importlib.resources import files
from typing import Any, Literal, get_args

from rules.model import Model
from rules.play import Ruling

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


class Skill(Model):
    attribute: Attribute
    needs_training: bool


class ScaleRow(Model):
    total: int
    distance: str
    damage: str
    weight: str
    speed: str


class Noise(Model):
    name: str
    day: str
    night: str


class Crush(Model):
    dice: str
    total: int


class Book(Model):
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
    scale: list[ScaleRow]
    skills: dict[str, Skill]
    noises: dict[str, Noise]
    crushes: dict[str, Crush]


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))


BOOK = Book.model_validate(read_table("book"))
RULINGS = {key: Ruling.model_validate(ruling) for key, ruling in read_table("rulings").items()}
