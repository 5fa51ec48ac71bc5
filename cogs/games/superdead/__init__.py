"""Super Dead's commands and cards."""

from bot.app.client import Bot
from bot.ui.registry import GameCards
from cogs.games.superdead.combat.cards import zombies
from cogs.games.superdead.combat.zombies import Zombies
from cogs.games.superdead.heroes import cards
from cogs.games.superdead.heroes.builder import Builder
from cogs.games.superdead.heroes.cards import sheets
from cogs.games.superdead.heroes.cards.builder import PAPER_FORM
from cogs.games.superdead.heroes.gear import Gear
from cogs.games.superdead.heroes.levels import Levels
from cogs.games.superdead.heroes.powers import Powers
from cogs.games.superdead.heroes.saves import Saves
from cogs.games.superdead.heroes.stress import Stress
from cogs.games.superdead.heroes.wounds import Wounds
from cogs.games.superdead.world import stakes
from cogs.games.superdead.world.cards import time
from cogs.games.superdead.world.time import Time
from rules.games.superdead import import_checks
from rules.games.superdead.game import SUPER_DEAD

THINGS_TO_TRY = [
    "`/power surge` as a player: the roll, its stress and its saves on one card.",
    "`/zombie bite` as a player. Then sit as the GM to read the secret outcome.",
    "`/zombie noise level:Gunfire`. The zombies come in real minutes, or when the GM presses Now.",
    "`/character show` for a sheet with buttons, or `/character create` for a hero of your own.",
    "`/roll dice:4d6kh3`, or `/odds` to see whether a surge is worth it.",
    "`/combat start foes:2 criminals, 4 shamblers` as the GM, then only buttons.",
    "`/gm screen`, `/time rest` and `/gm undo` as the GM.",
]
FIRST_ROLLS = [
    "`/save attribute:athletics` to try something risky. Low is good.",
    "`/power use` to use a power, and `/power surge` to push it for stress.",
]
FIRST_THREATS = [
    "`/zombie noise` draws zombies, and `/zombie bite` infects. Only GMs learn what follows.",
    "`/combat start foes:4 shamblers` posts a fight, which is played with its buttons.",
]


async def setup(bot: Bot) -> None:
    bot.registry.games[SUPER_DEAD.key] = GameCards(
        sheet=sheets.sheet_lines,
        sheet_controls=sheets.sheet_controls,
        sheet_summary=sheets.summary,
        paper_form=PAPER_FORM,
        things_to_try=THINGS_TO_TRY,
        first_rolls=FIRST_ROLLS,
        first_threats=FIRST_THREATS,
        check_import=import_checks.check,
        open_cards=import_checks.open_cards,
    )
    for each in (cards, time, zombies):
        each.register(bot.registry)
    stakes.register(bot.registry)
    for cog in (Builder, Gear, Levels, Powers, Saves, stakes.Stakes, Stress, Time, Wounds, Zombies):
        await bot.add_cog(cog(bot))
