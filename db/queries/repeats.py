"""Keeping a public roll's text for its Roll again button, while anyone still rolls it."""

from datetime import datetime, timedelta
from hashlib import blake2b

from sqlmodel import col, delete

from db.core.schema import RepeatRow
from db.core.session import Session
from db.core.statements import Query, given

KEPT_FOR = timedelta(days=90)

_SWEEP = Query(delete(RepeatRow).where(col(RepeatRow.expires_at) <= given("now")))


def put(session: Session, member_id: int, name: str, text: str, now: datetime) -> str:
    """Returns the key for the button to carry. One person's same roll has one row."""
    session.write(_SWEEP, now=now)
    key = blake2b(f"{member_id}\n{name}\n{text}".encode(), digest_size=8).hexdigest()
    session.remove(RepeatRow, key=key)
    session.add(
        RepeatRow(key=key, name=name, text=text, member_id=member_id, expires_at=now + KEPT_FOR)
    )
    return key


async def get(session: Session, key: str, now: datetime) -> RepeatRow | None:
    row = await session.get(RepeatRow, key=key)
    return row if row and row.expires_at > now else None
