"""Loading a campaign's rows as typed state, and saving it back."""

import pickle
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import SQLModel, col, func, select

from db.queries import Columns, Query, adding, among, changing, getting, given
from db.schema import CampaignRow, CharacterRow, GuildRow, TimerRow
from db.session import Session
from rules.campaign import Campaign, Settings, Timer
from rules.changes import Document
from rules.games import GAMES
from rules.play import AnyGame
from rules.refusal import Refusal

_CHILDREN = {"characters", "timers"}

_IN_CHANNELS = Query(select(CampaignRow).where(among(CampaignRow.channel_id, "channel_ids")))
_IN_GUILD = Query(select(func.count()).where(CampaignRow.guild_id == given("guild_id")))
_GMS = Query(select(CampaignRow.gms).where(CampaignRow.id == given("id")))
_SETTINGS = Query(select(CampaignRow.settings).where(CampaignRow.id == given("id")))
_CHARACTERS = Query(select(CharacterRow).where(CharacterRow.campaign_id == given("id")))
_TIMERS = Query(select(TimerRow).where(TimerRow.campaign_id == given("id")))
_NEXT_TIMERS = Query(
    select(TimerRow.campaign_id, TimerRow.due_at)
    .where(col(TimerRow.due_at).is_not(None), ~among(TimerRow.campaign_id, "skipped"))
    .order_by(col(TimerRow.due_at))
    .limit(given("count"))
)


@dataclass
class StoredCampaign:
    game: AnyGame
    campaign: Campaign[Any, Any]
    now: datetime  # the timers count from here
    _row: Columns
    _characters: Sequence[Columns]
    _timers: Sequence[Columns]

    async def save(self, session: Session) -> Document:
        """Writes only the columns that differ. Returns the campaign as it is now stored."""
        document = self.campaign.model_dump(mode="json")
        own = {key: value for key, value in document.items() if key not in _CHILDREN}
        await _amend(session, CampaignRow, self._row, {**own, "version": self.game.version})
        timers = {
            key: self._columns(timer, document["timers"][key])
            for key, timer in self.campaign.timers.items()
        }
        await self._match(session, CharacterRow, self._characters, document["characters"])
        await self._match(session, TimerRow, self._timers, timers)
        return document

    def _columns(self, timer: Timer, dumped: Document) -> Columns:
        running = not (timer.frozen or timer.beats)
        return {
            **{key: value for key, value in dumped.items() if key != "left"},
            "due_at": self.now + timer.left if running else None,
            "seconds_left": None if running else timer.left.total_seconds(),
        }

    async def _match(
        self,
        session: Session,
        table: type[SQLModel],
        rows: Sequence[Columns],
        wanted: Mapping[str, Columns],
    ) -> None:
        stored = {row["id"]: row for row in rows}
        for key, columns in wanted.items():
            if row := stored.pop(key, None):
                await _amend(session, table, row, columns)
            else:
                await session.run(adding(table), campaign_id=self._row["id"], **columns)
        for key in stored:
            await session.remove(table, campaign_id=self._row["id"], id=key)


async def _amend(session: Session, table: type[SQLModel], row: Columns, wanted: Columns) -> None:
    if names := tuple(name for name, value in wanted.items() if row[name] != value):
        await session.run(changing(table, names), **{**row, **wanted})


async def find(session: Session, channel_ids: Sequence[int]) -> Columns | None:
    """The campaign of the first of these channels that has one."""
    rows = await session.run(_IN_CHANNELS, channel_ids=channel_ids)
    return min(rows, key=lambda row: channel_ids.index(row["channel_id"]), default=None)


async def by_id(session: Session, campaign_id: int) -> Columns | None:
    return next(iter(await session.run(getting(CampaignRow), id=campaign_id)), None)


async def count_in(session: Session, guild_id: int) -> int:
    return int(await session.value(_IN_GUILD, guild_id=guild_id))


async def gms_of(session: Session, campaign_id: int) -> list[int]:
    return await session.value(_GMS, id=campaign_id) or []


async def settings_of(session: Session, campaign_id: int) -> Settings:
    return Settings.model_validate(await session.value(_SETTINGS, id=campaign_id))


async def create(session: Session, campaign: Campaign[Any, Any]) -> Columns:
    columns = campaign.model_dump(mode="json", exclude={"id", *_CHILDREN})
    columns["version"] = GAMES[campaign.game].version
    return {**columns, "id": await session.add(CampaignRow(**columns))}


async def remove(session: Session, campaign_id: int) -> None:
    """Its other rows follow by cascade."""
    await session.remove(CampaignRow, id=campaign_id)


async def load(session: Session, row: Columns, now: datetime) -> StoredCampaign:
    game = GAMES.get(row["game"])
    if game is None or row["version"] > game.version:
        raise Refusal("A newer release of the bot saved this campaign. Ask the host to upgrade.")
    characters = await session.run(_CHARACTERS, id=row["id"])
    timers = await session.run(_TIMERS, id=row["id"])
    document = {
        **_without(row, "version"),
        "characters": {each["id"]: _without(each, "campaign_id") for each in characters},
        "timers": {each["id"]: _timer_document(each, now) for each in timers},
    }
    # The rows must stay as stored, for `save` to compare with. deepcopy is several times slower.
    document = pickle.loads(pickle.dumps(document))
    for upgrade in game.upgrades[row["version"] - 1 :]:
        upgrade(document)
    return StoredCampaign(game, game.read_campaign(document), now, row, characters, timers)


def _without(row: Columns, *names: str) -> Document:
    return {name: value for name, value in row.items() if name not in names}


def _timer_document(row: Columns, now: datetime) -> Document:
    left = row["due_at"] - now if row["due_at"] else timedelta(seconds=row["seconds_left"] or 0)
    return {**_without(row, "campaign_id", "due_at", "seconds_left"), "left": left}


async def next_timers(
    session: Session, count: int, *, skip_campaigns: Collection[int]
) -> list[tuple[int, datetime]]:
    """The campaign and the time of each of the running timers that are due soonest."""
    rows = await session.run(_NEXT_TIMERS, count=count, skipped=list(skip_campaigns))
    return [(row["campaign_id"], row["due_at"]) for row in rows]


async def starter_role(session: Session, guild_id: int) -> int | None:
    guild = await session.get(GuildRow, id=guild_id)
    return guild.starter_role_id if guild else None


async def set_starter_role(session: Session, guild_id: int, role_id: int | None) -> None:
    await session.remove(GuildRow, id=guild_id)
    await session.add(GuildRow(id=guild_id, starter_role_id=role_id))
