"""What the party's sheets and stash say about its supplies."""

from bisect import bisect_right

from rules.campaigns import characters
from rules.core.stock import EMPTY, Track
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import safe_house

# The least that each level of a track stands for, from the scarcest but one to the richest.
_ROUNDS = (1, 2, 31, 200, 1000)
_DAYS_OF_FOOD = (0.01, 1, 3, 14, 30)
_KITS = (1, 1, 2, 5, 10)


def levels(play: SuperPlay, track: Track) -> range:
    """Never scarcer than what is held. Where the rules count a thing, never richer either."""
    heroes, house = characters.on_stage(play), play.state.world.safe_house
    held = [*house.stash, *(item for hero in heroes for item in hero.sheet.gear)]
    richer, counted = 0, False
    if track == "ammunition" and play.state.house_rules.ammo == "tracked":
        loads = [item.rounds for item in held if item.calibre]
        richer, counted = bisect_right(_ROUNDS, sum(loads)), bool(loads)
    elif track == "nourishment":
        mouths = max(1, len(heroes) + len(safe_house.residents(play)))
        richer, counted = bisect_right(_DAYS_OF_FOOD, safe_house.rations(play) / mouths), house.food
    elif track == "medicine":
        richer = bisect_right(_KITS, sum(item.medical for item in held))
    return range(EMPTY - richer if counted else 0, EMPTY - richer + 1)
