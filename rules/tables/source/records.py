"""What a table is on its way in: records as they were written, then lines as they were meant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.core.refusal import Refusal

# Labels of layouts.
ROLLS = "the numbers are the rolls"
WEIGHTS = "the numbers are weights"
TEXT = "the numbers are part of the rows"

MAX_COLUMNS = 250  # enough for a table that runs across
MAX_CELLS = 20_000
_QUOTED = 30


@dataclass(frozen=True)
class Record:
    number: int  # as an editor or a spreadsheet counts it
    cells: Sequence[str]  # a line of text is one cell

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Line:
    number: int
    key: str  # what stands where its numbers should, tidied
    text: str
    whole: str
    marked: bool = False  # its key is set off by more than a space
    bulleted: bool = False
    indent: int = 0
    after_gap: bool = False  # there is an empty line above it

    @classmethod
    def plain(cls, number: int, text: str) -> Self:
        return cls(number, "", text, text)

    def unkeyed(self) -> Self:
        return replace(self, key="", text=self.whole, marked=False)

    @property
    def quoted(self) -> str:
        return f"“{self.whole[:_QUOTED]}{'…' if self.whole[_QUOTED:] else ''}”"

    def fault(self, cause: str) -> Refusal:
        return Refusal(f"Row {self.number} {cause}")


@dataclass(frozen=True)
class Block:
    """A stretch of a page, or a sheet, that may be a table."""

    records: Sequence[Record]
    title: str = ""
    above: Sequence[Line] = ()  # its heading, and what stands between that and its records
    aside: Sequence[Line] = ()  # the rest of the page, which is no table
    columned: bool = False
    headed: bool = False  # its first record is known to be a header


@dataclass(frozen=True)
class Layout:
    """One way to read a block."""

    odds: Literal["ranges", "weights", "faces"]
    lines: Sequence[Line]
    headings: Sequence[Line] = ()  # left out, but they may name the dice
    left_out: Sequence[Line] = ()
    label: str = ""  # how it differs from the block's other layouts
    fallback: bool = False  # worth offering only if a likelier one has a fault
    notes: Sequence[str] = ()

    def but(self, label: str, *, fallback: bool = False) -> Self:
        labels = ", and ".join(filter(None, [label, self.label]))
        return replace(self, label=labels, fallback=fallback or self.fallback)


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise Refusal(
            f"That is {rows:,} by {columns:,} cells, and I read up to {MAX_COLUMNS} columns and "
            f"{MAX_CELLS:,} cells. Keep only the table's own."
        )
