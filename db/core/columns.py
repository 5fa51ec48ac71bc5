"""How a JSON document, a moment and a flag are kept in SQLite, which has no type for them."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Boolean
from sqlalchemy.types import TypeEngine
from sqlmodel.sql.sqltypes import UTCDateTime

Converter = Callable[[Any], Any]


class JsonText(str):
    """A document that is JSON already."""


def writer(kind: TypeEngine[Any]) -> Converter | None:
    if isinstance(kind, JSON):
        return _unless_null(_write_json) if kind.none_as_null else _write_json
    return _unless_null(_write_moment) if isinstance(kind, UTCDateTime) else None


def reader(kind: TypeEngine[Any]) -> Converter | None:
    readers: dict[type, Converter] = {JSON: json.loads, UTCDateTime: _read_moment, Boolean: bool}
    return _unless_null(readers[type(kind)]) if type(kind) in readers else None


def _unless_null(convert: Converter) -> Converter:
    return lambda value: None if value is None else convert(value)


def _write_json(document: object) -> str:
    return str(document) if isinstance(document, JsonText) else json.dumps(document)


def _write_moment(moment: datetime) -> str:
    """Always the same length, so that moments sort as text."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def _read_moment(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
