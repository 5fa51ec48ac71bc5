"""The messages that the bot owes."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, func, or_, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from db.schema import Delivery


def _owed(held: Collection[int]) -> tuple[ColumnElement[bool], ...]:
    """Leaves out what the interactions in `held` owe, since they are still being answered."""
    interaction = col(Delivery.interaction_id)
    return col(Delivery.due_at).is_not(None), or_(interaction.is_(None), interaction.not_in(held))


async def next_recipients(
    session: AsyncSession, count: int, *, busy: Collection[int], held: Collection[int]
) -> Sequence[tuple[int, datetime | None]]:
    """Who is owed something soonest, and when. A recipient may appear more than once."""
    owed = select(Delivery.recipient_id, Delivery.due_at).where(
        *_owed(held), col(Delivery.recipient_id).not_in(busy)
    )
    return (await session.exec(owed.order_by(col(Delivery.due_at)).limit(count))).all()


async def first_in_line(
    session: AsyncSession, recipient_id: int, *, held: Collection[int]
) -> Delivery | None:
    owed = select(Delivery).where(Delivery.recipient_id == recipient_id, *_owed(held))
    return (await session.exec(owed.order_by(col(Delivery.id)).limit(1))).first()


async def wait_in_line(session: AsyncSession, first: Delivery) -> None:
    """Nothing overtakes a delivery that is waiting to be retried."""
    await session.exec(
        update(Delivery)
        .where(col(Delivery.recipient_id) == first.recipient_id, col(Delivery.id) > first.id)
        .where(col(Delivery.due_at) < first.due_at)
        .values(due_at=first.due_at)
    )


async def about(
    session: AsyncSession, campaign_id: int, subjects: Collection[str]
) -> Sequence[Delivery]:
    live = select(Delivery).where(
        Delivery.campaign_id == campaign_id, col(Delivery.subject).in_(subjects)
    )
    return (await session.exec(live)).all()


async def caused_by(session: AsyncSession, entry_ids: Collection[int]) -> Sequence[Delivery]:
    return (await session.exec(select(Delivery).where(col(Delivery.entry_id).in_(entry_ids)))).all()


async def last_failure(session: AsyncSession, campaign_id: int, recipient_id: int) -> str | None:
    """Why the latest delivery to this recipient failed, if it did."""
    failures = select(Delivery.failure).where(
        Delivery.campaign_id == campaign_id, Delivery.recipient_id == recipient_id
    )
    return (await session.exec(failures.order_by(col(Delivery.id).desc()).limit(1))).first()


async def next_expiry(session: AsyncSession) -> datetime | None:
    soonest = select(func.min(Delivery.erase_at)).where(col(Delivery.erase_at).is_not(None))
    return (await session.exec(soonest)).one()


async def expire(session: AsyncSession, now: datetime) -> None:
    for delivery in await session.exec(select(Delivery).where(col(Delivery.erase_at) <= now)):
        revise(delivery, None, now)


def revise(delivery: Delivery, card: dict[str, Any] | None, now: datetime) -> None:
    """Change what the message should be. With no card, it is deleted or never sent."""
    delivery.card = card
    delivery.revision += 1
    if delivery.failure is None:  # one that was given up on waits for a GM to send it again
        delivery.due_at = now if card is None else delivery.due_at or now
    if card is None:
        delivery.subject = delivery.erase_at = None
