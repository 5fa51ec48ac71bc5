"""What a Super Dead campaign remembers beside its heroes' sheets."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.core.campaign import Character, GameState
from rules.core.model import Model
from rules.core.play import CharacterFields, Play
from rules.games.superdead.model import clock
from rules.games.superdead.model.book import Attribute
from rules.games.superdead.model.fight import Arrival, Fight, Npc
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.items import Harm, Item
from rules.games.superdead.model.sheet import Bond, Minute, Power, Sheet
from rules.games.superdead.model.world import World

Outcome = Literal["seconds", "minutes", "hours", "days", "safe"]
Pastime = Literal["sleep", "unwind", "unwind with a bond"]

MAX_BITES = 50


class Fate(Model):
    outcome: Outcome
    since: Minute = 0
    turns_at: Minute | None  # None when safe


class Bite(Model):
    die: int = Field(ge=1, le=10)
    time_die: int | None = Field(ge=1, le=10)
    fate: Fate


class Illness(Model):
    """Every bite that one victim has taken, and the fate that stands. Secret."""

    bites: list[Bite] = Field(default_factory=list, max_length=MAX_BITES)
    fate: Fate = Fate(outcome="safe", turns_at=None)
    changed_by_gm: bool = False


class Infection(Illness):
    id: str
    name: str
    hero_id: str | None
    channel_id: int
    as_of: int  # follows the game clock, which keeps the GMs' cards current
    symptoms_sent: int = 0
    # Who knows the fate that stands now.
    told: bool = False
    revealed: bool = False


class Hit(Model):
    """Wounds on their way to a hero, whose player has yet to choose how to meet them."""

    id: str
    hero_id: str
    channel_id: int
    source: str
    harm: Harm | None  # None: no armour helps
    damage: int | None
    wounds: int
    step: str  # hits that land together share it
    in_fight: bool = False  # the fight's result card stands in for a card of its own
    grave: bool = False  # it may be a fifth wound, so the fight leaves its hero be


class Save(Model):
    die: int
    modifier: int
    score: int
    passed: bool


class GroupSave(Model):
    id: str
    attribute: Attribute
    skill: str | None
    difficulty: str | None
    results: dict[str, Save | None]  # by hero


class Rest(Model):
    channel_id: int
    until: int  # secret: a rest cut short would tell the table that something was due
    safe: bool
    pastimes: dict[str, Pastime] = Field(default_factory=dict)


class Draft(Model):
    """A hero in the making. `rolled` outlives starting over."""

    rolled: list[int]
    step: int = 0
    scores: list[int]
    ranks: list[int] = Field(default_factory=list)
    powers: list[Power | None] = Field(default_factory=list)
    background: str = ""
    flaws: list[str] = Field(default_factory=list)
    relief: str = ""
    gear: list[str] = Field(default_factory=list)
    bonds: list[Bond] = Field(default_factory=list)


CHARACTER_FIELDS = CharacterFields(
    (
        *("hero_id", "target_id", "heroes", "results", "pastimes", "brinks"),
        *("seen_by", "targets", "pinned_by", "free_shots", "ranges", "turn"),
        *("picker", "named", "lunges", "duel_losses", "engulfed"),
    ),
    subjects=("hero_id", "target_id"),
)


class State(GameState):
    BY_MEMBER: ClassVar[tuple[str, ...]] = ("drafts",)

    house_rules: HouseRules = Field(default_factory=HouseRules)
    time: int = clock.START
    infections: dict[str, Infection] = Field(default_factory=dict)
    hits: dict[str, Hit] = Field(default_factory=dict)
    brinks: dict[str, str] = Field(default_factory=dict)  # each hero's last fifth-wound step
    group_saves: dict[str, GroupSave] = Field(default_factory=dict)
    rests: dict[str, Rest] = Field(default_factory=dict)  # at most one, by its id
    drafts: dict[int, Draft] = Field(default_factory=dict)  # by member
    own_gear: dict[str, Item] = Field(default_factory=dict)  # the GMs' inventions, by folded name
    found_gear: list[str] = Field(default_factory=list)  # those that a hero has held, likewise
    npcs: dict[str, Npc] = Field(default_factory=dict)  # by folded name
    fights: dict[int, Fight] = Field(default_factory=dict)  # by channel
    arrivals: dict[str, Arrival] = Field(default_factory=dict)  # here, and not yet in a fight
    heard: dict[int, list[str]] = Field(default_factory=dict)  # loud attacks, by channel
    world: World = Field(default_factory=World)

    def set_pace(self, *, by_post: bool) -> None:
        self.house_rules.arrival_clock = "beats" if by_post else "real"

    def open_hooks(self) -> list[str]:
        hooks = (entry for entry in self.world.plot.values() if entry.kind == "hook")
        return [hook.text for hook in hooks if hook.known and not hook.done]

    @property
    def counts_beats(self) -> bool:
        return self.house_rules.arrival_clock == "beats"

    def fight_with(self, fighter_id: str) -> Fight | None:
        fights = self.fights.values()
        return next((f for f in fights if fighter_id in f.heroes or fighter_id in f.foes), None)


Hero = Character[Sheet]
SuperPlay = Play[State, Sheet]
