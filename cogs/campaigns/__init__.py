"""`/campaign`."""

from bot.app.client import Bot
from cogs.campaigns import files, moving
from cogs.campaigns.cards import campaigns as cards
from cogs.campaigns.commands import Campaigns


async def setup(bot: Bot) -> None:
    cards.register(bot.registry)
    files.register(bot.registry)
    moving.register(bot.registry)
    await bot.add_cog(Campaigns(bot))
