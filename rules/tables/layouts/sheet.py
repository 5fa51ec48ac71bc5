"""A block's records as columns under a header, with the titles above them set aside."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rules.tables.source import keys
from rules.tables.source.records import Block, Line, Record, check_size

_TOP = 10  # records, among which a header stands
_SAMPLE = 50  # records, which tell what a column holds
_NOTHING = {"", "-", "–", "—", "n/a"}


@dataclass(frozen=True)
class Sheet:
    titles: Sequence[Line]
    header: Record | None
    rows: Sequence[Record]  # all as wide as each other

    @classmethod
    def of(cls, block: Block) -> Self:
        records = block.records
        top = next(place for place, record in enumerate(records) if len(record.filled) > 1)
        bare = cls([], None, records)
        place = bare._header_place(top, headed=block.headed and top == 0)
        if place is None:
            # A lone cell above the rest is a title, unless it is a row's number.
            keyed = (n for n, each in enumerate(records[:top]) if keys.is_figure(first_key(each)))
            start = next(keyed, top)
            return cls([as_line(each) for each in records[:start]], None, records[start:])
        header = records[place]
        rows = [each for each in records[place + 1 :] if each.cells != header.cells]
        return cls([as_line(each) for each in records[:place]], header, rows)

    @property
    def width(self) -> int:
        return len((self.header or self.rows[0]).cells)

    @cached_property
    def columns(self) -> list[list[str]]:
        """Each column's cells, as keys."""
        columns = ([row.cells[column] for row in self.rows] for column in range(self.width))
        return [["" if cell in _NOTHING else keys.tidy(cell) for cell in each] for each in columns]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that hold mostly numbers."""
        return [column for column, cells in enumerate(self.columns) if _are_figures(cells)]

    def name(self, column: int) -> str:
        return " ".join(keys.header_words(self.header.cells[column])) if self.header else ""

    def called(self, column: int) -> str:
        cell = self.header.cells[column] if self.header else ""
        return f"“{cell[:30]}”" if cell else f"column {column + 1}"

    def spans(self, column: int) -> list[keys.Bounds]:
        return keys.spans(self.columns[column])

    def has_ranges(self, column: int) -> bool:
        return any(map(keys.is_range, self.columns[column]))

    def headings(self, column: int | None = None) -> list[Line]:
        """Only the header of the keys' own column says what dice to roll."""
        if self.header is None:
            return [*self.titles]
        named = self.header.cells[column] if column is not None else ""
        return [*self.titles, replace(as_line(self.header), key=named or "#")]

    def lines(self, column: int | None, texts: Iterable[int]) -> list[Line]:
        texts, found = list(texts), list[Line]()
        for place, row in enumerate(self.rows):
            key = "" if column is None else self.columns[column][place]
            text = joined(row.cells[each] for each in texts)
            whole = joined([row.cells[column], text]) if key and column is not None else text
            gap = bool(place) and self.rows[place - 1].number < row.number - 1
            if key or text:
                found.append(Line(row.number, key, text, whole, marked=True, after_gap=gap))
        return found

    def _header_place(self, top: int, *, headed: bool) -> int | None:
        """The record that names a column of numbers, or else the last one above the numbers."""
        above: list[int] = []
        for place in range(max(0, top - 1), min(top + _TOP, len(self.rows))):
            cells, numeric = [each[place] for each in self.columns], self._numeric_below(place)
            if any(keys.is_figure(cells[column]) for column in numeric):
                return above[-1] if above and self._heads(above[-1], numeric) else None
            if any(keys.ROLLS.fullmatch(cells[column]) for column in numeric):
                return place
            if len(self.rows[place].filled) > 1:
                above.append(place)
                if any(map(keys.WEIGHTS.fullmatch, cells)) or (len(above) < 3 and _is_known(cells)):
                    return place
        return top if headed else None

    def _heads(self, place: int, numeric: Sequence[int]) -> bool:
        """A row whose number is missing is no header, though the first column may need none."""
        return 0 in numeric or any(self.rows[place].cells[column] for column in numeric)

    def _numeric_below(self, place: int) -> list[int]:
        below = (cells[place + 1 : place + _SAMPLE] for cells in self.columns)
        return [column for column, cells in enumerate(below) if _are_figures(cells)]


def squared(block: Block) -> Block:
    """Without empty rows and columns, and with every record as wide as the rest."""
    records = [record for record in block.records if any(record.cells)]
    used = sorted({n for record in records for n, cell in enumerate(record.cells) if cell})
    check_size(len(records), len(used))
    cells = ([each.cells[n] if n < len(each.cells) else "" for n in used] for each in records)
    squares = [Record(each.number, row) for each, row in zip(records, cells, strict=True)]
    headed = block.headed and any(block.records[0].cells)
    return replace(block, records=squares, headed=headed)


def first_key(record: Record) -> str:
    return keys.tidy(record.filled[0])


def joined(cells: Iterable[str]) -> str:
    return ", ".join(filter(None, cells))


def as_line(record: Record) -> Line:
    return Line.plain(record.number, joined(record.cells))


def _are_figures(cells: Sequence[str]) -> bool:
    figures = sum(map(keys.is_figure, cells))
    return figures > 0 and 2 * figures >= sum(map(bool, cells))


def _is_known(cells: Sequence[str]) -> bool:
    known = all(keys.is_header_word(cell) for cell in cells if cell)
    return known and any(map(keys.WORDS.fullmatch, cells))
