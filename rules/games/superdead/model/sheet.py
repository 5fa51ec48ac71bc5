"""A hero's sheet. Everything on it is public, and bounded because it may come from a file."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.core.likeness import fold, key_of
from rules.core.model import Model
from rules.core.parsing import Name, Note
from rules.games.superdead.model.book import ATTRIBUTES, BOOK, Attack, Attribute
from rules.games.superdead.model.items import Item

MAX_RANK = 50
MAX_SCORE = 10
MAX_WOUNDS = 4
MAX_DISFIGUREMENTS = 3
MAX_POWERS = 20
MAX_ITEMS = 100
MAX_LISTED = 20  # flaws, bonds, stunts and the like
MAX_XP = 1_000_000
MAX_LEVEL = len(BOOK.levels)
MAX_USES = 2
BURDENED_FROM = 5
BUILD_UP = "Build Up"

Minute = Annotated[int, Field(ge=-(10**9), le=10**9)]
Use = Literal["force", "move", "sense", "sway", "hide", "mend", "shield"]
Need = Literal["cut", "isolation"]
Ranks = Annotated[int, Field(ge=0, le=MAX_RANK)]


class Drawback(Model):
    name: Name
    bonus: Literal[1, 2]  # already counted in the power's base rank

    detail: Note = ""  # its trigger, its equipment, the power that leads, or what cuts through

    def __str__(self) -> str:
        return f"{self.name} +{self.bonus}" + (f": {self.detail}" if self.detail else "")


class Soak(Model):
    """Ranks that return after both a day and a night's sleep."""

    ranks: Ranks
    at: Minute
    slept: bool = False
    emptied: bool = False  # it took the power's last rank


class Power(Model):
    name: Name
    base_rank: Ranks
    attack: Attack = "elemental ranged"
    drawback: Drawback | None = None
    # Each kind of loss ends differently, so each is kept apart. The first two are mishaps.
    drained: bool = False
    weakened: Ranks = 0
    soaks: list[Soak] = Field(default_factory=list, max_length=MAX_RANK)
    suppressed: Ranks = 0
    harmless: bool | None = None  # None goes by its name
    blocked: bool = False  # a GM says that its trigger or its equipment is missing
    uses: list[Use] = Field(default_factory=list, max_length=MAX_USES)  # if written in, with no GM
    # These end with the scene.
    used: bool = False
    ready: bool = False  # switched on, or charged
    # Build Up: the rounds of use so far, and the fight's round of the last.
    build_steps: int = Field(default=0, ge=0, le=5)
    built_at: Minute = 0

    @classmethod
    def new(cls, name: str, rank: int) -> "Power":
        known = {fold(power): attack for power, attack in BOOK.attacks.items()}
        return cls(name=name, base_rank=rank, attack=known.get(fold(name), "elemental ranged"))

    @property
    def soaked(self) -> int:
        return sum(soak.ranks for soak in self.soaks)

    @property
    def rank(self) -> int:
        lost = self.weakened + self.soaked + self.suppressed
        return 0 if self.drained else max(0, self.base_rank - lost)

    @property
    def soaked_dry(self) -> bool:
        return self.rank == 0 and any(soak.emptied for soak in self.soaks)

    @property
    def builds_up(self) -> bool:
        return self.has(BUILD_UP)

    @property
    def is_harmless(self) -> bool:
        """Nothing aims it at a foe unasked. Choosing another kind of attack makes it a weapon."""
        if self.harmless is not None:
            return self.harmless
        return self.attack == "elemental ranged" and self._is_like(BOOK.harmless)

    @property
    def scale(self) -> list[str]:
        """The columns of the power scale that suit it, which is all for one that I can't place."""
        suited = [column for column, words in BOOK.columns.items() if self._is_like(words)]
        return suited or list(BOOK.columns)

    def has(self, drawback: str) -> bool:
        return self.drawback is not None and fold(self.drawback.name) == fold(drawback)

    def _is_like(self, beginnings: Sequence[str]) -> bool:
        return any(f" {each}" in f" {fold(self.name)}" for each in beginnings)


class Bond(Model):
    """A one-way tie, to a hero or to anyone else."""

    name: Name
    story: Note = ""
    lost: bool = False


class Lingering(Model):
    name: Name
    until: Minute


class StandingOrders(Model):
    """What to do in a fight without being asked."""

    armour: Literal["ask", "always", "never"] = "ask"
    soak: Literal["ask", "always", "to avoid being wounded", "never"] = "ask"
    dodge: Literal["ask", "always"] = "ask"


