"""The declaration of Super Dead's commands and cards."""

from bot.ui.features import GameFeature, Listing
from cogs.games.superdead import play
from cogs.games.superdead.combat.attacks import Attacks
from cogs.games.superdead.combat.cards import screen, zombies
from cogs.games.superdead.combat.commands import Combat
from cogs.games.superdead.combat.presses import FightPresses
from cogs.games.superdead.combat.showdowns import Showdowns
from cogs.games.superdead.combat.zombies import Zombies
from cogs.games.superdead.director.cards import play as no_gm
from cogs.games.superdead.director.presses import StoryPresses
from cogs.games.superdead.help import GUIDES, glossary
from cogs.games.superdead.heroes.builder import Builder
from cogs.games.superdead.heroes.cards import builder, sheets, wounds
from cogs.games.superdead.heroes.cards.npcs import NEW_NPC
from cogs.games.superdead.heroes.cards.odds import ODDS
from cogs.games.superdead.heroes.gear import Gear
from cogs.games.superdead.heroes.levels import Levels
from cogs.games.superdead.heroes.npcs import Npcs
from cogs.games.superdead.heroes.powers import Powers
from cogs.games.superdead.heroes.saves import Saves
from cogs.games.superdead.heroes.stress import Stress
from cogs.games.superdead.heroes.wounds import Wounds
from cogs.games.superdead.world.cards.maps import for_the_book
from cogs.games.superdead.world.cards.stakes import needs
from cogs.games.superdead.world.generators import Generators
from cogs.games.superdead.world.maps import Maps
from cogs.games.superdead.world.plots import Plots
from cogs.games.superdead.world.stakes import Stakes
from cogs.games.superdead.world.time import Time
from rules.games.superdead.combat.battlefield import board
from rules.games.superdead.harm import bites
from rules.games.superdead.model import people
from rules.games.superdead.rolls import group_saves
from rules.games.superdead.world import rest

THINGS_TO_TRY = [
    "`/power surge` pushes a power, at a price.",
    "`/zombie bite` has an outcome that only the GM reads.",
    "`/zombie noise level:Gunfire` draws zombies, in real minutes.",
    "`/combat start foes:4 shamblers` as the GM, then only buttons.",
]
PRACTICE_SHEETS = [
    ["Volt", "5 5 4 6", "Lightning +3, Blink +1", "Reckless, Stubborn", "Law, Play Games"],
    ["Brick", "7 3 5 7", "Strength +3, Toughness +1", "Lazy, Mean", "Construction, Socializing"],
]


FEATURE = GameFeature(
    cogs=[
        *(Builder, Gear, Levels, Powers, Saves, Stakes, Stress, Time, Wounds, Zombies),
        *(Attacks, Combat, FightPresses, Showdowns, Generators, Maps, Npcs, Plots),
        StoryPresses,
    ],
    listings=[
        Listing("infections", "Infections", "No bites.", bites.BITES.cards),
        Listing("turned", "Turned", "", zombies.turned),
        Listing("fights", "Fights", "None.", screen.fights),
        Listing("needs", "Needs", "", needs),
    ],
    shown_on=[
        ("characters", board.around),
        ("settings", board.everywhere),
        ("state/house_rules", board.everywhere),
    ],
    live=[
        ("state/group_saves", group_saves.ROLLS.status),
        ("state/hits", wounds.status),
        ("characters", wounds.statuses_for),
        ("state/rests", rest.status),
        ("state/infections", zombies.status),
        ("state/fights", board.status),
    ],
    sheet=sheets.sheet_lines,
    sheet_controls=sheets.sheet_controls,
    sheet_summary=sheets.summary,
    map=for_the_book,
    paper_form=builder.PAPER_FORM,
    things_to_try=THINGS_TO_TRY,
    guides=GUIDES,
    glossary=glossary,
    first_rolls=[
        "`/save attribute:athletics` to try something risky. Low is good.",
        "`/power use` to use a power, and `/power surge` to push it for stress.",
    ],
    first_threats=[
        "`/zombie noise` draws zombies, and `/zombie bite` infects. Only GMs learn what follows.",
        "`/combat start foes:4 shamblers` posts a fight, which is played with its buttons.",
    ],
    practice_sheets=PRACTICE_SHEETS,
    setting=play.setting,
    playing=people.current,
    player_moves=play.player_moves,
    gm_moves=play.gm_moves,
    play_now=no_gm.PLAY_NOW,
    with_no_gm=no_gm.for_player,
    odds=ODDS,
    new_npc=NEW_NPC,
)
