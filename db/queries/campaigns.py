"""Loading a campaign's rows as typed state, and saving it back."""

import json
import pickle
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import String, type_coerce
from sqlmodel import SQLModel, col, func, select

from db.core.columns import JsonText
from db.core.schema import CampaignRow, CharacterRow, TimerRow
from db.core.session import Session
from db.core.statements import Columns, Query, adding, among, changing, given
from db.queries.sheets import SheetText
from rules.core.campaign import Campaign, Character, Settings, Timer, keepers, notice_for
from rules.core.changes import Change, Document, compare
from rules.core.play import AnyGame
from rules.core.refusal import Refusal
from rules.registry import GAMES

_CHILDREN = {"characters", "timers"}

RUNNING_TIMERS = (col(TimerRow.due_at).is_not(None), ~among(TimerRow.campaign_id, "skipped"))


_BESIDE_THE_SHEET = [name for name in Character.model_fields if name != "sheet"]
_CHARACTER = [
    *(getattr(CharacterRow, name) for name in ["campaign_id", *_BESIDE_THE_SHEET]),
    type_coerce(CharacterRow.sheet, String).label("sheet"),  # as text
]


def _whole(chosen: Any) -> list[Query]:
    ids = select(CampaignRow.id).where(chosen)
    return [
        Query(select(CampaignRow).where(chosen)),
        Query(select(*_CHARACTER).where(col(CharacterRow.campaign_id).in_(ids))),
        Query(select(TimerRow).where(col(TimerRow.campaign_id).in_(ids))),
    ]


_WITH_ID = _whole(CampaignRow.id == given("id"))
_IN_CHANNEL = _whole(CampaignRow.channel_id == given("channel_id"))
_OF_GUILD = col(CampaignRow.guild_id) == given("guild_id")
_COUNT = Query(select(func.count()).where(_OF_GUILD, col(CampaignRow.erase_at).is_(None)))
_LISTED = ("id", "channel_id", "settings", "gms", "players", "erase_at")
_IN_GUILD = Query(select(*(getattr(CampaignRow, name) for name in _LISTED)).where(_OF_GUILD))
_PLAYED_BY = Query(
    select(CharacterRow.campaign_id).where(
        col(CharacterRow.campaign_id).in_(select(CampaignRow.id).where(_OF_GUILD)),
        func.coalesce(CharacterRow.borrower_id, CharacterRow.owner_id) == given("member_id"),
        ~col(CharacterRow.away),
        ~col(CharacterRow.retired),
    )
)
_SEATING = Query(
    select(CampaignRow.guild_id, CampaignRow.gms, CampaignRow.players).where(
        CampaignRow.id == given("id")
    )
)
_SETTINGS = Query(select(CampaignRow.settings).where(CampaignRow.id == given("id")))
_DUE = Query(
    select(TimerRow.campaign_id)
    .where(*RUNNING_TIMERS, col(TimerRow.due_at) <= given("now"))
    .order_by(col(TimerRow.due_at))
    .limit(given("count"))
)


class Seating(NamedTuple):
    guild_id: int | None = None  # None for no campaign
    gms: Sequence[int] = ()
    players: Sequence[int] = ()

    @property
    def everyone(self) -> list[int]:
        return list(dict.fromkeys([*self.players, *self.gms]))


class Listed(NamedTuple):
    id: int
    channel_id: int
    settings: Document
    gms: Sequence[int]
    players: Sequence[int]
    erase_at: datetime | None

    @property
    def keepers(self) -> list[int]:
        return keepers(self.gms, self.players, self.settings.get("organiser_id"))


@dataclass(frozen=True)
class Rows:
    campaign: Columns
    characters: Sequence[Columns] = ()
    timers: Sequence[Columns] = ()


@dataclass
class StoredCampaign:
    """A loaded campaign, with the rows that it came from."""

    game: AnyGame
    campaign: Campaign[Any, Any]
    now: datetime  # the timers count from here
    _rows: Rows
    _sheets: Mapping[str, str]  # as they were loaded, after any upgrade

    def snapshot(self) -> Document:
        """The campaign as it stands, without its sheets, which `save` adds where they changed."""
        document = self.campaign.model_dump(mode="json", exclude={"characters"})
        document["characters"] = {
            key: {name: getattr(each, name) for name in _BESIDE_THE_SHEET}
            for key, each in self.campaign.characters.items()
        }
        return document

    def save(self, session: Session, before: Document | None = None) -> list[Change]:
        """Writes only the columns that differ. Returns the changes since an earlier snapshot."""
        document = self.snapshot()
        own = {key: value for key, value in document.items() if key not in _CHILDREN}
        _amend(session, CampaignRow, self._rows.campaign, {**own, "version": self.game.version})
        timers = {
            key: self._columns(timer, document["timers"][key])
            for key, timer in self.campaign.timers.items()
        }
        sheets = {}
        for key, each in self.campaign.characters.items():
            if not each.unread_sheet:
                sheets[key] = JsonText(each.sheet.model_dump_json())
                SheetText(self.game, sheets[key]).remember(each.sheet)
        characters = {
            key: {**fields, "sheet": sheets[key]} if key in sheets else fields
            for key, fields in document["characters"].items()
        }
        self._match(session, CharacterRow, self._rows.characters, characters)
        self._match(session, TimerRow, self._rows.timers, timers)
        if before is None:
            return []
        self._add_changed_sheets(before["characters"], document["characters"], sheets)
        return list(compare(before, document))

    def _add_changed_sheets(self, was: Document, now: Document, sheets: Mapping[str, str]) -> None:
        """Most are only read, and their text shows that far sooner than their documents would."""
        for key, text in self._sheets.items():
            if key not in now or sheets.get(key, text) != text:
                was[key]["sheet"] = SheetText(self.game, text).read().model_dump(mode="json")
                if key in now:
                    now[key]["sheet"] = self.campaign.characters[key].sheet.model_dump(mode="json")

    def _columns(self, timer: Timer, dumped: Document) -> Columns:
        running = not (timer.frozen or timer.beats)
        return {
            **{key: value for key, value in dumped.items() if key != "left"},
            "due_at": self.now + timer.left - timer.notice if running else None,
            "seconds_left": None if running else timer.left.total_seconds(),
        }

    def _match(
        self,
        session: Session,
        table: type[SQLModel],
        rows: Sequence[Columns],
        wanted: Mapping[str, Columns],
    ) -> None:
        stored = {row["id"]: row for row in rows}
        for key, columns in wanted.items():
            if row := stored.pop(key, None):
                _amend(session, table, row, columns)
            else:
                session.write(adding(table), campaign_id=self.campaign.id, **columns)
        for key in stored:
            session.remove(table, campaign_id=self.campaign.id, id=key)


