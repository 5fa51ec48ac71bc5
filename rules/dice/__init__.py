"""Dice for every game."""

from rules.dice.cup import Dice
from rules.dice.results import Rolled
from rules.dice.rolling import roll

__all__ = ["Dice", "Rolled", "roll"]
