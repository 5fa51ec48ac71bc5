"""What an Unknown Armies campaign remembers beside its survivors' sheets."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.campaigns.characters import MAX_CHARACTERS
from rules.core.campaign import Character, GameState
from rules.core.likeness import key_of
from rules.core.model import Model
from rules.core.parsing import Id, Name, Note
from rules.core.play import CharacterFields, Play
from rules.core.stock import Track
from rules.games.armies.model.book import BOOK, Arm, Meter, StatBlock, Throng
from rules.games.armies.model.house_rules import HouseRules
from rules.games.armies.model.percentile import Check, Kind
from rules.games.armies.model.sheet import Sheet

MAX_FOES = 20  # in one fight
MAX_SCENES = 25
MAX_NPCS = 50
MAX_GROUPS = 10
MAX_BLOWS = 200
MAX_FEATURES = 20
MAX_SIZE = 9999  # of a horde, a hideout or a wound
MAX_TESTS = 8  # on an infection's record
DEADLY = 5  # notches of infection

Ids = Annotated[list[Id], Field(max_length=MAX_CHARACTERS)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Size = Annotated[int, Field(ge=0, le=MAX_SIZE)]
Features = Annotated[list[Name], Field(max_length=MAX_FEATURES)]
Modifiers = Annotated[dict[Note, int], Field(max_length=MAX_CHARACTERS + 2)]  # by cause
Reaction = Literal["panic", "paralysis", "frenzy"]
Deed = Literal["check", "attack", "dodge", "aid", "search", "work", "scavenge", "run", "door"]


class Aim(Model):
    """What a roll is for."""

    deed: Deed = "check"
    target_id: Id | None = None  # a foe, a survivor, a horde, a blow or a hideout
    name: Note = ""  # the target's
    weapon: Arm = "bare hands"
    maximum: Size | None = None  # in place of the firearm's own
    track: Track | None = None
    lacking: Track | None = None  # what it needed, and the party had run out of


class Roll(Model):
    """A survivor's latest roll, while a flip-flop or a passion can still change it."""

    id: Id
    channel_id: int
    survivor_id: Id
    skill: Name
    modifiers: Modifiers
    check: Check
    aim: Aim
    waiting: bool = False  # nothing comes of it until the player keeps or changes it
    wasted: bool = False  # the GMs have been offered a scarcity for it


class Answer(Model):
    """One survivor's part in a group roll. A stress may need no dice."""

    checks: list[Check] = Field(max_length=2)
    failed: bool
    flipped: bool = False  # by the obsession
    # The places of the failed checks that a passion can still change, and what passions have done.
    changeable: list[int] = Field(default_factory=list, max_length=2)
    changes: list[Name] = Field(default_factory=list, max_length=2)
    reaction: Reaction | None = None
    modifiers: Modifiers = Field(default_factory=dict)


class Group(Model):
    id: Id
    channel_id: int
    tests: list[Name] = Field(min_length=1, max_length=2)
    kind: Kind = "major"
    meter: Meter | None = None
    rank: int = Field(default=1, ge=1, le=10)
    cause: Note = ""
    flight: bool = False
    answers: dict[Id, Answer | None] = Field(max_length=MAX_CHARACTERS)  # by survivor

    @property
    def rank_is_secret(self) -> bool:
        """Only a shortage gives a cause, and its rank would tell the track's level."""
        return bool(self.cause)


class Npc(StatBlock):
    name: Name


class Foe(Npc):
    id: Id
    number: Count = 0  # tells apart those of one name
    damage: Size = 0

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name


class Fight(Model):
    id: Id
    channel_id: int
    round: Count = 1
    numbered: Count = 0
    foes: dict[Id, Foe] = Field(default_factory=dict, max_length=MAX_FOES)
    gambles: dict[Id, Check] = Field(default_factory=dict, max_length=MAX_CHARACTERS)
    acted: list[Id] = Field(default_factory=list, max_length=MAX_CHARACTERS + MAX_FOES)


class Blow(Model):
    """Damage that has yet to land. How much is secret."""

    id: Id
    channel_id: int
    survivor_id: Id
    source: Note
    damage: Size
    # A horde's bite depends on the damage that is taken in the end.
    contact: Literal["horde", "bite", "scratch"] | None = None
    dodge: Literal["passed", "failed", "barred"] | None = None
    check: Check | None = None  # the secret roll that its damage was read from


class Wound(Model):
    """A blow that has landed, as the GMs are told of it."""

    source: Note
    check: Check | None
    damage: Size
    left: int = Field(ge=-MAX_SIZE, le=MAX_SIZE)
    body: Size


