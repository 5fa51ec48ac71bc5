"""The declaration of `/roll`, `/macro` and `/odds`."""

from bot.ui.features import Feature
from cogs.dice.macros import Macros
from cogs.dice.odds import Odds
from cogs.dice.rolls import DiceRolls

FEATURE = Feature(cogs=[DiceRolls, Macros, Odds])
