"""How Unknown Armies' events read."""

from bot.deck import Deck
from cogs.armies.cards import builder, fights, hideouts, hordes, rolls, sheets, wounds
from rules.armies import sieges
from rules.armies.game import UNKNOWN_ARMIES


def register(deck: Deck) -> None:
    for module in (builder, fights, hideouts, hordes, rolls, sheets, wounds):
        module.register(deck)
    for path in ("characters", "state/fights", "state/hordes", "state/hideouts", "state/blows"):
        deck.follow(UNKNOWN_ARMIES, path, sieges.boards)
