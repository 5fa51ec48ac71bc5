"""How each of Super Dead's events reads."""

from bot.ui.registry import CardRegistry
from cogs.games.superdead.heroes.cards import builder, gear, levels, rolls, stress, wounds


def register(registry: CardRegistry) -> None:
    for cards in (builder, gear, levels, rolls, stress, wounds):
        cards.register(registry)
