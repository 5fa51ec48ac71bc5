"""Finding out whether a file is a whole database of this release's, without changing it."""

import errno
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from sqlalchemy.exc import DBAPIError

from rules.registry import GAMES

BUSY_SECONDS = 30
OLDEST_SQLITE = (3, 32)  # for iif
RESTORE = "Bring back a backup with superdead-bot restore FILE"
# How every release tells one of ours, a later one included.
_OUR_TABLES = {"alembic_version", "campaign", "journal"}
_SMALLEST_PAGE = 512
_FULL = "the disk is full. Free some space"
_NOT_ALLOWED = "Check that this user may read and write the file and its folder"
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Free some space or check it",
    sqlite3.SQLITE_BUSY: "another program has it open. Close that",
    sqlite3.SQLITE_CANTOPEN: f"it won't open. {_NOT_ALLOWED}",
    sqlite3.SQLITE_READONLY: f"it is read-only. {_NOT_ALLOWED}",
}


class UnusableDatabase(Exception):
    """A file that can't serve as the database. Its message is one line for the host."""


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def mark_of_use(database: Path) -> Path:
    """An empty file, which tells a database that has vanished from one that never was."""
    return beside(database, ".used")


def uri_of(path: PurePath) -> str:
    """SQLite takes no host, so a Windows share's name goes in the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """It never creates the file, and starts no transaction by itself."""
    address = f"{uri_of(path.absolute())}?mode={mode}"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=BUSY_SECONDS)


def reading(path: Path) -> closing[sqlite3.Connection]:
    # A writable connection folds an old -wal into the file, and a read-only one leaves a new -wal.
    if beside(path, "-wal").exists():
        return closing(connect(path, "ro"))
    # Beside a read-only file SQLite would leave a read-only -shm, which outlasts the host's chmod.
    writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    return closing(connect(path, "rw" if writable else "ro&immutable=1"))


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """`failure` begins the line, and the cause and the way out end it."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cause = _FULL if full else f"{error.strerror}. {_NOT_ALLOWED}"
        raise UnusableDatabase(f"{failure}: {cause}, and try again.") from error
    except (sqlite3.Error, DBAPIError) as error:
        reported = error.orig if isinstance(error, DBAPIError) else error
        if (code := _code(reported)) not in _CAUSES:
            raise
        raise UnusableDatabase(f"{failure}: {_CAUSES[code]}, and try again.") from error


def revisions() -> list[str]:
    """Oldest first. Each migration's file is named for its revision."""
    scripts = Path(__file__).parents[1].glob("migrations/versions/[0-9]*.py")
    return sorted(script.name.partition("_")[0] for script in scripts)


def examine(path: Path, way_out: str = RESTORE, *, every_page: bool = True) -> str | None:
    """The file's revision, or None if it has no tables."""

    def damaged(how: str) -> UnusableDatabase:
        return UnusableDatabase(f"{path} is damaged: {how}. {way_out}.")

    with explaining(f"Can't read {path}"):
        size, journaled = path.stat().st_size, beside(path, "-wal").exists()
        # SQLite would take it for a new database, and delete its -wal.
        if size < _SMALLEST_PAGE:
            raise damaged("it has been cut short" if size else "it is empty")
        try:
            with reading(path) as connection:
                connection.execute("PRAGMA cache_size=-256")  # each page is read once
                connection.execute("BEGIN")
                if every_page and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise damaged("some of its pages are unreadable")
                if size % connection.execute("PRAGMA page_size").fetchone()[0] and not journaled:
                    raise damaged("it has been cut short")
                return _revision(path, connection)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if _code(error) in _CAUSES:
                raise
            foreign = _code(error) == sqlite3.SQLITE_NOTADB
            how = "it is not a database" if foreign else "some of its pages are unreadable"
            raise damaged(how) from error


def examine_played(path: Path, way_out: str = RESTORE) -> str:
    """For whatever needs a database that is there already."""
    with explaining(f"Can't read {path}"):
        if not path.is_file():
            raise UnusableDatabase(f"There is no database at {path}. Check the path.")
    if (revision := examine(path, way_out)) is None:
        raise UnusableDatabase(f"{path} holds no tables. {way_out}.")
    return revision


def _revision(path: Path, connection: sqlite3.Connection) -> str | None:
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not names:
        return None
    if not names >= _OUR_TABLES:
        raise UnusableDatabase(f"{path} is another program's database. Name one of this bot's.")
    [revision] = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if revision is None:
        raise sqlite3.DatabaseError("no revision")
    if revision not in revisions() or any(
        game not in GAMES or version > GAMES[game].version
        for game, version in connection.execute("SELECT DISTINCT game, version FROM campaign")
    ):
        raise UnusableDatabase(
            f"{path} comes from a newer release. Upgrade superdead-bot, or restore a backup that "
            "this release made."
        )
    return str(revision)


def _code(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
