"""The events of a phase. Each becomes a line or two of its result card."""

from typing import Literal

from pydantic import Field

from rules.core.events import Event
from rules.dice import Rolled
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.model.fight import KilledBy, Kind, Move
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import Save
from rules.games.superdead.rolls.difficulty import Difficulty
from rules.games.superdead.rolls.saves import Saved


class Began(Event, kind="superdead.Began"):
    """A heading: an exchange, or by post, a phase."""

    heading: str


class Moved(Event, kind="superdead.Moved"):
    name: str
    move: Move
    toward: str | None = None
    band: Band | None = None
    feet: int | None = None  # from the nearest enemy, or the one that they made for
    gun: str | None = None
    several: bool = False  # a group of zombies


class Walked(Event, kind="superdead.Walked"):
    rounds: int  # in which nobody could do anything else


class Attacked(Event, kind="superdead.Attacked"):
    name: str
    arm: str
    targets: list[str]
    hit: bool
    aimed_at_head: bool = False
    dealt: int | None = None  # in place of `damage`
    # The table isn't shown these for an NPC behind the screen.
    damage: Rolled | None = None
    saved: Saved | None = None
    used: PowerUsed | None = None
    rounds_left: int | None = None


class ZombiesHit(Event, kind="superdead.ZombiesHit"):
    name: str
    killed: int
    left: int | None  # None while they are a horde, or outside a fight
    kills_by: KilledBy
    popped: int = 0
    by: str | None = None
    breed: Kind | None = None  # None for a mutant or the risen, who go by name


class Tried(Event, kind="superdead.Tried"):
    """A save that the fight called for. For a foe, the table is told only how it came out."""

    name: str
    purpose: Literal["nerve", "advance", "net", "run", "morale"]
    outcome: str
    saves: list[Saved]


class Lunged(Event, kind="superdead.Lunged"):
    counts: dict[str, int]  # by hero


class Dodged(Event, kind="superdead.Dodged"):
    name: str
    popper: bool
    save: Save | None  # None behind the screen, or for someone helpless
    by_zombie: bool
    caught: bool | None = None  # None leaves it to the save
    helpless: bool = False
    difficulty: Difficulty = Field(default_factory=Difficulty)
    armour: str | None = None
    durability: int | None = None

    @property
    def bitten(self) -> bool:
        caught = self.save.passed == self.by_zombie if self.save else self.caught
        return bool(caught and not self.armour)


class Duelled(Event, kind="superdead.Duelled"):
    names: tuple[str, str]
    totals: tuple[int | None, int | None]  # None for a foe's
    winner: str | None


class Became(Event, kind="superdead.Became"):
    name: str
    state: Literal[
        "netted",
        "delayed",
        "weaker",
        "unconscious",
        "engulfed",
        "spared",
        "wild",
        "gone",
        "escaped",
        "fled",
        "surrendered",
        "devoured",
        "risen",
        "unleashed",
    ]
    detail: str = ""


class Contested(Event, kind="superdead.Contested"):
    """A turn in a showdown."""

    name: str
    power: str
    fleeing: bool = False
    against: list[str] = Field(default_factory=list)
    sides: int | None  # None for a foe
    dice: list[int]
    low_under: int = 0  # only in stored results
    needs: int | None = None
    succeeded: bool
    stakes: int = 0
    stakes_dice: list[int] = Field(default_factory=list)


Deterrent = Literal["block", "trap", "lure"]


class Crushed(Event, kind="superdead.Crushed"):
    thing: str
    rolled: Rolled
    killed: int
    left: int | None  # None while they are a horde, or when no group was named


class Deterred(Event, kind="superdead.Deterred"):
    how: Deterrent
    names: list[str]
    rounds: int
