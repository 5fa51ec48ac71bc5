"""One transaction's reads and writes. Nothing is tracked: a changed row is saved by name."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from aiosqlite import Connection
from sqlmodel import SQLModel

from db.core.statements import Columns, Query, adding, changing, getting, in_one, removing

RowT = TypeVar("RowT", bound=SQLModel)


class _Write(NamedTuple):
    sql: str
    values: Columns
    numbers: SQLModel | None = None  # a row that is waiting for its id


class Session:
    """One transaction. Writes wait, in order, and go with the next read or the commit."""

    def __init__(self, connection: Connection, begin: str | None) -> None:
        self._connection = connection
        self._waiting = [_Write(begin, {})] if begin else []

    async def together(self, queries: Sequence[Query], /, **values: Any) -> list[list[Columns]]:
        """The rows of each of these queries, none of which has a constant."""
        await self.flush()
        bound = {name: value for query in queries for name, value in query.bind(values).items()}
        found: list[list[Columns]] = [[] for _ in queries]
        for number, *row in await self._connection.execute_fetchall(in_one(tuple(queries)), bound):
            found[number].append(queries[number].read(row[: queries[number].width]))
        return found

    async def rows(self, query: Query, /, **values: Any) -> list[Columns]:
        await self.flush()
        found = await self._connection.execute_fetchall(query.sql, query.bind(values))
        return list(map(query.read, found))

    async def value(self, query: Query, /, **values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(query, **values)
        return next(iter(rows[0].values())) if rows else None

    async def all(self, table: type[RowT], query: Query, /, **values: Any) -> list[RowT]:
        return [table(**columns) for columns in await self.rows(query, **values)]

    async def first(self, table: type[RowT], query: Query, /, **values: Any) -> RowT | None:
        return next(iter(await self.all(table, query, **values)), None)

    async def get(self, table: type[RowT], /, **key: Any) -> RowT | None:
        return await self.first(table, getting(table), **key)

    def write(self, query: Query, /, **values: Any) -> None:
        self._waiting.append(_Write(query.sql, query.bind(values)))

    async def changed(self, query: Query, /, **values: Any) -> int:
        """Write now, and count the rows."""
        await self.flush()
        before = self._connection.total_changes
        await self.rows(query, **values)
        return self._connection.total_changes - before

    def add(self, row: SQLModel) -> None:
        """A row whose id the database chooses has it after the next read, flush or commit."""
        query, columns = adding(type(row)), vars(row)
        numbered = "id" in columns and columns["id"] is None
        self._waiting.append(_Write(query.sql, query.bind(columns), row if numbered else None))

    def save(self, row: SQLModel, *names: str) -> None:
        """Write these columns of a row that is stored already."""
        self.write(changing(type(row), names), **vars(row))

    def remove(self, table: type[SQLModel], /, **key: Any) -> None:
        self.write(removing(table), **key)

    async def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for sql, run in groupby(waiting, lambda write: write.sql):
            writes = list(run)
            if len(writes) > 1 and not any(write.numbers for write in writes):
                # A cursor that is left open would be closed on the wrong thread.
                async with self._connection.executemany(sql, [write.values for write in writes]):
                    continue
            for write in writes:
                if write.numbers is None:
                    await self._connection.execute_fetchall(sql, write.values)
                else:
                    added = await self._connection.execute_insert(sql, write.values)
                    write.numbers.id = added and added[0]

    async def commit(self) -> None:
        self._waiting.append(_Write("COMMIT", {}))
        await self.flush()
