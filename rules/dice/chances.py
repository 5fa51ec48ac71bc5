"""A solved roll: how likely each total is."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rules.dice.results import Span

LEFT_OUT = Fraction(1, 1_000_000)  # what explosions that are not followed may come to, in all
LIKELY = Fraction(9, 10)


@dataclass(frozen=True)
class Chances:
    weights: Mapping[int, int]  # by total, lowest first
    explodes: bool = False  # then a total that has no weight may be possible all the same

    @property
    def mean(self) -> Fraction:
        moment = sum(total * weight for total, weight in self.weights.items())
        return Fraction(moment, sum(self.weights.values()))

    def between(self, low: int, high: int) -> Fraction:
        inside = sum(weight for total, weight in self.weights.items() if low <= total <= high)
        return Fraction(inside, sum(self.weights.values()))

    def at_least(self, total: int) -> Fraction:
        return self.between(total, max(self.weights))

    def within(self, span: Span) -> Fraction:
        return self.between(span.low, span.high)

    def middle(self, share: Fraction = LIKELY) -> tuple[int, int]:
        """The totals left when up to half of what `share` leaves out is cut from each end."""
        totals, running = list(self.weights), list(accumulate(self.weights.values()))
        cut = int(running[-1] * (1 - share) / 2)
        low, high = bisect_left(running, cut + 1), bisect_left(running, running[-1] - cut)
        return totals[low], totals[high]
