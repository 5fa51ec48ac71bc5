"""Reading the data files that a game keeps beside its rules."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import TypeAdapter

from rules.core.play import Ruling

T = TypeVar("T")


def read_data(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / f"{name}.toml").read_text("utf-8"))


def validated(kind: type[T], data: object) -> T:
    return TypeAdapter(kind).validate_python(data)


def read_book(package: str, name: str, kind: type[T]) -> T:
    return validated(kind, read_data(package, name))


def read_rulings(package: str) -> dict[str, Ruling]:
    return read_book(package, "rulings", dict[str, Ruling])
