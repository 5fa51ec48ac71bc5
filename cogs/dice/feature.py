"""The declaration of `/roll`, `/macro`, `/odds` and `/oracle`."""

from bot.ui.features import Feature
from cogs.dice.macros import Macros
from cogs.dice.odds import Odds
from cogs.dice.oracle import Oracle
from cogs.dice.rolls import DiceRolls

FEATURE = Feature(cogs=[DiceRolls, Macros, Odds, Oracle])
