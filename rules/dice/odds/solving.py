"""The odds of whole rolls. Solving is slow and shares icepool's caches: use one thread."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import add, sub
from typing import TYPE_CHECKING

from rules.dice.chances import LEFT_OUT, Chances
from rules.dice.pools import Compound, Explode, Pool
from rules.dice.terms import Expression, Group, Product, Sum, Term, divide, multiply

if TYPE_CHECKING:
    from rules.dice.odds.tally import Die, Tally


def solve(expressions: Sequence[Expression]) -> list[Chances]:
    """The chances of each roll. Together they get one allowance of work."""
    from rules.dice.odds.tally import Tally, forget

    tally = Tally()
    try:
        return [_chances(expression, tally) for expression in expressions]
    finally:
        forget()


def _chances(expression: Expression, tally: "Tally") -> Chances:
    modifiers = [each for pool in _pools(expression.term) for each in pool.modifiers]
    explosions = sum(isinstance(each, Explode | Compound) for each in modifiers)
    die = _die(expression.term, tally, max(1, explosions))
    if (floor := expression.reading.floor) is not None:
        die = tally.mapped(die, lambda total: max(total, floor))
    return Chances(dict(die.items()), explodes=bool(explosions))


def _pools(term: Term) -> Iterator[Pool]:
    match term:
        case Pool():
            yield term
        case Sum():
            yield from (pool for _, each in term.terms for pool in _pools(each))
        case Product():
            yield from _pools(term.first)
            yield from (pool for _, each in term.rest for pool in _pools(each))
        case Group():
            yield from (pool for each in term.members for pool in _pools(each))


def _die(term: Term, tally: "Tally", explosions: int) -> "Die":
    from rules.dice.odds.pools import PoolOdds

    match term:
        case Pool():
            return PoolOdds(term, tally, LEFT_OUT / explosions).solve()
        case Group():
            return _kept([_die(each, tally, explosions) for each in term.members], term, tally)
        case Sum():
            die = tally.weighted({term.constant: 1})
            steps = [(add if sign > 0 else sub, each) for sign, each in term.terms]
        case Product():
            die = _die(term.first, tally, explosions)
            steps = [(divide if divides else multiply, each) for divides, each in term.rest]
    for how, each in steps:
        die = tally.combined(die, _die(each, tally, explosions), how)
    return die


def _kept(dice: list["Die"], group: Group, tally: "Tally") -> "Die":
    places = range(len(dice))[group.keep.part]
    if len(places) == 1:
        # Taken two at a time, the best needs no sorting, which only dice of few faces can have.
        return reduce(partial(tally.combined, how=max if places[0] else min), dice)
    kept: Die = tally.kept(
        Counter(dice), places, 0, lambda total, each, count: total + each * count
    )
    return kept
