"""The game's tables, typed."""

import tomllib
from importlib.resources import files
from typing import Literal, get_args

from rules.model import Model

Attribute = Literal["athletics", "intelligence", "personality", "courage"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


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
    day: tuple[int, int]
    night: tuple[int, int]


class Book(Model):
    backgrounds: list[str]
    powers: list[str]
    flaws: list[str]
    reliefs: list[str]
    packages: list[list[int]]
    scale: list[ScaleRow]
    skills: dict[str, Skill]
    noises: dict[str, Noise]


BOOK = Book.model_validate(tomllib.loads((files(__package__) / "book.toml").read_text("utf-8")))
