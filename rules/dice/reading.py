"""Reading a command's text as the rolls that it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rules.core.dice import DICE_BUDGET, OVER_BUDGET
from rules.core.refusal import Refusal
from rules.dice.modifiers import Branch, keeping, may_count, number, read_keep, read_pool, span
from rules.dice.parsing import Parsed, parse
from rules.dice.pools import D66, Keep
from rules.dice.results import Reading, Span
from rules.dice.spelling import COMPARISONS
from rules.dice.terms import Expression, Group, Product, Sum, Term, Written, divide, multiply

MAX_ROLLS = 20
MAX_BRACKETS = 20
_REMEMBERED = 512
_EDGES = {1: "adv", 0: "", -1: "dis"}
_LIKE_AN_EDGE = {1: ("KEEP_HIGHEST", "DROP_LOWEST"), -1: ("KEEP_LOWEST", "DROP_HIGHEST")}


@lru_cache(_REMEMBERED)
def read(text: str, explode: bool = False, floor: int | None = None) -> tuple[Expression, ...]:
    """Whatever can be refused without throwing a die is refused here."""
    expressions, dice = [], 0
    for parsed in parse(text):
        reader = _Reader(explode)
        expressions.append(reader.roll(parsed, floor))
        dice += reader.dice * expressions[-1].repeats
    if sum(expression.repeats for expression in expressions) > MAX_ROLLS:
        raise Refusal(f"A command makes up to {MAX_ROLLS} rolls. Repeat it fewer times.")
    if dice > DICE_BUDGET:
        raise Refusal(OVER_BUDGET)
    return tuple(expressions)


@dataclass
class _Reader:
    """Walks one roll from left to right, writing down how it reads as it goes."""

    explode: bool
    edge: int = 0  # until the first pool takes it
    dice: int = 0
    depth: int = 0
    notation: str = ""
    layout: str = ""
    notes: list[tuple[str, list[str]]] = field(default_factory=list)  # for each pool
    steps: dict[str, None] = field(default_factory=dict)  # notes on the arithmetic, each once

    def roll(self, parsed: Parsed, floor: int | None) -> Expression:
        body, *tests = (each for each in parsed.tree.children if not isinstance(each, str))
        repeats = next((number(each) for each in _tokens(parsed.tree, "REPEAT")), 1)
        if repeats == 0:
            raise Refusal(f"That repeats the roll 0 times. Give a number from 1 to {MAX_ROLLS}.")
        test, compared = _test(body, tests[0] if tests else _take_test(body))
        self.edge = self._edge(parsed)
        edge = _EDGES[self.edge]
        term = self._sum(body)
        if self.edge:
            raise Refusal(f"There is no die to throw twice for “{edge}”. Try 1d20 {edge}.")
        notes = [
            *self._pool_notes(),
            *self.steps,
            *([f"at least {floor}"] if floor is not None else []),
            *([f"a total of {test.words} passes"] if test else []),
        ]
        written = Written(self.notation, edge, compared, _last_pool(body) is not None)
        reading = Reading(written.notation, self.layout, tuple(notes), parsed.comment, test, floor)
        return Expression(term, reading, repeats, written)

    def _edge(self, parsed: Parsed) -> int:
        """People write the word beside a pair of d20s to say what the pair is for."""
        if not (parsed.edge and parsed.edge_in_words):
            return parsed.edge
        tree: Branch = parsed.tree
        first = next((each for each in tree.iter_subtrees_topdown() if each.data == "pool"), None)
        pool = first and read_pool(first, 0, explode=False)[0]
        if not pool or (pool.count, pool.faces) != (2, range(1, 21)):
            return parsed.edge
        name = "advantage" if parsed.edge > 0 else "disadvantage"
        if not any(keeping(end, 1)[0] in pool.modifiers for end in _LIKE_AN_EDGE[parsed.edge]):
            raise Refusal(f"“{name}” throws the second d20 itself. Write 1d20 {name}.")
        self.steps[f"that is {name} already"] = None
        return 0

    def _pool_notes(self) -> list[str]:
        if len(self.notes) == 1:
            return self.notes[0][1]
        return [f"{dice}: {', '.join(notes)}" for dice, notes in self.notes if notes]

    def _write(self, text: str) -> None:
        self.notation += text
        self.layout += text.replace("{", "{{").replace("}", "}}")

    def _sum(self, branch: Branch) -> Term:
        first, *rest = branch.children
        signed = [(1, self._product(first))]
        for sign, product in zip(rest[::2], rest[1::2], strict=True):
            self._write(" + " if sign.type == "PLUS" else " − ")
            signed.append((1 if sign.type == "PLUS" else -1, self._product(product)))
        return _added(signed) if rest else signed[0][1]

    def _product(self, branch: Branch) -> Term:
        head, *tail = branch.children
        first = self._factor(head)
        rest: list[tuple[bool, Term]] = []
        for operator, factor in zip(tail[::2], tail[1::2], strict=True):
            divides = operator.type == "OVER"
            if divides:
                self.steps["division rounds down"] = None
            self._write(" / " if divides else " × ")
            term = self._factor(factor)
            left, right = _constant(first), _constant(term)
            if divides and right == 0:
                raise Refusal("That divides by zero. Change what comes after the /.")
            if rest or left is None or right is None:
                rest.append((divides, term))
            else:
                first = Sum((divide if divides else multiply)(left, right))
        return Product(first, tuple(rest)) if rest else first

    def _factor(self, branch: Branch) -> Term:
        negative = bool(_tokens(branch, "MINUS"))
        self._write("−" if negative else "")
        term: Term
        if digits := _tokens(branch, "NUMBER"):
            term = Sum(number(digits[0]))
            self._write(str(term.constant))
        else:
            inner = next(each for each in branch.children if not isinstance(each, str))
            term = self._pool(inner) if inner.data == "pool" else self._bracket(inner)
        return _added([(-1, term)]) if negative else term

    def _bracket(self, branch: Branch) -> Term:
        match branch.data:
            case "extreme":
                return self._extreme(*branch.children)
            case "group":
                return self._group(*branch.children)
        return self._inside("(", [branch], ")")[0]

    def _extreme(self, kind: Branch, *members: Branch) -> Term:
        name = kind.type.lower()
        if len(members) == 1:
            raise Refusal(
                f"{name}( ) chooses between rolls, and has only one. Write {name}(1d8, 1d6), "
                f"or {'2d20kh1' if name == 'max' else '2d20kl1'} for one of like dice."
            )
        terms = self._inside(f"{name}(", members, ")")
        return self._kept(terms, *keeping("KEEP_HIGHEST" if name == "max" else "KEEP_LOWEST", 1))

    def _group(self, *children: Branch) -> Term:
        *members, last = children
        if last.data != "keep" or len(members) == 1:
            raise Refusal(
                "A group is two or more rolls, and then which to keep. Write {1d8, 1d6}kh1, "
                "or use + to add them all."
            )
        terms = self._inside("{", members, "}" + "".join(last.children).lower())
        keep, note = read_keep(*last.children)
        if not range(len(terms))[keep.part]:
            raise Refusal(f"“{''.join(last.children)}” drops every roll in the group. Drop fewer.")
        return self._kept(terms, keep, note)

    def _kept(self, terms: tuple[Term, ...], keep: Keep, note: str) -> Term:
        self.steps[f"{note} of {len(terms)} rolls"] = None
        return Group(terms, keep)

    def _inside(self, opening: str, sums: Sequence[Branch], closing: str) -> tuple[Term, ...]:
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            raise Refusal(f"Brackets go {MAX_BRACKETS} deep at most. Take some out.")
        terms: list[Term] = []
        for each in sums:
            self._write(", " if terms else opening)
            terms.append(self._sum(each))
        self._write(closing)
        self.depth -= 1
        return tuple(terms)

    def _pool(self, branch: Branch) -> Term:
        pool, notes = read_pool(branch, self.edge, explode=self.explode)
        self.edge = 0
        self.dice += (pool.count + abs(pool.edge)) * (2 if pool.faces is D66 else 1)
        dice, *written = (token.lower() for token in branch.scan_values(lambda _: True))
        dice = dice.replace("f", "F")
        self.notes.append((dice, notes))
        self.notation += dice + "".join(written)
        self.layout += "{}"
        return pool


def _tokens(branch: Branch, kind: str) -> list[Branch]:
    return [each for each in branch.children if getattr(each, "type", None) == kind]


def _constant(term: Term) -> int | None:
    return term.constant if isinstance(term, Sum) and not term.terms else None


def _added(signed: list[tuple[int, Term]]) -> Sum:
    constant = sum(sign * (_constant(term) or 0) for sign, term in signed)
    return Sum(constant, tuple(each for each in signed if _constant(each[1]) is None))


def _last_pool(body: Branch) -> Branch | None:
    last = body.children[-1].children[-1].children[-1]
    return last if getattr(last, "data", None) == "pool" else None


def _take_test(body: Branch) -> Branch | None:
    """5+1d20>=15 compares the sum, though the grammar gave the comparison to the die."""
    pool = _last_pool(body)
    if pool is None or len(body.children) == 1 or len([*body.find_data("count")]) != 1:
        return None
    count = pool.children[-1]
    if getattr(count, "data", None) != "count" or count.children[0].type not in COMPARISONS:
        return None
    pool.children.pop()
    if any(pool.find_data("failures")) or may_count(pool, number(count.children[1])):
        pool.children.append(count)
        return None
    return count


def _test(body: Branch, branch: Branch | None) -> tuple[Span | None, str]:
    if branch is None:
        return None, ""
    comparison = next(each for each in branch.children if each.type in COMPARISONS)
    value = number(_tokens(branch, "NUMBER")[0]) * (-1 if _tokens(branch, "MINUS") else 1)
    if comparison.type == "EXACTLY":
        raise Refusal(
            f"“={value}” counts a face, straight after dice. For a total, write >= {value}."
        )
    pool = _last_pool(body) if _tokens(branch, "AFTER_WORDS") else None
    if pool and may_count(pool, value):
        dice = pool.children[0]
        raise Refusal(
            f"After a label, “{comparison}{value}” could count dice or compare their total. "
            f"Write {dice}{comparison}{value} to count, or ({dice}) {comparison} {value}."
        )
    return span(comparison.type, value), f"{comparison} {value}"
