"""How Unknown Armies' events read."""

from functools import partial

from bot.ui.registry import CardRegistry
from cogs.games.armies.cards import (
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
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.armies.world import sieges


def register(registry: CardRegistry) -> None:
    # In the GM screen's order.
    for module in (wounds, under_way, builder, fights, hideouts, hordes, rolls, sheets, tolls):
        module.register(registry)
    for path in ("characters", "state/blows"):
        registry.follow(UNKNOWN_ARMIES, path, lambda play, _key: sieges.boards(play))
    for kind in ("fights", "hordes", "hideouts"):
        registry.follow(UNKNOWN_ARMIES, f"state/{kind}", partial(sieges.status, kind))
