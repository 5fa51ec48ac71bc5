"""Questions put to the journal."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import true
from sqlmodel import col, func, select
from sqlmodel.ext.asyncio.session import AsyncSession

from db.schema import Entry, EntryKind


async def is_spent(session: AsyncSession, prompt: str) -> bool:
    return (await session.exec(select(Entry.id).where(Entry.prompt == prompt))).first() is not None


async def times_taken(
    session: AsyncSession, campaign_id: int, actor_id: int, action: str, since: datetime
) -> int:
    count = select(func.count()).where(
        Entry.campaign_id == campaign_id,
        Entry.actor_id == actor_id,
        Entry.at > since,
        Entry.action == action,
    )
    return (await session.exec(count)).one()


async def times_reported(
    session: AsyncSession, campaign_id: int, actor_id: int, kind: str, since: datetime
) -> int:
    """How many of a person's actions began with this kind of event."""
    count = select(func.count()).where(
        Entry.campaign_id == campaign_id,
        Entry.actor_id == actor_id,
        Entry.at > since,
        func.json_extract(Entry.events, "$[0].kind") == kind,
    )
    return (await session.exec(count)).one()


async def public_faces(
    session: AsyncSession, campaign_id: int, actor_id: int | None = None
) -> dict[int, dict[int, int]]:
    """How often each face was thrown, by sides. Secret and undone dice are left out."""
    die = func.json_each(Entry.dice).table_valued("value", joins_implicitly=True)
    sides, face = (func.json_extract(die.c.value, f"$[{place}]") for place in (0, 1))
    counts = select(sides, face, func.count()).select_from(Entry, die).group_by(sides, face)
    counts = counts.where(Entry.campaign_id == campaign_id, ~col(Entry.undone))
    if actor_id is not None:
        counts = counts.where(Entry.actor_id == actor_id)
    thrown: dict[int, dict[int, int]] = {}
    for size, shown, times in await session.exec(counts):
        thrown.setdefault(size, {})[shown] = times
    return thrown


async def latest(
    session: AsyncSession,
    campaign_id: int,
    kind: EntryKind,
    *,
    count: int | None = None,
    after_id: int = 0,
) -> Sequence[Entry]:
    """Newest first."""
    entries = select(Entry).where(
        Entry.campaign_id == campaign_id, Entry.kind == kind, Entry.id > after_id
    )
    return (await session.exec(entries.order_by(col(Entry.id).desc()).limit(count))).all()


async def standing_after(session: AsyncSession, campaign_id: int, entry_id: int) -> Sequence[Entry]:
    """The later changes that undo does not take back by themselves. Oldest first."""
    entries = select(Entry).where(
        Entry.campaign_id == campaign_id,
        col(Entry.kind).in_([EntryKind.FIRING, EntryKind.ASIDE]),
        Entry.id > entry_id,
        ~col(Entry.undone),
    )
    return (await session.exec(entries.order_by(col(Entry.id)))).all()


async def latest_secrets(session: AsyncSession, campaign_id: int, count: int) -> Sequence[Entry]:
    """Newest first."""
    entries = select(Entry).where(
        Entry.campaign_id == campaign_id, col(Entry.secret) == true(), ~col(Entry.undone)
    )
    return (await session.exec(entries.order_by(col(Entry.id).desc()).limit(count))).all()
