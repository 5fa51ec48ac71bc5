"""One action's reads and writes: through the store, a default AsyncSession, and plain sqlite3."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import select
from sqlmodel.ext.asyncio.session import AsyncSession

from benchmarks.crowd import HEROES, percentile
from db.admin.migrate import migrate
from db.core.schema import CampaignRow, CharacterRow, Delivery, Entry, EntryKind, TimerRow
from db.core.store import Store
from db.queries import campaigns
from rules.core.dice import Dice
from rules.core.play import Play
from rules.registry import DEFAULT_GAME as GAME

CAMPAIGNS, SECONDS, ROUNDS = 50, 5, 3
NOW = datetime.now(UTC)
_CARD = {"title": "Volt surges", "lines": ["The dice, each modifier, and what changed."] * 6}
_ENTRY = {"kind": EntryKind.STEP, "at": NOW, "action": "/power surge", "version": 1}
_ENTRY |= {"dice": [[10, 7]] * 5, "secret_dice": [], "events": [_CARD], "changes": []}
_ENTRY |= {"secret": False, "undone": False}
_DELIVERY = {"audience": "table", "recipient_id": 1, "card": _CARD, "nonce": "n" * 24}
_DELIVERY |= {"meant_for": NOW, "due_at": NOW, "revision": 0, "attempts": 0}

# Loads a channel's campaign, gives a hero 1 XP, and stores a journal entry and a delivery.
Action = Callable[[int], Awaitable[None]]


@asynccontextmanager
async def ours(path: Path) -> AsyncIterator[Action]:
    """It alone also validates the campaign as it loads, and compares it as it saves."""
    store = Store(path)

    async def act(channel_id: int) -> None:
        async with store.write() as session:
            stored = campaigns.load(await campaigns.find(session, [channel_id]), NOW)
            stored.campaign.characters["Volt"].sheet.xp += 1
            stored.save(session)
            session.add(entry := Entry(campaign_id=stored.campaign.id, **_ENTRY))
            await session.flush()
            session.add(Delivery(campaign_id=entry.campaign_id, entry_id=entry.id, **_DELIVERY))

    yield act
    await store.close()


@asynccontextmanager
async def default_session(path: Path) -> AsyncIterator[Action]:
    engine = create_async_engine(f"sqlite+aiosqlite:///{path}")

    async def act(channel_id: int) -> None:
        async with AsyncSession(engine) as session:
            row = (await session.exec(select(CampaignRow).filter_by(channel_id=channel_id))).one()
            heroes = (await session.exec(select(CharacterRow).filter_by(campaign_id=row.id))).all()
            (await session.exec(select(TimerRow).filter_by(campaign_id=row.id))).all()
            hero = next(each for each in heroes if each.id == "Volt")
            hero.sheet = {**hero.sheet, "xp": hero.sheet["xp"] + 1}
            session.add(entry := Entry(campaign_id=row.id, **_ENTRY))
            await session.flush()
            session.add(Delivery(campaign_id=row.id, entry_id=entry.id, **_DELIVERY))
            await session.commit()

    yield act
    await engine.dispose()


@asynccontextmanager
async def plain_sqlite(path: Path) -> AsyncIterator[Action]:
    """It blocks the event loop, so the bot can't work this way."""

    def insert(table: str, **columns: Any) -> int | None:
        marks = ", ".join("?" * len(columns))
        values = [
            v if isinstance(v, int | str) else json.dumps(v, default=str) for v in columns.values()
        ]
        return run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", values).lastrowid

    async def act(channel_id: int) -> None:
        await asyncio.sleep(0)  # so that it waits its turn, as the others do
        with connection:
            run("BEGIN IMMEDIATE")
            [(key, *_)] = run("SELECT * FROM campaign WHERE channel_id = ?", [channel_id])
            heroes = run("SELECT id, sheet FROM character WHERE campaign_id = ?", [key])
            sheet = {name: json.loads(text) for name, text in heroes}["Volt"]
            run("SELECT * FROM timer WHERE campaign_id = ?", [key]).fetchall()
            changed = [json.dumps({**sheet, "xp": sheet["xp"] + 1}), key]
            run("UPDATE character SET sheet = ? WHERE campaign_id = ? AND id = 'Volt'", changed)
            entry_id = insert("journal", campaign_id=key, **_ENTRY)
            insert("delivery", campaign_id=key, entry_id=entry_id, **_DELIVERY)

    with closing(sqlite3.connect(path)) as connection:
        run = connection.execute
        yield act


async def seed(path: Path) -> None:
    migrate(path)
    store = Store(path)
    async with store.write() as session:
        for channel_id in range(CAMPAIGNS):
            rows = await campaigns.create(session, GAME.new_campaign("Bench", 1, channel_id))
            stored = campaigns.load(rows, NOW)
            dice = Dice(Random(channel_id))
            play = Play(GAME, stored.campaign, 1, channel_id, NOW, dice, dice, str)
            for name in HEROES:
                hero = GAME.new_character(name, name, 1, GAME.random_sheet(play))
                stored.campaign.characters[name] = hero
            stored.save(session)
    await store.close()


class Contestant:
    def __init__(
        self, way: Callable[[Path], AbstractAsyncContextManager[Action]], path: Path
    ) -> None:
        self.way, self.path = way, path
        self.waits: list[float] = []
        self.failed = 0
        self.seconds = self.cpu = 0.0

    async def run(self) -> None:
        async def keep_busy(channel_id: int) -> None:
            while (began := perf_counter()) < start + SECONDS:
                try:
                    await act(channel_id)
                    self.waits.append(perf_counter() - began)
                except OperationalError:  # "database is locked"
                    self.failed += 1

        async with self.way(self.path) as act:
            start, cpu = perf_counter(), process_time()
            await asyncio.gather(*map(keep_busy, range(CAMPAIGNS)))
            self.seconds += perf_counter() - start
            self.cpu += process_time() - cpu

    def report(self) -> str:
        done = len(self.waits)
        with closing(sqlite3.connect(self.path)) as connection:
            [(xp,)] = connection.execute("SELECT sum(json_extract(sheet, '$.xp')) FROM character")
        p50, p99 = (percentile(self.waits, share) * 1000 for share in (0.5, 0.99))
        return (
            f"{done / self.seconds:>9,.0f} {p50:>7.0f} {p99:>7.0f} {self.cpu / done * 1000:>7.2f}"
            f" {self.failed:>7} {done - xp:>5}"
        )


async def measure() -> None:
    ways = {"The store": ours, "AsyncSession": default_session, "Plain sqlite3": plain_sqlite}
    with TemporaryDirectory(prefix="superdead-") as folder:
        field = {name: Contestant(way, Path(folder, f"{name}.db")) for name, way in ways.items()}
        for each in field.values():
            await seed(each.path)
        for _ in range(ROUNDS):
            for each in field.values():
                await each.run()
        print(f"\n{CAMPAIGNS} busy campaigns. Times in ms")
        print(f"{'':<14} a second     p50     p99     CPU  failed  lost")
        for name, each in field.items():
            print(f"{name:<13} {each.report()}")


if __name__ == "__main__":
    asyncio.run(measure())
