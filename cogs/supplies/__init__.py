"""`/supplies`."""

from bot.client import Bot
from cogs.supplies import cards
from cogs.supplies.commands import Supplies


async def setup(bot: Bot) -> None:
    cards.register(bot.deck)
    await bot.add_cog(Supplies(bot))
