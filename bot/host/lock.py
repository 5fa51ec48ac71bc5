"""One process to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host.settings import CannotStart
from db.core.integrity import explaining


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """A second bot would fire every timer again, and a running one would undo a restore."""
    lock = FileLock(f"{database}.lock", timeout=0)
    with explaining(f"Can't write beside the database {database}"):
        try:
            lock.acquire()
        except Timeout as error:
            raise CannotStart(
                f"Another superdead-bot is using {database}. Stop it first."
            ) from error
    try:
        yield
    finally:
        lock.release()
