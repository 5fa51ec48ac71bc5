"""`/gm`."""

from bot.client import Bot
from cogs.gm import cards
from cogs.gm.commands import GameMasters


async def setup(bot: Bot) -> None:
    cards.register(bot.deck)
    await bot.add_cog(GameMasters(bot))
