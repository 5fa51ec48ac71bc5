"""Finding an id in every column of every table, so that one added later is never missed."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules.campaigns.erasure import without_member


@dataclass(frozen=True)
class Column:
    table: str
    name: str
    kind: str
    required: bool
    campaign: str  # SQL for the campaign that a row of its table belongs to


def columns(connection: sqlite3.Connection) -> list[Column]:
    """All but the bytes of stored files, which go with whoever uploaded them."""
    found = connection.execute(
        """SELECT t.name, c.name, c.type, c."notnull" OR c.pk, CASE
            WHEN t.name = 'campaign' THEN 'id'
            WHEN 'campaign_id' IN (SELECT name FROM pragma_table_info(t.name)) THEN 'campaign_id'
            ELSE 'NULL' END
        FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND c.type != 'BLOB'"""
    )
    return [Column(*row) for row in found]


def mentions(connection: sqlite3.Connection, snowflake: int) -> Iterator[tuple[Column, list[int]]]:
    """Each column that is the id or has it in its text, with the rowids where it does."""
    for column in columns(connection):
        query = f'SELECT rowid FROM "{column.table}" WHERE instr("{column.name}", ?)'
        if rowids := [rowid for (rowid,) in connection.execute(query, [str(snowflake)])]:
            yield column, rowids


def campaigns_naming(connection: sqlite3.Connection, snowflake: int) -> list[int]:
    """It reads the whole database, once."""
    found: set[int | None] = set()
    for (table, campaign), own in groupby(columns(connection), lambda c: (c.table, c.campaign)):
        anywhere = " OR ".join(f'instr("{column.name}", :id)' for column in own)
        query = f'SELECT DISTINCT {campaign} FROM "{table}" WHERE {anywhere}'
        found |= {key for (key,) in connection.execute(query, {"id": str(snowflake)})}
    return sorted(filter(None, found))


def sweep_member(connection: sqlite3.Connection, member_id: int, campaign_id: int | None) -> None:
    """Within one campaign, or with None, outside them all.

    A row that can't do without the id is theirs, and goes. Any other row loses the id.
    """
    for (table, campaign), group in groupby(columns(connection), lambda c: (c.table, c.campaign)):
        own = list(group)
        names = [f'"{column.name}"' for column in own]
        anywhere = " OR ".join(f"instr({name}, :id)" for name in names)
        found = connection.execute(
            f'SELECT rowid, {", ".join(names)} FROM "{table}" '
            f"WHERE {campaign} IS :campaign AND ({anywhere})",
            {"campaign": campaign_id, "id": str(member_id)},
        )
        for rowid, *values in found.fetchall():
            held = {c: v for c, v in zip(own, values, strict=True) if str(member_id) in str(v)}
            if any(value == member_id and column.required for column, value in held.items()):
                connection.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [rowid])
                continue
            settings = ", ".join(f'"{column.name}" = ?' for column in held)
            connection.execute(
                f'UPDATE OR REPLACE "{table}" SET {settings} WHERE rowid = ?',
                [*(_swept(column, value, member_id) for column, value in held.items()), rowid],
            )


def _swept(column: Column, value: str | int, member_id: int) -> object:
    if isinstance(value, int):
        return None
    if column.kind == "JSON":
        return json.dumps(without_member(json.loads(value), member_id))
    return without_member(value, member_id)
