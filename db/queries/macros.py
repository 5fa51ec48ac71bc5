"""Each person's saved rolls."""

from sqlmodel import select

from db.core.schema import MacroRow
from db.core.session import Session
from db.core.statements import Query, given
from rules.core.likeness import fold

_THEIRS = Query(
    select(MacroRow.name, MacroRow.text).where(MacroRow.member_id == given("member_id"))
)


async def of(session: Session, member_id: int) -> dict[str, str]:
    """Each roll's text by its name, in order of name."""
    rows = await session.rows(_THEIRS, member_id=member_id)
    return {row["name"]: row["text"] for row in sorted(rows, key=lambda row: fold(row["name"]))}


def add(session: Session, member_id: int, name: str, text: str) -> None:
    session.add(MacroRow(member_id=member_id, name=name, text=text))


def remove(session: Session, member_id: int, name: str) -> None:
    session.remove(MacroRow, member_id=member_id, name=name)
