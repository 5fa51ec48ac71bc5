"""The sheet of one of the Awakened. Nothing on it is secret."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.core.model import Model
from rules.core.parsing import Name, Note
from rules.games.undead.model import book

MAX_STRESS = 6
MAX_ROT = 4
MAX_DOTS = 3
MAX_TALLY = 30
MAX_PACKS = 6
MAX_TROPHIES = 12
MAX_ITEMS = 8
MAX_HOSTS = 3
MAX_MARKS = 12
_LABEL_LENGTH = 100  # as a menu's option holds
LEARNABLE = book.abilities_of(*book.CALLINGS)

Tally = Annotated[int, Field(ge=0, le=MAX_TALLY)]
# "ritual" and "zombie" are the two ways back.
Fate = Literal["awake", "destroyed", "ritual", "zombie", "gone"]
Form = Literal["sinister", "mastermind", "rampage"]
Blow = Literal["exposed", "destroyed"]
Gift = Literal["altar", "mercy", "burn", "vengeance", "loan"]


def _learnable(name: str) -> str:
    if name not in LEARNABLE:
        raise ValueError("no calling has that ability")
    return name


def _bankable(name: str) -> str:
    if name not in book.TWISTS:
        raise ValueError("no ability gives that bonus")
    return name


Learned = Annotated[str, AfterValidator(_learnable)]
Banked = Annotated[str, AfterValidator(_bankable)]


class Mark(Model):
    """What a spell, a concoction or an ability has left in play."""

    name: Name
    detail: Note = ""
    lasts: book.Lasts = "phase"
    kind: book.MarkKind = "effect"
    on_board: bool = False
    picks: list[Name] = Field(default_factory=list, max_length=4)
    asks: Note = ""
    die: Banked | None = None

    @property
    def label(self) -> str:
        return f"{self.name}: {self.detail}" if self.detail else self.name

    @property
    def key(self) -> str:
        return self.label[:_LABEL_LENGTH].strip()

    @property
    def blank(self) -> bool:
        return bool(self.picks or self.asks) and not self.detail


class Pack(Model):
    """Minions, or one of a Hivemind's hosts."""

    name: Name
    dots: book.Dots
    upgrades: list[book.Upgrade] = Field(default_factory=list, max_length=9)
    loaned: book.Upgrade | None = None  # until the phase ends
    own_dots: book.Dots | None = None  # what a loan of versatile replaced
    spent: list[book.Upgrade] = Field(default_factory=list, max_length=9)  # until recovery
    morale: bool = False
    condition: Literal["whole", "exposed", "destroyed"] = "whole"
    last_act: bool = False  # destroyed, with one roll left
    temporary: bool = False
    special: bool = False  # free to mix expendable with other upgrades
    flawed: bool = False
    adventurer: bool = False
    ability: Learned | None = None  # a mastermind's

    def has(self, upgrade: book.Upgrade) -> bool:
        return upgrade in (*self.upgrades, self.loaned)


class Zombie(Model):
    best: book.Action | None = None  # None until it has emerged
    position: book.Position = "default"
    lost: Tally = 0
    stand_in: bool = False


class Stumble(Model):
    """An action that went badly, for as long as it limits how they may resist."""

    action: book.Action | None  # None for one who only helped
    reckless: bool = False
    deadly: bool = False
    host: Name | None = None  # the Hivemind's, that rolled


