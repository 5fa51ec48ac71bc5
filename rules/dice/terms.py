"""The arithmetic that joins pools and numbers. A term's `total` throws it, left to right."""

from dataclasses import dataclass

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice.pools import Keep, Pool
from rules.dice.results import Reading, Thrown

MAX_DIGITS = 15
_TOO_BIG = 10**MAX_DIGITS


@dataclass(frozen=True, slots=True)
class Sum:
    """Terms added together. With none, it is a plain number."""

    constant: int
    terms: tuple[tuple[int, "Term"], ...] = ()  # each with its sign

    def total(self, dice: Dice, pools: list[Thrown]) -> int:
        total = self.constant
        for sign, term in self.terms:
            total += sign * term.total(dice, pools)
        return total


@dataclass(frozen=True, slots=True)
class Product:
    first: "Term"
    rest: tuple[tuple[bool, "Term"], ...]  # each with whether it divides

    def total(self, dice: Dice, pools: list[Thrown]) -> int:
        total = self.first.total(dice, pools)
        for divides, term in self.rest:
            total = (divide if divides else multiply)(total, term.total(dice, pools))
        return total


@dataclass(frozen=True, slots=True)
class Group:
    """Unlike rolls, of which the best or the worst are kept."""

    members: tuple["Term", ...]
    keep: Keep

    def total(self, dice: Dice, pools: list[Thrown]) -> int:
        totals = []  # each with where its pools begin and end
        for member in self.members:
            start = len(pools)
            totals.append((member.total(dice, pools), start, len(pools)))
        totals.sort()
        for _, start, end in totals[self.keep.rest]:
            for thrown in pools[start:end]:
                thrown.dropped, thrown.hits, thrown.failures = [*range(len(thrown.faces))], (), ()
        return sum(total for total, _, _ in totals[self.keep.part])


Term = Pool | Sum | Product | Group


@dataclass(frozen=True, slots=True)
class Written:
    """A roll's notation in parts, so that more can be put between them."""

    arithmetic: str
    edge: str
    test: str
    ends_in_dice: bool

    @property
    def notation(self) -> str:
        # Straight after dice, the test would be read as a count.
        bracketed = self.test and self.ends_in_dice and not self.edge
        arithmetic = f"({self.arithmetic})" if bracketed else self.arithmetic
        return " ".join(part for part in (arithmetic, self.edge, self.test) if part)


@dataclass(frozen=True, slots=True)
class Expression:
    """One roll of a command, made `repeats` times."""

    term: Term
    reading: Reading
    repeats: int
    written: Written


def multiply(left: int, right: int) -> int:
    if abs(product := left * right) >= _TOO_BIG:
        raise Refusal(f"That can come to more than {MAX_DIGITS} digits. Multiply by less.")
    return product


def divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That can divide by zero. Change what comes after the /.")
    return left // right
