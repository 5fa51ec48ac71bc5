"""Throwing dice, and remembering each throw for the journal."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from rules.core.refusal import Refusal

T = TypeVar("T")

DICE_BUDGET = 2000
OVER_BUDGET = f"That takes more than {DICE_BUDGET:,} dice. Roll fewer at a time."


class Dice:
    """One action's dice. Every die is one `rng.randint(1, sides)`, so tests can script them."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.thrown: list[tuple[int, int]] = []  # (sides, face)

    def roll(self, sides: int) -> int:
        if len(self.thrown) >= DICE_BUDGET:
            raise Refusal(OVER_BUDGET)
        face = self.rng.randint(1, sides)
        self.thrown.append((sides, face))
        return face

    def pool(self, count: int, sides: int) -> list[int]:
        if len(self.thrown) + count > DICE_BUDGET:
            raise Refusal(OVER_BUDGET)
        faces = []
        for _ in range(count):
            faces.append(face := self.rng.randint(1, sides))
            self.thrown.append((sides, face))
        return faces

    def explosions(self, pool: Sequence[int], sides: int) -> list[int]:
        """The extra dice that a pool's top faces earn, and those that the extras earn in turn."""
        extra: list[int] = []
        owed = pool.count(sides)
        while owed:
            extra.append(self.roll(sides))
            if extra[-1] != sides:
                owed -= 1
        return extra

    def pick(self, rows: Sequence[T]) -> T:
        return rows[self.roll(len(rows)) - 1]

    def pick_distinct(self, rows: Sequence[T], count: int) -> list[T]:
        picked: list[T] = []
        while len(picked) < count:
            if (row := self.pick(rows)) not in picked:
                picked.append(row)
        return picked
