"""Statements over the tables, compiled once. The ORM spent most of a command building them anew."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import JSON, BindParameter, ColumnElement, Delete, Insert, Select, Update, inspect
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel, bindparam, delete, func, insert, select, update

from db.core.columns import Converter, reader, writer

Columns = dict[str, Any]

_DIALECT = sqlite.dialect(paramstyle="named")


def given(name: str) -> BindParameter[Any]:
    """A value that is handed in by this name when the query runs."""
    return bindparam(name)


def among(column: Any, name: str) -> ColumnElement[bool]:
    """`IN` a list. It travels as JSON, so one statement serves lists of any length."""
    listed = func.json_each(bindparam(name, type_=JSON)).table_valued("value")
    found: ColumnElement[bool] = column.in_(select(listed.c.value))
    return found


class Query:
    """A statement's SQL, and how each of its values goes in and comes out."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete) -> None:
        compiled = statement.compile(dialect=_DIALECT)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        columns = {str(name): column.type for name, column in statement.exported_columns.items()}
        self.sql = str(compiled)
        self._names = list(columns)
        self.width = len(columns)
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._writers = {name: w for name, bind in binds.items() if (w := writer(bind.type))}
        self._readers = {name: r for name, kind in columns.items() if (r := reader(kind))}

    def bind(self, values: Mapping[str, Any]) -> Columns:
        return _converted({**self._constants, **values}, self._writers)

    def read(self, row: Iterable[Any]) -> Columns:
        return _converted(dict(zip(self._names, row, strict=True)), self._readers)


@cache
def in_one(queries: tuple[Query, ...]) -> str:
    """One statement, since a trip to SQLite's thread costs more than a small query.

    Each row has its query's number first, and is padded to the widest.
    """
    width = max(each.width for each in queries)
    return " UNION ALL ".join(
        f"SELECT {number}, *{', NULL' * (width - each.width)} FROM ({each.sql})"
        for number, each in enumerate(queries)
    )


def _converted(columns: Columns, converters: Mapping[str, Converter]) -> Columns:
    for name, convert in converters.items():
        columns[name] = convert(columns[name])
    return columns


def _by_key(table: type[SQLModel]) -> list[ColumnElement[bool]]:
    return [column == given(column.name) for column in inspect(table, raiseerr=True).primary_key]


@cache
def getting(table: type[SQLModel]) -> Query:
    return Query(select(table).where(*_by_key(table)))


@cache
def adding(table: type[SQLModel]) -> Query:
    return Query(insert(table).values({name: given(name) for name in table.model_fields}))


@lru_cache(256)
def changing(table: type[SQLModel], names: tuple[str, ...]) -> Query:
    values = {name: given(name) for name in names}
    return Query(update(table).where(*_by_key(table)).values(values))


@cache
def removing(table: type[SQLModel]) -> Query:
    return Query(delete(table).where(*_by_key(table)))
