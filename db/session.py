"""One transaction's reads and writes. Nothing is tracked: a changed row is saved by name."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import aiosqlite
from sqlmodel import SQLModel

from db.queries import Columns, Query, adding, changing, getting, removing

RowT = TypeVar("RowT", bound=SQLModel)


class Statement(NamedTuple):
    sql: str
    values: Columns
    adds: SQLModel | None = None  # a row that is waiting for its id


class Connection(aiosqlite.Connection):
    async def trip(self, statements: Sequence[Statement]) -> list[list[Any]]:
        """Going to the connection's thread and back costs more than a statement, so they share.

        None runs after one that fails.
        """

        def run(statement: Statement) -> list[Any]:
            cursor = self._conn.execute(statement.sql, statement.values)
            if statement.adds is not None:
                statement.adds.id = cursor.lastrowid
            return cursor.fetchall()

        found: list[list[Any]] = await self._execute(lambda: [run(each) for each in statements])  # type: ignore[no-untyped-call]
        return found


class Session:
    """Writes wait, in order, and go with the next read or the commit."""

    def __init__(self, connection: Connection, begin: str | None) -> None:
        self._connection = connection
        self._waiting = [Statement(begin, {})] if begin else []

    async def together(self, queries: Sequence[Query], /, **values: Any) -> list[list[Columns]]:
        """The rows of each of these queries."""
        asked = [Statement(query.sql, query.bind(values)) for query in queries]
        waiting, self._waiting = self._waiting, []
        found = (await self._connection.trip([*waiting, *asked]))[len(waiting) :]
        return [list(map(query.read, rows)) for query, rows in zip(queries, found, strict=True)]

    async def rows(self, query: Query, /, **values: Any) -> list[Columns]:
        return (await self.together([query], **values))[0]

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
        self._waiting.append(Statement(query.sql, query.bind(values)))

    def add(self, row: SQLModel) -> None:
        """A row whose id the database chooses has it after the next read, flush or commit."""
        query, columns = adding(type(row)), vars(row)
        numbered = "id" in columns and columns["id"] is None
        self._waiting.append(Statement(query.sql, query.bind(columns), row if numbered else None))

    def save(self, row: SQLModel, *names: str) -> None:
        """Write these columns of a row that is stored already."""
        self.write(changing(type(row), names), **vars(row))

    def remove(self, table: type[SQLModel], /, **key: Any) -> None:
        self.write(removing(table), **key)

    async def flush(self) -> None:
        await self.together([])

    async def commit(self) -> None:
        self._waiting.append(Statement("COMMIT", {}))
        await self.flush()
