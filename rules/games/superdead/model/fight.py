"""What a fight remembers."""

from typing import Any, Literal, get_args

from pydantic import Field, model_validator

from rules.core.model import Model
from rules.core.parsing import Name
from rules.games.superdead.model.banded_fights import with_positions
from rules.games.superdead.model.items import Band, Harm
from rules.games.superdead.model.npc import Npc, Side
from rules.games.superdead.model.ranges import FARTHEST
from rules.games.superdead.model.sheet import Minute

Kind = Literal["shambler", "cricket", "popper"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Move = Literal["hold", "advance", "withdraw", "charge", "sprint", "cover", "suppress", "run"]
Phase = Literal["movement", "melee", "shooting", "super", "showdown", "over"]
Lunge = Literal["bite", "pop"]
Camp = Literal["party", "foes", "zombies"]
KilledBy = Literal["head", "blunt", "elemental", "none"]

HORDE = 20
RISEN = " (risen)"  # after the name of someone who has turned
EXCHANGES = 3
FULL_COVER = 9
ZOMBIE_ATHLETICS: dict[Kind, int] = {"shambler": 4, "cricket": 8, "popper": 3}


class Arrival(Model):
    channel_id: int
    count: int = Field(ge=1)
    seen_by: list[str] = Field(default_factory=list)  # heroes who have taken a horde's stress


class Order(Model):
    """What a fighter means to do. Weapons and targets carry over, and None is whatever suits."""

    move: Move | None = None
    melee_with: str | None = None
    ranged_with: str | None = None
    duel_with: str | None = None
    targets: list[str] = Field(default_factory=list)
    aim: Literal["head", "body"] | None = None
    spread: Literal["one", "kills", "all"] = "one"  # how a power shares its damage among zombies
    surge: int = Field(default=0, ge=0, le=2)  # for one roll only
    difficulty: str | None = None  # likewise
    ruled: bool = False  # a GM named that difficulty
    stunt: Name | None = None  # for one roll only
    attacks: bool = False  # they asked to. If not, they only repeat or defend themselves
    passes: bool = False
    stands: bool = False  # they meet a horde with a power, in place of running
    stepwise: bool = False
    declared: bool = False
    pressed: str | None = None  # the board's button, unless the orders were changed since


class Fighter(Model):
    id: str
    at: int = Field(default=0, ge=-10 * FARTHEST, le=10 * FARTHEST)  # feet, along one line
    order: Order = Field(default_factory=Order)
    cover: int = 0
    pinned_by: str | None = None
    pinned_in: int = 0  # the round
    netted: bool = False
    bitten: bool = False  # in this fight
    last_melee: str | None = None  # what they last attacked with
    last_ranged: str | None = None
    turncoat: bool = False  # a hero who sides with the living foes
    rivals: list[str] = Field(default_factory=list)  # those of their own side whom they may fight
    counted: list[Name] = Field(default_factory=list, max_length=10)  # a GM's optional modifiers
    # These last for the round.
    reckless: bool = False
    moved: bool = False
    fought: bool = False
    retreated: bool = False
    treating: bool = False  # or being treated
    acted_in: list[Phase] = Field(default_factory=list)  # by a typed command
    suppressing: bool = False
    under_fire: int = 0
    exposed: bool = False
    free_shots: list[str] = Field(default_factory=list)  # whom they have had opportunity fire at

    @property
    def camp(self) -> Camp:
        return "party"

    @property
    def team(self) -> Camp:
        return "foes" if self.turncoat else self.camp

    @property
    def is_horde(self) -> bool:
        return False

    @property
    def heads(self) -> int:
        return 1


class Extra(Fighter):
    """Anyone but a hero: an NPC, a group of zombies, or a mutant, with a sheet and a kind."""

    name: str
    npc: Npc | None = None
    roster_key: str | None = None  # with one, `npc` is the campaign's own, and outlasts the fight
    leader: bool = False
    surrendered: bool = False
    kind: Kind | None = None
    count: int = Field(default=1, ge=0)
    ranges: dict[str, Band] = Field(default_factory=dict)  # a horde's, to each person
    obstacle: bool = False
    held: int = Field(default=0, ge=0)  # rounds for which it can't move
    tally: dict[KilledBy, int] = Field(default_factory=dict)
    engulfing: bool = False  # a horde stays one until the melee that it began is over
    seen_by: list[str] = Field(default_factory=list)

    @property
    def side(self) -> Side:
        return self.npc.side if self.npc and not self.kind else "foe"

    @property
    def camp(self) -> Camp:
        if self.kind:
            return "zombies"
        return "foes" if self.side == "foe" and not self.surrendered else "party"

    @property
    def standing(self) -> bool:
        npc = self.npc
        return self.count > 0 and not (npc and (npc.sheet.incapacitated or npc.fate != "alive"))

    @property
    def is_horde(self) -> bool:
        return self.count >= HORDE or (self.engulfing and self.count > 0)

    @property
    def is_super(self) -> bool:
        return bool(self.npc and self.npc.sheet.powers)

    @property
    def heads(self) -> int:
        return self.count


class Blow(Model):
    """An attack that hit, on its way to its target."""

    source: str
    arm: str = ""
    target_id: str
    shares: list[int]  # of the damage: one, or one for each zombie that it is spread over
    harm: Harm
    kills_by: KilledBy
    area: bool = False
    suppression: int = 0
    net: bool = False


class WildSurge(Model):
    hero_id: str
    power: str
    damage: str
    target_id: str


class Showdown(Model):
    turn: str | None = None  # None while someone picks
    picker: str | None = None  # None when the GM does
    named: list[str] = Field(default_factory=list)  # whom the picker may choose from
    stakes: int = Field(default=0, ge=0)


class Fight(Model):
    id: str
    channel_id: int
    round: int = 1
    time: Minute | None = None  # by its own rounds. The game clock follows the fight that is ahead
    phase: Phase = "movement"
    exchange: int = 0  # those resolved so far
    resolving: bool = False  # declarations are closed, and some decision is awaited
    # Buttons carry these, so a stale or doubled press is refused.
    serial: int = 1  # counts boards
    tick: int = 0  # counts the GM's presses, and every step that one could be late for
    super_phase: bool = False
    gunfire: bool = False  # a hero has fired, so allies may
    morale_tested: bool = False
    wavering: list[str] = Field(default_factory=list)  # foes who break, if a GM confirms it
    showdown: Showdown | None = None

    heroes: dict[str, Fighter] = Field(default_factory=dict)
    allies: dict[str, Extra] = Field(default_factory=dict)  # and bystanders
    foes: dict[str, Extra] = Field(default_factory=dict)
    hidden: dict[str, Extra] = Field(default_factory=dict)  # they take no part until revealed

    delayed: list[Blow] = Field(default_factory=list)
    lunges: dict[str, list[Lunge]] = Field(default_factory=dict)  # by victim
    wild_surges: list[WildSurge] = Field(default_factory=list)
    duel_losses: dict[str, int] = Field(default_factory=dict)  # by hero
    engulfed: list[str] = Field(default_factory=list)

    # The latest phase's events: the table's, and those behind the screen.
    report_serial: int = 0
    report_title: str = ""
    report: list[dict[str, Any]] = Field(default_factory=list)
    gm_report: list[dict[str, Any]] = Field(default_factory=list)

    _with_positions = model_validator(mode="before")(with_positions)

    @property
    def extras(self) -> list[Extra]:
        return [*self.allies.values(), *self.foes.values()]

    @property
    def fighters(self) -> list[Fighter]:
        return [*self.heroes.values(), *self.extras]

    @property
    def mark(self) -> str:
        """Changes whenever a second tap on the result card would answer a new question."""
        losses = sum(self.duel_losses.values())
        return f"{self.round}.{self.exchange}.{len(self.wild_surges)}.{losses}"

    def fighter(self, key: str) -> Fighter | None:
        return self.heroes.get(key) or self.allies.get(key) or self.foes.get(key)
