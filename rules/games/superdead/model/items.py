"""Things that can be carried, and the book's catalogue of them."""

import re
from functools import lru_cache
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.core.books import read_data
from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.parsing import Name

Rarity = Literal["common", "uncommon", "rare", "very rare", "unique"]
RARITIES: tuple[Rarity, ...] = get_args(Rarity)
Band = Literal["immediate", "close", "near", "far"]
BANDS: tuple[Band, ...] = get_args(Band)
Harm = Literal["melee", "firearms", "powers"]
HARMS: tuple[Harm, ...] = get_args(Harm)
Trait = Literal["chainsaw", "pistol", "shotgun", "assault rifle", "machine gun", "net", "grenade"]

MAX_ROUNDS = 1000
_MOST_DAMAGE_DICE = 50


@lru_cache(maxsize=256)
def _damage_dice(text: str) -> str:
    """Plain dice and a bonus, so that no weapon can stall a fight or divide by zero in one."""
    plain = re.fullmatch(
        r"(\d{1,2})?d(\d{1,3})([+-]\d{1,3})?",
        fold(text).replace(" ", ""),
        re.ASCII,
    )
    if not (plain and 0 < int(plain[1] or 1) <= _MOST_DAMAGE_DICE and int(plain[2]) > 1):
        raise ValueError(f"damage is up to {_MOST_DAMAGE_DICE} dice and a bonus, such as 2d10-1")
    return plain[0]


Damage = Annotated[str, AfterValidator(_damage_dice)]


class Item(Model):
    """A thing to carry. A weapon has damage, armour has points, and a magazine a calibre."""

    name: Name
    rarity: Rarity = "common"
    slots: int = Field(default=1, ge=0, le=20)
    medical: bool = False

    damage: Damage | None = None
    point_blank: Damage | None = None  # at immediate range, if that differs
    range: Band = "immediate"
    blunt: bool = False
    suppression: int = Field(default=0, ge=0, le=20)
    trait: Trait | None = None

    calibre: Name | None = None
    magazine: int = Field(default=0, ge=0, le=MAX_ROUNDS)
    fired: int = Field(default=0, ge=0, le=MAX_ROUNDS)

    armour: int = Field(default=0, ge=0, le=20)
    stops: list[Harm] = Field(default_factory=list, max_length=len(HARMS))
    durability: int = Field(default=6, ge=2, le=100)
    absorbed: int = Field(default=0, ge=0, le=20)  # points used this round of a fight

    @model_validator(mode="after")
    def _fired_no_more_than_it_held(self) -> Self:
        if self.fired > self.magazine:
            raise ValueError("fired is more than the magazine holds")
        return self

    @property
    def rounds(self) -> int:
        return self.magazine - self.fired

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage or self.suppression)

    @property
    def is_magazine(self) -> bool:
        return self.calibre is not None and not self.is_weapon


SHELVES = {
    shelf: [Item.model_validate(item) for item in items]
    for shelf, items in read_data(__package__, "gear").items()
}
CATALOGUE = {item.name: item for items in SHELVES.values() for item in items}
FISTS = Item(name="Fists", damage="1d10-2", blunt=True, slots=0)
