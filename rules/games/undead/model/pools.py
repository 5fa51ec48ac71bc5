"""Pools of d6, of which the best counts."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.core.dice import Dice
from rules.core.model import Model
from rules.core.parsing import Name

Result = Literal["failure", "mixed", "success", "critical"]
MAX_POOL = 30
TICKS: dict[Result, int] = {"failure": 0, "mixed": 1, "success": 2, "critical": 3}
OUTCOMES: dict[Result, str] = {
    "failure": "It fails, and there is a consequence.",
    "mixed": "It works, at a price.",
    "success": "It works.",
    "critical": "It works, and then some.",
}


class Throw(Model):
    sources: dict[Name, Annotated[int, Field(ge=-MAX_POOL, le=MAX_POOL)]] = Field(
        min_length=1, max_length=30
    )
    faces: list[Annotated[int, Field(ge=1, le=6)]] = Field(min_length=1, max_length=MAX_POOL + 1)
    result: Result

    @property
    def desperate(self) -> bool:
        """With no dice, two are thrown and the worse counts."""
        return sum(self.sources.values()) <= 0

    @property
    def succeeded(self) -> bool:
        return self.result in ("success", "critical")


class Chances(NamedTuple):
    works: float  # a mixed result or better
    succeeds: float


def chances(count: int) -> Chances:
    each = (3 / 6, 1 / 6)
    return Chances(*(1 - (1 - p) ** count if count > 0 else p * p for p in each))


def read(faces: Sequence[int]) -> Result:
    if faces.count(6) > 1:
        return "critical"
    return "success" if 6 in faces else "mixed" if max(faces) >= 4 else "failure"


def throw(dice: Dice, sources: Mapping[str, int]) -> Throw:
    """The first source is the rating, which is shown even at 0."""
    count = min(sum(sources.values()), MAX_POOL)
    faces = dice.pool(count if count > 0 else 2, 6)
    named = {name: size for place, (name, size) in enumerate(sources.items()) if size or not place}
    return Throw(sources=named, faces=faces, result=read(faces if count > 0 else [min(faces)]))
