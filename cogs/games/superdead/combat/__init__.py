"""`/combat`, `/attack` and `/showdown`."""

from bot.app.client import Bot
from cogs.games.superdead.combat.attacks import Attacks
from cogs.games.superdead.combat.cards import board, lines, screen
from cogs.games.superdead.combat.cards.results import ResultCards
from cogs.games.superdead.combat.commands import Combat
from cogs.games.superdead.combat.presses import FightPresses
from cogs.games.superdead.combat.showdowns import Showdowns


async def setup(bot: Bot) -> None:
    board.register(bot.registry)
    lines.register(bot.registry)
    screen.ScreenCards(bot.registry).register()
    ResultCards(bot.registry).register()
    for cog in (Attacks, Combat, FightPresses, Showdowns):
        await bot.add_cog(cog(bot))