class Sheet(Model):
    calling: book.Calling
    type: Name
    anti_type: Note = ""
    dots: book.Dots = Field(default_factory=dict)
    abilities: list[Learned] = Field(default_factory=list, max_length=len(LEARNABLE))
    temporary: list[Learned] = Field(default_factory=list, max_length=len(LEARNABLE))
    stress: int = Field(default=0, ge=0, le=MAX_STRESS)
    mindless: bool = False
    essence: int = Field(default=1, ge=0, le=3)
    shock: list[book.Attribute] = Field(default_factory=list, max_length=3)
    exposed: bool = False
    rot: int = Field(default=1, ge=1, le=MAX_ROT)  # a Hivemind's only counts the Candle's steps
    advancements: Tally = 0  # unspent
    xp: Tally = 0
    gear: list[Name] = Field(default_factory=list, max_length=MAX_ITEMS)
    supplies: list[Name] = Field(default_factory=list, max_length=MAX_ITEMS)
    supply_used: Tally = 0
    defenses: list[Name] = Field(default_factory=list, max_length=MAX_ITEMS)
    defenses_used: list[Name] = Field(default_factory=list, max_length=MAX_TALLY)
    packs: list[Pack] = Field(default_factory=list, max_length=MAX_PACKS)
    picks: Tally = 0  # each buys a pack, an upgrade or morale
    flaw_owed: bool = False
    mutation: Tally = 0
    trophies: list[Name] = Field(default_factory=list, max_length=MAX_TROPHIES)
    doom: Tally = 0
    form: Form = "sinister"
    rampage: Tally = 0
    banked: list[Banked] = Field(default_factory=list, max_length=len(book.TWISTS))
    gifts: list[Gift] = Field(default_factory=list, max_length=5)  # earned, and yet to be taken
    compel: book.Impulse | Literal["outburst"] | None = None
    fate: Fate = "awake"
    in_peril: bool = False  # a deadly roll went badly, and has yet to be answered
    blow: Blow | None = None  # about to land, unless Foul Harvest passes it to a minion
    stumble: Stumble | None = None
    knell: bool = False
    zombie: Zombie | None = None
    moves_used: list[Name] = Field(default_factory=list, max_length=MAX_TALLY)
    # Run up in the conquest phase, and due after its recovery.
    cost_owed: Tally = 0
    shock_owed: Tally = 0
    braced: book.Attribute | None = None
    marks: list[Mark] = Field(default_factory=list, max_length=MAX_MARKS)
    discovered: Tally = 0  # the advancements that discovery raids have paid them
    notes: Note = ""

    @property
    def hive(self) -> bool:
        return self.calling == "Hivemind"

    @property
    def embodied(self) -> bool:
        """In their own form, and not destroyed or playing a zombie."""
        return self.fate == "awake" and not self.zombie

    @property
    def imperilled(self) -> bool:
        return self.in_peril or bool(self.stumble and self.stumble.deadly)

    @property
    def known(self) -> list[str]:
        hosts = (pack for pack in self.packs if pack.condition != "destroyed" or pack.last_act)
        hosted = [host.ability for host in hosts if host.ability]
        core = book.abilities_of(self.calling, core=True)
        return list(dict.fromkeys([*core, *self.abilities, *self.temporary, *hosted]))

    @property
    def standing(self) -> list[Pack]:
        return [pack for pack in self.packs if pack.condition != "destroyed"]

    @property
    def able(self) -> list[Pack]:
        """Those that can roll: the standing, then the fallen with one act left."""
        return [*self.standing, *(p for p in self.packs if p.last_act and p not in self.standing)]

    @property
    def blank_mark(self) -> Mark | None:
        """The newest that waits for a pick or a description."""
        return next((mark for mark in reversed(self.marks) if mark.blank), None)

    def marked(self, kind: book.MarkKind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == kind]

    @property
    def max_essence(self) -> int:
        return 3 if self.hive else 2

    @property
    def max_gear(self) -> int:
        return 4 + sum(book.ABILITIES[name].gear for name in self.known)

    @property
    def max_supply(self) -> int:
        return 2 + sum(book.ABILITIES[name].supply for name in self.known)

    @property
    def max_defenses(self) -> int:
        return 1 + sum(book.ABILITIES[name].defenses for name in self.known)

    @property
    def all_defenses(self) -> list[str]:
        granted = filter(None, (book.ABILITIES[name].defense for name in self.known))
        equipped = [pack.name for pack in self.standing if pack.has("equipped")]
        return list(dict.fromkeys([*self.defenses, *granted, *equipped]))

    @property
    def unspent_defenses(self) -> list[str]:
        return [each for each in self.all_defenses if each not in self.defenses_used]

    def add(self, tally: str, amount: int = 1) -> None:
        setattr(self, tally, min(getattr(self, tally) + amount, MAX_TALLY))

    def bank(self, twist: str) -> None:
        self.banked = list(dict.fromkeys([*self.banked, twist]))

    def receive(self, gift: Gift) -> None:
        self.gifts = list(dict.fromkeys([*self.gifts, gift]))
