"""Rolling on a table: dice inside rows, tables inside rows, and rows that say to roll more."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.core.dice import Dice
from rules.core.likeness import key_in
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.core.table import D66, Row, Table
from rules.dice import roll
from rules.dice.reading import read

MAX_CHAIN = 5
MAX_NESTED = 20
_MAX_REROLLS = 50
# [[A table]], [[any dice]], or plain dice that stand by themselves.
INSERT = re.compile(
    r"\[\[(?P<named>[^\[\]]+)\]\]"
    r"|(?<![\w/.-])(?P<dice>[0-9]*d[0-9]+(?: ?[-−–+x×*] ?[0-9]+(?:,000|d[0-9]+)?)*)(?!\w)",
    re.IGNORECASE,
)
_STARTS_WITH_DICE = re.compile(r"[\W\d]|d[\d%f]|(?:max|min)\(", re.IGNORECASE)
_TWICE = re.compile(r"(?:re-?)?roll (?:again,? )?twice\b", re.IGNORECASE)
_AGAIN = re.compile(r"(?:^|[,;.] | (?=and |then ))(?:and |then )?roll again\.?$", re.IGNORECASE)


class Throw(Model):
    table: str
    dice: str
    total: int


class Result(Model):
    texts: list[str]
    throws: list[Throw]


def roll_on(dice: Dice, table: Table, others: Mapping[str, Table]) -> Result:
    """`others` are the tables that a row may name, by key. Any other stays as words."""
    roller = _Roller(dice, others)
    return Result(texts=roller.results(table), throws=roller.throws)


def fill_in(dice: Dice, text: str, others: Mapping[str, Table]) -> str:
    """Roll whatever the text holds, as if it were a row."""
    return INSERT.sub(_Roller(dice, others).fill, text)


def throw(dice: Dice, table: Table) -> int:
    if table.dice == D66:
        return roll(dice, D66).total
    count, sides = map(int, table.dice.split("d"))
    return sum(dice.pool(count, sides))


def says_twice(text: str) -> bool:
    return bool(_TWICE.match(text))


def is_dice(text: str) -> bool:
    try:
        first, *others = read(text)
    except Refusal:
        return False
    # “Loot d6” would roll as a labelled die, but it is the name of a table that isn't there.
    named = first.reading.comment and not _STARTS_WITH_DICE.match(text)
    return not (others or named) and first.repeats == 1


@dataclass
class _Roller:
    dice: Dice
    others: Mapping[str, Table]
    nested: int = 0
    throws: list[Throw] = field(default_factory=list)

    def results(self, table: Table) -> list[str]:
        texts = []
        for _ in range(MAX_CHAIN):
            row, again = self._row(table), False
            for each in self._two_others(table) if says_twice(row.text) else [row]:
                text, asked = _AGAIN.subn("", each.text)
                again |= bool(asked)
                texts += [INSERT.sub(self.fill, text)] if text else []
            if not again:
                break
        return texts or [row.text]

    def _row(self, table: Table) -> Row:
        total = throw(self.dice, table)
        self.throws.append(Throw(table=table.name, dice=table.dice, total=total))
        return table.row_for(total)

    def _two_others(self, table: Table) -> list[Row]:
        rows: list[Row] = []
        for _ in range(_MAX_REROLLS):
            row = self._row(table)
            if row in rows or says_twice(row.text):
                self.throws.pop()
            else:
                rows.append(row)
            if len(rows) == 2:
                break
        return rows

    def fill(self, insert: re.Match[str]) -> str:
        text = (insert["named"] or insert["dice"]).strip()
        if insert["named"] and (key := key_in(self.others, text)) in self.others:
            # Tables may name each other in a ring.
            self.nested += 1
            within = self.nested <= MAX_NESTED
            return " and ".join(self.results(self.others[key])) if within else text
        dice = text if insert["named"] else text.replace(",", "")
        return f"{roll(self.dice, dice).total} ({text})" if is_dice(dice) else text
