"""`/table`."""

from bot.client import Bot
from cogs.tables import cards
from cogs.tables.commands import Tables


async def setup(bot: Bot) -> None:
    cards.register(bot.deck)
    await bot.add_cog(Tables(bot))
