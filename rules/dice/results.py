"""What a roll came to, with all that a card needs to show it."""

from collections.abc import Sequence
from dataclasses import dataclass

# These are dataclasses because pydantic takes those as they are, which keeps a roll quick.


@dataclass(frozen=True, slots=True)
class Span:
    """The numbers from `low` to `high`, as `words` puts it."""

    low: int
    high: int
    words: str

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high


@dataclass(frozen=True, slots=True)
class Reading:
    """How one roll's text was understood."""

    notation: str
    layout: str  # the arithmetic, with {} for each pool
    notes: tuple[str, ...]
    comment: str = ""
    test: Span | None = None  # the totals that pass
    floor: int | None = None


@dataclass(slots=True)
class Thrown:
    """One pool's faces in the order thrown. The other fields are places in `faces`."""

    faces: list[int]
    dropped: Sequence[int] = ()
    rerolled: Sequence[int] = ()
    exploded: Sequence[int] = ()
    hits: Sequence[int] = ()
    failures: Sequence[int] = ()
    joined: Sequence[tuple[int, int]] = ()  # an extra die, and the die that it adds into
    changed: Sequence[tuple[int, int]] = ()  # a die, and what it counts for. The last one holds


@dataclass(slots=True)
class Rolled:
    reading: Reading
    pools: list[Thrown]
    total: int

    @property
    def passed(self) -> bool | None:
        """None unless the total was compared with a number."""
        return self.total in self.reading.test if self.reading.test else None
