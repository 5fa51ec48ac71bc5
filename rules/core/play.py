"""What a rule is handed, and what a game offers to the shared code."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self

from rules.core.campaign import Campaign, Character, Settings, SheetT, StateT, StoredSheet, Timer
from rules.core.changes import Change
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.facts import Fact
from rules.core.model import BookData, Model
from rules.core.refusal import Barred, Refusal
from rules.core.stock import EMPTY, Track
from rules.core.stored_files import reference_to
from rules.core.table import Table


@dataclass(frozen=True)
class Play(Generic[StateT, SheetT]):
    """One action in one campaign. A rule changes `campaign` in place and returns events."""

    game: "Game[StateT, SheetT]"
    campaign: Campaign[StateT, SheetT]
    actor_id: int | None  # None when the bot acts by itself
    channel_id: int
    now: datetime
    dice: Dice
    secret_dice: Dice
    new_id: Callable[[], str]
    overruling: bool = False
    in_dm: bool = False
    overruled: list[str] = field(default_factory=list)
    claimed: list[str] = field(default_factory=list)  # the characters that the caller acted as
    named: Sequence[str] | None = None  # those whom a GM chose, in place of all who are here
    uploads: dict[str, bytes] = field(default_factory=dict)  # to be stored, by reference
    # By id, the fields to be written in each note. None removes it.
    notes: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    directing: bool = False  # the bot acts as the GM of a campaign that has none

    def here_or(self, scene: int) -> "Play[StateT, SheetT]":
        """Where the caller is. A DM is nowhere, so then the scene, unless few can see it."""
        usable = self.in_dm and scene not in self.campaign.private_threads
        return self.at(scene) if usable else self

    def at(self, channel_id: int) -> Self:
        """The same action, in the scene that a button from elsewhere belongs to."""
        return replace(self, channel_id=channel_id)

    def behind_the_screen(self) -> Self:
        """The same action, for a rule whose dice are the GM's secret."""
        return replace(self, dice=self.secret_dice)

    def replace_campaign(self, document: Mapping[str, Any]) -> None:
        """In place, since whoever stores the campaign holds it too."""
        for name, value in self.game.read_campaign(document):
            setattr(self.campaign, name, value)

    def store(self, data: bytes) -> str:
        """Keep a file for as long as something holds the reference that this returns."""
        self.uploads[reference := reference_to(data)] = data
        return reference

    def bar(self, reason: str) -> None:
        """Refuse by the game's rules. If a GM allows it anyway, the rule carries on from here."""
        if not (self.overruling and self.by_gm):
            raise Barred(reason)
        self.overruled.append(reason)

    def take_on_trust(self, way_out: str) -> None:
        """A player may help themselves to this only because a GM is watching."""
        if self.campaign.has_no_gm and not self.directing:
            raise Refusal(f"That takes a GM's say, and this game has none. {way_out}")

    def ask_a_gm(self, way_out: str) -> str:
        """A refusal's way out, if it needs a GM."""
        return "/play shows what you can do." if self.campaign.has_no_gm else way_out

    @property
    def state(self) -> StateT:
        return self.campaign.state

    @property
    def member_id(self) -> int:
        assert self.actor_id is not None, "only a person can take this action"
        return self.actor_id

    @property
    def campaign_id(self) -> int:
        assert self.campaign.id is not None, "only a stored campaign has a record"
        return self.campaign.id

    @property
    def by_gm(self) -> bool:
        return self.directing or self.actor_id in self.campaign.gms

    @property
    def by_keeper(self) -> bool:
        """By a GM, or by the organiser of a campaign with none, who may see no secret."""
        return self.actor_id in self.campaign.keepers


AnyPlay = Play[Any, Any]


class TimerEffect(Model):
    """What a timer does when it runs out."""

    kind: ClassVar[str]
    # Something in the story that is on its way, as opposed to a plain alarm or a reminder.
    inbound: ClassVar[bool] = False

    warns: bool = False  # the GMs have yet to be told that it is about to happen
    held: bool = False  # by a GM, so it stays frozen when the game resumes

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        """Report what happens. A cue with more to come adds to `timer.left` and updates itself."""
        raise NotImplementedError


class Ruling(BookData):
    """A rule in a sentence or two, for the Why? button."""

    title: str
    book: str = ""
    ours: str = ""  # what we decided where the book conflicts or is silent


