"""Super Dead's commands and cards."""

from bot.client import Bot
from bot.deck import GameCards
from cogs.superdead import roll_cards, sheet_cards, zombie_cards
from cogs.superdead.rolls import Rolls
from cogs.superdead.zombies import Zombies
from rules.superdead.game import SUPER_DEAD

THINGS_TO_TRY = [
    "`/power surge` as a player: the roll, its stress and its saves on one card.",
    "`/zombie bite` as a player. Then sit as the GM to read the secret outcome.",
    "`/zombie noise level:Gunfire`. The zombies come in real minutes, or when the GM presses Now.",
    "`/gm screen` and `/gm undo` as the GM.",
]


async def setup(bot: Bot) -> None:
    bot.deck.games[SUPER_DEAD.key] = GameCards(
        sheet=sheet_cards.sheet_lines,
        sheet_summary=sheet_cards.summary,
        things_to_try=THINGS_TO_TRY,
    )
    roll_cards.register(bot.deck)
    zombie_cards.register(bot.deck)
    await bot.add_cog(Rolls(bot))
    await bot.add_cog(Zombies(bot))
