"""Keeping something for a button, for a day."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import col, delete

from db.core.schema import StashRow
from db.core.session import Session
from db.core.statements import Query, given

KEPT_FOR = timedelta(days=1)

_SWEEP = Query(delete(StashRow).where(col(StashRow.expires_at) <= given("now")))


def put(
    session: Session,
    campaign_id: int | None,
    member_id: int,
    content: dict[str, Any],
    now: datetime,
) -> str:
    """Returns the key for the button to carry."""
    session.write(_SWEEP, now=now)
    row = StashRow(
        key=secrets.token_hex(8),
        campaign_id=campaign_id,
        member_id=member_id,
        expires_at=now + KEPT_FOR,
        content=content,
    )
    session.add(row)
    return row.key


async def get(session: Session, key: str, member_id: int, now: datetime) -> StashRow | None:
    """None once it has expired, and for anyone but the member that it was kept for."""
    row = await session.get(StashRow, key=key)
    return row if row and row.member_id == member_id and row.expires_at > now else None