@dataclass(frozen=True)
class SheetField:
    """One thing that `/character set` can change."""

    value: str
    write: Callable[[str], None]
    suggestions: Sequence[str] = ()


@dataclass(frozen=True)
class Noted:
    """Something in a game's state that has a note, and keeps its opening in a `field`."""

    key: str
    title: str
    holder: Any  # it has a `note_id`, which is None while the field holds all of the text
    field: str
    length: int
    blank: str | None = ""
    is_only_text: bool = False  # then it is `known` just when the table may read its note


@dataclass(frozen=True)
class CharacterFields:
    """The fields in which a game's state, sheets and timers keep characters' ids."""

    holders: Collection[str]  # their values, items or keys are ids
    subjects: Collection[str] = ()  # whatever has an id in one of these can't outlive them
    parts: Collection[str] = ()  # what holds one of these is about the same character


@dataclass(frozen=True)
class GroupRolls:
    """What `/gm ask` can ask for, and how."""

    tests: Sequence[str]
    difficulties: Sequence[str]
    ask: Callable[[AnyPlay, str, str | None], list[Event]]


@dataclass(frozen=True)
class Experience:
    """What `/gm xp` can award, and how."""

    awards: Mapping[str, tuple[int, int]]  # the book's range for each kind of deed
    grant: Callable[[AnyPlay, Character[Any], int], Event]


class NpcRoster(Protocol):
    """The GMs' own characters, as `rules.kit.roster` keeps them."""

    @property
    def stat_blocks(self) -> Sequence[str]: ...
    def names(self, play: AnyPlay) -> list[str]: ...
    def save(self, play: AnyPlay, name: str, like: str | None) -> None: ...
    def fields(self, play: AnyPlay, name: str) -> Mapping[str, SheetField]: ...
    def show(self, play: AnyPlay, name: str) -> Event: ...
    def remove(self, play: AnyPlay, name: str) -> Event: ...
    def known(self, play: AnyPlay) -> list[str]: ...
    def played(self, play: AnyPlay) -> list[str]: ...
    def look_at(self, play: AnyPlay, name: str) -> Event: ...
    def hand(self, play: AnyPlay, name: str, member_id: int | None) -> list[Event]: ...
    def portraits(self, play: AnyPlay, *, secrets: bool) -> dict[str, str]: ...
    def set_portrait(self, play: AnyPlay, name: str, portrait: str) -> None: ...


@dataclass(frozen=True)
class SheetTransfer:
    """What travels with a sheet in a character's file."""

    unpack: Callable[[AnyPlay, Character[Any], dict[str, Any], dict[str, Any] | None], None]
    secrets: Callable[[AnyPlay, Character[Any]], dict[str, Any] | None] = lambda *_: None
    context: Callable[[AnyPlay], dict[str, Any]] = lambda _play: {}  # such as a clock


@dataclass(frozen=True)
class Openings:
    """What a campaign can start from, such as a setting."""

    suggestions: Sequence[str]
    begin: Callable[[AnyPlay, str], list[Event]]  # from what the GM picked or typed


@dataclass(frozen=True)
class Stakes:
    """The needs that can put a session's opening under time pressure."""

    wording: Mapping[str, str]  # by key. Its first sentence names the need
    roll: Callable[[AnyPlay], list[str]]
    # From a key, whose need it is (None for everyone's), and its beats if it counts them.
    begin: Callable[[AnyPlay, str, str | None, int | None], list[Event]]


@dataclass(frozen=True)
class Wait:
    """Something that can't go on until people answer its card."""

    what: str  # such as "the fight". It has no secret
    subject: str  # of that card
    channel_id: int
    characters: Sequence[Character[Any]]  # none when it is for a GM to answer
    # What a GM would do next, if that takes no judgement.
    go_on: Callable[[AnyPlay], list[Event]] | None = None


@dataclass(frozen=True)
class Encounters:
    """How a random table's result becomes a fight."""

    foes_in: Callable[[AnyPlay, str], str | None]
    fight: Callable[[AnyPlay, str], list[Event]]


