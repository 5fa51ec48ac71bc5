"""`/combat`, `/attack` and `/showdown`."""

from bot.client import Bot
from cogs.superdead.combat import board_cards, lines, screen_cards
from cogs.superdead.combat.attacks import Attacks
from cogs.superdead.combat.commands import Combat
from cogs.superdead.combat.presses import FightPresses
from cogs.superdead.combat.result_cards import ResultCards
from cogs.superdead.combat.showdowns import Showdowns


async def setup(bot: Bot) -> None:
    board_cards.register(bot.deck)
    lines.register(bot.deck)
    screen_cards.ScreenCards(bot.deck).register()
    ResultCards(bot.deck).register()
    for cog in (Attacks, Combat, FightPresses, Showdowns):
        await bot.add_cog(cog(bot))
