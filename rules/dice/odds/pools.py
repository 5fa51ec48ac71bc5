"""The exact odds of one pool, with its modifiers in the order written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, product
from math import comb
from operator import add

from rules.dice.odds.tally import Die, Hand, Tally
from rules.dice.pools import Clamp, Compound, Explode, Keep, Modifier, Pool, Reroll
from rules.dice.results import Span

# Each hand that may be standing, with its chance.
Hands = dict[frozenset[tuple[Die, int]], Fraction]

_A_HAND = 150


class PoolOdds:
    """The odds of one pool.

    Keeping ties the dice together, so up to the last keep it follows whole hands. From there
    on, each die goes its own way."""

    def __init__(self, pool: Pool, tally: Tally, left_out: Fraction) -> None:
        """`left_out` is the chance that each exploding modifier may leave unfollowed."""
        self._pool, self._tally, self._left_out = pool, tally, left_out
        self._fresh = tally.fair(pool.faces, len(pool.faces))
        # No modifier meets more dice than this, on average.
        self._dice = Fraction(pool.count)
        for modifier in pool.modifiers:
            if isinstance(modifier, Explode):
                self._dice *= 1 + 1 / (1 - self._split(self._fresh, modifier.on)[0])

    def solve(self) -> Die:
        hands: Hands = {frozenset(self._first_hand().items()): Fraction(1)}
        runs = [list(run) for _, run in groupby(self._pool.modifiers, key=_is_keep)]
        alone = runs.pop() if runs and not _is_keep(runs[-1][0]) else []
        last_keeps = runs.pop() if runs and not alone else []
        for run in runs:
            for step in [run] if _is_keep(run[0]) else [[each] for each in run]:
                hands = self._advance(hands, step)
        return self._tally.mixed(
            (self._kept(dict(hand), last_keeps) if last_keeps else self._apart(hand, alone), chance)
            for hand, chance in hands.items()
        )

    def _first_hand(self) -> Hand:
        pool, fresh = self._pool, self._fresh
        if not pool.edge:
            return {fresh: pool.count}
        first = self._tally.combined(fresh, fresh, max if pool.edge > 0 else min)
        return Counter({first: 1}) + Counter({fresh: pool.count - 1})

    def _advance(self, hands: Hands, step: Sequence[Modifier]) -> Hands:
        after: Hands = defaultdict(Fraction)
        for hand, chance in hands.items():
            for new, share in self._after(dict(hand), step):
                self._tally.spend(_A_HAND, share.denominator.bit_length())
                after[frozenset(new.items())] += chance * share
        return after

    def _after(self, hand: Hand, step: Sequence[Modifier]) -> Iterator[tuple[Hand, Fraction]]:
        match step[0]:
            case Reroll() | Compound() | Clamp() as modifier:
                changed: Counter[Die] = Counter()
                for die, count in hand.items():
                    changed[self._changed(die, modifier)] += count
                yield changed, Fraction(1)
            case Explode(on):
                yield from self._exploded(hand, on)
            case Keep():
                kept = self._tally.kept(hand, _places(hand, step), (), _noting)
                for faces, weight in kept.items():
                    fixed = {self._tally.weighted({face: 1}): count for face, count in faces}
                    yield fixed, Fraction(weight, kept.denominator())

    def _exploded(self, hand: Hand, on: Span) -> Iterator[tuple[Hand, Fraction]]:
        """Each die that matches starts a run of matching dice, which ends on one that doesn't."""
        again, going, stopping = self._split(self._fresh, on)
        splits = [(count, *self._split(die, on)) for die, count in hand.items()]
        for matches in product(*(range(count + 1) for count in hand.values())):
            self._tally.spend(_A_HAND * len(hand))
            chance, standing = Fraction(1), Counter({stopping: sum(matches)})
            for matched, (count, share, inside, outside) in zip(matches, splits, strict=True):
                chance *= comb(count, matched) * share**matched * (1 - share) ** (count - matched)
                standing[inside] += matched
                standing[outside] += count - matched
            for extra, share in self._runs(sum(matches), again) if chance else ():
                yield standing + Counter({going: extra}), chance * share

    def _runs(self, runs: int, again: Fraction) -> Iterator[tuple[int, Fraction]]:
        """How many matching dice so many runs add. The last number takes all that is left."""
        extra, share, left = 0, (1 - again) ** runs, Fraction(1)
        while left - share >= self._left_out:
            yield extra, share
            left -= share
            extra += 1
            share *= again * (runs + extra - 1) / extra
        yield extra, left

    def _kept(self, hand: Hand, keeps: Sequence[Modifier]) -> Die:
        worth = self._pool.worth
        kept: Die = self._tally.kept(
            hand, _places(hand, keeps), 0, lambda total, face, count: total + worth(face) * count
        )
        return kept

    def _apart(self, hand: frozenset[tuple[Die, int]], modifiers: Sequence[Modifier]) -> Die:
        total = self._tally.weighted({0: 1})
        for die, count in hand:
            like = self._tally.summed(self._worth(die, modifiers), count)
            total = self._tally.combined(total, like, add)
        return total

    def _worth(self, die: Die, modifiers: Sequence[Modifier]) -> Die:
        """What one die comes to, with all the dice that it brings."""
        for place, modifier in enumerate(modifiers):
            if isinstance(modifier, Reroll | Compound | Clamp):
                die = self._changed(die, modifier)
            elif isinstance(modifier, Explode):
                rest = modifiers[place + 1 :]
                share, inside, outside = self._split(die, modifier.on)
                run = self._run(modifier.on, partial(self._worth, modifiers=rest))
                exploded = self._tally.combined(self._worth(inside, rest), run, add)
                return self._tally.mixed(
                    [(exploded, share), (self._worth(outside, rest), 1 - share)]
                )
        return self._tally.mapped(die, self._pool.worth) if self._pool.hits else die

    def _run(self, on: Span, worth: Callable[[Die], Die]) -> Die:
        """What the extra dice of one explosion come to."""
        again, going, stopping = self._split(self._fresh, on)
        going, stopping = worth(going), worth(stopping)
        run, unfollowed = self._tally.weighted({0: 1}), self._dice
        while unfollowed >= self._left_out:
            longer = self._tally.combined(going, run, add)
            run = self._tally.mixed([(longer, again), (stopping, 1 - again)])
            unfollowed *= again
        return run

    def _changed(self, die: Die, modifier: Reroll | Compound | Clamp) -> Die:
        """These leave one die for each that they meet."""
        share, inside, outside = self._split(die, modifier.on)
        if not share:
            return die
        match modifier:
            case Reroll(on, once):
                new = self._fresh if once else self._split(self._fresh, on)[2]
            case Compound(on):
                new = self._tally.combined(inside, self._run(on, lambda extra: extra), add)
            case Clamp(_, to):
                new = self._tally.weighted({to: 1})
        return self._tally.mixed([(new, share), (outside, 1 - share)])

    def _split(self, die: Die, on: Span) -> tuple[Fraction, Die, Die]:
        """The chance of a match, the die if it matches, and the die if it doesn't.

        The die stands in for a side that can't happen.
        """
        inside = {face: weight for face, weight in die.items() if face in on}
        outside = {face: weight for face, weight in die.items() if face not in on}
        share = Fraction(sum(inside.values()), die.denominator())
        return (
            share,
            self._tally.weighted(inside or outside),
            self._tally.weighted(outside or inside),
        )


def _is_keep(modifier: Modifier) -> bool:
    return isinstance(modifier, Keep)


def _places(hand: Hand, keeps: Sequence[Modifier]) -> range:
    places = range(sum(hand.values()))
    for keep in keeps:
        assert isinstance(keep, Keep)
        places = places[keep.part]
    return places


def _noting(faces: tuple[tuple[int, int], ...], face: int, count: int) -> tuple[object, ...]:
    return (*faces, (face, count)) if count else faces
