"""icepool's arithmetic, with each step paid for before it is taken.

A thread can't be cancelled, so this is what makes a costly roll stop.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import lcm, prod
from typing import Any

import icepool
from icepool.math import comb_row_cache

from rules.core.refusal import Refusal

Die = icepool.Die[int]
Hand = Mapping[Die, int]  # how many there are of each kind of die

STEPS = 2_000_000  # one step is about the work of combining two outcomes
TOO_COSTLY = "That is too much work to solve exactly. Try fewer dice, sides or modifiers."
_A_DIE = 60  # making a die, however small
_AN_OUTCOME = 6
_A_STATE = 5  # of a sorted hand
_SORTED_FACES = 200  # icepool recurses on each


class Tally:
    def __init__(self) -> None:
        self._left = STEPS

    def spend(self, steps: int, bits: int = 0) -> None:
        """Exact weights grow long, and a step costs more the more `bits` they have."""
        self._left -= steps + steps * bits * (bits + 4000) // 4_000_000
        if self._left < 0:
            raise Refusal(TOO_COSTLY)

    def weighted(self, weights: Mapping[int, int]) -> Die:
        self.spend(_A_DIE + _AN_OUTCOME * len(weights), max(weights.values()).bit_length())
        return icepool.Die(weights).simplify()

    def fair(self, faces: Iterable[int], count: int) -> Die:
        self.spend(_AN_OUTCOME * count)
        return self.weighted(dict.fromkeys(faces, 1))

    def mapped(self, die: Die, change: Callable[[int], int]) -> Die:
        self.spend(_A_DIE + 2 * _AN_OUTCOME * len(die), _bits(die))
        return die.map(change, star=False)

    def combined(self, left: Die, right: Die, how: Callable[[int, int], int]) -> Die:
        bits = _bits(left) + _bits(right)
        pairs = len(left) * len(right)
        self.spend(_A_DIE + pairs, bits)
        # Products are mostly all different, and sorting them can cost more than finding them.
        corners = [how(a, b) for a in _ends(left) for b in _ends(right)]
        self.spend(_AN_OUTCOME * min(pairs, max(corners) - min(corners) + 1), bits)
        return left.binary_operator(right, how)

    def summed(self, die: Die, count: int) -> Die:
        width = die.max_outcome() - die.min_outcome()
        for done in range(1, count):
            self.spend(_A_DIE + (done * width + 1) * (len(die) + 2), done * _bits(die))
        total = die
        for _ in range(1, count):  # icepool's own `count @ die` recurses on each die
            total += die
        return total

    def mixed(self, chances: Iterable[tuple[Die, Fraction]]) -> Die:
        """One of these dice, each with its chance."""
        shares = [(die, chance / die.denominator()) for die, chance in chances if chance]
        common = lcm(*(share.denominator for _, share in shares))
        weights: dict[int, int] = {}
        for die, share in shares:
            self.spend(_A_DIE + len(die), common.bit_length())
            scale = share.numerator * common // share.denominator
            for outcome, weight in die.items():
                weights[outcome] = weights.get(outcome, 0) + weight * scale
        return self.weighted(weights)

    def kept(self, hand: Hand, places: range, start: Any, add: Callable[..., Hashable]) -> Any:
        """A die of what `add(so_far, face, count)` makes of the dice at these sorted places."""
        size, faces = sum(hand.values()), {face for die in hand for face in die}
        if len(faces) > _SORTED_FACES:
            raise Refusal(TOO_COSTLY)
        bits = sum(_bits(die) * count for die, count in hand.items())
        # Before any state is counted, icepool lists the ways to share out each face.
        ways = sum(prod(_ways(die, count, face) for die, count in hand.items()) for face in faces)
        self.spend(_A_DIE * (10 + len(faces) * len(hand)) + ways * (1 + size // 20), bits)
        pool = icepool.Pool(hand)[[int(place in places) for place in range(size)]]
        return _Folding(self, bits, start, add).evaluate(pool)


class _Folding(icepool.MultisetEvaluator[int, Any]):
    def __init__(self, tally: Tally, bits: int, start: Any, add: Callable[..., Hashable]) -> None:
        self._tally, self._bits, self._start, self._add = tally, bits, start, add

    def initial_state(self, *_: Any, **__: Any) -> Any:
        return self._start

    def next_state(self, state: Any, _order: Any, outcome: int, /, *counts: int) -> Hashable:
        self._tally.spend(_A_STATE, self._bits)
        return self._add(state, outcome, counts[0])


def forget() -> None:
    """icepool remembers every pool that it has seen, and a bot runs for months."""
    icepool.Pool.clear_cache()  # type: ignore[no-untyped-call]
    comb_row_cache.clear()


def _ways(die: Die, count: int, face: int) -> int:
    if not die.min_outcome() <= face <= die.max_outcome():
        return 1
    return (count + 1) * (count + 2) // 2


def _bits(die: Die) -> int:
    return die.denominator().bit_length()


def _ends(die: Die) -> tuple[int, int]:
    return die.min_outcome(), die.max_outcome()
