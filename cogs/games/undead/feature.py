"""The declaration of Undead Awakening's commands and cards."""

from bot.ui.features import GameFeature, Listing
from cogs.games.undead import play
from cogs.games.undead.board import BoardPresses
from cogs.games.undead.cards import builder, desk, scenes, sheets
from cogs.games.undead.conquest import ConquestCommands
from cogs.games.undead.fates import Fates
from cogs.games.undead.help import GUIDES, glossary
from cogs.games.undead.powers import Powers
from cogs.games.undead.presses import Presses
from cogs.games.undead.rolls import Rolls
from cogs.games.undead.scenes import Scenes
from rules.games.undead import waits
from rules.games.undead.rolls import assists, teamwork
from rules.games.undead.world import board


class Undead(Rolls, Scenes, Powers, Fates, Presses):
    """All of `/undead`, as one cog, because a command group can belong to only one."""


FEATURE = GameFeature(
    cogs=[Undead, ConquestCommands, BoardPresses],
    listings=[
        Listing("defenses", "Secret defenses", "None.", desk.secret_defenses),
        Listing("adventurers", "Adventurers", "None yet.", scenes.heroes),
    ],
    shown_on=[("characters", board.showing)],
    live=[
        ("state", board.status),
        ("state/group_rolls", teamwork.ROLLS.status),
        ("state/assists", assists.status),
        (waits.CONSEQUENCES, waits.consequence),
    ],
    sheet=sheets.sheet_lines,
    sheet_controls=sheets.sheet_controls,
    sheet_summary=sheets.summary,
    setting=play.setting,
    player_moves=play.player_moves,
    gm_moves=play.gm_moves,
    paper_form=builder.PAPER_FORM,
    things_to_try=[
        "`/conquest setup theme:Doom` as the GM. The board's buttons run the campaign from there.",
        "`/undead roll` opens a tray with your actions and abilities.",
        "You need Wicked Ones and Undead Awakening to play. The bot only keeps score.",
    ],
    guides=GUIDES,
    glossary=glossary,
    first_rolls=[
        "The board's buttons run each raid, once the GM has used `/conquest setup`.",
        "`/undead roll` rolls an action, with every option in a menu. The best die counts.",
    ],
    first_threats=[
        "`/conquest setup theme:Doom` posts the board. Its buttons run each raid from there.",
        "`/undead clock` tracks a danger, and `/undead compel` tempts an impulse.",
    ],
)
