"""Exact odds for dice notation. icepool is imported by the first question."""

from rules.dice.odds.solving import solve

__all__ = ["solve"]
