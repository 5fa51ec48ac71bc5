"""`/roll`, `/macro` and `/odds`, for any table."""

import asyncio

from bot.app.client import Bot
from cogs.dice.cards import rolls as cards
from cogs.dice.macros import Macros
from cogs.dice.odds import Odds
from cogs.dice.rolls import DiceRolls
from rules.dice.parsing import parser


async def setup(bot: Bot) -> None:
    # Rules read dice inside a transaction, which is no place to wait for the grammar.
    await asyncio.to_thread(parser)
    cards.register(bot.registry)
    await bot.add_cog(DiceRolls(bot))
    await bot.add_cog(Macros(bot))
    await bot.add_cog(Odds(bot))
