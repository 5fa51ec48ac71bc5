"""Loading a campaign's rows as typed state, and saving it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlmodel import col, delete, select
from sqlmodel.ext.asyncio.session import AsyncSession

from db.schema import CampaignRow, CharacterRow, GuildRow, TimerRow
from rules.campaign import Campaign, Timer
from rules.games import GAMES
from rules.play import AnyGame
from rules.refusal import Refusal

RowT = TypeVar("RowT", CharacterRow, TimerRow)

_CHILDREN = {"characters", "timers"}


@dataclass
class StoredCampaign:
    game: AnyGame
    campaign: Campaign[Any, Any]
    now: datetime  # the timers count from here
    _row: CampaignRow
    _characters: Sequence[CharacterRow]
    _timers: Sequence[TimerRow]

    async def save(self, session: AsyncSession) -> None:
        """Every value is assigned, and the session writes only those that differ."""
        document = self.campaign.model_dump(mode="json")
        own = {key: value for key, value in document.items() if key not in _CHILDREN}
        self._row.sqlmodel_update({**own, "version": self.game.version})
        timers = {key: self._columns(timer) for key, timer in self.campaign.timers.items()}
        await self._match(session, CharacterRow, self._characters, document["characters"])
        await self._match(session, TimerRow, self._timers, timers)

    def _columns(self, timer: Timer) -> dict[str, Any]:
        running = not (timer.frozen or timer.beats)
        return {
            **timer.model_dump(mode="json", exclude={"left"}),
            "due_at": self.now + timer.left if running else None,
            "seconds_left": None if running else timer.left.total_seconds(),
        }

    async def _match(
        self, session: AsyncSession, table: type[RowT], rows: Sequence[RowT], wanted: dict[str, Any]
    ) -> None:
        for row in rows:
            if row.id in wanted:
                row.sqlmodel_update(wanted.pop(row.id))
            else:
                await session.delete(row)
        session.add_all(table(campaign_id=self._row.id, **columns) for columns in wanted.values())


async def find(session: AsyncSession, channel_ids: Sequence[int]) -> CampaignRow | None:
    """The campaign of the first of these channels that has one."""
    rows = await session.exec(
        select(CampaignRow).where(col(CampaignRow.channel_id).in_(channel_ids))
    )
    return min(rows, key=lambda row: channel_ids.index(row.channel_id), default=None)


async def by_id(session: AsyncSession, campaign_id: int) -> CampaignRow | None:
    return await session.get(CampaignRow, campaign_id)


async def create(session: AsyncSession, campaign: Campaign[Any, Any]) -> CampaignRow:
    columns = campaign.model_dump(mode="json", exclude={"id", *_CHILDREN})
    row = CampaignRow(version=GAMES[campaign.game].version, **columns)
    session.add(row)
    await session.flush()
    return row


async def remove(session: AsyncSession, campaign_id: int) -> None:
    """Its other rows follow by cascade."""
    await session.exec(delete(CampaignRow).where(col(CampaignRow.id) == campaign_id))


async def load(session: AsyncSession, row: CampaignRow, now: datetime) -> StoredCampaign:
    game = GAMES.get(row.game)
    if game is None or row.version > game.version:
        raise Refusal("A newer release of the bot saved this campaign. Ask the host to upgrade.")
    characters = (await session.exec(select(CharacterRow).filter_by(campaign_id=row.id))).all()
    timers = (await session.exec(select(TimerRow).filter_by(campaign_id=row.id))).all()
    document = {
        **row.model_dump(exclude={"version"}),
        "characters": {each.id: each.model_dump(exclude={"campaign_id"}) for each in characters},
        "timers": {each.id: _timer_document(each, now) for each in timers},
    }
    for upgrade in game.upgrades[row.version - 1 :]:
        upgrade(document)
    return StoredCampaign(game, game.read_campaign(document), now, row, characters, timers)


def _timer_document(row: TimerRow, now: datetime) -> dict[str, Any]:
    return {
        **row.model_dump(exclude={"campaign_id", "due_at", "seconds_left"}),
        "left": row.due_at - now if row.due_at else timedelta(seconds=row.seconds_left or 0),
    }


async def next_timers(
    session: AsyncSession, count: int, *, skip_campaigns: Sequence[int]
) -> Sequence[TimerRow]:
    """The running timers that are due soonest, across all campaigns."""
    running = select(TimerRow).where(
        col(TimerRow.due_at).is_not(None), col(TimerRow.campaign_id).not_in(skip_campaigns)
    )
    return (await session.exec(running.order_by(col(TimerRow.due_at)).limit(count))).all()


async def starter_role(session: AsyncSession, guild_id: int) -> int | None:
    guild = await session.get(GuildRow, guild_id)
    return guild.starter_role_id if guild else None


async def set_starter_role(session: AsyncSession, guild_id: int, role_id: int | None) -> None:
    await session.merge(GuildRow(id=guild_id, starter_role_id=role_id))
