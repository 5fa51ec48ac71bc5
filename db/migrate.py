"""Creating the database, or bringing it up to date."""

import os
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from db.store import configure


class UnusableDatabase(Exception):
    """The message is one line for whoever hosts the bot."""


def migrate(path: Path) -> None:
    """Blocks, so call it on a thread. All pending migrations apply, or none."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # The file holds every secret, so only its owner may read a new one.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        with migration_engine(path).begin() as connection:
            command.upgrade(alembic_config(connection), "head")
    except OSError as error:
        raise UnusableDatabase(f"Can't write the database {path}: {error.strerror}.") from error
    except DBAPIError as error:
        raise UnusableDatabase(f"Can't use the database {path}: {error.orig}.") from error
    except CommandError as error:
        raise UnusableDatabase(f"The database {path} comes from a newer release.") from error


def migration_engine(path: Path) -> Engine:
    # Foreign keys stay off: rebuilding a table would otherwise cascade to its children.
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    configure(engine, "BEGIN IMMEDIATE", "journal_mode=WAL")
    return engine


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "db:migrations")
    return config
