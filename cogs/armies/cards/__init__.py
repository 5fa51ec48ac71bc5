"""How Unknown Armies' events read."""

from functools import partial

from bot.deck import Deck
from cogs.armies.cards import (
    builder,
    fights,
    hideouts,
    hordes,
    rolls,
    sheets,
    tolls,
    under_way,
    wounds,
)
from rules.armies import sieges
from rules.armies.game import UNKNOWN_ARMIES


def register(deck: Deck) -> None:
    # In the GM screen's order.
    for module in (wounds, under_way, builder, fights, hideouts, hordes, rolls, sheets, tolls):
        module.register(deck)
    for path in ("characters", "state/blows"):
        deck.follow(UNKNOWN_ARMIES, path, lambda play, _key: sieges.boards(play))
    for kind in ("fights", "hordes", "hideouts"):
        deck.follow(UNKNOWN_ARMIES, f"state/{kind}", partial(sieges.status, kind))
