"""`/session`."""

from bot.client import Bot
from cogs.sessions import cards
from cogs.sessions.commands import Sessions


async def setup(bot: Bot) -> None:
    cards.register(bot.deck)
    await bot.add_cog(Sessions(bot))
