"""Reading a d100 against a skill."""

from typing import Literal, Self, get_args

from pydantic import Field

from rules.core.dice import Dice
from rules.core.model import Model

Kind = Literal["minor", "significant", "major"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Grade = Literal["automatic", "critical", "strong", "weak", "failure", "fumble"]

ROUTINE = 15  # the skill at which a minor check needs no roll
UNSKILLED = 30
_REACH = 20_000


def dice_sum(face: int) -> int:
    """The two dice added. One that shows 0 is worth 10."""
    return sum(digit or 10 for digit in divmod(face % 100, 10))


def digit_sum(number: int) -> int:
    """For ratings and damage, so that 112 gives 13."""
    return sum(divmod(number, 10))


def flip(face: int) -> int:
    tens, ones = divmod(face % 100, 10)
    return 10 * ones + tens or 100


class Check(Model):
    """A d100 against a skill. Its numbers already hold any shift and relationship."""

    kind: Kind = "major"
    skill: int | None = Field(ge=-_REACH, le=_REACH)  # None for the unskilled
    stat: int = Field(default=0, ge=-_REACH, le=_REACH)
    minimum: int = Field(default=0, ge=0, le=_REACH)
    face: int = Field(default=0, ge=0, le=100)  # 0 until it is thrown

    def thrown(self, dice: Dice) -> Self:
        return self if self.automatic else self.showing(dice.roll(100))

    def showing(self, face: int) -> Self:
        return self.model_copy(update={"face": face})

    @property
    def automatic(self) -> bool:
        return self.kind == "minor" and (self.skill or 0) >= max(ROUTINE, self.minimum)

    @property
    def hail_mary(self) -> bool:
        return self.skill is None and self.kind == "major"

    @property
    def target(self) -> int:
        return self.stat - UNSKILLED if self.skill is None else self.skill

    @property
    def matched(self) -> bool:
        return self.face > 0 and self.face == flip(self.face)

    @property
    def grade(self) -> Grade:
        if self.automatic:
            return "automatic"
        if self.face == 1:
            return "weak" if self.hail_mary else "critical"
        if self.face == 100:
            return "fumble"
        if self.face < self.minimum:
            return "failure"
        if self.hail_mary:
            return "weak" if self.matched and self.face <= self.stat else "failure"
        if self.face <= self.target:
            return "weak" if self.skill is None else "strong"
        trained = self.skill is not None and max(0, self.skill) >= self.minimum
        scraped = trained and self.kind != "major" and self.face <= self.stat
        return "weak" if scraped else "failure"

    @property
    def passed(self) -> bool:
        return self.grade not in ("failure", "fumble")


def against(dice: Dice, number: int, minimum: int = 0) -> Check:
    """A plain roll under one number, such as a stat."""
    return Check(skill=number, minimum=minimum).thrown(dice)
