"""Undead Awakening's commands and cards."""

from bot.app.client import Bot
from bot.ui.registry import GameCards
from cogs.games.undead import cards
from cogs.games.undead.board import BoardPresses
from cogs.games.undead.cards import builder, sheets
from cogs.games.undead.conquest import ConquestCommands
from cogs.games.undead.fates import Fates
from cogs.games.undead.powers import Powers
from cogs.games.undead.presses import Presses
from cogs.games.undead.rolls import Rolls
from cogs.games.undead.scenes import Scenes
from cogs.shared.tables import hand_over
from rules.games.undead import import_checks
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.model import sandboxes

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
    bot.registry.games[UNDEAD_AWAKENING.key] = GameCards(
        sheet=sheets.sheet_lines,
        sheet_controls=sheets.sheet_controls,
        sheet_summary=sheets.summary,
        paper_form=builder.PAPER_FORM,
        things_to_try=THINGS_TO_TRY,
        first_rolls=FIRST_ROLLS,
        first_threats=FIRST_THREATS,
        check_import=import_checks.check,
        open_cards=import_checks.open_cards,
    )
    cards.register(bot.registry)
    hand_over(bot, UNDEAD_AWAKENING, sandboxes.TABLES)
    for cog in (Undead, ConquestCommands, BoardPresses):
        await bot.add_cog(cog(bot))
