"""Finding an id in every column of every table, so that one added later is never missed."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from rules.forgetting import without_member


@dataclass(frozen=True)
class Column:
    table: str
    name: str
    kind: str
    required: bool


def columns(connection: sqlite3.Connection) -> list[Column]:
    found = connection.execute(
        """SELECT t.name, c.name, c.type, c."notnull" OR c.pk
        FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"""
    )
    return [Column(*row) for row in found]


def holding(connection: sqlite3.Connection, column: Column, snowflake: int) -> list[int]:
    """The rowids where the column is the id, or has it in its text."""
    query = f'SELECT rowid FROM "{column.table}" WHERE instr("{column.name}", ?)'
    return [rowid for (rowid,) in connection.execute(query, [str(snowflake)])]


def mentions(connection: sqlite3.Connection, snowflake: int) -> Iterator[tuple[Column, list[int]]]:
    for column in columns(connection):
        if rowids := holding(connection, column, snowflake):
            yield column, rowids


def sweep_member(connection: sqlite3.Connection, member_id: int) -> None:
    """A row that can't do without the id is theirs, and goes. Any other row loses the id."""
    for column, rowids in mentions(connection, member_id):
        table, name = f'"{column.table}"', f'"{column.name}"'
        for rowid in rowids:
            row = connection.execute(f"SELECT {name} FROM {table} WHERE rowid = ?", [rowid])
            for (value,) in row.fetchall():  # none if it has gone with its parent
                if value == member_id and column.required:
                    connection.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
                    continue
                connection.execute(
                    f"UPDATE OR REPLACE {table} SET {name} = ? WHERE rowid = ?",
                    [_swept(column, value, member_id), rowid],
                )


def _swept(column: Column, value: str | int, member_id: int) -> object:
    if isinstance(value, int):
        return None
    if column.kind == "JSON":
        return json.dumps(without_member(json.loads(value), member_id))
    return without_member(value, member_id)
