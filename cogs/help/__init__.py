"""`/help`."""

from bot.client import Bot
from cogs.help.commands import Help


async def setup(bot: Bot) -> None:
    await bot.add_cog(Help(bot))
