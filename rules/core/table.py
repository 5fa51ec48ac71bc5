"""A random table, and the limits that keep a campaign's own small enough to load every action."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core.likeness import key_of
from rules.core.model import Model
from rules.core.parsing import Name

MAX_TABLES = 30
MAX_ROWS = 200
MAX_ROWS_IN_ALL = 1000
MAX_TEXT_IN_ALL = 60_000
MAX_TOTAL = 1000
MAX_ROW_TEXT = 1000
D66 = "d66"  # tens and units, where 1d66 is one die of 66 sides

# A pattern, because cleaning every row on every load would be slow.
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]+$"


class Row(Model):
    low: int = Field(ge=1, le=MAX_TOTAL)
    high: int = Field(ge=1, le=MAX_TOTAL)
    text: str = Field(max_length=MAX_ROW_TEXT, pattern=PRINTABLE)

    @property
    def span(self) -> str:
        return spell_span(self.low, self.high)


class Table(Model):
    name: Name
    dice: str = Field(pattern=r"^(d66|[1-9]d[1-9][0-9]{0,3})$")
    rows: list[Row] = Field(min_length=1, max_length=MAX_ROWS)
    secret: bool = True

    @model_validator(mode="after")
    def _one_row_for_each_total(self) -> Self:
        possible = totals(self.dice)
        covered = (n for row in self.rows for n in range(row.low, row.high + 1) if n in possible)
        if list(covered) != list(possible):
            raise ValueError(f"the rows must cover each total of {self.dice} once, in order")
        return self

    @classmethod
    def listing(cls, name: str, texts: Sequence[str], *, secret: bool = False) -> Self:
        """One face of the die for each text."""
        rows = [Row(low=face, high=face, text=text) for face, text in enumerate(texts, 1)]
        return cls(name=name, dice=f"1d{len(rows)}", rows=rows, secret=secret)

    def row_for(self, total: int) -> Row:
        return next(row for row in self.rows if row.low <= total <= row.high)


def totals(dice: str) -> Sequence[int]:
    if dice == D66:
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    count, sides = map(int, dice.split("d"))
    return range(count, count * sides + 1)


def spell_span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def check_room(tables: dict[str, Table]) -> dict[str, Table]:
    rows = [row for table in tables.values() for row in table.rows]
    if len(tables) > MAX_TABLES:
        raise ValueError(f"a campaign holds {MAX_TABLES} tables of its own")
    if len(rows) > MAX_ROWS_IN_ALL or sum(len(row.text) for row in rows) > MAX_TEXT_IN_ALL:
        raise ValueError(
            f"a campaign's own tables hold {MAX_ROWS_IN_ALL:,} rows and {MAX_TEXT_IN_ALL:,} "
            "characters in all"
        )
    if any(key != key_of(table.name) for key, table in tables.items()):
        raise ValueError("each table must be filed under its name in lower case")
    return tables


OwnTables = Annotated[dict[str, Table], AfterValidator(check_room)]
