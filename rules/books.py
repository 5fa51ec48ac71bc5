"""Reading the data files that a game keeps beside its rules."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.play import Ruling


def read_data(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / f"{name}.toml").read_text("utf-8"))


def read_rulings(package: str) -> dict[str, Ruling]:
    return {key: Ruling(**each) for key, each in read_data(package, "rulings").items()}
