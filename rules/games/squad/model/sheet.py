"""A survivor's sheet. Nothing on it is secret."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model
from rules.core.parsing import Name, Note
from rules.games.squad.model.book import Ability, Kind
from rules.games.squad.model.ladder import LADDER, Die

MAX_STUFF = 4
MAX_XP = 1_000_000
MAX_RESISTANCE = 3
_BASE_HP = 10

Condition = Literal["up", "out cold", "dead", "turned"]


class Stuff(Model):
    name: Name
    kind: Kind
    die: Die
    deals: Name | None = None  # such as fire, for zombies that nothing else kills


class Sheet(Model):
    survival: Die
    health: Die
    intellect: Die
    persona: Die
    # Kept in place of HP, which then follow the Health die by themselves.
    damage: int = Field(default=0, ge=0, le=_BASE_HP + LADDER[-1] // 2 + LADDER[-1])
    stuff: list[Stuff] = Field(default_factory=list, max_length=MAX_STUFF)
    xp: int = Field(default=0, ge=0, le=MAX_XP)
    resistance: int = Field(default=0, ge=0, le=MAX_RESISTANCE)  # added to saves against bites
    bitten: bool = False  # the same for the safe and the doomed
    turned: bool = False
    notes: Note = ""

    def die(self, ability: Ability) -> int:
        return int(getattr(self, ability))

    def best(self, kind: Kind) -> Stuff | None:
        held = (item for item in self.stuff if item.kind == kind)
        return max(held, key=lambda item: item.die, default=None)

    @property
    def max_hp(self) -> int:
        return _BASE_HP + self.health // 2

    @property
    def hp(self) -> int:
        return self.max_hp - self.damage

    @property
    def condition(self) -> Condition:
        if self.turned:
            return "turned"
        return "dead" if self.hp <= -self.health else "out cold" if self.hp <= 0 else "up"

    @property
    def alive(self) -> bool:
        return self.condition in ("up", "out cold")

    def set_hp(self, hp: int) -> None:
        self.damage = self.max_hp - max(-self.health, min(hp, self.max_hp))
