"""Declaring a game's house rules."""

from typing import Any

from pydantic import Field


def switch(default: str, description: str) -> Any:
    """One switch that `/campaign rules` offers. Its type lists its values, the default first."""
    return Field(default=default, description=description)
