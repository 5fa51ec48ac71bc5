"""`/timer`."""

from bot.client import Bot
from cogs.timers.cards import TimerCards
from cogs.timers.commands import Timers


async def setup(bot: Bot) -> None:
    TimerCards(bot.deck).register()
    await bot.add_cog(Timers(bot))
