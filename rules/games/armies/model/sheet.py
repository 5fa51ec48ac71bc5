"""A survivor's sheet. Nothing on it is secret, so wounds appear only as a word."""

from math import ceil
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.core.likeness import fold, key_of, same_name
from rules.core.model import Model
from rules.core.parsing import Name, Note
from rules.games.armies.model import book

MAX_SKILLS = 25  # as many as a menu holds
MAX_FEELINGS = 15
MAX_XP = 1_000_000
MAX_BOUGHT = 1000
MAX_HARDENED = 10
MAX_FAILED = 5
_CALLOUS = 35

Rating = Annotated[int, Field(ge=1, le=book.MAX_RATING)]
Condition = Literal[
    "unhurt", "bruised", "hurt", "badly hurt", "barely standing", "out cold", "dead", "risen"
]


class Skill(Model):
    name: Name
    stat: book.Stat
    rating: Rating


class Feeling(Model):
    about: Name
    about_id: Name | None = None  # so that it follows a change of name
    name: Name
    points: Rating

    @property
    def label(self) -> str:
        return f"{self.about}: {self.name}"


class Notches(Model):
    hardened: int = Field(default=0, ge=0, le=MAX_HARDENED)
    failed: int = Field(default=0, ge=0, le=MAX_FAILED)


class Sitting(Model):
    """What has been used of the things that each session allows."""

    passions: list[book.Passion] = Field(default_factory=list, max_length=len(book.PASSIONS))
    practised: list[Name] = Field(default_factory=list, max_length=MAX_SKILLS)  # by a match
    xp: dict[Name, Annotated[int, Field(ge=0, le=MAX_XP)]] = Field(
        default_factory=dict, max_length=4 * (MAX_SKILLS + len(book.STATS))
    )


class Sheet(Model):
    body: Rating
    speed: Rating
    mind: Rating
    soul: Rating
    skills: list[Skill] = Field(default_factory=list, max_length=MAX_SKILLS)
    unfinished: bool = False  # the starting skill points are still to spend
    obsession: Note = ""
    obsession_skill: Name | None = None
    fear: Note = ""
    rage: Note = ""
    noble: Note = ""
    fear_meter: book.Meter = "helplessness"
    meters: dict[book.Meter, Notches] = Field(default_factory=dict)
    feelings: list[Feeling] = Field(default_factory=list, max_length=MAX_FEELINGS)
    bought: int = Field(default=0, ge=0, le=MAX_BOUGHT)  # relationship points
    weapon: book.Arm = "bare hands"
    condition: Condition = "unhurt"
    tended: bool = False  # has had first aid since the last wound
    xp: int = Field(default=0, ge=0, le=MAX_XP)
    used: Sitting = Field(default_factory=Sitting)
    notes: Note = ""

    @field_validator("skills")
    @classmethod
    def _distinct(cls, skills: list[Skill]) -> list[Skill]:
        if len({key_of(each.name) for each in skills}) < len(skills):
            raise ValueError("two skills have one name")
        return skills

    def stat(self, stat: book.Stat) -> int:
        return int(getattr(self, stat))

    def skill(self, name: str) -> Skill | None:
        return next(iter(same_name(name, self.skills, lambda skill: skill.name)), None)

    def notches(self, meter: book.Meter) -> Notches:
        return self.meters.get(meter) or Notches()

    def is_obsession(self, skill: str) -> bool:
        return fold(skill) == fold(self.obsession_skill or "")

    @property
    def pool(self) -> int:
        """Relationship points that no feeling holds."""
        return ceil(self.soul / 2) + self.bought - sum(each.points for each in self.feelings)

    @property
    def callous(self) -> bool:
        hardened = [self.notches(meter).hardened for meter in book.METERS]
        return hardened.count(MAX_HARDENED) >= 2 or sum(hardened) > _CALLOUS

    @property
    def passions_left(self) -> list[book.Passion]:
        return [each for each in book.PASSIONS if not (self.callous or each in self.used.passions)]

    @property
    def alive(self) -> bool:
        return self.condition not in ("dead", "risen")

    @property
    def awake(self) -> bool:
        return self.alive and self.condition != "out cold"
