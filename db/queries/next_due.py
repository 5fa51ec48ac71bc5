"""The query for when the outbox next has work. It runs after every action, so it is cheap."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from sqlmodel import col, select

from db.core.schema import CampaignRow, Delivery, TimerRow
from db.core.session import Session
from db.core.statements import Query
from db.queries.campaigns import RUNNING_TIMERS
from db.queries.deliveries import OWED_TO_THE_FREE


class NextDue(NamedTuple):
    delivery: datetime | None
    timer: datetime | None
    expiry: datetime | None  # of a DM
    erasure: datetime | None  # of a deleted campaign


def _earliest(moment: Any, *among: Any) -> Any:
    return select(moment).where(*among).order_by(moment).limit(1).scalar_subquery()


_AGENDA = Query(
    select(
        _earliest(Delivery.due_at, *OWED_TO_THE_FREE).label("delivery"),
        _earliest(TimerRow.due_at, *RUNNING_TIMERS).label("timer"),
        _earliest(Delivery.erase_at, col(Delivery.erase_at).is_not(None)).label("expiry"),
        _earliest(CampaignRow.erase_at, col(CampaignRow.erase_at).is_not(None)).label("erasure"),
    )
)


async def read(
    session: Session, *, busy: Collection[int], held: Collection[int], skipped: Collection[int]
) -> NextDue:
    """Leaves out the `busy` recipients, the `held` interactions and the `skipped` campaigns."""
    [row] = await session.rows(_AGENDA, busy=list(busy), held=list(held), skipped=list(skipped))
    return NextDue(**row)
