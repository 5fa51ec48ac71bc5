"""Where a map's places go in its picture."""

from cmath import phase, rect
from itertools import combinations
from random import Random

from rules.games.superdead.model.world import Map

Spots = dict[str, complex]  # in lengths of a route

_ROOM = 0.9  # between any two places
_PASSES = 90


def lay_out(city: Map) -> Spots:
    """Places sit as far apart as the routes between them are many, so labels have room."""
    keys, rng = sorted(city.places), Random(1)  # the same map always looks the same
    hops, pairs = {key: _hops_from(key, city) for key in keys}, list(combinations(keys, 2))
    spots = {key: complex(rng.random(), rng.random()) for key in keys}
    for done in range(_PASSES):
        rng.shuffle(pairs)
        # The first passes untangle it, the next ones settle it, and the last only make room.
        strength = len(keys) * 0.85**done if done < _PASSES * 0.7 else 0
        for a, b in pairs:
            gap = spots[a] - spots[b] or complex(_ROOM / 100)
            # Under 1, the power curls a long chain up. Places with no way between keep close.
            wanted = hops[a][b] ** 0.7 if b in hops[a] else min(max(abs(gap), 1), len(keys) ** 0.5)
            pull = min(1, strength / wanted**2)
            if abs(gap) < _ROOM and strength < 1:
                wanted, pull = _ROOM, 1
            step = gap * (1 - wanted / abs(gap)) * pull / 2
            spots[a], spots[b] = spots[a] - step, spots[b] + step
    return _on_its_side(spots)


def _hops_from(start: str, city: Map) -> dict[str, int]:
    hops, edge = {start: 0}, {start}
    while edge:
        further = hops[next(iter(edge))] + 1
        touching = (route.ends for route in city.routes if not edge.isdisjoint(route.ends))
        edge = {end for ends in touching for end in ends} - hops.keys()
        hops |= dict.fromkeys(edge, further)
    return hops


def _on_its_side(spots: Spots) -> Spots:
    """Turned to run from left to right, since Discord shrinks a tall picture."""
    middle = sum(spots.values()) / len(spots)
    slant = phase(sum((spot - middle) ** 2 for spot in spots.values())) / 2
    return {key: (spot - middle) * rect(1, -slant) for key, spot in spots.items()}
