"""Tables whose numbers aren't one column: a pair of columns, a row, or the edges of a grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules.core.table import D66, totals
from rules.tables.layouts.sheet import Sheet, as_line
from rules.tables.source import keys
from rules.tables.source.records import Block, Layout, Line, Record

_FROM = re.compile(r"\b(?:from|min|minimum|low|lowest|lower|floor|start)\b")
_TO = re.compile(r"\b(?:to|max|maximum|high|highest|upper|ceiling|end)\b")
_WHOLE = re.compile(r"[.,]00?$")


def upright(block: Block) -> Block:
    """A table whose numbers run along the top, turned so that they run down the side."""
    records = [record for record in block.records if len(record.filled) > 1]
    if len(records) < 2 or not _runs_across(records) or _edge(records):
        return block
    columns = zip(*(record.cells for record in records), strict=True)
    turned = [Record(records[0].number, cells) for cells in columns if any(cells)]
    titles = [as_line(each) for each in block.records if len(each.filled) == 1]
    return replace(block, records=turned, above=[*block.above, *titles], headed=False)


def grid(block: Block) -> list[Layout]:
    """One die picks the row and another the column, or else the columns are one row's parts."""
    records = [record for record in block.records if len(record.filled) > 1]
    if len(records) < 3 or not _runs_across(records) or not (down := _edge(records)):
        return []
    top, *rows = records
    across = [
        (n, span) for n, cell in enumerate(top.cells) if (span := keys.bounds(keys.tidy(cell)))
    ]
    cells = [
        (row.number, side, span, row.cells[n])
        for row, side in zip(rows, down, strict=True)
        for n, span in across
    ]
    headings = [as_line(each) for each in block.records if len(each.filled) == 1]
    left_out, label = [*headings, as_line(top)], "each cell is a row"
    faces = [10 * side[0] + span[0] for _, side, span, _ in cells]
    if faces == list(totals(D66)):
        lines = [Line(n, str(f), text, text) for f, (n, *_, text) in zip(faces, cells, strict=True)]
        return [Layout("ranges", lines, [Line(0, D66, "", "")], left_out, label)]
    lines = [Line(n, str(_size(side) * _size(span)), text, text) for n, side, span, text in cells]
    whole_rows = [
        Line(row.number, keys.tidy(row.filled[0]), text, text)
        for row in rows
        if (text := ", ".join(row.filled[1:]))
    ]
    return [
        Layout("weights", lines, [], left_out, label),
        Layout("ranges", whole_rows, [], left_out, "each line is a row"),
    ]


def paired(sheet: Sheet) -> Sheet:
    """With one column in place of each pair that holds a range's two ends, or a d66's two dice."""
    for first, second, named in _pairs(sheet):
        ends = list(zip(sheet.columns[first], sheet.columns[second], strict=True))
        if (cells := _as_ranges(ends, named=named) or _as_d66(ends)) is not None:
            return paired(_merged(sheet, first, second, cells))
    return sheet


def _pairs(sheet: Sheet) -> Iterator[tuple[int, int, bool]]:
    """Those headed as From and To, wherever they stand, and then any neighbours."""
    lows = [column for column in sheet.numeric if _FROM.search(sheet.name(column))]
    highs = [column for column in sheet.numeric if _TO.search(sheet.name(column))]
    yield from ((low, high, True) for low, high in zip(lows, highs, strict=False) if low != high)
    for first, second in pairwise(sheet.numeric):
        between = sheet.columns[first + 1 : second]
        if all(cell in {"", "to"} for column in between for cell in column):
            yield first, second, False


def _runs_across(records: Sequence[Record]) -> bool:
    top, *rows = records
    cells = [keys.tidy(cell) for cell in top.filled]
    cells = cells if keys.bounds(cells[0]) else cells[1:]
    spans = keys.spans(cells)
    if not 1 < len(spans) == len(cells) or not keys.ascend(spans) or spans[0][0] > 4:
        return False
    below = [keys.tidy(cell) for row in rows for cell in row.filled[-len(cells) :]]
    return 4 * sum(map(keys.is_figure, below)) < len(below)


def _edge(records: Sequence[Record]) -> list[keys.Bounds]:
    """The numbers down the side, if every row under the top one has them."""
    spans = keys.spans(keys.tidy(record.filled[0]) for record in records[1:])
    return spans if len(spans) == len(records) - 1 and keys.tile(spans) else []


def _size(span: keys.Bounds) -> int:
    return span[1] - span[0] + 1


def _as_ranges(ends: Sequence[tuple[str, str]], *, named: bool) -> list[str] | None:
    ranges = ["-".join(_WHOLE.sub("", end) for end in each if end) for each in ends]
    spans = keys.spans(ranges)
    if len(spans) < sum(map(bool, ranges)):
        return ranges if named else None  # to be refused by its row
    if named:  # a least and a most that overlap all the time are about something else
        overlaps = sum(earlier[1] >= later[0] for earlier, later in pairwise(sorted(spans)))
        return ranges if 2 * overlaps < len(spans) else None
    upwards = all(low <= high for low, high in spans) and any(low < high for low, high in spans)
    return ranges if upwards and len(spans) > 1 and keys.tile(spans) else None


def _as_d66(ends: Sequence[tuple[str, str]]) -> list[str] | None:
    """The first die is often written once, beside the first of its six rows."""
    ranges, tens = [], ""
    for first, second in ends:
        tens, span = first or tens, keys.bounds(second)
        if not tens.isdigit() or span is None:
            return None
        ranges.append(f"{tens}{span[0]}-{tens}{span[1]}")
    spans = keys.spans(ranges)
    return ranges if spans and (spans[0][0], spans[-1][1]) == (11, 66) else None


def _merged(sheet: Sheet, first: int, second: int, cells: Sequence[str]) -> Sheet:
    # A column of dashes between the two goes with them.
    dashes = (n for n in range(first + 1, second) if set(sheet.columns[n]) <= {"", "to"})
    gone = {second, *dashes}

    def merge(record: Record, cell: str) -> Record:
        kept = [
            cell if n == first else each for n, each in enumerate(record.cells) if n not in gone
        ]
        return Record(record.number, kept)

    rows = [merge(row, cell) for row, cell in zip(sheet.rows, cells, strict=True)]
    header = sheet.header and merge(sheet.header, "Roll")
    return replace(sheet, header=header, rows=rows)
