import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta, timezone
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from sqlmodel import Session as OrmSession

from db.admin.migrate import migrate, migration_engine
from db.core.integrity import uri_of
from db.core.schema import Delivery, GuildRow
from db.core.statements import Query
from db.core.store import Store
from db.queries import campaigns, deliveries, files, journal, macros, next_due, repeats, stash


def prebuilt():
    for module in (next_due, campaigns, deliveries, files, journal, macros, repeats, stash):
        for name, value in vars(module).items():
            for query in value if isinstance(value, list) else [value]:
                if isinstance(query, Query):
                    yield f"{module.__name__}.{name}", query


def test_no_query_reads_a_whole_table(tmp_path):
    migrate(tmp_path / "test.db")
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        steps = [
            (name, step)
            for name, query in prebuilt()
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {query.sql}", defaultdict(int))
        ]
    assert len({name for name, _ in steps}) > 20
    harmless = ("VIRTUAL TABLE", "CONSTANT ROW")
    scans = [
        each for each in steps if "SCAN" in each[1] and not any(w in each[1] for w in harmless)
    ]
    assert scans == []


async def test_a_write_that_fails_takes_the_waiting_ones_with_it(tmp_path):
    migrate(tmp_path / "test.db")
    store = Store(tmp_path / "test.db")

    async def add(*ids):
        async with store.write() as session:
            for guild_id in ids:
                session.add(GuildRow(id=guild_id))

    with pytest.raises(sqlite3.IntegrityError):
        await add(1, 1, 2)
    await add(3)
    async with store.read() as session:
        kept = [guild_id for guild_id in (1, 2, 3) if await session.get(GuildRow, id=guild_id)]
    await store.close()
    assert kept == [3]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/a b/?.db"), "file:///a%20b/%3F.db"),
        (PureWindowsPath("C:/bot/x.db"), "file:///C:/bot/x.db"),
        (PureWindowsPath("//nas/share/x.db"), "file:////nas/share/x.db"),
    ],
)
def test_a_path_becomes_an_address_with_no_host(path, uri):
    assert uri_of(path) == uri


async def test_a_row_is_stored_as_sqlalchemy_would_store_it(tmp_path):
    """Migrations and hosts' tools go through SQLAlchemy, and the bot does not."""
    moment = datetime(2027, 1, 2, 3, 4, 5, tzinfo=timezone(timedelta(hours=2)))
    values = {"campaign_id": None, "entry_id": None, "audience": "table", "recipient_id": 1}
    values |= {"nonce": "n", "meant_for": moment, "due_at": None}
    cards = [None, {"title": "Renée", "alert": True}]
    migrate(path := tmp_path / "test.db")
    with OrmSession(migration_engine(path)) as orm:
        orm.add_all([Delivery(card=card, **values) for card in cards])
        orm.commit()
    store = Store(path)
    async with store.write() as session:
        for card in cards:
            session.add(Delivery(card=card, **values))
        theirs = [await session.get(Delivery, id=key) for key in (1, 2)]
    await store.close()
    with closing(sqlite3.connect(path)) as connection:
        stored = [row[1:] for row in connection.execute("SELECT * FROM delivery")]
    assert stored[:2] == stored[2:]
    assert [(each.card, each.meant_for) for each in theirs] == [(card, moment) for card in cards]