class Sheet(Model):
    scores: dict[Attribute, Annotated[int, Field(ge=1, le=MAX_SCORE)]]
    powers: list[Power] = Field(max_length=MAX_POWERS)
    skills: list[Name] = Field(default_factory=list, max_length=len(BOOK.skills))
    background: Note = ""
    flaws: list[Name] = Field(default_factory=list, max_length=MAX_LISTED)
    relief: Note = ""
    bonds: list[Bond] = Field(default_factory=list, max_length=MAX_LISTED)
    traits: list[Name] = Field(default_factory=list, max_length=MAX_LISTED)
    gear: list[Item] = Field(default_factory=list, max_length=MAX_ITEMS)
    super_strong: bool | None = None  # None goes by the powers' names
    orders: StandingOrders = Field(default_factory=StandingOrders)

    needs: list[Need] = Field(default_factory=list, max_length=2)  # opening stakes that last
    stress: int = Field(default=0, ge=0, le=10**6)
    cracked: bool = False
    indulged_at: Minute | None = None

    wounds: int = Field(default=0, ge=0, le=MAX_WOUNDS)
    injury: Note = ""
    lingering: list[Lingering] = Field(default_factory=list, max_length=MAX_LISTED)
    disfigurements: list[Note] = Field(default_factory=list, max_length=MAX_LISTED)
    dying: bool = False  # until the player chooses between disfigurement and death
    incapacitated: bool = False
    end: Literal["dead", "turned"] | None = None
    bitten_at: Minute | None = None  # the same mark for the safe and the doomed

    xp: int = Field(default=0, ge=0, le=MAX_XP)
    improvements: list[Note] = Field(default_factory=list, max_length=MAX_LEVEL - 1)
    stunts: list[Name] = Field(default_factory=list, max_length=MAX_LISTED)
    stunts_tried: list[Name] = Field(default_factory=list, max_length=MAX_LISTED)

    @field_validator("scores")
    @classmethod
    def _all_four(cls, scores: dict[Attribute, int]) -> dict[Attribute, int]:
        if missing := [name for name in ATTRIBUTES if name not in scores]:
            raise ValueError(f"{missing[0]} is missing")
        return {name: scores[name] for name in ATTRIBUTES}

    @field_validator("skills")
    @classmethod
    def _known_skills(cls, skills: list[str]) -> list[str]:
        if any(fold(skill) not in BOOK.skills for skill in skills):
            raise ValueError(f"the skills are {', '.join(BOOK.skills)}")
        return sorted({fold(skill) for skill in skills})

    @field_validator("flaws", "traits", "stunts", "stunts_tried")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        return list({key_of(name): name for name in names}.values())

    @field_validator("powers")
    @classmethod
    def _distinct_powers(cls, powers: list[Power]) -> list[Power]:
        if len({key_of(power.name) for power in powers}) < len(powers):
            raise ValueError("two powers have the same name")
        return powers

    @property
    def burdened(self) -> bool:
        return self.stress >= BURDENED_FROM

    @property
    def health(self) -> str:
        return self.end or ("at death's door" if self.dying else health(self.wounds))

    @property
    def level(self) -> int:
        return 1 + len(self.improvements)

    @property
    def earned_level(self) -> int:
        return sum(self.xp >= needed for needed in BOOK.levels)

    @property
    def is_super_strong(self) -> bool:
        if self.super_strong is not None:
            return self.super_strong
        return any("strength" in fold(power.name) for power in self.powers)

    @property
    def capacity(self) -> int:
        base = 20 if self.is_super_strong else 5 + self.scores["athletics"]
        return max(0, base - self.stress // 2)

    @property
    def load(self) -> int:
        return sum(item.slots for item in self.gear)

    def drawback(self, name: str) -> Drawback | None:
        return next((power.drawback for power in self.powers if power.has(name)), None)

    @property
    def reminders(self) -> list[str]:
        """What the GM may count against a roll. The bot never applies these itself."""
        applies = {
            "burdened": self.burdened and not self.cracked,
            "overloaded": self.load > self.capacity,
            "lingering": self.lingering,
            "disfigured": self.disfigurements,
        }
        return [reminder for reminder, true in applies.items() if true]


def health(wounds: int) -> str:
    return ("healthy", "hurt", "hurt", "wounded", "severely wounded")[min(wounds, MAX_WOUNDS)]
