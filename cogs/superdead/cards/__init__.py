"""How each of Super Dead's events reads."""

from bot.deck import Deck
from cogs.superdead.cards import builder, gear, levels, rolls, stress, time, wounds, zombies


def register(deck: Deck) -> None:
    for cards in (builder, gear, levels, rolls, stress, time, wounds, zombies):
        cards.register(deck)
