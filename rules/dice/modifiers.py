"""Reading one pool: its dice, and the modifiers written after them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.refusal import Refusal
from rules.dice.pools import D66, FATE, Clamp, Compound, Explode, Keep, Modifier, Pool, Reroll
from rules.dice.results import Span

MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
_ENDLESS = 10**18  # beyond any face or total

# A branch of lark's tree. What its children are depends on the grammar's rule.
Branch = Any


def number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise Refusal(f"Numbers go up to {MAX_NUMBER:,}. Use a smaller one.")
    return int(digits)


def span(comparison: str | None, value: int) -> Span:
    """`comparison` is the name of the grammar's terminal."""
    match comparison:
        case "AT_LEAST" | "TARGET":
            return Span(value, _ENDLESS, f"{value} or more")
        case "AT_MOST" | "TARGET_LOW":
            return Span(-_ENDLESS, value, f"{value} or less")
        case "ABOVE":
            return Span(value + 1, _ENDLESS, f"more than {value}")
        case "BELOW":
            return Span(-_ENDLESS, value - 1, f"less than {value}")
    return Span(value, value, str(value))


def read_pool(branch: Branch, edge: int, *, explode: bool) -> tuple[Pool, list[str]]:
    """The pool, and a few words for each thing that was done to it."""
    reader = _read(branch, edge, explode=explode)
    pool = replace(reader.pool, modifiers=tuple(reader.modifiers))
    if pool.failures and not pool.hits:
        raise Refusal(
            f"“f{pool.failures.high}” after “{reader.dice}” takes away from a count, and there is "
            f"none. Add one, such as t{pool.faces[-1]}."
        )
    return pool, [*reader.notes, *reader.counting]


def may_count(branch: Branch, value: int) -> bool:
    """Whether someone might be counting these dice: several stand, and could show the number."""
    reader = _read(branch, 0, explode=False)
    return not reader.pool.hits and reader.most > 1 and reader.reaches(value)


def _read(branch: Branch, edge: int, *, explode: bool) -> "_Reader":
    dice, *written = branch.children
    count, sides = dice.lower().split("d")
    faces, notes = _faces(sides)
    pool = Pool(number(count or "1"), faces, edge=edge)
    if pool.count == 0:
        raise Refusal(f"“{dice}” throws no dice. Roll at least one.")
    if edge:
        notes.append(f"first die twice, keep the {'higher' if edge > 0 else 'lower'}")
    reader = _Reader(pool, dice, f"d{sides.upper()}", notes, most=pool.count)
    if explode and not any(each.data == "explode" for each in written):
        reader.explode()
    for each in written:
        getattr(reader, each.data)(*each.children)
    return reader


def read_keep(kind: Branch, digits: str = "1") -> tuple[Keep, str]:
    if number(digits) == 0:
        verb = kind.type.lower().partition("_")[0]
        raise Refusal(f"“{kind}{digits}” would {verb} no dice. Give a number from 1 up.")
    return keeping(kind.type, int(digits))


def keeping(kind: str, count: int) -> tuple[Keep, str]:
    """What stays, of dice or of whole rolls, and a few words for it."""
    verb, end = kind.lower().split("_")
    cut = -count if end == "highest" else count
    below, above = slice(None, cut), slice(cut, None)
    keeps_top = (verb == "keep") == (end == "highest")
    return Keep(above, below) if keeps_top else Keep(below, above), f"{verb} {end} {count}"


def _faces(sides: str) -> tuple[Sequence[int], list[str]]:
    if sides == "f":
        return FATE, ["Fate dice: −1, 0 or +1"]
    if sides == "66":
        return D66, ["d66: two d6 as tens and ones"]
    if sides == "%":
        return range(1, 101), ["d%: 1 to 100"]
    if not 1 <= int(sides) <= MAX_SIDES:
        raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides. Choose a number in that range.")
    return range(1, int(sides) + 1), []


