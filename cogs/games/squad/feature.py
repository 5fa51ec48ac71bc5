"""The declaration of Zombie Squad's commands and cards."""

from bot.ui.features import GameFeature, Listing
from cogs.games.squad import play
from cogs.games.squad.bites import Bites
from cogs.games.squad.cards import builder, sheets
from cogs.games.squad.cards.board import fights
from cogs.games.squad.fights import Fights
from cogs.games.squad.help import GUIDES, glossary
from cogs.games.squad.survivors import Survivors
from cogs.games.squad.vehicles import Vehicles
from rules.games.squad.combat import board
from rules.games.squad.harm import bites
from rules.games.squad.rolls import tasks

THINGS_TO_TRY = [
    "`/squad task ability:intellect` hot-wires something.",
    "`/squad fight zombie:Typical zombie count:3` as the GM, then only buttons.",
]


class Squad(Survivors, Fights, Bites, Vehicles):
    """All of `/squad`, as one cog, because a command group can belong to only one."""


FEATURE = GameFeature(
    cogs=[Squad],
    listings=[
        Listing("victims", "Infections", "No bites.", bites.BITES.cards),
        Listing("fights", "Fights", "None.", fights),
    ],
    shown_on=[("characters", board.around)],
    live=[
        ("state/victims", bites.BITES.status),
        ("state/whereabouts", bites.BITES.status),
        ("state/battles", bites.status_around),
        ("state/battles", board.status),
        ("state/group_tasks", tasks.ROLLS.status),
    ],
    sheet=sheets.sheet_lines,
    sheet_controls=sheets.sheet_controls,
    sheet_summary=sheets.summary,
    setting=play.setting,
    player_moves=play.player_moves,
    gm_moves=play.gm_moves,
    paper_form=builder.PAPER_FORM,
    things_to_try=THINGS_TO_TRY,
    guides=GUIDES,
    glossary=glossary,
    first_rolls=["`/squad task ability:survival` to try something risky. High is good."],
    first_threats=[
        "`/squad fight zombie:Typical zombie count:3` posts a fight, played with its buttons.",
        "`/squad hurt` deals damage outside a fight. Only GMs learn whether a bite took.",
    ],
)
