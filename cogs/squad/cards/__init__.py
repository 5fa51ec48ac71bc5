"""How Zombie Squad's events read."""

from bot.deck import Deck
from cogs.squad.cards import bites, board, builder, fights, rolls, sheets, vehicles
from rules.squad.advancement import Raised
from rules.squad.battles import Appeared
from rules.squad.bites import Counted
from rules.squad.board import Board, Screened
from rules.squad.game import ZOMBIE_SQUAD
from rules.squad.origins import Outbreak
from rules.squad.turning import Turned
from rules.squad.wounds import Died


def register(deck: Deck) -> None:
    for module in (bites, board, builder, fights, rolls, sheets, vehicles):
        module.register(deck)
    deck.headline(ZOMBIE_SQUAD, Appeared, Died, Outbreak, Raised, Turned)
    deck.keep_off_the_record(ZOMBIE_SQUAD, Board, Counted, Screened)
