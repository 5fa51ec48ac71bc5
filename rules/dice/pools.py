"""A handful of like dice, and what each modifier does to it."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.dice import Dice
from rules.dice.results import Span, Thrown

FATE = (-1, 0, 1)
D66 = tuple(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))


@dataclass(frozen=True, slots=True)
class Keep:
    """`part` is what stays of the dice, sorted from lowest to highest, and `rest` what goes."""

    part: slice
    rest: slice


@dataclass(frozen=True, slots=True)
class Explode:
    on: Span


@dataclass(frozen=True, slots=True)
class Compound:
    """An explosion whose extra dice add into the die that set it off."""

    on: Span


@dataclass(frozen=True, slots=True)
class Reroll:
    on: Span
    once: bool


@dataclass(frozen=True, slots=True)
class Clamp:
    """Each die that matches counts as `to`."""

    on: Span
    to: int


Modifier = Keep | Explode | Compound | Reroll | Clamp


@dataclass(frozen=True, slots=True)
class Pool:
    count: int
    faces: Sequence[int]  # FATE, D66, or a range from 1
    modifiers: tuple[Modifier, ...] = ()
    hits: Span | None = None  # counts dice in place of adding them
    failures: Span | None = None
    edge: int = 0  # 1 for advantage on the first die, and -1 for disadvantage

    def total(self, dice: Dice, pools: list[Thrown]) -> int:
        faces = self._throw(dice, self.count + abs(self.edge))
        pools.append(thrown := Thrown(faces))
        if not (self.modifiers or self.hits or self.edge):
            return sum(faces)
        standing = self._modify(dice, thrown)
        if self.hits is None:
            total = 0
            for face, _ in standing:
                total += face
            return total
        thrown.hits = _showing(standing, self.hits)
        thrown.failures = _showing(standing, self.failures) if self.failures else ()
        return len(thrown.hits) - len(thrown.failures)

    def worth(self, face: int) -> int:
        """What a die that stands adds to the total."""
        if self.hits is None:
            return face
        return (face in self.hits) - (self.failures is not None and face in self.failures)

    def _throw(self, dice: Dice, count: int) -> list[int]:
        if self.faces is D66:
            return [10 * dice.roll(6) + dice.roll(6) for _ in range(count)]
        faces = dice.pool(count, len(self.faces))
        return [FATE[face - 1] for face in faces] if self.faces is FATE else faces

    def _modify(self, dice: Dice, thrown: Thrown) -> list[tuple[int, int]]:
        """The value and place of each die that stands at the end.

        They are kept sorted, so a modifier costs only the dice that it adds, changes or drops.
        """
        faces = thrown.faces
        standing = list(zip(faces, range(len(faces))))  # noqa: B905
        dropped: list[int] = []
        rerolled: list[int] = []
        exploded: list[int] = []
        if self.edge:
            worse = 0 if (faces[1] - faces[0]) * self.edge > 0 else 1
            dropped.append(standing.pop(worse)[1])
        standing.sort()
        for modifier in self.modifiers:
            if isinstance(modifier, Keep):
                for _, place in standing[modifier.rest]:
                    dropped.append(place)
                del standing[modifier.rest]
            elif not standing or standing[-1][0] < modifier.on.low:
                continue
            elif isinstance(modifier, Clamp):
                _clamp(modifier, thrown, standing)
            elif isinstance(modifier, Compound):
                self._compound(dice, modifier.on, thrown, standing, exploded)
            else:
                marked = exploded if isinstance(modifier, Explode) else rerolled
                self._throw_more(dice, modifier, faces, standing, marked)
        thrown.dropped, thrown.rerolled, thrown.exploded = dropped, rerolled, exploded
        return standing

    def _throw_more(
        self,
        dice: Dice,
        modifier: Explode | Reroll,
        faces: list[int],
        standing: list[tuple[int, int]],
        marked: list[int],
    ) -> None:
        """A new die for each that matches. An exploded die stays, and a rerolled one goes."""
        matching = _within(standing, modifier.on)
        owed = matching.stop - matching.start
        marked += [place for _, place in standing[matching]]
        stays = isinstance(modifier, Explode)
        repeats = isinstance(modifier, Explode) or not modifier.once
        if not stays:
            del standing[matching]
        while owed:
            new, owed = self._throw(dice, owed), 0
            for face in new:
                if again := repeats and face in modifier.on:
                    marked.append(len(faces))
                    owed += 1
                if stays or not again:
                    insort(standing, (face, len(faces)))
                faces.append(face)

    def _compound(
        self,
        dice: Dice,
        on: Span,
        thrown: Thrown,
        standing: list[tuple[int, int]],
        exploded: list[int],
    ) -> None:
        """Each round throws one more die for each that is still exploding, from left to right."""
        matching = _within(standing, on)
        values = {place: value for value, place in standing[matching]}
        if not values:
            return
        del standing[matching]
        going, joined = sorted(values), []
        exploded += going
        while going:
            owed, going = going, []
            for place, face in zip(owed, self._throw(dice, len(owed)), strict=True):
                if face in on:
                    exploded.append(len(thrown.faces))
                    going.append(place)
                values[place] += face
                joined.append((len(thrown.faces), place))
                thrown.faces.append(face)
        for place, value in values.items():
            insort(standing, (value, place))
        thrown.joined = [*thrown.joined, *joined]
        thrown.changed = [*thrown.changed, *values.items()]


def _clamp(clamp: Clamp, thrown: Thrown, standing: list[tuple[int, int]]) -> None:
    matching = _within(standing, clamp.on)
    places = [place for _, place in standing[matching]]
    standing[matching] = [(clamp.to, place) for place in places]
    standing.sort()
    thrown.changed = [*thrown.changed, *((place, clamp.to) for place in places)]


def _within(standing: list[tuple[int, int]], span: Span) -> slice:
    return slice(bisect_left(standing, (span.low,)), bisect_left(standing, (span.high + 1,)))


def _showing(standing: list[tuple[int, int]], span: Span) -> list[int]:
    return [place for _, place in standing[_within(standing, span)]]
