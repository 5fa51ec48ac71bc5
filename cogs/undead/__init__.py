"""Undead Awakening's commands and cards."""

from bot.client import Bot
from bot.deck import GameCards
from cogs.tables.commands import hand_over
from cogs.undead import cards
from cogs.undead.board import BoardPresses
from cogs.undead.cards import builder, sheets
from cogs.undead.conquest import ConquestCommands
from cogs.undead.fates import Fates
from cogs.undead.powers import Powers
from cogs.undead.presses import Presses
from cogs.undead.rolls import Rolls
from cogs.undead.scenes import Scenes
from rules.undead import luggage, sandboxes
from rules.undead.game import UNDEAD_AWAKENING

THINGS_TO_TRY = [
    "`/conquest setup theme:Doom` as the GM. The board's buttons run the campaign from there.",
    "`/character create` for one of the Awakened, or `/character random`.",
    "`/undead roll` for a tray with position, effect and your abilities as toggles.",
    "`/undead use` for abilities that aren't rolls.",
    "`/undead compel impulse:hunger character:…` as the GM.",
    "You need Wicked Ones and Undead Awakening to play. The bot only keeps score.",
]
FIRST_ROLLS = [
    "The board's buttons run each raid, once the GM has used `/conquest setup`.",
    "`/undead roll` rolls an action, with every option in a menu. The best die counts.",
]
FIRST_THREATS = [
    "`/conquest setup theme:Doom` posts the board. Its buttons run each raid from there.",
    "`/undead clock` tracks a danger, and `/undead compel` tempts an impulse.",
]


class Undead(Rolls, Scenes, Powers, Fates, Presses):
    """One cog, because a command group can belong to only one."""


async def setup(bot: Bot) -> None:
    bot.deck.games[UNDEAD_AWAKENING.key] = GameCards(
        sheet=sheets.sheet_lines,
        sheet_controls=sheets.sheet_controls,
        sheet_summary=sheets.summary,
        paper_form=builder.PAPER_FORM,
        things_to_try=THINGS_TO_TRY,
        first_rolls=FIRST_ROLLS,
        first_threats=FIRST_THREATS,
        check_import=luggage.check,
        open_cards=luggage.open_cards,
    )
    cards.register(bot.deck)
    hand_over(bot, UNDEAD_AWAKENING, sandboxes.TABLES)
    for cog in (Undead, ConquestCommands, BoardPresses):
        await bot.add_cog(cog(bot))
