"""How Zombie Squad's events read."""

from bot.ui.registry import CardRegistry
from cogs.games.squad.cards import bites, board, builder, fights, rolls, sheets, vehicles
from rules.games.squad.combat.battles import Appeared as Appeared
from rules.games.squad.combat.board import Board as Board
from rules.games.squad.combat.board import Screened as Screened
from rules.games.squad.combat.turning import Turned as Turned
from rules.games.squad.game import ZOMBIE_SQUAD as ZOMBIE_SQUAD
from rules.games.squad.harm.bites import Counted as Counted
from rules.games.squad.harm.wounds import Died as Died
from rules.games.squad.heroes.advancement import Raised as Raised
from rules.games.squad.world.origins import Outbreak as Outbreak


def register(registry: CardRegistry) -> None:
    for module in (bites, board, builder, fights, rolls, sheets, vehicles):
        module.register(registry)
