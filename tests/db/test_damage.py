"""A start refuses what it can't use, leaves it as it is, and never begins afresh by itself."""

import subprocess
import sys

import pytest

from db.admin.migrate import migrate
from db.core.integrity import UnusableDatabase
from tests.support.databases import (
    RUINS,
    contents,
    crash_after,
    disk_that_holds,
    files,
    released,
    sql,
)


@pytest.fixture
def database(tmp_path):
    migrate(path := released(tmp_path))
    return path


def refusal(database):
    before = files(database.parent)
    with pytest.raises(UnusableDatabase) as refused:
        migrate(database, every_page=True)
    assert files(database.parent) == before
    [line] = str(refused.value).splitlines()
    assert str(database) in line
    return line


@pytest.mark.parametrize("ruin", RUINS)
@pytest.mark.parametrize("upgraded", [False, True])
def test_a_ruined_database_is_refused_byte_for_byte_untouched(tmp_path, ruin, upgraded):
    database, (damage, cause) = released(tmp_path), RUINS[ruin]
    if upgraded:
        migrate(database)
    damage(database)
    line = refusal(database)
    assert cause in line
    assert ("superdead-bot restore" in line) == ("is damaged" in line)


def test_damage_is_never_migrated(tmp_path):
    RUINS["garbled"][0](database := released(tmp_path))
    with pytest.raises(UnusableDatabase, match="is damaged"):
        migrate(database)
    assert list(files(tmp_path)) == ["superdead.db"]


def test_a_database_that_has_vanished_is_not_made_again_until_the_host_says_so(database):
    database.unlink()
    assert refusal(database).endswith("move away superdead.db.used.")
    database.with_name("superdead.db.used").unlink()
    migrate(database)
    assert contents(database)["campaign"] == []


@pytest.mark.parametrize(
    ("lose", "cause"),
    [(lambda path: path.unlink(), "is missing"), (lambda path: path.write_bytes(b""), "is empty")],
)
def test_a_wal_that_has_lost_its_database_is_kept(tmp_path, lose, cause):
    crash_after(database := released(tmp_path), "DELETE FROM macro")
    lose(database)
    assert cause in refusal(database)


def test_a_database_with_no_tables_left_is_not_filled_again(database):
    database.unlink()
    sql(database, "PRAGMA journal_mode=WAL")
    assert "lost its tables" in refusal(database)


def test_what_a_killed_bot_left_in_the_wal_is_kept_and_backed_up(tmp_path):
    crash_after(database := released(tmp_path), "UPDATE macro SET text = 'last words'")
    migrate(database, every_page=True)
    for each in [database, *(tmp_path / "backups").iterdir()]:
        assert sql(each, "SELECT text FROM macro") == [("last words",)]


def test_a_first_start_on_a_full_disk_says_so_and_works_once_there_is_room(tmp_path):
    for room in [0, 5000, 40_000]:
        with disk_that_holds(room), pytest.raises(UnusableDatabase, match="disk is full"):
            migrate(tmp_path / "new.db")
        assert not files(tmp_path)
    migrate(tmp_path / "new.db")
    assert contents(tmp_path / "new.db")["campaign"] == []


def test_a_full_disk_is_not_taken_for_damage(database):
    before = contents(database)
    with disk_that_holds(0), pytest.raises(UnusableDatabase, match="disk is full"):
        migrate(database, every_page=True)
    assert contents(database) == before


@pytest.mark.parametrize("last_call", ["alembic.op.create_index", "os.fsync", "pathlib.Path.touch"])
def test_a_first_start_that_was_killed_starts_next_time(tmp_path, last_call):
    script = (
        "import os, pathlib, sys, alembic.op; from db.admin.migrate import migrate; "
        f"{last_call} = lambda *_, **__: os._exit(9); migrate(pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "new.db"]).returncode == 9
    assert files(tmp_path)
    migrate(tmp_path / "new.db", every_page=True)
    assert set(files(tmp_path)) == {"new.db", "new.db.used"}
    assert contents(tmp_path / "new.db")["campaign"] == []


def test_so_does_one_that_the_first_release_left_without_tables(tmp_path):
    sql(tmp_path / "new.db", "PRAGMA journal_mode=WAL")
    migrate(tmp_path / "new.db", every_page=True)
    assert contents(tmp_path / "new.db")["campaign"] == []
