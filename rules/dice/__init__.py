"""Dice for every game."""

from rules.dice.cup import Dice

__all__ = ["Dice"]
