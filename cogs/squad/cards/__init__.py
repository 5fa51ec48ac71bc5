"""How Zombie Squad's events read."""

from bot.deck import Deck
from cogs.squad.cards import bites, board, builder, fights, rolls, sheets, vehicles


def register(deck: Deck) -> None:
    for module in (bites, board, builder, fights, rolls, sheets, vehicles):
        module.register(deck)
