"""What a Super Dead campaign remembers beside its heroes' sheets."""

from typing import Any, ClassVar, Literal

from pydantic import AwareDatetime, Field

from rules.core.campaign import Character, GameState
from rules.core.model import Model
from rules.core.parsing import Name
from rules.core.play import CharacterFields, Play
from rules.games.superdead.model import clock
from rules.games.superdead.model.book import Attribute
from rules.games.superdead.model.fight import Arrival, Fight, Fighter
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.items import Harm, Item
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.sheet import MAX_POWERS, Bond, Minute, Power, Sheet
from rules.games.superdead.model.story import Story
from rules.games.superdead.model.world import World

Outcome = Literal["seconds", "minutes", "hours", "days", "safe"]
Pastime = Literal["sleep", "unwind", "unwind with a bond"]

MAX_BITES = 50
MAX_CORPSES = 20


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
    npc_id: str | None = None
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
    began: Minute | None = None  # a fight elsewhere may move the clock meanwhile
    heroes: list[str] | None = None  # None is everyone
    pastimes: dict[str, Pastime] = Field(default_factory=dict)


class Nap(Model):
    """Safe rest that was cut short, and adds to the next if that comes soon."""

    minutes: int = Field(ge=0, le=10**6)
    woke_at: Minute
    pastime: Pastime | None = None  # which they take up again
    unwound: bool = False  # their pastime has counted already


class Echo(Model):
    """A loud attack outside a fight, which isn't rolled for again for a while."""

    noise: str
    at: AwareDatetime


class Corpse(Model):
    """Someone who has turned, and whom a GM has yet to put on a board."""

    name: Name
    channel_id: int
    fighter_id: str | None
    powers: list[Power] = Field(max_length=MAX_POWERS)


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
        *("picker", "named", "lunges", "duel_losses", "engulfed", "rivals", "naps"),
        *("silent", "untried", "unsaid", "warned"),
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
    heard: dict[int, list[str]] = Field(default_factory=dict)  # in each channel's fight
    echoes: dict[int, list[Echo]] = Field(default_factory=dict)  # by channel
    naps: dict[str, Nap] = Field(default_factory=dict)  # by hero
    corpses: dict[str, Corpse] = Field(default_factory=dict, max_length=MAX_CORPSES)
    world: World = Field(default_factory=World)
    story: Story | None = None  # only with no GM

    def model_post_init(self, _context: Any) -> None:
        """An NPC on a board is the same object as in the roster, so nothing is copied back."""
        for fight in self.fights.values():
            for extra in [*fight.extras, *fight.hidden.values()]:
                if extra.roster_key in self.npcs:
                    extra.npc = self.npcs[extra.roster_key]

    def set_pace(self, *, by_post: bool) -> None:
        self.house_rules.arrival_clock = "beats" if by_post else "real"

    def open_hooks(self) -> list[str]:
        hooks = (entry for entry in self.world.plot.values() if entry.kind == "hook")
        return [hook.text for hook in hooks if hook.known and not hook.done]

    @property
    def counts_beats(self) -> bool:
        return self.house_rules.arrival_clock == "beats"

    def fight_with(self, fighter_id: str) -> Fight | None:
        return next((each for each in self.fights.values() if each.fighter(fighter_id)), None)

    def fighter(self, fighter_id: str) -> Fighter | None:
        fight = self.fight_with(fighter_id)
        return fight.fighter(fighter_id) if fight else None


Hero = Character[Sheet]
SuperPlay = Play[State, Sheet]
