"""Copying the database while it is in use, and putting a copy back."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from glob import escape
from itertools import count
from pathlib import Path
from tempfile import mkstemp

from db.core.integrity import (
    RESTORE,
    UnusableDatabase,
    beside,
    connect,
    examine_played,
    explaining,
    mark_of_use,
    reading,
    uri_of,
)

_PARTS = ("", "-wal", "-shm", "-journal")
_DRAFT = ".partial"
_UNSEEN_CAMPAIGNS = 1000
_LAST_CAMPAIGN = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'campaign'"


def folder_of(database: Path) -> Path:
    return database.with_name("backups")


def back_up(database: Path, target: Path | None, now: datetime) -> Path:
    """`target` is a new file, or a folder. Returns the file."""
    examine_played(database)
    with explaining(f"Can't write a backup to {target or folder_of(database)}"):
        if target is None or target.is_dir():
            target = _unused(target or _made_folder(database), database.stem, now)
        target = target.resolve()
        own = [mark_of_use(database), *(beside(database, end) for end in (*_PARTS, ".lock"))]
        if target in [each.resolve() for each in own]:
            raise UnusableDatabase(f"{target} is part of the live database. Name another file.")
        # SQLite would read an old -wal as part of the new file.
        if taken := [each for end in _PARTS if (each := beside(target, end)).exists()]:
            raise UnusableDatabase(f"{taken[0]} exists already. Name a new file, or a folder.")
        # A folder that is mistyped, or whose disk isn't mounted, must not pass for a file's name.
        if not target.suffix:
            raise UnusableDatabase(
                f"There is no folder {target}. Make it first, or end a file's name with .db."
            )
        if not target.parent.is_dir():
            raise UnusableDatabase(f"There is no folder {target.parent}. Make it first.")
        with drafting(target) as draft:
            _copy(database, draft)
    return target


def back_up_daily(database: Path, kept: int, now: datetime) -> Path | None:
    """None if today has one. Older ones go only once the new one is whole, and no other kind."""
    stem = f"{database.stem}-daily"
    target = folder_of(database) / f"{stem}-{now:%Y-%m-%d}.db"
    with explaining(f"Can't write the backup {target}"):
        if target.exists():
            return None
        examine_played(database)
        for draft in _made_folder(database).glob(f"{escape(stem)}-*{_DRAFT}*"):
            draft.unlink()
        with drafting(target) as draft:
            _copy(database, draft)
        dailies = set(target.parent.glob(f"{escape(stem)}-????-??-??.db")) - {target}
        for old in sorted(dailies, reverse=True)[kept - 1 :]:
            old.unlink()
    return target


def back_up_before(database: Path, revision: str) -> Path:
    """One file for each revision, so that a migration which keeps failing can't fill the disk."""
    target = folder_of(database) / f"{database.stem}-before-{revision}.db"
    with explaining(f"Nothing was upgraded, because I can't write the backup {target}"):
        _made_folder(database)
        clear_drafts(target)
        with drafting(target) as draft:
            _copy(database, draft)
    return target


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """The caller must hold the database's lock. Returns where what it replaced is kept."""
    examine_played(backup, "Use another backup")
    with explaining(f"Can't restore to {database}"):
        if database.is_dir():
            raise UnusableDatabase(f"{database} is a folder. Set SUPERDEAD_DATABASE to a file.")
        if database.exists() and database.samefile(backup):
            raise UnusableDatabase(f"{backup} is the live database. Name a backup of it.")
        clear_drafts(database)
        with drafting(database) as draft:
            _copy(backup, draft)
            _skip_lost_ids(draft, database)
            # From here, a restore that is killed leaves no database, and the bot won't start.
            mark_of_use(database).touch()
            return _set_aside(database, now)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An owner-only file that takes the target's place, whole, if the block ends well."""
    handle, name = mkstemp(_DRAFT, f"{target.name}.", target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(target)
        if os.name == "posix":  # Windows can't open a folder
            _sync(target.parent, os.O_RDONLY)
    finally:
        for end in _PARTS:
            beside(draft, end).unlink(missing_ok=True)


def clear_drafts(target: Path) -> None:
    """Those that a killed process left."""
    for draft in target.parent.glob(f"{escape(target.name)}.*{_DRAFT}*"):
        draft.unlink()


def _copy(source: Path, draft: Path) -> None:
    with reading(source) as connection:
        # One moment's view, which holds up no writer and leaves out whatever was deleted.
        connection.execute("VACUUM INTO ?", [uri_of(draft.absolute())])
    with closing(connect(draft)) as copy:
        if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise UnusableDatabase(f"{source} is damaged: a copy of it fails its check. {RESTORE}.")


def _skip_lost_ids(draft: Path, database: Path) -> None:
    """Buttons of campaigns begun since the backup are still out there, and must find no other."""
    with closing(connect(draft)) as copy:
        [last] = copy.execute(_LAST_CAMPAIGN).fetchone()
        try:
            examine_played(database)
            with reading(database) as live:
                last = max(last, *live.execute(_LAST_CAMPAIGN).fetchone())
        except (UnusableDatabase, sqlite3.Error):
            last += _UNSEEN_CAMPAIGNS
        copy.execute("DELETE FROM sqlite_sequence WHERE name = 'campaign'")
        copy.execute("INSERT INTO sqlite_sequence VALUES ('campaign', ?)", [last])


def _set_aside(database: Path, now: datetime) -> Path | None:
    """Moved and not copied, so that a damaged one is kept as it is."""
    ends = [end for end in _PARTS if beside(database, end).exists()]
    if not ends:
        return None
    kept = _unused(_made_folder(database), f"{database.stem}-replaced", now)
    for end in ends:
        shutil.move(beside(database, end), beside(kept, end))
    return beside(kept, ends[0])


def _made_folder(database: Path) -> Path:
    folder_of(database).mkdir(mode=0o700, exist_ok=True)
    return folder_of(database)


def _unused(folder: Path, stem: str, now: datetime) -> Path:
    stem = f"{stem}-{now:%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.db" for number in count(1))
    return next(path for path in paths if not any(beside(path, end).exists() for end in _PARTS))


def _sync(path: Path, flags: int) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
