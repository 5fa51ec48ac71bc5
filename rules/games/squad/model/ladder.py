"""The die ladder, and the one kind of roll: a die against a target."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.core.dice import Dice
from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.refusal import Refusal

LADDER = (4, 6, 8, 10, 12)
DIE_NAMES = [f"d{die}" for die in LADDER]
MAX_TARGET = 100


def _on_the_ladder(die: int) -> int:
    if die not in LADDER:
        raise ValueError("a die has 4, 6, 8, 10 or 12 sides")
    return die


Die = Annotated[int, AfterValidator(_on_the_ladder)]


class Throw(Model):
    die: Die
    face: int = Field(ge=1, le=LADDER[-1])


class Check(Throw):
    target: int = Field(ge=1, le=MAX_TARGET)
    bonus: int = Field(default=0, ge=0, le=LADDER[-1])

    @property
    def passed(self) -> bool:
        return self.face + self.bonus >= self.target


def step(die: int, steps: int) -> int:
    return LADDER[max(0, min(LADDER.index(die) + steps, len(LADDER) - 1))]


def chance(die: int, target: int) -> float:
    return max(0, die - target + 1) / die


def throw(dice: Dice, die: int) -> Throw:
    return Throw(die=die, face=dice.roll(die))


def check(dice: Dice, die: int, target: int, bonus: int = 0) -> Check:
    return Check(die=die, face=dice.roll(die), target=target, bonus=bonus)


def read_die(text: str, what: str) -> int:
    name = f"d{fold(text).removeprefix('1d').removeprefix('d')}"
    if name not in DIE_NAMES:
        raise Refusal(f"“{text}” won't do for {what}. Give one of {', '.join(DIE_NAMES)}.")
    return int(name[1:])