@dataclass
class _Reader:
    """Reads a pool's modifiers, each by the method that has its grammar rule's name."""

    pool: Pool
    dice: str
    die: str
    notes: list[str]
    most: int  # how many dice can be standing by now
    modifiers: list[Modifier] = field(default_factory=list)
    counting: list[str] = field(default_factory=list)  # the notes that come last
    clamps: dict[str, int] = field(default_factory=dict)
    compounds: bool = False

    def keep(self, kind: Branch, digits: str = "1") -> None:
        keep, note = read_keep(kind, digits)
        self.most = len(range(self.most)[keep.part])
        if not self.most:
            raise Refusal(f"“{kind}{digits}” drops every die. Drop fewer, or put + between dice.")
        self.modifiers.append(keep)
        self.notes.append(note)

    def explode(self, mark: str = "!", faces: Branch = None) -> None:
        on = self._some(faces, mark) if faces else span(None, self.pool.faces[-1])
        if self._is_all(on):
            raise Refusal(f"Every face of a {self.die} would explode, without end. Choose fewer.")
        for earlier in self.modifiers:
            if isinstance(earlier, Explode | Compound) and _overlap(earlier.on, on):
                raise Refusal("That explodes the same face twice. One ! already repeats.")
        if mark == "!!":
            self.compounds = True
            self.modifiers.append(Compound(on))
            self.notes.append(f"{_plural(on)} explode into the same die")
        else:
            self.most = _ENDLESS
            self.modifiers.append(Explode(on))
            self.notes.append(f"{_plural(on)} explode")

    def clamp(self, kind: Branch, digits: str) -> None:
        to, name = number(digits), kind.type.lower()
        if not self.reaches(to):
            raise Refusal(
                f"“{kind}{digits}” is for each die, and a {self.die} never shows {to}. To hold a "
                f"total, write {'max' if name == 'min' else 'min'}({self.dice}, {to})."
            )
        # One of each also keeps the work linear, as a clamp costs no dice.
        if name in self.clamps:
            raise Refusal(f"Those dice have two {name}'s. Keep one.")
        self.clamps[name] = to
        if self.clamps.get("min", to) > self.clamps.get("max", _ENDLESS):
            raise Refusal("The min of those dice is above their max. Swap the two numbers.")
        on = span("BELOW" if name == "min" else "ABOVE", to)
        self.modifiers.append(Clamp(on, to))
        self.notes.append(f"each die is at {'least' if name == 'min' else 'most'} {to}")

    def reroll(self, kind: Branch, faces: Branch) -> None:
        if kind.type == "REROLL_SOMEHOW":
            written = "".join(faces.children)[:12]
            raise Refusal(
                f"Bots disagree on “r{written}”. "
                f"Use ro{written} to reroll once, or rr{written} to keep rerolling."
            )
        on, once = self._some(faces), kind.type == "REROLL_ONCE"
        if not once and self._is_all(on):
            raise Refusal(f"Every face of a {self.die} would be rerolled, without end. Use ro.")
        self.modifiers.append(Reroll(on, once))
        self.notes.append(f"reroll {_plural(on)} {'once' if once else 'until gone'}")

    def count(self, comparison: Branch, digits: str) -> None:
        hits = span(comparison.type, number(digits))
        # 2d6>=7 is someone comparing the total, and a count of nothing would mislead them.
        if not self.reaches(int(digits)) or not self._is_met(hits):
            raise Refusal(
                f"Counting {self.die}s of {hits.words} tells nothing. "
                "To compare a total, use brackets: (2d6) >= 7."
            )
        self.pool = replace(self.pool, hits=hits)
        self.counting.insert(0, f"count dice of {hits.words}")

    def failures(self, _mark: str, digits: str) -> None:
        if self.pool.failures:
            raise Refusal("Those dice have two f's. Keep one.")
        failures = span("AT_MOST", number(digits))
        self.pool = replace(self.pool, failures=self._possible(failures))
        self.counting.append(f"each of {failures.words} takes one away")

    def _some(self, faces: Branch, mark: str = "") -> Span:
        *comparison, digits = faces.children
        on = span(comparison[0].type if comparison else None, number(digits))
        if mark == "!!" and comparison and on.low > self.pool.faces[-1]:
            raise Refusal(
                f"A {self.die} never shows {on.words} to explode on. "
                f"To count dice that add up to that, write {self.dice}!!t{on.low}."
            )
        return self._possible(on)

    def _possible(self, on: Span) -> Span:
        if not self._is_any(on):
            raise Refusal(f"A {self.die} never shows {on.words}. Choose one of its faces.")
        return on

    def _is_any(self, on: Span) -> bool:
        faces = self.pool.faces
        return on.low in faces or faces[0] in on or faces[-1] in on

    def _is_met(self, on: Span) -> bool:
        """A die that has compounded can stand at more than its faces."""
        return self._is_any(on) or (self.compounds and on.high > self.pool.faces[-1])

    def reaches(self, value: int) -> bool:
        return self.compounds or value <= self.pool.faces[-1]

    def _is_all(self, on: Span) -> bool:
        return self.pool.faces[0] in on and self.pool.faces[-1] in on


def _overlap(one: Span, other: Span) -> bool:
    return one.low <= other.high and other.low <= one.high


def _plural(on: Span) -> str:
    return f"{on.words}s" if on.low == on.high else f"dice of {on.words}"
