"""Database files, whole and broken."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.releases import RELEASES, copy_of

PAGE = 4096


def released(folder):
    """The first release's, played in, with migrations pending."""
    return copy_of(next(each for each in RELEASES if each.name == "0.1.0"), folder)


def sql(database, *statements):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return [connection.execute(each).fetchall() for each in statements][-1]


def contents(database):
    tables = sql(database, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sql(database, f'SELECT * FROM "{name}"') for (name,) in tables}


def files(folder):
    """Their bytes, by name. A -shm is only SQLite's scratch space."""
    found = (each for each in folder.rglob("*") if each.is_file())
    return {each.name: each.read_bytes() for each in found if not each.name.endswith("-shm")}


def crash_after(database, statement):
    """Leaves the statement's work in the -wal, as a killed process would."""
    wal = database.with_name(f"{database.name}-wal")
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute(statement)
        for each in (database, wal):
            shutil.copy(each, f"{each}.crashed")
    for each in (database, wal):
        shutil.move(f"{each}.crashed", each)


@contextmanager
def disk_that_holds(size):
    """No file of this process can grow past it."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def as_an_ordinary_user():
    """Their folder, with the released database. File modes don't bind root."""
    if not hasattr(os, "setresuid"):
        pytest.skip("it needs Linux")
    was = os.getuid()
    user = was or 65534
    with TemporaryDirectory() as folder:
        for each in (folder, released(folder)):
            os.chown(each, user, -1)
        os.setresuid(user, user, was)
        try:
            yield Path(folder)
        finally:
            os.setresuid(was, was, was)


def _edited(change):
    return lambda database: database.write_bytes(change(database.read_bytes()))


def _garbled(data):
    middle = len(data) // PAGE // 2 * PAGE
    return data[:middle] + b"\xa5" * 3 * PAGE + data[middle + 3 * PAGE :]


def _foreign(*statements):
    def replace(database):
        database.unlink()
        sql(database, *statements)

    return replace


# How to ruin a database, and what the refusal must say.
RUINS = {
    "emptied": (_edited(lambda data: b""), "it is empty"),
    "one byte": (_edited(lambda data: data[:1]), "cut short"),
    "one page": (_edited(lambda data: data[:PAGE]), "is damaged"),
    "halved": (_edited(lambda data: data[: len(data) // 2]), "is damaged"),
    "a byte short": (_edited(lambda data: data[:-1]), "is damaged"),
    "garbled": (_edited(_garbled), "pages are unreadable"),
    "zeroed": (_edited(lambda data: bytes(len(data))), "not a database"),
    "text": (_edited(lambda data: b"not a database" * 100), "not a database"),
    "foreign": (_foreign("CREATE TABLE recipe (name)"), "another program's"),
    "foreign, with Alembic": (
        _foreign("CREATE TABLE alembic_version AS SELECT '0001' AS version_num"),
        "another program's",
    ),
    "no revision": (lambda path: sql(path, "DELETE FROM alembic_version"), "is damaged"),
    "newer": (
        lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"),
        "newer release",
    ),
    "newer, and killed": (
        lambda path: crash_after(path, "UPDATE alembic_version SET version_num = '9999'"),
        "newer release",
    ),
    "newer state": (lambda path: sql(path, "UPDATE campaign SET version = 99"), "newer release"),
    "newer game": (lambda path: sql(path, "UPDATE campaign SET game = 'chess'"), "newer release"),
}