class BodyRoll(Model):
    cause: Name
    check: Check
    notches: int = Field(ge=0, le=DEADLY)
    wound: Wound | None = None  # that called for it


class Illness(Model):
    notches: int = Field(default=0, ge=0, le=DEADLY)
    rolls: list[BodyRoll] = Field(default_factory=list, max_length=MAX_TESTS)
    soul: Check | None = None  # rolled at the fifth notch
    mourned: bool = False  # the table has been told of the death


class Infection(Illness):
    channel_id: int


class Horde(Model):
    id: Id
    channel_id: int
    rating: Size  # secret, since it is also the damage that it deals
    steps: Count = 0  # also on the board's buttons, so that a stale press does nothing
    odd_kill: bool = False
    drawn_by_blast: bool = False
    on_clock: bool = False
    clear: Ids = Field(default_factory=list)  # survivors who are out of its reach
    acted: Ids = Field(default_factory=list)  # in these ten minutes

    @property
    def size(self) -> Throng:
        return next(word for word, size in BOOK.horde_sizes.items() if self.rating > size.over)


class Hideout(Model):
    id: Id
    channel_id: int
    name: Name
    rating: Size
    defenses: Features = Field(default_factory=list)
    handles: Size = 0  # key defenses that are still unnamed
    weaknesses: Features = Field(default_factory=list)
    unnamed_weaknesses: Size = 0
    outside: Ids = Field(default_factory=list)
    day: Count = 1
    worked: Ids = Field(default_factory=list)  # today
    doomed: bool = False
    fallen: bool = False
    # Its rating before this horde wore it down. The wear would give away the horde's own.
    before_siege: Size | None = None

    @property
    def known_rating(self) -> int:
        return self.rating if self.before_siege is None else self.before_siege


CHARACTER_FIELDS = CharacterFields(
    (
        *("survivor_id", "target_id", "about_id", "answers", "gambles", "acted"),
        *("clear", "outside", "worked", "wounds", "infections"),
    ),
    subjects=("survivor_id", "target_id"),
    parts=("aim",),
)


class State(GameState):
    house_rules: HouseRules = Field(default_factory=HouseRules)
    area: Name = "suburb"  # of the last horde roll
    npcs: dict[str, Npc] = Field(default_factory=dict, max_length=MAX_NPCS)  # by folded name
    rolls: dict[Id, Roll] = Field(default_factory=dict, max_length=MAX_CHARACTERS)
    groups: dict[Id, Group] = Field(default_factory=dict, max_length=MAX_GROUPS)
    blows: dict[Id, Blow] = Field(default_factory=dict, max_length=MAX_BLOWS)
    # By flight, and secret: the dots of scarcity that the GMs have yet to place.
    tolls: dict[Id, Annotated[int, Field(ge=-MAX_SIZE, le=MAX_SIZE)]] = Field(
        default_factory=dict, max_length=MAX_GROUPS
    )
    # By channel.
    fights: dict[int, Fight] = Field(default_factory=dict, max_length=MAX_SCENES)
    hordes: dict[int, Horde] = Field(default_factory=dict, max_length=MAX_SCENES)
    hideouts: dict[int, Hideout] = Field(default_factory=dict, max_length=MAX_SCENES)
    # By survivor, and secret.
    wounds: dict[Id, Size] = Field(default_factory=dict, max_length=MAX_CHARACTERS)
    infections: dict[Id, Infection] = Field(default_factory=dict, max_length=MAX_CHARACTERS)

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        """A file may have been edited by hand."""
        by_id: list[Mapping[str, Roll | Group | Blow | Foe]] = [self.rolls, self.groups, self.blows]
        by_id += [fight.foes for fight in self.fights.values()]
        placed: list[Mapping[int, Fight | Horde | Hideout]] = [
            self.fights,
            self.hordes,
            self.hideouts,
        ]
        agreed = [
            *(key == key_of(npc.name) for key, npc in self.npcs.items()),
            *(key == each.id for held in by_id for key, each in held.items()),
            *(key == each.channel_id for held in placed for key, each in held.items()),
        ]
        if not all(agreed):
            raise ValueError("something is filed under a key that isn't its own name or id")
        return self

    def set_pace(self, *, by_post: bool) -> None:
        self.house_rules.timers = "beats" if by_post else "minutes"

    @property
    def counts_beats(self) -> bool:
        return self.house_rules.timers == "beats"


Survivor = Character[Sheet]
ArmiesPlay = Play[State, Sheet]
