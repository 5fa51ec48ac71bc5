"""`/map`, `/plot` and `/world`, and Super Dead's tables for `/table`."""

from bot.client import Bot
from cogs.superdead.world import generator_cards, map_cards, plot_cards
from cogs.superdead.world.generators import Generators
from cogs.superdead.world.maps import Maps
from cogs.superdead.world.plots import Plots
from cogs.tables.commands import hand_over
from rules.superdead.game import SUPER_DEAD
from rules.superdead.world.tables import TABLES


async def setup(bot: Bot) -> None:
    hand_over(bot, SUPER_DEAD, TABLES)
    for cards in (generator_cards, map_cards, plot_cards):
        cards.register(bot.deck)
    for cog in (Generators, Maps, Plots):
        await bot.add_cog(cog(bot))
