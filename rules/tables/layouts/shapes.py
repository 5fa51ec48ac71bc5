"""Tables whose numbers aren't one column: a pair of columns, a row, or the edges of a grid."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.tables import keys
from rules.tables.layouts.sheet import Sheet, as_line, filled
from rules.tables.source import Block, Layout, Line, Record
from rules.tables.table import D66, totals

_FROM = re.compile(r".*\b(?:from|min|minimum|low|lowest|lower|floor|start)\b.*")
_TO = re.compile(r".*\b(?:to|max|maximum|high|highest|upper|ceiling|end)\b.*")


def upright(block: Block) -> Block:
    """A table whose numbers run along the top, turned so that they run down the side."""
    records = [record for record in block.records if len(filled(record)) > 1]
    if len(records) < 2 or not _runs_across(records) or _edge(records):
        return block
    width = max(len(record.cells) for record in records)
    turned = [
        Record(
            records[0].number, [each.cells[n] if n < len(each.cells) else "" for each in records]
        )
        for n in range(width)
    ]
    titles = [as_line(each) for each in block.records if len(filled(each)) == 1]
    return replace(block, records=turned, above=[*block.above, *titles], headed=False)


def grid(block: Block) -> list[Layout]:
    """One die picks the row and another the column, or else the columns are one row's parts."""
    records = [record for record in block.records if len(filled(record)) > 1]
    if len(records) < 3 or not _runs_across(records) or not (down := _edge(records)):
        return []
    top, *rows = records
    across = [
        (n, span) for n, cell in enumerate(top.cells) if (span := keys.bounds(keys.tidy(cell)))
    ]
    cells = [
        (row.number, side, span, row.cells[n] if n < len(row.cells) else "")
        for row, side in zip(rows, down, strict=True)
        for n, span in across
    ]
    headings = [as_line(each) for each in block.records if len(filled(each)) == 1]
    left_out, label = [*headings, as_line(top)], "each cell is a row"
    faces = [10 * side[0] + span[0] for _, side, span, _ in cells]
    if faces == list(totals(D66)):
        lines = [Line(n, str(f), text, text) for f, (n, *_, text) in zip(faces, cells, strict=True)]
        return [Layout("ranges", lines, [Line(0, D66, "", "")], left_out, label)]
    lines = [Line(n, str(_size(side) * _size(span)), text, text) for n, side, span, text in cells]
    whole_rows = [
        Line(row.number, keys.tidy(filled(row)[0]), text, text)
        for row in rows
        if (text := ", ".join(filled(row)[1:]))
    ]
    return [
        Layout("weights", lines, [], left_out, label),
        Layout("ranges", whole_rows, [], left_out, "each line is a row"),
    ]


def paired(sheet: Sheet) -> Sheet:
    """With one column in place of each pair that holds a range's two ends, or a d66's two dice."""
    for first in reversed(range(sheet.width - 1)):
        dashes = not any(sheet.columns[first + 1]) or set(sheet.columns[first + 1]) <= {"to", ""}
        second = first + 1 + (dashes and first + 2 < sheet.width)
        if first not in sheet.numeric or second not in sheet.numeric:
            continue
        ends = list(zip(sheet.columns[first], sheet.columns[second], strict=True))
        names = sheet.name(first), sheet.name(second)
        if (merged := _as_ranges(ends, names) or _as_d66(ends)) is not None:
            sheet = _merged(sheet, first, second, merged)
    return sheet


def _runs_across(records: Sequence[Record]) -> bool:
    top, *rows = records
    cells = [keys.tidy(cell) for cell in filled(top)]
    cells = cells if keys.bounds(cells[0]) else cells[1:]
    spans = keys.spans(cells)
    if not 1 < len(spans) == len(cells) or not keys.ascend(spans) or spans[0][0] > 4:
        return False
    below = [keys.tidy(cell) for row in rows for cell in filled(row)[-len(cells) :]]
    return 4 * sum(map(keys.is_figure, below)) < len(below)


def _edge(records: Sequence[Record]) -> list[keys.Bounds]:
    """The numbers down the side, if every row under the top one has them."""
    spans = keys.spans(keys.tidy(filled(record)[0]) for record in records[1:])
    return spans if len(spans) == len(records) - 1 and keys.tile(spans) else []


def _size(span: keys.Bounds) -> int:
    return span[1] - span[0] + 1


def _as_ranges(ends: Sequence[tuple[str, str]], names: tuple[str, str]) -> list[str] | None:
    ranges = [f"{low}-{high}" if low and high else low or high for low, high in ends]
    spans = keys.spans(ranges)
    if len(spans) < sum(map(bool, ranges)) and not _FROM.fullmatch(names[0]):
        return None
    chained = len(spans) > 1 and keys.tile(spans) and all(low <= high for low, high in spans)
    named = _FROM.fullmatch(names[0]) and _TO.fullmatch(names[1])
    # Named or not, a least and a most that are far from a table's are about something else.
    close = 2 * sum(b[0] in keys.after(a[1]) for a, b in pairwise(spans)) >= len(spans) - 1
    wide = any(low < high for low, high in spans) or not names[1] or named
    return ranges if (chained and wide) or (named and (close or keys.ascend(spans))) else None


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
    def merge(record: Record, cell: str) -> Record:
        return Record(record.number, [*record.cells[:first], cell, *record.cells[second + 1 :]])

    rows = [merge(row, cell) for row, cell in zip(sheet.rows, cells, strict=True)]
    header = sheet.header and merge(sheet.header, "Roll")
    return replace(sheet, header=header, rows=rows)
