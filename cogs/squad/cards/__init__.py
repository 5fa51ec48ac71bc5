"""How Zombie Squad's events read."""

from bot.deck import Deck
from cogs.squad.cards import bites, board, builder, fights, rolls, sheets, vehicles
from rules.squad.advancement import Raised as Raised
from rules.squad.battles import Appeared as Appeared
from rules.squad.bites import Counted as Counted
from rules.squad.board import Board as Board
from rules.squad.board import Screened as Screened
from rules.squad.game import ZOMBIE_SQUAD as ZOMBIE_SQUAD
from rules.squad.origins import Outbreak as Outbreak
from rules.squad.turning import Turned as Turned
from rules.squad.wounds import Died as Died


def register(deck: Deck) -> None:
    for module in (bites, board, builder, fights, rolls, sheets, vehicles):
        module.register(deck)
