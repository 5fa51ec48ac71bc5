"""What an Undead Awakening campaign remembers beside its sheets."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.campaigns.characters import MAX_CHARACTERS
from rules.core.campaign import Character, GameState
from rules.core.model import Model
from rules.core.parsing import Id, Name, Note
from rules.core.play import CharacterFields, Play
from rules.games.undead.model.book import (
    DOMAINS,
    Action,
    Domain,
    Effect,
    Kind,
    Plan,
    Position,
    abilities_of,
)
from rules.games.undead.model.house_rules import HouseRules
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.sheet import MAX_MARKS, Mark, Sheet, Tally

MAX_RATING = 3
MAX_TIER = 4
MAX_DEFENSES = 8  # of one faction, so that one menu holds all three's
MAX_CLOCKS = 20
MAX_ADVENTURERS = 50
MAX_GROUP_ROLLS = 10
MAX_BONUS = 5
LAST_MILESTONE = 3
GAINABLE = abilities_of(*DOMAINS)

Phase = Literal[
    "unset", "planning", "raid", "aftermath", "conquest", "discovery", "final", "won", "lost"
]
RAIDS: tuple[Phase, ...] = ("raid", "discovery", "final")
Theme = Literal["Doom", "Madness", "Wrath"]
Domains = Annotated[list[Domain], Field(max_length=3)]


def _gainable(name: str) -> str:
    if name not in GAINABLE:
        raise ValueError("no domain has that ability")
    return name


Gained = Annotated[str, AfterValidator(_gainable)]


class Defense(Model):
    id: Id
    name: Name
    secret: bool = False  # the table knows that there is one, and no more
    confronted: bool = False
    sabotaged: bool = False  # ahead of time, so it waits for a raid on its own faction


class Threat(Model):
    name: Name
    tier: int = Field(ge=1, le=MAX_TIER)


class Front(Model):
    """A domain, and the faction that holds it."""

    faction: Name = "The living"
    rating: int = Field(default=1, ge=1, le=MAX_RATING)
    abilities: list[Gained] = Field(default_factory=list, max_length=MAX_RATING)
    empowered: bool = False
    threat: Threat | None = None
    mutated: bool = False
    rolled: bool = False
    dominated: bool = False
    breached: bool = False  # the table has yet to pick the defense that falls
    atmosphere: Note = ""
    defenses: list[Defense] = Field(default_factory=list, max_length=MAX_DEFENSES)


class Raid(Model):
    domain: Domain
    target: Domain  # whose faction
    plan: Plan
    power_owed: bool = True
    # In a raid "as zombies", who has had their start. None in any other.
    shambled: list[Id] | None = Field(default=None, max_length=MAX_CHARACTERS)


class Conquest(Model):
    phase: Phase = "unset"
    step: int = Field(default=0, ge=0, le=10**9)  # the board's buttons carry it
    channel_id: int = 0
    theme: Theme | None = None
    origin: Note = ""
    horde: Front = Field(default_factory=Front)
    horror: Front = Field(default_factory=Front)
    corruption: Front = Field(default_factory=Front)
    raids: int = Field(default=0, ge=0, le=10**9)  # those that are over
    raid: Raid | None = None
    candle: Tally = 0
    milestones: int = Field(default=0, ge=0, le=LAST_MILESTONE)
    dark_plan: Note = ""
    assault: Domain | None = None
    # Each is a threat that the GM must place, on one of these domains.
    threats_owed: list[Annotated[Domains, Field(min_length=1)]] = Field(
        default_factory=list, max_length=10
    )
    boons: Tally = 0  # criticals that have yet to favour a domain
    bonus_move: bool = False
    led: bool = False
    noticed: bool = False  # the next threat is a tier higher
    overwatch_id: Id | None = None
    pit: bool = False
    mutations: Tally = 0
    vault_owed: bool = False
    vault_opened: bool = False
    rift: Gained | None = None
    rift_used: list[Gained] = Field(default_factory=list, max_length=len(GAINABLE))
    beast: Literal["roaming", "coming", "slain"] = "roaming"
    marks: list[Mark] = Field(default_factory=list, max_length=MAX_MARKS)  # nobody's own
    hardened: bool = False  # one of several Candles has gone out since the last raid
    # The discovery raids that are open, each as the advancements that it pays.
    discoveries: list[Annotated[int, Field(ge=1, le=2)]] = Field(
        default_factory=list, max_length=LAST_MILESTONE
    )
    discovered: Tally = 0  # what those that were won have paid
    seeking: Note = ""  # what the one under way is about

    def front(self, domain: Domain) -> Front:
        front: Front = getattr(self, domain)
        return front

    @property
    def fronts(self) -> dict[Domain, Front]:
        return {domain: self.front(domain) for domain in DOMAINS}

    @property
    def abilities(self) -> list[str]:
        gained = [name for front in self.fronts.values() for name in front.abilities]
        return [*abilities_of(*DOMAINS, core=True), *gained, *filter(None, [self.rift])]

    @property
    def least_rot(self) -> int:
        """Also the lowest tier of an adventurer."""
        return 1 + self.milestones

    @property
    def burnt_out(self) -> bool:
        return self.milestones == LAST_MILESTONE

    @property
    def raiding(self) -> bool:
        return self.phase in RAIDS


class Clock(Model):
    id: Id
    name: Name
    size: int = Field(ge=1, le=12)
    ticks: int = Field(default=0, ge=0, le=12)
    tier: int | None = Field(default=None, ge=1, le=3)  # of a ritual
    needs: int = Field(default=0, ge=0, le=3)  # requirements yet to be met
    volatile: bool = False
    raises_id: Id | None = None


class Adventurer(Model):
    name: Name
    tier: int = Field(ge=0, le=MAX_TIER)  # 0 is a hireling
    slashes: int = Field(default=0, ge=0, le=2 * (MAX_TIER + 1))
    trait: Note = ""
    moves: list[Name] = Field(default_factory=list, max_length=3)

    @property
    def hearts(self) -> int:
        return self.tier + 1


class GroupRoll(Model):
    id: Id
    action: Action
    leader_id: Id | None  # None when a GM asked, and each stands alone
    throws: dict[Id, Throw] = Field(default_factory=dict, max_length=MAX_CHARACTERS)
    excused: list[Id] = Field(default_factory=list, max_length=MAX_CHARACTERS)  # in other scenes

    channel_id: int = 0
    position: Position = "default"
    effect: Effect = "default"
    clock_id: Id | None = None
    went_hard: list[Id] = Field(default_factory=list, max_length=MAX_CHARACTERS)


class PlannedRoll(Model):
    action: Action
    kind: Kind
    position: Position | None
    effect: Effect
    using: list[Name] = Field(max_length=25)
    pack: Name | None
    bonus: int = Field(ge=-MAX_BONUS, le=MAX_BONUS)
    tier: int = Field(ge=1, le=3)
    clock: Name | None


class Assist(Model):
    """A roll that waits for its helper's answer."""

    id: Id
    asker_id: Id
    helper_id: Id
    channel_id: int
    roll: PlannedRoll
    declined: bool = False


CHARACTER_FIELDS = CharacterFields(
    ("excused", "shambled", "overwatch_id", "raises_id", "leader_id", "throws", "went_hard"),
    subjects=("asker_id", "helper_id"),
)


class State(GameState):
    house_rules: HouseRules = Field(default_factory=HouseRules)
    conquest: Conquest = Field(default_factory=Conquest)
    clocks: dict[Id, Clock] = Field(default_factory=dict, max_length=MAX_CLOCKS)
    adventurers: dict[Annotated[str, Field(max_length=1000)], Adventurer] = Field(
        default_factory=dict, max_length=MAX_ADVENTURERS
    )  # by folded name
    group_rolls: dict[Id, GroupRoll] = Field(default_factory=dict, max_length=MAX_GROUP_ROLLS)
    assists: dict[Id, Assist] = Field(default_factory=dict, max_length=MAX_CHARACTERS)

    @property
    def candles(self) -> list[int]:
        """The ticks of each, in the order that they burn."""
        setting = self.house_rules.candle
        return [] if setting == "none" else [int(size) for size in setting.split("+")]

    @property
    def candle_length(self) -> int | None:
        return sum(self.candles) or None


UndeadPlay = Play[State, Sheet]
Awakened = Character[Sheet]
