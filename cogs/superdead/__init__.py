"""Super Dead's commands and cards."""

from bot.client import Bot
from bot.deck import GameCards
from cogs.superdead import cards, stakes
from cogs.superdead.builder import Builder
from cogs.superdead.cards import sheets
from cogs.superdead.cards.builder import PAPER_FORM
from cogs.superdead.gear import Gear
from cogs.superdead.levels import Levels
from cogs.superdead.powers import Powers
from cogs.superdead.saves import Saves
from cogs.superdead.stress import Stress
from cogs.superdead.time import Time
from cogs.superdead.wounds import Wounds
from cogs.superdead.zombies import Zombies
from rules.superdead import advancement as advancement
from rules.superdead import bites as bites
from rules.superdead import death as death
from rules.superdead import imports
from rules.superdead import rest as rest
from rules.superdead.combat import arrivals as arrivals
from rules.superdead.combat import board as board
from rules.superdead.combat import sides as sides
from rules.superdead.game import SUPER_DEAD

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
    bot.deck.games[SUPER_DEAD.key] = GameCards(
        sheet=sheets.sheet_lines,
        sheet_controls=sheets.sheet_controls,
        sheet_summary=sheets.summary,
        paper_form=PAPER_FORM,
        things_to_try=THINGS_TO_TRY,
        first_rolls=FIRST_ROLLS,
        first_threats=FIRST_THREATS,
        check_import=imports.check,
        open_cards=imports.open_cards,
    )
    cards.register(bot.deck)
    stakes.register(bot.deck)
    for cog in (Builder, Gear, Levels, Powers, Saves, stakes.Stakes, Stress, Time, Wounds, Zombies):
        await bot.add_cog(cog(bot))
