"""How Undead Awakening's events read."""

from bot.ui.registry import CardRegistry
from cogs.games.undead.cards import board, builder, desk, reports


def register(registry: CardRegistry) -> None:
    for module in (board, builder, desk, reports):
        module.register(registry)
