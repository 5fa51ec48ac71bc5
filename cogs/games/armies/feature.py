"""The declaration of Unknown Armies' commands and cards."""

from functools import partial

from bot.ui.features import GameFeature, Listing
from cogs.games.armies import play as moves
from cogs.games.armies.cards import builder, fights, sheets, under_way, wounds
from cogs.games.armies.checks import Checks
from cogs.games.armies.extras import CardRolls
from cogs.games.armies.fights import Fights
from cogs.games.armies.help import GUIDES, glossary
from cogs.games.armies.hideouts import Hideouts
from cogs.games.armies.hordes import Hordes
from cogs.games.armies.survivors import Survivors
from cogs.games.armies.wounds import Wounds
from rules.games.armies.combat import infection
from rules.games.armies.rolls import groups, rolls
from rules.games.armies.world import sieges, tolls

_SHOWN_ON_EVERY_CARD = ["characters", *(f"state/{kind}" for kind in sieges.CARDS)]


class Armies(Survivors, Checks, CardRolls, Fights, Wounds, Hordes, Hideouts):
    """All of `/armies`, as one cog, because a command group can belong to only one."""


FEATURE = GameFeature(
    cogs=[Armies],
    listings=[
        Listing("meters", "Infection", "Nobody has been exposed.", infection.METERS.cards),
        Listing("points", "Wound points", "Nobody is wounded.", wounds.points),
        Listing("scenes", "Under way", "Nothing.", under_way.cards),
        Listing("foes", "Foes", "No fight.", fights.foes),
    ],
    shown_on=[
        *((path, rolls.subjects) for path in _SHOWN_ON_EVERY_CARD),
        ("characters", groups.subjects_with),
        *((path, sieges.subjects) for path in [*_SHOWN_ON_EVERY_CARD, "state/whereabouts"]),
    ],
    live=[
        ("state/infections", infection.METERS.status),
        ("state/wounds", infection.METERS.status),
        ("state/rolls", rolls.status),
        ("state/groups", groups.ROLLS.status),
        ("state/tolls", lambda play, key: [tolls.shown(play, key)]),
        ("state/supplies", lambda play, _: [tolls.shown(play, key) for key in play.state.tolls]),
        *((f"state/{kind}", partial(sieges.status, kind)) for kind in sieges.CARDS),
    ],
    sheet=sheets.sheet_lines,
    sheet_controls=sheets.sheet_controls,
    sheet_summary=sheets.summary,
    setting=moves.setting,
    player_moves=moves.player_moves,
    gm_moves=moves.gm_moves,
    paper_form=builder.PAPER_FORM,
    things_to_try=[
        "`/armies check skill:Notice` rolls a skill.",
        "`/armies noise area:big city` as the GM, and wait to see what comes.",
    ],
    guides=GUIDES,
    glossary=glossary,
    first_rolls=[
        "`/armies check skill:Notice` rolls a skill. Its buttons can change a failure.",
        "`/supplies check` shows what the party has left.",
    ],
    first_threats=[
        "`/armies noise` may draw a horde, and `/armies expose` rolls for infection in secret.",
        "`/armies fight` brings foes, and posts a board to play them on.",
    ],
)
