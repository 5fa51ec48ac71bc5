"""What is kept about a server."""

from datetime import datetime

from sqlmodel import col, select

from db.core.schema import CampaignRow, GuildRow
from db.core.session import Session
from db.core.statements import Query, given

_STANDING = col(CampaignRow.erase_at).is_(None)
_GAMES = Query(
    select(CampaignRow.game).where(CampaignRow.guild_id == given("guild_id"), _STANDING).distinct()
)


async def starter_role(session: Session, guild_id: int) -> int | None:
    guild = await session.get(GuildRow, id=guild_id)
    return guild.starter_role_id if guild else None


async def set_starter_role(session: Session, guild_id: int, role_id: int | None) -> None:
    guild = await _row(session, guild_id)
    guild.starter_role_id = role_id
    session.save(guild, "starter_role_id")


async def has_departed(session: Session, guild_id: int) -> bool:
    guild = await session.get(GuildRow, id=guild_id)
    return bool(guild and guild.departed_at)


async def set_departed(session: Session, guild_id: int, moment: datetime | None) -> None:
    guild = await _row(session, guild_id)
    guild.departed_at = moment
    session.save(guild, "departed_at")


async def known(session: Session) -> dict[int, bool]:
    """Every server that has something stored, and whether it has removed the bot."""
    playing = await session.rows(Query(select(CampaignRow.guild_id).distinct()))
    kept = await session.rows(Query(select(col(GuildRow.id), col(GuildRow.departed_at))))
    departed = {row["id"]: row["departed_at"] is not None for row in kept}
    return {**{row["guild_id"]: False for row in playing}, **departed}


async def playing(session: Session) -> list[int]:
    """The servers that have something stored, and had the bot when it last looked."""
    return [guild_id for guild_id, departed in (await known(session)).items() if not departed]


async def games(session: Session, guild_id: int) -> list[str]:
    """Those of its campaigns, but for any that is deleted and kept."""
    return sorted(row["game"] for row in await session.rows(_GAMES, guild_id=guild_id))


async def _row(session: Session, guild_id: int) -> GuildRow:
    if (guild := await session.get(GuildRow, id=guild_id)) is None:
        session.add(guild := GuildRow(id=guild_id))
    return guild
