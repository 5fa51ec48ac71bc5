"""One transaction's reads and writes. Nothing is tracked: a changed row is saved by name."""

from collections.abc import Iterable
from typing import Any, TypeVar

import aiosqlite
from sqlmodel import SQLModel

from db.queries import Columns, Query, adding, changing, getting, removing

RowT = TypeVar("RowT", bound=SQLModel)


class Session:
    """Each method is one trip to the connection's thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, query: Query, /, **values: Any) -> list[Columns]:
        rows = await self._connection.execute_fetchall(query.sql, query.bind(values))
        return [query.read(row) for row in rows]

    async def value(self, query: Query, /, **values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(query, **values)
        return next(iter(rows[0].values())) if rows else None

    async def all(self, table: type[RowT], query: Query, /, **values: Any) -> list[RowT]:
        return [table(**columns) for columns in await self.run(query, **values)]

    async def first(self, table: type[RowT], query: Query, /, **values: Any) -> RowT | None:
        return next(iter(await self.all(table, query, **values)), None)

    async def get(self, table: type[RowT], /, **key: Any) -> RowT | None:
        return await self.first(table, getting(table), **key)

    async def add(self, row: SQLModel) -> int:
        """Returns the row's id, where the database gives it one."""
        query = adding(type(row))
        added = await self._connection.execute_insert(query.sql, query.bind(vars(row)))
        assert added is not None
        return int(added[0])

    async def add_all(self, table: type[SQLModel], rows: Iterable[Columns]) -> None:
        query = adding(table)
        await self._connection.executemany(query.sql, [query.bind(row) for row in rows])

    async def save(self, row: SQLModel, *names: str) -> None:
        """Write these columns of a row that is stored already."""
        await self.run(changing(type(row), names), **vars(row))

    async def remove(self, table: type[SQLModel], /, **key: Any) -> None:
        await self.run(removing(table), **key)