@dataclass(frozen=True)
class Game(Generic[StateT, SheetT]):
    """A game's declaration: all that the shared code knows of it."""

    key: str
    title: str
    commands: str  # offered to someone who types another game's command
    state: type[StateT]
    sheet: type[SheetT]
    random_sheet: Callable[[Play[StateT, SheetT]], SheetT]
    begin_character: Callable[[Play[StateT, SheetT]], list[Event]]
    can_play: Callable[[SheetT], bool]  # False for the dead
    end_scene: Callable[[Play[StateT, SheetT]], list[Event]]
    group_rolls: GroupRolls
    experience: Experience
    npcs: NpcRoster
    transfer: SheetTransfer
    rulings: Mapping[str, Ruling]
    sheet_fields: Callable[[StateT, SheetT], Mapping[str, SheetField]]
    character_fields: CharacterFields
    # Runs after every action, for whatever has to follow from a change made by any road.
    react: Callable[[Play[StateT, SheetT]], list[Event]] = lambda _play: []
    # Runs last. With no GM, it does what one would about these events, and returns all to tell.
    director: Callable[[Play[StateT, SheetT], list[Event]], list[Event]] = lambda _, events: events
    # The channel of each character whom a fight or a rest keeps from wandering off.
    occupied: Callable[[Play[StateT, SheetT]], Mapping[str, int]] = lambda _play: {}
    # From a character's old name and their new one.
    on_rename: Callable[[Play[StateT, SheetT], str, str], None] = lambda *_: None
    timer_effects: Sequence[type[TimerEffect]] = ()
    # For /play, and for the pings and reminders of play by post.
    waits: Callable[[Play[StateT, SheetT]], list[Wait]] = lambda _play: []
    # For a session's kickoff: plain sentences, with nothing that the table doesn't know.
    situation: Callable[[Play[StateT, SheetT]], list[str]] = lambda _play: []
    # For a recap: what a table's event comes to, and whom an action's changes had the table meet.
    facts: Callable[[Event], list[Fact]] = lambda _event: []
    met_in: Callable[[Play[StateT, SheetT], Sequence[Change]], list[str]] = lambda *_: []
    noted: Callable[[Play[StateT, SheetT]], Iterable[Noted]] = lambda _play: ()
    stakes: Stakes | None = None
    openings: Openings | None = None
    # Once between one session and the next, for whatever a session allows only so often.
    reset_for_session: Callable[[Play[StateT, SheetT]], None] = lambda _play: None
    # The party has found that a supply is running out: its name, and the rank of the stress.
    on_shortage: Callable[[Play[StateT, SheetT], str, int], list[Event]] = lambda *_: []
    # The levels of a supply that agree with what the sheets hold.
    supply_levels: Callable[[Play[StateT, SheetT], Track], range] = lambda *_: range(EMPTY + 1)
    # Days have gone by in this scene: how many, and on how many of them there was food.
    on_days_passed: Callable[[Play[StateT, SheetT], int, int], list[Event]] = lambda *_: []
    # Refuses imported state that its own rules could not have made.
    check_import: Callable[[Play[StateT, SheetT]], None] = lambda _play: None
    # The cards that wait for an answer, to be posted anew where their scene goes on.
    open_cards: Callable[[Play[StateT, SheetT]], list[Event]] = lambda _play: []
    encounters: Encounters | None = None
    tables: Sequence[Table] = ()  # its own random tables
    # Each edits a stored campaign document in place, taking it to the next version. For a
    # character's file, the document has only "characters".
    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    # pydantic holds these two weakly, and would build them again after every garbage collection.
    @cached_property
    def _campaign_model(self) -> Any:
        return Campaign.__class_getitem__((self.state, self.sheet))

    @cached_property
    def _character_model(self) -> Any:
        return Character.__class_getitem__(self.sheet)

    def read_campaign(self, document: Mapping[str, Any]) -> Campaign[StateT, SheetT]:
        campaign: Campaign[StateT, SheetT] = self._campaign_model.model_validate(document)
        return campaign

    def new_campaign(self, name: str, guild_id: int, channel_id: int) -> Campaign[StateT, SheetT]:
        place = {"guild_id": guild_id, "channel_id": channel_id}
        return self.read_campaign(
            {**place, "game": self.key, "settings": Settings(name=name), "state": {}}
        )

    def unread_character(self, stored: StoredSheet, **fields: Any) -> Character[SheetT]:
        character: Character[SheetT] = self._character_model.unread(stored, **fields)
        return character

    def new_character(self, key: str, name: str, owner_id: int, sheet: SheetT) -> Character[SheetT]:
        model = self._character_model
        character: Character[SheetT] = model(id=key, name=name, owner_id=owner_id, sheet=sheet)
        return character


AnyGame = Game[Any, Any]
