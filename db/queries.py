"""Statements over the tables, compiled once. The ORM spent most of a command building them anew."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any

from sqlalchemy import JSON, BindParameter, ColumnElement, Delete, Insert, Select, Update, inspect
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import TypeEngine
from sqlmodel import SQLModel, bindparam, delete, func, insert, select, update

Columns = dict[str, Any]
Converter = Callable[[Any], Any]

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
    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete) -> None:
        self._statement = statement

    @cached_property
    def _compiled(self) -> SQLCompiler:
        return self._statement.compile(dialect=_DIALECT)

    @cached_property
    def sql(self) -> str:
        return str(self._compiled)

    @cached_property
    def _constants(self) -> Columns:
        binds = self._compiled.bind_names.items()
        return {name: bind.value for bind, name in binds if not bind.required}

    @cached_property
    def _writers(self) -> dict[str, Converter]:
        types = {name: _adapted(bind.type) for bind, name in self._compiled.bind_names.items()}
        return _present({name: each.bind_processor(_DIALECT) for name, each in types.items()})

    @cached_property
    def _types(self) -> dict[str, TypeEngine[Any]]:
        return {str(name): _adapted(c.type) for name, c in self._statement.exported_columns.items()}

    @cached_property
    def _readers(self) -> dict[str, Converter]:
        types = self._types.items()
        return _present({name: each.result_processor(_DIALECT, None) for name, each in types})

    def bind(self, values: Mapping[str, Any]) -> Columns:
        return _converted({**self._constants, **values}, self._writers)

    def read(self, row: Iterable[Any]) -> Columns:
        return _converted(dict(zip(self._types, row, strict=True)), self._readers)


def _adapted(kind: TypeEngine[Any]) -> TypeEngine[Any]:
    return kind.dialect_impl(_DIALECT)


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


@cache
def changing(table: type[SQLModel], names: tuple[str, ...]) -> Query:
    values = {name: given(name) for name in names}
    return Query(update(table).where(*_by_key(table)).values(values))


@cache
def removing(table: type[SQLModel]) -> Query:
    return Query(delete(table).where(*_by_key(table)))
