"""What a rule reports, and who may hear it."""

from enum import StrEnum
from typing import Any, ClassVar, Literal

from rules.core.model import Model

# How a campaign's story tells of an event: a recap retells a headline, and a board is left out.
# Prose is someone's own words, under their name. The book folds away only what is merely told.
Record = Literal["headline", "prose", "story", "told", "none"]

_REGISTRY: dict[tuple[str | None, str], type["Event"]] = {}


class Audience(StrEnum):
    TABLE = "table"
    GMS = "gms"
    GMS_AND_PLAYER = "gms_and_player"  # sent to the player; the GMs find it on their screen


class Event(Model):
    """Something that happened, with all that its card shows, so that no card reads secret state.

    Each class names its `kind`, which journals, exports and fights store, so it never changes.
    A game's own begins with the game's key and a dot, which are not stored.
    """

    KIND: ClassVar[str]
    RECORD: ClassVar[Record]
    # By DM even to the GM who has just been shown it, for what they will need again.
    ALWAYS_SENT: ClassVar[bool] = False
    # It comes with all else that shows its subject, so the action need not draw that again.
    SHOWS_ALL: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str | None, record: Record = "told", **options: Any) -> None:
        super().__init_subclass__(**options)
        if kind is None:  # a base for others
            return
        game, _, cls.KIND = kind.rpartition(".")
        cls.RECORD = record
        rivals = (key for key, name in _REGISTRY if name == cls.KIND)
        if any(not (key and game) or key == game for key in rivals):
            raise TypeError(f"Two events in one campaign would both be stored as {cls.KIND}.")
        _REGISTRY[game or None, cls.KIND] = cls

    audience: Audience = Audience.TABLE
    player_id: int | None = None
    # Where a table event is posted, if not where the action was taken.
    channel_id: int | None = None
    # The path of the state that the card shows. Its messages are edited when that state changes.
    subject: str | None = None
    # A quiet event sends no new message. It answers the caller and edits its subject's messages.
    quiet: bool = False
    # A pinned subject has exactly one message. It is posted if there is none, even by a quiet
    # event, and an event that isn't quiet moves it to the bottom of the channel.
    pinned: bool = False
    # An alert pings if it is for the table, and says so if it goes out late.
    alert: bool = False
    # A silent one makes no sound, which the table could hear over a voice call.
    silent: bool = False


class Secret(Event, kind=None):
    audience: Audience = Audience.GMS


class SecretReply(Secret, kind=None):
    """A secret that answers the GM who asked, and is sent to no other."""

    quiet: bool = True


class Overview(SecretReply, kind=None):
    """How things stand behind the screen. A press on a public card doesn't bring a new one."""


class Receipt(Event, kind=None):
    """A private confirmation for `player_id`, who took the action."""

    audience: Audience = Audience.GMS_AND_PLAYER
    quiet: bool = True


class TakenBack(Event, kind="TakenBack"):
    """The end of a pinned message that outlived its subject, which only undo brings about."""

    quiet: bool = True


def event_kinds(game: str | None = None) -> dict[str, type[Event]]:
    """By stored name: the shared events, with this game's own."""
    return {name: kind for (key, name), kind in _REGISTRY.items() if key in (None, game)}
