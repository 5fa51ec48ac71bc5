"""A campaign as the rules see it, whatever its game."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from enum import StrEnum
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    Protocol,
    Self,
    TypeVar,
)

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from rules.core.model import Model
from rules.core.parsing import Note
from rules.core.stock import Stock, Track
from rules.core.table import OwnTables

NOBODY = 0  # in a member's place, where they were removed or erased


def is_waiting(channel_id: int) -> bool:
    """Whether this is no channel, but the key of a scene that waits for one."""
    return channel_id < 0


def keepers(gms: Sequence[int], players: Sequence[int], organiser_id: int | None) -> list[int]:
    """The GMs, or the organiser. One who leaves is followed by the longest-standing player."""
    if organiser_id is None:
        return list(gms)
    return [organiser_id] if organiser_id in players else list(players[:1])


class Whereabouts(Model):
    channel_id: int


MAX_BOUNDARIES = 25
BOUNDARY_LENGTH = 100
BoundaryKind = Literal["line", "veil"]


class Boundary(Model):
    """Something that the table keeps out of its game, or off screen."""

    kind: BoundaryKind
    text: Annotated[str, Field(min_length=1, max_length=BOUNDARY_LENGTH)]


class GameState(Model):
    """A game's own state. Each game narrows `house_rules` to its own switches."""

    # The maps whose keys are members, and not channels. They stay out of exports.
    BY_MEMBER: ClassVar[tuple[str, ...]] = ()

    house_rules: Model
    tables: OwnTables = Field(default_factory=dict)  # the GMs' own, by folded name
    # Where a GM has ruled on whether players may use a table, by its folded name.
    shared_tables: dict[Annotated[str, Field(max_length=1000)], bool] = Field(
        default_factory=dict, max_length=200
    )
    supplies: dict[Track, Stock] = Field(default_factory=dict)  # secret, and empty until started
    # By character, for those who aren't in the campaign's own channel.
    whereabouts: dict[str, Whereabouts] = Field(default_factory=dict)
    boundaries: list[Boundary] = Field(default_factory=list, max_length=MAX_BOUNDARIES)

    def set_pace(self, *, by_post: bool) -> None:
        """Bring any house rules that depend on the campaign's pace into line."""

    def open_hooks(self) -> list[str]:
        """The leads that the table knows of and has yet to follow, for a session's kickoff."""
        return []

    @property
    def counts_beats(self) -> bool:
        """Whether the game's own timers count beats in place of minutes."""
        return False


StateT = TypeVar("StateT", bound=GameState)
SheetT = TypeVar("SheetT", bound=Model)


class Ping(StrEnum):
    PLAYERS = "players"
    ROLE = "role"
    HERE = "here"
    NOBODY = "nobody"


class Settings(Model):
    name: str
    ping: Ping = Ping.PLAYERS
    ping_role_id: int | None = None
    dm_minutes: int = Field(default=0, ge=0)  # 0 keeps the DMs
    by_post: bool = False
    reminder_hours: int = Field(default=24, ge=0)  # by post; 0 sends none
    auto_resolve: bool = False  # by post, once everyone has declared
    organiser_id: int | None = None  # set while the bot is the GM, and nobody sees its secrets


class StoredSheet(Protocol):
    def read(self) -> Any: ...

    def can_play(self) -> bool: ...


class Character(Model, Generic[SheetT]):
    id: str
    name: str
    owner_id: int
    borrower_id: int | None = None
    away: bool = False
    retired: bool = False
    portrait: str | None = None
    sheet: SheetT

    # Most actions need one sheet of a campaign's many, so each is read when first asked for.
    _stored: StoredSheet | None = PrivateAttr(default=None)

    @classmethod
    def unread(cls, stored: StoredSheet, **fields: Any) -> "Character[SheetT]":
        character = cls.model_construct(**fields)
        character._stored = stored
        return character

    @property
    def unread_sheet(self) -> StoredSheet | None:
        return None if "sheet" in self.model_fields_set else self._stored

    if not TYPE_CHECKING:  # or any misspelled attribute would pass

        def __getattr__(self, name: str) -> object:
            if name != "sheet":
                return super().__getattr__(name)
            self.sheet = self._stored.read()
            return self.sheet

    @model_validator(mode="wrap")
    @classmethod
    def _from_any_games(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """A field for any game's character takes a copy, which must have the sheet."""
        if isinstance(given, Character) and type(given) is not cls:
            _ = given.sheet
        return validate(given)

    @model_serializer(mode="wrap")
    def _with_its_sheet(self, dump: SerializerFunctionWrapHandler) -> Any:
        _ = self.sheet
        return dump(self)


class Scene(Model):
    name: str
    light: Literal["day", "night"] | None = None  # None follows the game's clock


WARNING = timedelta(seconds=30)


class Timer(Model):
    id: str
    channel_id: int
    label: str
    secret: bool
    # Counted from the moment of the action, so a timer that undo restores has the time it had.
    left: timedelta
    frozen: bool
    beats: bool = False  # each minute left is a beat, and real time doesn't move it
    rolled: Note = ""  # what the dice in its time came to
    kind: str
    cue: dict[str, Any]

    @property
    def notice(self) -> timedelta:
        return notice_for(self.cue)


def notice_for(cue: Mapping[str, Any]) -> timedelta:
    """How long before its end a timer next needs the bot."""
    return WARNING if cue.get("warns") else timedelta()


class Campaign(Model, Generic[StateT, SheetT]):
    """All that a rule can read and change."""

    id: int | None = None  # None for a roll made outside any campaign
    guild_id: int
    channel_id: int
    game: str
    settings: Settings
    gms: list[int] = Field(default_factory=list)
    players: list[int] = Field(default_factory=list)
    current_characters: dict[int, str] = Field(default_factory=dict)
    paused: bool = False
    scenes: dict[int, Scene] = Field(default_factory=dict)  # by channel
    private_threads: list[int] = Field(default_factory=list)  # kept out of the public record
    state: StateT
    characters: dict[str, Character[SheetT]] = Field(default_factory=dict)
    timers: dict[str, Timer] = Field(default_factory=dict)

    @property
    def seated(self) -> set[int]:
        """Its GMs and players, and whoever has borrowed a character."""
        borrowers = (each.borrower_id for each in self.characters.values())
        return {*self.gms, *self.players, *filter(None, borrowers)}

    @property
    def has_no_gm(self) -> bool:
        """By choice, with the game's director in their place. Not for one whose GMs have left."""
        return self.settings.organiser_id is not None

    @property
    def keepers(self) -> list[int]:
        return keepers(self.gms, self.players, self.settings.organiser_id)

    def any_in_the_open(self, channel_ids: Iterable[int]) -> bool:
        return any(each not in self.private_threads for each in channel_ids)
