"""Each person's saved rolls."""

from sqlmodel import col, delete, select
from sqlmodel.ext.asyncio.session import AsyncSession

from db.schema import MacroRow
from rules.typed import fold


async def of(session: AsyncSession, member_id: int) -> dict[str, str]:
    """Each roll's text by its name, in order of name."""
    rows = await session.exec(select(MacroRow).filter_by(member_id=member_id))
    return {row.name: row.text for row in sorted(rows, key=lambda row: fold(row.name))}


def add(session: AsyncSession, member_id: int, name: str, text: str) -> None:
    session.add(MacroRow(member_id=member_id, name=name, text=text))


async def remove(session: AsyncSession, member_id: int, name: str) -> None:
    theirs = col(MacroRow.member_id) == member_id
    await session.exec(delete(MacroRow).where(theirs, col(MacroRow.name) == name))
