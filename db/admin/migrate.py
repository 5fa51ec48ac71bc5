"""Creating the database, or bringing it up to date."""

import logging
import os
from contextlib import closing
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event

from db.admin import backups
from db.core import integrity

log = logging.getLogger(__name__)


def migrate(path: Path, *, every_page: bool = False) -> None:
    """Blocks, so call it on a thread. All pending migrations apply, or none.

    Looking for damage on `every_page` is slow, so the CLI asks for it once a start.
    """
    with integrity.explaining(f"Can't write the database {path}"):
        if not path.exists():
            _create(path)
        os.close(os.open(path, os.O_RDWR))
        revision = _revision(path, every_page=every_page)
        if revision is None:
            run_migrations(path)
        elif pending := integrity.revisions()[integrity.revisions().index(revision) + 1 :]:
            if not every_page:
                integrity.examine(path, _way_out(path))
            log.info("Backed up before upgrading: %s", backups.back_up_before(path, pending[0]))
            run_migrations(path)
        with closing(integrity.connect(path)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")  # a restored backup has none
        integrity.mark_of_use(path).touch()


def examine_for_start(path: Path) -> str | None:
    """Raises what a start would, and changes nothing. None if it has yet to be made."""
    if not path.exists():
        _check_never_made(path)
        return None
    with integrity.explaining(f"Can't write the database {path}"):
        os.close(os.open(path, os.O_RDWR))
    return _revision(path, every_page=True)


def migration_engine(path: Path) -> Engine:
    # Foreign keys stay off: rebuilding a table would otherwise cascade to its children.
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)

    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _record: Any) -> None:
        connection.isolation_level = None  # the sqlite3 module starts transactions too late
        for pragma in (
            f"busy_timeout={integrity.BUSY_SECONDS * 1000}",
            "synchronous=FULL",
            "journal_mode=WAL",
        ):
            connection.execute(f"PRAGMA {pragma}").close()

    @event.listens_for(engine, "begin")
    def on_begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def run_migrations(path: Path) -> None:
    with migration_engine(path).begin() as connection:
        command.upgrade(alembic_config(connection), "head")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "db:migrations")
    return config


def _revision(path: Path, *, every_page: bool) -> str | None:
    revision = integrity.examine(path, _way_out(path), every_page=every_page)
    if revision is None and integrity.mark_of_use(path).exists():
        raise integrity.UnusableDatabase(f"{path} has lost its tables. {_way_out(path)}.")
    return revision


def _check_never_made(path: Path) -> None:
    if _traces(path):
        raise integrity.UnusableDatabase(
            f"The database {path} is missing, and the bot has run here before. {_way_out(path)}."
        )


def _create(path: Path) -> None:
    """Under another name until it is whole, so that a first start can be killed at any moment."""
    _check_never_made(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    backups.clear_drafts(path)
    with backups.drafting(path) as draft:
        run_migrations(draft)
        with closing(integrity.connect(draft)) as connection:
            # Closing would do this too, but says nothing when the disk is full.
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    log.info("There was no database, so I made a new one")


def _traces(path: Path) -> list[Path]:
    return [
        each
        for each in (path, integrity.beside(path, "-wal"), integrity.mark_of_use(path))
        if each.exists()
    ]


def _way_out(path: Path) -> str:
    traces = " and ".join(each.name for each in _traces(path))
    return f"{integrity.RESTORE}. To start again with no campaigns, move away {traces}"
