"""Keeping a public roll's text for its Roll again button, while anyone still rolls it."""

from datetime import datetime, timedelta
from hashlib import blake2b

from sqlmodel import col, delete
from sqlmodel.ext.asyncio.session import AsyncSession

from db.schema import RepeatRow

KEPT_FOR = timedelta(days=90)


async def put(session: AsyncSession, name: str, text: str, now: datetime) -> str:
    """Returns the key for the button to carry. The same roll has the same key, and one row."""
    await session.exec(delete(RepeatRow).where(col(RepeatRow.expires_at) <= now))
    key = blake2b(f"{name}\n{text}".encode(), digest_size=8).hexdigest()
    await session.merge(RepeatRow(key=key, name=name, text=text, expires_at=now + KEPT_FOR))
    return key


async def get(session: AsyncSession, key: str, now: datetime) -> RepeatRow | None:
    row = await session.get(RepeatRow, key)
    return row if row and row.expires_at > now else None
