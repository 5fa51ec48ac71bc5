"""A hero's sheet. Everything on it is public."""

from pydantic import Field

from rules.model import Model
from rules.superdead.book import Attribute

MAX_RANK = 50
MAX_SCORE = 10
MAX_WOUNDS = 4
BURDENED_FROM = 5


class Power(Model):
    name: str
    base_rank: int = Field(ge=0, le=MAX_RANK)
    # What losing control did to it. Both wear off when stress next drops.
    drained: bool = False
    weakened: int = Field(default=0, ge=0)

    @property
    def rank(self) -> int:
        return 0 if self.drained else max(0, self.base_rank - self.weakened)


class Sheet(Model):
    scores: dict[Attribute, int]
    powers: list[Power]
    skills: list[str] = Field(default_factory=list)
    background: str = ""
    flaws: list[str] = Field(default_factory=list)
    relief: str = ""
    stress: int = Field(default=0, ge=0)
    cracked: bool = False
    wounds: int = Field(default=0, ge=0, le=MAX_WOUNDS)
    bitten_at: int | None = None  # the same mark for the safe and the doomed

    @property
    def burdened(self) -> bool:
        return self.stress >= BURDENED_FROM

    @property
    def health(self) -> str:
        return ("healthy", "hurt", "hurt", "wounded", "severely wounded")[self.wounds]