def _amend(session: Session, table: type[SQLModel], row: Columns, wanted: Columns) -> None:
    if names := tuple(name for name, value in wanted.items() if row[name] != value):
        session.write(changing(table, names), **{**row, **wanted})


async def find(session: Session, channel_ids: Sequence[int]) -> Rows | None:
    """The campaign of the first of these channels that has one."""
    for channel_id in channel_ids:
        if rows := _rows(*await session.together(_IN_CHANNEL, channel_id=channel_id)):
            return rows
    return None


async def by_id(session: Session, campaign_id: int) -> Rows | None:
    return _rows(*await session.together(_WITH_ID, id=campaign_id))


def _rows(found: list[Columns], characters: list[Columns], timers: list[Columns]) -> Rows | None:
    return Rows(found[0], characters, timers) if found else None


async def count_in(session: Session, guild_id: int) -> int:
    return int(await session.value(_COUNT, guild_id=guild_id))


async def in_guild(session: Session, guild_id: int) -> list[Listed]:
    return [Listed(**row) for row in await session.rows(_IN_GUILD, guild_id=guild_id)]


async def seats_of(session: Session, guild_id: int, member_id: int) -> list[tuple[int, bool]]:
    """The server's campaigns that count on this member, and whether as a GM."""
    rows = await session.rows(_PLAYED_BY, guild_id=guild_id, member_id=member_id)
    on_stage = {row["campaign_id"] for row in rows}
    return [
        (each.id, member_id in each.gms)
        for each in await in_guild(session, guild_id)
        if each.id in on_stage or member_id in (*each.gms, *each.players)
    ]


async def seating(session: Session, campaign_id: int | None) -> Seating:
    rows = await session.rows(_SEATING, id=campaign_id)
    return Seating(**rows[0]) if rows else Seating()


async def settings_of(session: Session, campaign_id: int) -> Settings:
    return Settings.model_validate(await session.value(_SETTINGS, id=campaign_id))


async def create(session: Session, campaign: Campaign[Any, Any]) -> Rows:
    columns = campaign.model_dump(mode="json", exclude={"id", *_CHILDREN})
    columns["version"] = GAMES[campaign.game].version
    session.add(row := CampaignRow(**columns))
    await session.flush()
    return Rows({**columns, "id": row.id, "erase_at": None})


def erase_later(session: Session, campaign_id: int, moment: datetime | None) -> None:
    """None keeps it after all."""
    session.write(changing(CampaignRow, ("erase_at",)), id=campaign_id, erase_at=moment)


def is_past_saving(erase_at: datetime | None, now: datetime) -> bool:
    """Some of it may have been erased already."""
    return erase_at is not None and erase_at <= now


def load(rows: Rows, now: datetime) -> StoredCampaign:
    row = rows.campaign
    game = GAMES.get(row["game"])
    if game is None or row["version"] > game.version:
        raise Refusal("A newer release of the bot saved this campaign. Ask the host to upgrade.")
    upgrades = game.upgrades[row["version"] - 1 :]
    document = {
        **_without(row, "version", "erase_at"),
        "characters": {
            each["id"]: {**_without(each, "campaign_id"), "sheet": json.loads(each["sheet"])}
            for each in (rows.characters if upgrades else [])
        },
        "timers": {each["id"]: _timer_document(each, now) for each in rows.timers},
    }
    # The rows must stay as stored, for `save` to compare with. deepcopy is several times slower.
    document = pickle.loads(pickle.dumps(document))
    for upgrade in upgrades:
        upgrade(document)
    campaign = game.read_campaign(document)
    sheets = {key: each.sheet.model_dump_json() for key, each in campaign.characters.items()}
    for each in [] if upgrades else rows.characters:
        sheets[each["id"]] = each["sheet"]
        fields = _without(each, "campaign_id", "sheet")
        unread = game.unread_character(SheetText(game, each["sheet"]), **fields)
        campaign.characters[each["id"]] = unread
    return StoredCampaign(game, campaign, now, rows, sheets)


def _without(row: Columns, *names: str) -> Document:
    return {name: value for name, value in row.items() if name not in names}


def _timer_document(row: Columns, now: datetime) -> Document:
    left = timedelta(seconds=row["seconds_left"] or 0)
    if row["due_at"]:
        left = row["due_at"] + notice_for(row["cue"]) - now
    return {**_without(row, "campaign_id", "due_at", "seconds_left"), "left": left}


async def with_timers_due(
    session: Session, now: datetime, count: int, *, skipped: Collection[int]
) -> list[int]:
    """The campaign of each of the most overdue timers."""
    rows = await session.rows(_DUE, now=now, count=count, skipped=list(skipped))
    return [row["campaign_id"] for row in rows]
