"""Reading a fight that was stored with range bands, and no positions."""

from typing import Any

from rules.games.superdead.model.npc import MAX_NPC_WOUNDS
from rules.games.superdead.model.ranges import USUAL_FEET


def with_positions(fight: Any) -> Any:
    """Each fighter stays as far from their nearest enemy as they were."""
    if not isinstance(fight, dict):
        return fight
    try:
        heroes = fight.get("heroes", {})
        foes, hidden = (list(fight.get(side, {}).values()) for side in ("foes", "hidden"))
        _place(heroes, _banded(foes))
        _place({}, _banded(hidden))  # where they are must not move anyone
        for foe in [*foes, *hidden]:
            if isinstance(foe, dict) and "wounds" in foe:
                _move_wounds(foe)
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError("its fighters are not as a fight keeps them") from error
    return fight


def _banded(foes: list[Any]) -> list[dict[str, Any]]:
    return [foe for foe in foes if isinstance(foe, dict) and "band" in foe]


def _place(heroes: dict[str, Any], foes: list[dict[str, Any]]) -> None:
    nearest: dict[str, tuple[int, int]] = {}
    for foe in foes:
        band, ranges = foe.pop("band"), foe.get("ranges", {})
        bands = {key: ranges.get(key, band) for key in heroes}
        foe["at"] = min((USUAL_FEET[each] for each in bands.values()), default=USUAL_FEET[band])
        horde = foe.get("count", 1) >= 20 or foe.get("engulfing")
        foe["ranges"] = bands if horde else {}
        for key, each in bands.items() if foe.get("count", 1) else []:
            gap = (USUAL_FEET[each], foe["at"] - USUAL_FEET[each])
            nearest[key] = min(nearest.get(key, gap), gap)
    for key, (_, at) in nearest.items():
        heroes[key]["at"] = at
        order = heroes[key].setdefault("order", {})
        order["attacks"] = order.get("declared", False) and not order.get("passes")


def _move_wounds(foe: dict[str, Any]) -> None:
    wounds = foe.pop("wounds")
    if foe.get("npc") and not foe.get("kind"):
        foe["npc"]["wounds"], foe["count"] = min(wounds, MAX_NPC_WOUNDS), 1
