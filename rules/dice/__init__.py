"""Dice for every game."""

from rules.dice.results import Rolled
from rules.dice.rolling import roll

__all__ = ["Rolled", "roll"]
