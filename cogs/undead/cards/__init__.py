"""How Undead Awakening's events read."""

from bot.deck import Deck
from cogs.undead.cards import board, builder, desk, reports


def register(deck: Deck) -> None:
    for module in (board, builder, desk, reports):
        module.register(deck)
