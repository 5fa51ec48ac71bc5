"""`/campaign`."""

from bot.client import Bot
from cogs.campaigns import cards, files, moving
from cogs.campaigns.commands import Campaigns


async def setup(bot: Bot) -> None:
    cards.register(bot.deck)
    files.register(bot.deck)
    moving.register(bot.deck)
    await bot.add_cog(Campaigns(bot))
