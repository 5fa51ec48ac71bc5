import os
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import pytest

from db.admin.backups import back_up, restore
from db.admin.migrate import migrate
from db.core.integrity import UnusableDatabase
from tests.support.databases import (
    RUINS,
    as_an_ordinary_user,
    contents,
    crash_after,
    disk_that_holds,
    files,
    released,
    sql,
)
from tests.support.releases import RELEASES, reopen
from tests.support.table import text

NOW = datetime(2030, 1, 2, 3, 4, 5, tzinfo=UTC)


@pytest.fixture
def database(tmp_path):
    (folder := tmp_path / "live #1?").mkdir()
    migrate(path := released(folder))
    return path


@pytest.fixture
def backup(database, tmp_path):
    return back_up(database, tmp_path / "backup.db", NOW)


def played(database):
    return {name: rows for name, rows in contents(database).items() if name != "sqlite_sequence"}


def test_a_backup_is_one_whole_file_and_the_database_is_left_alone(database, tmp_path):
    before = files(database.parent)
    backup = back_up(database, tmp_path / "backup.db", NOW)
    assert {each.name for each in tmp_path.iterdir()} == {"backup.db", database.parent.name}
    assert files(database.parent) == before
    assert contents(backup) == contents(database)


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_their_owner_can_read_a_backup_and_what_is_restored(database):
    backup = back_up(database, None, NOW)
    restore(database, backup, NOW)
    assert [each.stat().st_mode & 0o077 for each in (backup, backup.parent, database)] == [0] * 3


def test_the_default_name_has_the_time_and_replaces_nothing(database, tmp_path):
    made = [back_up(database, target, NOW) for target in (None, None, tmp_path)]
    assert made == [
        database.parent / "backups" / "superdead-2030-01-02-030405.db",
        database.parent / "backups" / "superdead-2030-01-02-030405-2.db",
        tmp_path / "superdead-2030-01-02-030405.db",
    ]


def test_it_has_what_was_committed_and_nothing_of_a_write_under_way(database, tmp_path):
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.execute("UPDATE macro SET text = 'committed'")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("UPDATE macro SET text = 'under way'")
        backup = back_up(database, tmp_path / "backup.db", NOW)
        bot.execute("COMMIT")
    assert sql(backup, "SELECT text FROM macro") == [("committed",)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((f"superdead.db{end}", "live database") for end in ["", "-wal", "-shm", ".lock"]),
        ("backups/../superdead.db-journal", "live database"),
        ("link.db", "live database"),
        ("notes.txt", "exists already"),
        ("old.db", "old.db-wal exists already"),
        ("nowhere/backup.db", "no folder"),
        ("unmounted/", "no folder"),
    ],
)
def test_a_backup_overwrites_nothing(database, name, cause):
    database.with_name("link.db").symlink_to(database)
    for other in ["notes.txt", "old.db-wal"]:
        database.with_name(other).write_text("mine")
    before = files(database.parent)
    with pytest.raises(UnusableDatabase, match=cause):
        back_up(database, database.parent / name, NOW)
    assert files(database.parent) == before


