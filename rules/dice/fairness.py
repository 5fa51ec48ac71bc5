"""Whether the faces that a table has thrown look like a fair die's."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import erfc, exp, lgamma, log, sqrt

_FACE_BY_FACE = 20
_BANDS = 10
ENOUGH = 5  # throws expected in each band, below which the chi-squared test is unsound


@dataclass(frozen=True)
class Band:
    low: int
    high: int
    thrown: int
    expected: float


def bands(sides: int, thrown: Mapping[int, int]) -> list[Band]:
    """`thrown` is by face. A big die's faces are taken in tenths."""
    count, throws = sides if sides <= _FACE_BY_FACE else _BANDS, sum(thrown.values())
    return [
        Band(
            low=start + 1,
            high=end,
            thrown=sum(times for face, times in thrown.items() if start < face <= end),
            expected=throws * (end - start) / sides,
        )
        for start, end in pairwise(sides * step // count for step in range(count + 1))
    ]


def chance_if_fair(counted: list[Band]) -> float | None:
    """How often a fair die strays at least this far. None until there are enough throws."""
    if min(band.expected for band in counted) < ENOUGH:
        return None
    half = sum((band.thrown - band.expected) ** 2 / band.expected for band in counted) / 2
    if half == 0:
        return 1
    # The chi-squared tail has a closed form for whole degrees of freedom.
    terms, odd = divmod(len(counted) - 1, 2)
    powers = (step + odd / 2 for step in range(terms))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return series + (erfc(sqrt(half)) if odd else 0)
