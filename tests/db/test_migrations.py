import os
import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from discord.utils import utcnow

from db.admin.migrate import alembic_config, migrate, migration_engine, run_migrations
from db.core.integrity import UnusableDatabase, revisions
from db.core.schema import CampaignRow
from db.core.store import Store
from db.queries import campaigns
from rules.registry import GAMES
from tests.support.databases import contents, disk_that_holds, files, released, sql
from tests.support.releases import RELEASES, copy_of


def shape(database):
    """Each clause of each definition. Alembic's own check is blind to an index's WHERE."""
    clauses = set()
    defined = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name != 'alembic_version'"
    for name, definition in sql(database, defined):
        words = " ".join(definition.replace('"', "").split())
        if words.startswith("CREATE TABLE"):  # a column that was added later comes last
            body = words.partition("(")[2].removesuffix(")")
            clauses |= {(name, each.strip()) for each in re.split(r",(?![^(]*\))", body)}
        else:
            clauses.add((name, words))
    return clauses


@pytest.fixture
def from_models(tmp_path):
    with migration_engine(path := tmp_path / "models.db").begin() as connection:
        CampaignRow.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(
            ScriptDirectory.from_config(alembic_config(connection)), "head"
        )
    return path


@pytest.fixture
def fresh(tmp_path):
    migrate(path := tmp_path / "new" / "fresh.db")
    return path


def test_the_migrations_build_the_tables_that_the_models_describe(tmp_path, from_models):
    run_migrations(tmp_path / "migrated.db")
    assert shape(tmp_path / "migrated.db") == shape(from_models)
    assert contents(tmp_path / "migrated.db") == contents(from_models)
    assert sql(from_models, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_ends_in_the_same_shape(tmp_path, from_models, release):
    migrate(database := copy_of(release, tmp_path))
    assert shape(database) == shape(from_models)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("timer_running", "due_at IS NOT NULL", "due_at IS NULL"),
        ("timer_running", " WHERE due_at IS NOT NULL", ""),
        ("journal_prompt", "UNIQUE ", ""),
        ("journal_by_kind", "campaign_id, kind", "kind, campaign_id"),
        ("timer", " ON DELETE CASCADE", ""),
        ("timer", "label VARCHAR NOT NULL", "label VARCHAR"),
        ("timer", "seconds_left FLOAT", "seconds_left INTEGER"),
        ("campaign", " AUTOINCREMENT", ""),
        ("macro", "member_id, name", "name, member_id"),
    ],
)
def test_that_comparison_sees_any_drift(from_models, name, old, new):
    before = shape(from_models)
    drift = f"UPDATE sqlite_master SET sql = replace(sql, '{old}', '{new}') WHERE name = '{name}'"
    sql(from_models, "PRAGMA writable_schema=ON", drift)
    assert {changed for changed, _ in before ^ shape(from_models)} == {name}


def test_the_files_names_give_the_revisions_in_order():
    scripts = ScriptDirectory.from_config(alembic_config(None)).walk_revisions()
    assert revisions() == [script.revision for script in scripts][::-1]


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_its_owner_can_read_a_new_database(fresh):
    assert fresh.stat().st_mode & 0o077 == 0


def test_a_new_or_current_database_gets_no_backup(fresh):
    migrate(fresh)
    assert set(files(fresh.parent)) == {"fresh.db", "fresh.db.used"}


def test_a_backup_is_made_before_a_migration(tmp_path):
    before = contents(database := released(tmp_path))
    migrate(database)
    migrate(database)
    [backup] = (tmp_path / "backups").iterdir()
    assert (backup.name, contents(backup)) == ("superdead-before-0002.db", before)
    assert contents(database)["alembic_version"] == [(revisions()[-1],)]


def test_nothing_is_migrated_without_that_backup(tmp_path):
    before = (database := released(tmp_path)).read_bytes()
    with disk_that_holds(100_000), pytest.raises(UnusableDatabase, match=r"Nothing was up.*full"):
        migrate(database)
    assert database.read_bytes() == before
    assert not files(tmp_path / "backups")


def test_a_migration_that_keeps_failing_changes_nothing_and_keeps_one_backup(tmp_path):
    def halfway(config, _revision):
        config.attributes["connection"].exec_driver_sql("DROP TABLE macro")
        raise ZeroDivisionError

    before = contents(database := released(tmp_path))
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "superdead-before-0002.db.killed.partial").write_bytes(b"half")
    for _ in range(3):
        with patch("alembic.command.upgrade", halfway), pytest.raises(ZeroDivisionError):
            migrate(database)
    [backup] = (tmp_path / "backups").iterdir()
    assert contents(database) == contents(backup) == before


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
            stored = campaigns.load(await campaigns.by_id(session, 1), utcnow())
            stored.save(session)
    await store.close()
    assert stored.campaign.state.time == 13 * 60
