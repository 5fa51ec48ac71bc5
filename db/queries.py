"""Statements over the tables, compiled once. The ORM spent most of a command building them anew."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import JSON, BindParameter, ColumnElement, Delete, Insert, Select, Update, inspect
from sqlalchemy.dialects import sqlite
from sqlalchemy.types import TypeEngine
from sqlmodel import SQLModel, bindparam, delete, func, insert, select, update

Columns = dict[str, Any]
Converter = Callable[[Any], Any]

DIALECT = sqlite.dialect(paramstyle="named")


def given(name: str) -> BindParameter[Any]:
    """A value that is handed in by this name when the query runs."""
    return bindparam(name)


def among(column: Any, name: str) -> ColumnElement[bool]:
    """`IN` a list. It travels as JSON, so one statement serves lists of any length."""
    listed = func.json_each(bindparam(name, type_=JSON)).table_valued("value")
    found: ColumnElement[bool] = column.in_(select(listed.c.value))
    return found


class Query:
    """It keeps only the SQL, and how each value goes in and comes out."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete) -> None:
        compiled = statement.compile(dialect=DIALECT)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        columns = {str(name): _adapted(c.type) for name, c in statement.exported_columns.items()}
        self.sql = str(compiled)
        self._names = list(columns)
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._writers = _present(
            {name: _adapted(bind.type).bind_processor(DIALECT) for name, bind in binds.items()}
        )
        self._readers = _present(
            {name: kind.result_processor(DIALECT, None) for name, kind in columns.items()}
        )

    def bind(self, values: Mapping[str, Any]) -> Columns:
        return _converted({**self._constants, **values}, self._writers)

    def read(self, row: Iterable[Any]) -> Columns:
        return _converted(dict(zip(self._names, row, strict=True)), self._readers)


def _adapted(kind: TypeEngine[Any]) -> TypeEngine[Any]:
    return kind.dialect_impl(DIALECT)


def _present(converters: Mapping[str, Converter | None]) -> dict[str, Converter]:
    return {name: convert for name, convert in converters.items() if convert}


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
