"""`/map`, `/plot` and `/world`, and Super Dead's tables for `/table`."""

from bot.app.client import Bot
from cogs.games.superdead.world.cards import generators, maps, plots
from cogs.games.superdead.world.generators import Generators
from cogs.games.superdead.world.maps import Maps
from cogs.games.superdead.world.plots import Plots
from cogs.shared.tables import hand_over
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.world.tables import TABLES


async def setup(bot: Bot) -> None:
    hand_over(bot, SUPER_DEAD, TABLES)
    for cards in (generators, maps, plots):
        cards.register(bot.registry)
    for cog in (Generators, Maps, Plots):
        await bot.add_cog(cog(bot))
