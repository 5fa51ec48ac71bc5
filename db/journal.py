"""Questions put to the journal."""

from collections.abc import AsyncIterator, Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import true
from sqlmodel import col, func, insert, select
from sqlmodel.ext.asyncio.session import AsyncSession

from db.schema import Entry, EntryKind

_BATCH = 200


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


async def last_id(session: AsyncSession, campaign_id: int) -> int | None:
    newest = select(func.max(Entry.id)).where(Entry.campaign_id == campaign_id)
    return (await session.exec(newest)).one()


async def last_of(session: AsyncSession, campaign_id: int, kinds: Collection[str]) -> Entry | None:
    """The latest standing action that began with one of these kinds of event."""
    entries = select(Entry).where(
        Entry.campaign_id == campaign_id,
        ~col(Entry.undone),
        func.json_extract(Entry.events, "$[0].kind").in_(kinds),
    )
    return (await session.exec(entries.order_by(col(Entry.id).desc()).limit(1))).first()


async def standing(session: AsyncSession, campaign_id: int) -> AsyncIterator[Entry]:
    """All that was not undone, oldest first. In batches, so a long story stalls no other table."""
    own = select(Entry.id).where(Entry.campaign_id == campaign_id, ~col(Entry.undone))
    ids = sorted(await session.exec(own))
    for start in range(0, len(ids), _BATCH):
        batch = select(Entry).where(col(Entry.id).in_(ids[start : start + _BATCH]))
        for entry in await session.exec(batch.order_by(col(Entry.id))):
            yield entry


async def add_history(
    session: AsyncSession, campaign_id: int, version: int, entries: Sequence[dict[str, Any]]
) -> None:
    """Entries that changed nothing here. Each gives its `at` and `events`."""
    shared = {"campaign_id": campaign_id, "version": version, "kind": EntryKind.NOTE}
    shared |= {"action": "history", "secret": False, "undone": False}
    for start in range(0, len(entries), _BATCH):
        rows = [
            {**shared, "dice": [], "secret_dice": [], "changes": [], **entry}
            for entry in entries[start : start + _BATCH]
        ]
        await session.exec(insert(Entry), params=rows)
