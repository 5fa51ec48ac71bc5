"""The connections to the database, and their two kinds of transaction."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from pathlib import Path

from aiosqlite import Connection

from db.core.integrity import connect
from db.core.session import Session

_READERS = 3
_DAMAGED = "the database is damaged"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_CANTOPEN: "the database can't be opened",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
}


class StorageFailure(Exception):
    """The transaction changed nothing, for a cause that only the host can mend."""


class _Pool:
    """Connections that open when first needed, and are lent first come, first served."""

    def __init__(self, path: Path, size: int, *pragmas: str) -> None:
        self._path = path
        self._size = size
        self._setup = "".join(f"PRAGMA {pragma};" for pragma in ("synchronous=FULL", *pragmas))
        self._turn = asyncio.Semaphore(size)
        self._idle: list[Connection] = []
        self._closing = asyncio.Lock()
        self._closed = False

    @asynccontextmanager
    async def transaction(self, begin: str | None) -> AsyncIterator[Session]:
        try:
            async with self._turn:
                connection = self._idle.pop() if self._idle else await self._connect()
                try:
                    yield (session := Session(connection, begin))
                    if begin:
                        await session.commit()
                except BaseException:
                    # It queues behind any statement that a cancelled task left running.
                    await connection.rollback()
                    raise
                finally:
                    self._idle.append(connection)
        except sqlite3.DatabaseError as error:
            if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise StorageFailure(cause) from error
            raise

    async def _connect(self) -> Connection:
        if self._closed:
            raise StorageFailure("the bot is stopping")
        connection = Connection(partial(connect, self._path), iter_chunk_size=64)
        await connection
        try:
            await connection.executescript(self._setup)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def close(self) -> None:
        """Waits for the transactions that are under way or in line."""
        async with self._closing:
            for _ in range(self._size):
                await self._turn.acquire()
            self._closed = True
            while self._idle:
                await self._idle.pop().close()
            for _ in range(self._size):
                self._turn.release()


class Store:
    """The database: one writer, and a few readers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = _Pool(path, 1, "foreign_keys=ON", "secure_delete=ON")
        self._readers = _Pool(path, _READERS, "query_only=ON")

    def write(self) -> AbstractAsyncContextManager[Session]:
        """One writer at a time. It commits unless the block raises. Never await Discord in it."""
        return self._writer.transaction("BEGIN IMMEDIATE")

    def writers_turn(self) -> AbstractAsyncContextManager[Session]:
        """No transaction: for one statement, or work that has a connection of its own."""
        return self._writer.transaction(None)

    def read(self) -> AbstractAsyncContextManager[Session]:
        """A consistent view that does not wait for the writer."""
        return self._readers.transaction("BEGIN")

    def glance(self) -> AbstractAsyncContextManager[Session]:
        """Quicker than `read`, but each query sees the database as it then stands."""
        return self._readers.transaction(None)

    async def close(self) -> None:
        await self._readers.close()
        await self._writer.close()
