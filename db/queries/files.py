"""Queries of the stored files."""

from collections.abc import Collection
from typing import NamedTuple

from sqlmodel import select

from db.core.schema import FileRow
from db.core.session import Session
from db.core.statements import Query, among, given

_OWN = FileRow.campaign_id == given("campaign_id")
_HELD = Query(select(FileRow.reference, FileRow.member_id, FileRow.size).where(_OWN))
_DATA = Query(select(FileRow.reference, FileRow.data).where(_OWN, among(FileRow.reference, "refs")))


class Held(NamedTuple):
    reference: str
    member_id: int | None
    size: int


async def held(session: Session, campaign_id: int) -> list[Held]:
    """It reads none of their bytes."""
    return [Held(**row) for row in await session.rows(_HELD, campaign_id=campaign_id)]


async def read(session: Session, campaign_id: int, references: Collection[str]) -> dict[str, bytes]:
    """One that is gone is left out."""
    rows = await session.rows(_DATA, campaign_id=campaign_id, refs=list(references))
    return {row["reference"]: row["data"] for row in rows}


def add(
    session: Session, campaign_id: int, member_id: int | None, reference: str, data: bytes
) -> None:
    session.add(
        FileRow(
            campaign_id=campaign_id,
            reference=reference,
            member_id=member_id,
            size=len(data),
            data=data,
        )
    )


def remove(session: Session, campaign_id: int, reference: str) -> None:
    session.remove(FileRow, campaign_id=campaign_id, reference=reference)
