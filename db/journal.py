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


async def latest_secrets(session: AsyncSession, campaign_id: int, count: int) -> Sequence[Entry]:
    """Newest first."""
    entries = select(Entry).where(
        Entry.campaign_id == campaign_id, col(Entry.secret) == true(), ~col(Entry.undone)
    )
    return (await session.exec(entries.order_by(col(Entry.id).desc()).limit(count))).all()
