"""Queries of a campaign's notes."""

from collections.abc import Collection
from typing import Any

from sqlmodel import col, func, select

from db.core.schema import NoteRow
from db.core.session import Session
from db.core.statements import Query, adding, among, given
from rules.record.notes import Note

_OWN = NoteRow.campaign_id == given("campaign_id")
_COLUMNS = {name: getattr(NoteRow, name) for name in Note.model_fields}
_WHOLE = Query(select(*_COLUMNS.values()).where(_OWN))
_HEADS = Query(select(*(each for name, each in _COLUMNS.items() if name != "text")).where(_OWN))
_FILES = Query(select(NoteRow.files).where(_OWN, func.json_array_length(NoteRow.files) > 0))
_ONE = Query(select(*_COLUMNS.values()).where(_OWN, NoteRow.id == given("id")))
_SEVERAL = Query(select(*_COLUMNS.values()).where(_OWN, among(NoteRow.id, "ids")))
_COUNT = Query(select(func.count()).where(_OWN, col(NoteRow.author_id).is_(given("author_id"))))


async def heads(session: Session, campaign_id: int) -> list[Note]:
    """Without their text."""
    return [Note(**row) for row in await session.rows(_HEADS, campaign_id=campaign_id)]


async def whole(session: Session, campaign_id: int) -> list[Note]:
    return [Note(**row) for row in await session.rows(_WHOLE, campaign_id=campaign_id)]


async def files(session: Session, campaign_id: int) -> list[dict[str, Any]]:
    """What every note has attached."""
    rows = await session.rows(_FILES, campaign_id=campaign_id)
    return [file for row in rows for file in row["files"]]


async def get(session: Session, campaign_id: int, note_id: str) -> Note | None:
    rows = await session.rows(_ONE, campaign_id=campaign_id, id=note_id)
    return Note(**rows[0]) if rows else None


async def several(session: Session, campaign_id: int, ids: Collection[str]) -> dict[str, Note]:
    rows = await session.rows(_SEVERAL, campaign_id=campaign_id, ids=list(ids))
    return {row["id"]: Note(**row) for row in rows}


async def count_by(session: Session, campaign_id: int, author_id: int | None) -> int:
    return int(await session.value(_COUNT, campaign_id=campaign_id, author_id=author_id))


def add(session: Session, campaign_id: int, note: dict[str, Any]) -> None:
    session.write(adding(NoteRow), campaign_id=campaign_id, **note)


def remove(session: Session, campaign_id: int, note_id: str) -> None:
    session.remove(NoteRow, campaign_id=campaign_id, id=note_id)
