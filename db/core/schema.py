"""The tables. A change here needs a migration."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, String, text
from sqlmodel import Field, SQLModel

from rules.core.changes import Change


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    """Indexes only the rows that matter, so finished history costs the lookups nothing."""
    return Index(name, *columns, unique=unique, sqlite_where=text(where))


class GuildRow(SQLModel, table=True):
    __tablename__ = "guild"

    id: int = Field(primary_key=True)
    starter_role_id: int | None = None
    departed_at: datetime | None = None  # when it was found to have removed the bot


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"
    # Buttons carry the id, so a removed campaign's id must never name another.
    __table_args__ = (
        _partial_index("campaign_expiring", "erase_at", where="erase_at IS NOT NULL"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True)
    guild_id: int = Field(index=True)
    channel_id: int = Field(unique=True)
    game: str
    version: int  # of the game's state, sheets and cues
    paused: bool
    settings: dict[str, Any] = Field(sa_type=JSON)
    gms: list[int] = Field(sa_type=JSON)
    players: list[int] = Field(sa_type=JSON)
    current_characters: dict[str, str] = Field(sa_type=JSON)
    scenes: dict[str, Any] = Field(sa_type=JSON)
    private_threads: list[int] = Field(sa_type=JSON)
    state: dict[str, Any] = Field(sa_type=JSON)
    erase_at: datetime | None = None  # it was deleted, and until then a GM can take it back


class CharacterRow(SQLModel, table=True):
    __tablename__ = "character"

    campaign_id: int = Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    name: str
    owner_id: int
    borrower_id: int | None = None
    away: bool
    retired: bool
    portrait: str | None = None
    sheet: dict[str, Any] = Field(sa_type=JSON)


class TimerRow(SQLModel, table=True):
    __tablename__ = "timer"
    __table_args__ = (_partial_index("timer_running", "due_at", where="due_at IS NOT NULL"),)

    campaign_id: int = Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    channel_id: int
    label: str
    secret: bool
    frozen: bool
    beats: bool
    # A timer that real time moves has the first of these, less any notice that it gives. Any other
    # has the second.
    due_at: datetime | None = None
    seconds_left: float | None = None
    rolled: str = Field(default="", sa_column_kwargs={"server_default": ""})
    kind: str
    cue: dict[str, Any] = Field(sa_type=JSON)


class FileRow(SQLModel, table=True):
    """A picture or a file, which only a card that shows it loads."""

    __tablename__ = "file"

    campaign_id: int = Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")
    reference: str = Field(primary_key=True)
    member_id: int | None  # whose room it takes up
    size: int
    data: bytes  # last, so that reading the other columns never passes through it


class NoteRow(SQLModel, table=True):
    __tablename__ = "note"

    campaign_id: int = Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    author_id: int | None
    for_gms: bool
    for_table: bool
    for_characters: list[str] = Field(sa_type=JSON)
    title: str
    files: list[dict[str, Any]] = Field(sa_type=JSON)
    text: str


# A query must spell this just as the index does, for SQLite to use the index.
MARKS_A_SESSION = "json_extract(events, '$[0].kind') IN ('SessionStarted', 'SessionEnded')"


class EntryKind(StrEnum):
    STEP = "step"  # a person's action, which undo can take back
    BARRIER = "barrier"  # a person's action that undo stops at
    FIRING = "firing"  # timers running out
    ASIDE = "aside"  # a person's own business, which undo passes over but won't overwrite
    NOTE = "note"  # undo takes no notice of it


class Entry(SQLModel, table=True):
    """One action in a campaign's journal."""

    __tablename__ = "journal"
    __table_args__ = (
        Index("journal_by_kind", "campaign_id", "kind", "id"),
        Index("journal_by_actor", "campaign_id", "actor_id", "at"),
        _partial_index("journal_sessions", "campaign_id", "id", where=MARKS_A_SESSION),
        _partial_index("journal_secrets", "campaign_id", "id", where="secret = 1"),
        _partial_index("journal_prompt", "prompt", where="prompt IS NOT NULL", unique=True),
    )

    id: int = Field(default=None, primary_key=True)
    campaign_id: int = Field(foreign_key="campaign.id", ondelete="CASCADE")
    kind: EntryKind = Field(sa_type=String)
    at: datetime
    action: str  # the command or the button
    actor_id: int | None = None
    interaction_id: int | None = Field(default=None, unique=True)
    prompt: str | None = None
    version: int
    dice: list[tuple[int, int]] = Field(sa_type=JSON)
    secret_dice: list[tuple[int, int]] = Field(sa_type=JSON)
    # Each event is kept with its card, so reading history never needs an old event's model.
    events: list[dict[str, Any]] = Field(sa_type=JSON)
    changes: list[Change] = Field(sa_type=JSON)
    secret: bool
    undone: bool = False


ASKER = "asker"  # the audience of a private answer that Discord lost
NO_WEBHOOK = 0  # in a webhook's place, for a post that had to go as a card


class Delivery(SQLModel, table=True):
    """One message as it should be. While `due_at` is set, Discord has yet to match it."""

    __tablename__ = "delivery"
    __table_args__ = (
        _partial_index("delivery_owed", "due_at", where="due_at IS NOT NULL"),
        _partial_index("delivery_queue", "recipient_id", "id", where="due_at IS NOT NULL"),
        _partial_index("delivery_expiring", "erase_at", where="erase_at IS NOT NULL"),
        _partial_index("delivery_live", "campaign_id", "subject", where="subject IS NOT NULL"),
        Index("delivery_by_recipient", "campaign_id", "recipient_id", "id"),
    )

    id: int = Field(default=None, primary_key=True)
    campaign_id: int | None = Field(foreign_key="campaign.id", ondelete="CASCADE")
    entry_id: int | None = Field(foreign_key="journal.id", ondelete="CASCADE", index=True)
    interaction_id: int | None = None
    # While it is an interaction's reply that Discord may or may not have taken.
    reply_token: str | None = None
    audience: str
    recipient_id: int  # a channel for the table, otherwise a user
    subject: str | None = None
    card: dict[str, Any] | None = Field(sa_type=JSON(none_as_null=True))  # None: no message
    revision: int = 0
    nonce: str
    meant_for: datetime
    due_at: datetime | None
    attempts: int = 0
    doubted_at: datetime | None = None  # when a post failed or was cut off, but may have arrived
    failure: str | None = None
    channel_id: int | None = None
    message_id: int | None = None
    erase_at: datetime | None = None
    picture: str | None = None  # the file name of the one that its message has, or went without
    webhook_id: int | None = None  # that posted it, or may have. Its token is never stored


class MacroRow(SQLModel, table=True):
    """A person's saved roll, which follows them to every server."""

    __tablename__ = "macro"

    member_id: int = Field(primary_key=True)
    name: str = Field(primary_key=True)
    text: str


class RepeatRow(SQLModel, table=True):
    """What a public Roll again button rolls, when that is too long for its id."""

    __tablename__ = "repeat"

    key: str = Field(primary_key=True)
    name: str
    text: str
    member_id: int | None  # who rolled it. None if 0.2.0 or before kept it
    expires_at: datetime = Field(index=True)


class StashRow(SQLModel, table=True):
    """What a button needs and its id can't hold, because it is too long or private."""

    __tablename__ = "stash"

    key: str = Field(primary_key=True)
    campaign_id: int | None = Field(foreign_key="campaign.id", ondelete="CASCADE")
    member_id: int
    expires_at: datetime = Field(index=True)
    content: dict[str, Any] = Field(sa_type=JSON)
