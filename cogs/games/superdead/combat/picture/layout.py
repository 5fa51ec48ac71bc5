"""Fitting any number of fighters into a few columns, which a phone can still read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from rules.games.superdead.combat.battlefield.tokens import Token

MAX_COLUMNS, MAX_ROWS = 5, 3

# What two must have in common to be drawn as one, as a crowd is thinned further and further.
_ALIKE: list[Callable[[Token], object]] = [
    lambda e: e.name if e.team == "heroes" else (e.team, e.figure, e.marks, e.cover),
    lambda e: (e.team, e.figure, e.marks, e.cover),
    lambda e: (e.team, e.figure, e.down),
    lambda e: (e.team, e.figure == "horde", e.down),
]


@dataclass
class Spot:
    """Those who stand together, from `near` to `far` along the line."""

    near: int
    far: int
    tokens: list[Token]
    thinned: int = 0

    @property
    def teams(self) -> set[str]:
        return {"heroes" if each.team == "allies" else each.team for each in self.tokens}

    def columns(self, rows: int) -> int:
        return ceil(len(self.tokens) / rows)


def spots_of(tokens: Sequence[Token]) -> list[Spot]:
    """From left to right, with each side apart."""
    places: dict[tuple[int, bool, bool], list[Token]] = defaultdict(list)
    for each in tokens:
        places[each.at, each.team == "zombies", each.team == "foes"].append(each)
    return [Spot(key[0], key[0], places[key]) for key in sorted(places)]


def arrange(tokens: Sequence[Token]) -> tuple[list[Spot], int]:
    """The spots, and the rows that they stand in."""
    spots = spots_of(tokens)
    while len(spots) > MAX_COLUMNS:
        _join_the_closest(spots)
    while True:
        for rows in range(1, MAX_ROWS + 1):
            if sum(spot.columns(rows) for spot in spots) <= MAX_COLUMNS:
                return spots, rows
        crowded = [spot for spot in spots if len(spot.tokens) > MAX_ROWS]
        _thin(min(crowded, key=lambda spot: (spot.thinned, -len(spot.tokens))))


def _join_the_closest(spots: list[Spot]) -> None:
    """Friends before enemies, since the gap between enemies is what matters."""
    gaps = [(a.teams != b.teams, b.near - a.far) for a, b in pairwise(spots)]
    place = gaps.index(min(gaps))
    first, second = spots[place], spots.pop(place + 1)
    first.far, first.tokens = second.far, [*first.tokens, *second.tokens]


def _thin(spot: Spot) -> None:
    if spot.thinned == len(_ALIKE):
        spot.tokens = sorted(spot.tokens, key=lambda each: each.down)[:MAX_ROWS]
        return
    crowds: dict[object, list[Token]] = defaultdict(list)
    for each in spot.tokens:
        crowds[_ALIKE[spot.thinned](each)].append(each)
    spot.tokens, spot.thinned = [_as_one(crowd) for crowd in crowds.values()], spot.thinned + 1


def _as_one(crowd: Sequence[Token]) -> Token:
    """Guard A and Guard B are Guard ×2. It shows only what is true of them all."""
    first = crowd[0]
    if len(crowd) == 1 or first.figure == "horde":
        return first
    stems = {each.name if each.count > 1 else each.name.rsplit(" ", 1)[0] for each in crowd}
    changes = {
        "name": stems.pop() if len(stems) == 1 else first.team.title(),
        "count": sum(each.count for each in crowd),
        "marks": tuple(mark for mark in first.marks if all(mark in e.marks for e in crowd)),
        "cover": min(each.cover for each in crowd),
    }
    return first.model_copy(update=changes)