@pytest.mark.skipif(sys.platform != "linux", reason="any bytes make a name")
@pytest.mark.parametrize("name", ["a b?mode=ro#%41é[1]", "not UTF-8 \udcff"])
def test_any_name_can_be_upgraded_backed_up_and_restored(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    migrate(database := released(folder).rename(folder / f"{name}.db"))
    before = played(database)
    restore(database, back_up(database, None, NOW), NOW)
    assert played(database) == before


def test_reading_a_read_only_database_leaves_nothing_that_keeps_it_so():
    with as_an_ordinary_user() as folder:
        (database := folder / "superdead.db").chmod(0o400)
        assert contents(back_up(database, None, NOW))["campaign"]
        database.chmod(0o600)
        assert sql(database, "DELETE FROM macro", "SELECT * FROM macro") == []


def test_a_copy_of_a_database_is_restored_from_a_read_only_disk():
    with as_an_ordinary_user() as folder:
        (disk := folder / "disk").mkdir()
        copy = (folder / "superdead.db").rename(disk / "copy.db")
        disk.chmod(0o500)
        restore(folder / "superdead.db", copy, NOW)
        assert contents(folder / "superdead.db")["campaign"]


def test_backing_up_a_database_that_is_not_there_makes_nothing(tmp_path):
    with pytest.raises(UnusableDatabase, match="no database at"):
        back_up(tmp_path / "typo.db", None, NOW)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_no_half_backup_and_no_half_restore(database, backup, tmp_path):
    before = files(tmp_path)
    with disk_that_holds(100_000):
        with pytest.raises(UnusableDatabase, match="disk is full"):
            back_up(database, tmp_path / "another.db", NOW)
        with pytest.raises(UnusableDatabase, match="disk is full"):
            restore(database, backup, NOW)
    assert files(tmp_path) == before


@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_file_is_neither_backed_up_nor_restored(database, tmp_path, ruin):
    damage, cause = RUINS[ruin]
    damage(ruined := released(tmp_path))
    before = [ruined.read_bytes(), files(database.parent)]
    with pytest.raises(UnusableDatabase, match=cause):
        back_up(ruined, tmp_path / "backup.db", NOW)
    with pytest.raises(UnusableDatabase, match=cause):
        restore(database, ruined, NOW)
    assert [ruined.read_bytes(), files(database.parent)] == before
    assert not (tmp_path / "backup.db").exists()


@pytest.mark.parametrize("ruin", RUINS)
def test_a_restore_replaces_any_ruin_and_keeps_it(database, backup, ruin):
    RUINS[ruin][0](database)
    ruined = database.read_bytes()
    assert restore(database, backup, NOW).read_bytes() == ruined
    migrate(database, every_page=True)
    assert played(database) == played(backup)
    assert sql(database, "PRAGMA journal_mode") == [("wal",)]


def test_an_old_wal_goes_with_what_is_replaced_and_that_can_be_restored_too(database, backup):
    crash_after(database, "UPDATE macro SET text = 'since the backup'")
    kept = restore(database, backup, NOW)
    assert contents(database) == contents(backup)
    restore(database, kept, NOW)
    assert sql(database, "SELECT text FROM macro") == [("since the backup",)]


def test_a_restore_works_where_there_is_no_database(backup, tmp_path):
    assert restore(tmp_path / "new.db", backup, NOW) is None
    assert played(tmp_path / "new.db") == played(backup)


def test_the_live_database_is_not_restored_over_itself(database):
    with pytest.raises(UnusableDatabase, match="is the live database"):
        restore(database, database, NOW)


def test_a_restore_that_is_cut_short_lets_no_empty_database_start(tmp_path, backup):
    database = released(tmp_path)
    with patch.object(Path, "replace", side_effect=SystemExit), pytest.raises(SystemExit):
        restore(database, backup, NOW)
    with pytest.raises(UnusableDatabase, match="is missing"):
        migrate(database)
    restore(database, backup, NOW)
    assert played(database) == played(backup)


@pytest.mark.parametrize("lost", [False, True])
async def test_play_goes_on_from_the_backup(database, tmp_path, lost):
    sql(database, "DELETE FROM guild")  # it lets only one role start campaigns
    async with reopen(RELEASES[0], database) as table:
        backup = back_up(database, tmp_path / "backup.db", NOW)
        table.sit_in("superdead")
        await table.gm.run("timer cancel", timer="Fuse")
        later = table.gm.at(table.guild.create_text_channel("later"))
        await later.run("campaign start")
        stale = await later.run("timer start", label="Since", time="5m")
        await table.env.bot.scheduler.stop()
        await table.env.bot.store.close()
        if lost:
            database.unlink()
        restore(database, backup, NOW)
        await table.restart(minutes=60)

        [alarm] = [each for each in table.public() if "Fuse" in each.content]
        assert ("Late" in text(alarm), table.pinged(alarm)) == (True, set())
        assert "Volt" in text(await table.volt.run("save", attribute="courage"))
        await later.run("campaign start")
        assert "campaign is gone" in text(await later.press(stale, "Cancel"))
