"""The connection to the database, and its two kinds of transaction."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession

_READERS = 4
_BUSY_SECONDS = 30


def configure(engine: Engine, begin: str, *pragmas: str) -> None:
    """Take transactions over from the sqlite3 module, which starts them too late."""

    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _record: Any) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (f"busy_timeout={_BUSY_SECONDS * 1000}", "synchronous=FULL", *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine, "begin")
    def on_begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = asyncio.Lock()
        self._writer = self._engine(1, "BEGIN IMMEDIATE", "foreign_keys=ON")
        self._readers = self._engine(_READERS, "BEGIN", "query_only=ON")

    def _engine(self, connections: int, begin: str, pragma: str) -> AsyncEngine:
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(self.path)),
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,  # errors reach the host's log, and rows hold secrets
        )
        configure(engine.sync_engine, begin, pragma)
        return engine

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """One writer at a time. It commits unless the block raises. Never await Discord in it."""
        async with (
            self._turn,
            AsyncSession(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        """A consistent view that does not wait for the writer."""
        async with AsyncSession(self._readers) as session:
            yield session

    async def close(self) -> None:
        async with self._turn:
            await self._readers.dispose()
            await self._writer.dispose()
