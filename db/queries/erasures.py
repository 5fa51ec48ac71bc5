"""Erasing a deleted campaign a slice at a time, since a long one would hold the writer for long."""

from datetime import datetime
from typing import Any

from sqlalchemy import literal_column
from sqlmodel import col, delete, select

from db.core.schema import CampaignRow, Entry, FileRow
from db.core.session import Session
from db.core.statements import Query, given

ENTRIES_A_SLICE = 250


def _some_of(table: Any) -> Query:
    rowid: Any = literal_column("rowid")
    own = select(rowid).select_from(table).where(table.campaign_id == given("id"))
    return Query(delete(table).where(rowid.in_(own.limit(given("count")).correlate(None))))


_DUE = Query(select(CampaignRow.id).where(col(CampaignRow.erase_at) <= given("now")).limit(1))
_SOME_ENTRIES, _SOME_FILES = _some_of(Entry), _some_of(FileRow)


async def erase_a_slice(session: Session, now: datetime) -> None:
    """Of a campaign whose time is up. It stays due until all of it has gone."""
    campaign_id = await session.value(_DUE, now=now)
    if campaign_id is None:
        return
    for query, count in [(_SOME_ENTRIES, ENTRIES_A_SLICE), (_SOME_FILES, 1)]:
        if await session.changed(query, id=campaign_id, count=count):
            return
    session.remove(CampaignRow, id=campaign_id)  # its other rows follow by cascade
