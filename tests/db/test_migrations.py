import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic import command
from discord.utils import utcnow

from db import campaigns
from db.migrate import UnusableDatabase, alembic_config, migrate, migration_engine
from db.store import Store
from rules.games import GAMES


def test_the_migrations_build_the_tables_that_the_models_describe(tmp_path):
    migrate(tmp_path / "new" / "test.db")
    with migration_engine(tmp_path / "new" / "test.db").begin() as connection:
        command.check(alembic_config(connection))
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_its_owner_can_read_a_new_database(tmp_path):
    migrate(tmp_path / "test.db")
    assert (tmp_path / "test.db").stat().st_mode & 0o077 == 0


def test_a_damaged_database_is_refused_untouched(tmp_path):
    path = tmp_path / "test.db"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(UnusableDatabase, match="not a database"):
        migrate(path)
    assert path.read_bytes() == b"not a database" * 100


def test_a_newer_releases_database_is_refused(tmp_path):
    migrate(tmp_path / "test.db")
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnusableDatabase, match="newer release"):
        migrate(tmp_path / "test.db")


async def test_a_games_upgrades_run_once_on_older_state(tmp_path, monkeypatch):
    def an_hour_later(document):
        document["state"]["time"] += 60

    game = GAMES["superdead"]
    migrate(tmp_path / "test.db")
    store = Store(tmp_path / "test.db")
    async with store.write() as session:
        await campaigns.create(session, game.new_campaign("Old", 1, 1))
    monkeypatch.setitem(GAMES, game.key, replace(game, upgrades=[*game.upgrades, an_hour_later]))
    for _ in range(2):
        async with store.write() as session:
            stored = await campaigns.load(session, await campaigns.by_id(session, 1), utcnow())
            await stored.save(session)
    await store.close()
    assert stored.campaign.state.time == 13 * 60
