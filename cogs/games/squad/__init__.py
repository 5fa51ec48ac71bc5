"""Zombie Squad's commands and cards."""

from bot.app.client import Bot
from bot.ui.registry import GameCards
from cogs.games.squad import cards
from cogs.games.squad.bites import Bites
from cogs.games.squad.cards import builder, sheets
from cogs.games.squad.fights import Fights
from cogs.games.squad.survivors import Survivors
from cogs.games.squad.vehicles import Vehicles
from rules.games.squad import import_checks
from rules.games.squad.game import ZOMBIE_SQUAD

THINGS_TO_TRY = [
    "`/character create` for a survivor in five presses, or `/character random`.",
    "`/squad task ability:intellect` to hot-wire something.",
    "`/squad fight zombie:Typical zombie count:3` as the GM, then only buttons.",
    "`/squad hurt damage:4 bite:average`. Only the GM learns whether it took.",
    "`/gm npc name:The Mayor like:Unique zombie` for a zombie of your own.",
    "`/squad vehicle name:Sedan protection:d6` as the GM, then `/squad ride` and `/squad drive`.",
]
FIRST_ROLLS = ["`/squad task ability:survival` to try something risky. High is good."]
FIRST_THREATS = [
    "`/squad fight zombie:Typical zombie count:3` posts a fight, played with its buttons.",
    "`/squad hurt` deals damage outside a fight. Only GMs learn whether a bite took.",
]


class Squad(Survivors, Fights, Bites, Vehicles):
    """One cog, because a command group can belong to only one."""


async def setup(bot: Bot) -> None:
    bot.registry.games[ZOMBIE_SQUAD.key] = GameCards(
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
    await bot.add_cog(Squad(bot))
