"""Unknown Armies' commands and cards."""

from bot.app.client import Bot
from bot.ui.registry import GameCards
from cogs.games.armies import cards
from cogs.games.armies.cards import builder, sheets
from cogs.games.armies.checks import Checks
from cogs.games.armies.fights import Fights
from cogs.games.armies.hideouts import Hideouts
from cogs.games.armies.hordes import Hordes
from cogs.games.armies.survivors import Survivors
from cogs.games.armies.wounds import Wounds
from rules.games.armies import import_checks
from rules.games.armies.game import UNKNOWN_ARMIES

THINGS_TO_TRY = [
    "`/character create` for a survivor in two forms, or `/character random`.",
    "`/armies feel` to name what you think of another survivor.",
    "`/armies search name:The school` for a hideout, then `/armies work` on it.",
    "`/armies noise area:big city` as the GM, and wait to see what comes.",
    "`/armies expose exposure:bite` as the GM. Nobody else learns whether it took.",
    "`/supplies start scenario:doomsday` as the GM, then `/supplies check`.",
]
FIRST_ROLLS = [
    "`/armies check skill:Notice` rolls a skill. Its buttons can change a failure.",
    "`/supplies check` shows what the party has left.",
]
FIRST_THREATS = [
    "`/armies noise` may draw a horde, and `/armies expose` rolls for infection in secret.",
    "`/armies fight` brings foes, and posts a board to play them on.",
]


class Armies(Survivors, Checks, Fights, Wounds, Hordes, Hideouts):
    """One cog, because a command group can belong to only one."""


async def setup(bot: Bot) -> None:
    bot.registry.games[UNKNOWN_ARMIES.key] = GameCards(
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
    await bot.add_cog(Armies(bot))
