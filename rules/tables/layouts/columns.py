"""The layouts of a block that has columns: which one holds the odds, if any does."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core.table import MAX_TOTAL
from rules.tables.layouts import lists, plain, shapes
from rules.tables.layouts.sheet import Sheet, as_line, joined, squared
from rules.tables.source import keys, leads
from rules.tables.source.records import TEXT, Block, Layout, Line, Record

_GOODS = re.compile(r"\b(?:cost|price|value|damage|lbs?|kg|pounds|gp|gear|equipment|weapons?)\b")
_UNITS = re.compile(r"\b(?:lbs?|kgs?|g|oz|pounds|kilos|coins|slots)\b")
_AMOUNTS = re.compile(r"qty|quantity|count|amount|level|lvl|tier|rank|hp|hd|cr|cost|price|age")
_LOWEST_TOTAL = 4  # at most, of any dice that a table is rolled on
_HEADER_WORDS = 4  # in one cell


def layouts(block: Block, name: str) -> list[Layout]:
    block = squared(block)
    if all(len(record.filled) < 2 for record in block.records):
        return _one_column(block, name)
    if grid := shapes.grid(block):
        return grid
    turned = shapes.upright(block)
    sheet = Sheet.of(turned)
    if not sheet.rows:
        return [Layout("faces", [])]
    above = turned.above[len(block.above) :]
    sheet = shapes.paired(replace(sheet, titles=[*above, *sheet.titles]))
    if led := _led_lines(sheet):
        return [
            replace(each, headings=[*sheet.headings(0), *each.headings])
            for each in lists.layouts(Block(led), name)
        ]
    weights = [column for column in range(sheet.width) if _weighs(sheet, column)]
    if rolls := [column for column in sheet.numeric if _rolls(sheet, column)]:
        return _by_rolls(sheet, rolls[0])
    if _has_garbled_rolls(sheet):
        return _ranged(sheet, sheet.lines(0, _texts(sheet, 0)), 0)
    if weights:
        return _by_weights(sheet, weights)
    return _unnamed(sheet) if sheet.numeric else _unnumbered(sheet, name)


def _one_column(block: Block, name: str) -> list[Layout]:
    records = [Record(record.number, ["".join(record.cells)]) for record in block.records]
    if block.headed and not keys.is_figure(records[0].cells[0][:1]):
        header = as_line(records[0])
        found = lists.layouts(replace(block, records=records[1:]), name)
        return [replace(each, headings=[header, *each.headings]) for each in found]
    return lists.layouts(replace(block, records=records), name)


def _led_lines(sheet: Sheet) -> list[Record]:
    """The cells as lines of text, if the first column has each number and its words in one."""
    led = []
    for column in range(sheet.width):
        lines = [leads.read(0, row.cells[column]) for row in sheet.rows if row.cells[column]]
        keyed = [line for line in lines if line.key and line.text]
        sure = any(line.marked or keys.is_range(line.key) for line in keyed)
        if not (sure and 2 * len(keyed) > len(lines)) or column in sheet.numeric:
            break
        led.append(column)
    if not led or any(_rolls(sheet, column) or _weighs(sheet, column) for column in sheet.numeric):
        return []
    if len(led) < sheet.width:
        return [Record(row.number, [joined(row.cells)]) for row in sheet.rows]
    return [Record(row.number, [row.cells[column]]) for column in led for row in sheet.rows]


def _rolls(sheet: Sheet, column: int) -> bool:
    """Headed as the roll. A column of ranges is one under Chance too."""
    words = sheet.name(column).split()
    if any(map(keys.ROLLS.fullmatch, words)) and (len(words) == 1 or _tiles(sheet, column)):
        return _tiles(sheet, column) or not any(_tiles(sheet, n) for n in sheet.numeric[:1])
    return sheet.has_ranges(column) and any(map(keys.WEIGHTS.fullmatch, words))


def _has_garbled_rolls(sheet: Sheet) -> bool:
    """The first column is headed as the roll and starts with digits, yet holds no numbers."""
    garbled = sum(cell[:1].isdigit() and not keys.DIE.match(cell) for cell in sheet.columns[0])
    named = keys.ROLLS.fullmatch(sheet.name(0))
    return bool(named) and 0 not in sheet.numeric and 2 * garbled > len(sheet.rows)


def _weighs(sheet: Sheet, column: int) -> bool:
    name = sheet.name(column)
    found = [keys.WEIGHTS.fullmatch(word) for word in name.split()]
    named = bool(found) and (all(found) or (any(found) and column in sheet.numeric))
    written = sheet.header is None and all(map(keys.WEIGHT.fullmatch, sheet.columns[column]))
    return (named and not _UNITS.search(name)) or written


def _tiles(sheet: Sheet, column: int) -> bool:
    spans = sheet.spans(column)
    return bool(spans) and keys.tile(spans)


def _is_serial(sheet: Sheet, column: int) -> bool:
    """It only counts the rows."""
    named = sheet.header is not None and keys.SERIALS.fullmatch(sheet.name(column))
    counts = _tiles(sheet, column) and keys.ascend(sheet.spans(column))
    return bool(named and column == 0 and counts and not sheet.has_ranges(column))


def _texts(sheet: Sheet, *without: int) -> list[int]:
    return [n for n in range(sheet.width) if n not in without and not _is_serial(sheet, n)]


def _ranged(sheet: Sheet, lines: Sequence[Line], column: int) -> list[Layout]:
    # Alone in the keys' column stands a subheading, a note or the rest of a wrapped row.
    loose = [
        replace(line, key="", text=line.whole)
        if not (line.text or keys.is_figure(line.key))
        else line
        for line in lines
    ]
    return lists.ranged(loose, sheet.headings(column))


def _by_rolls(sheet: Sheet, column: int) -> list[Layout]:
    columns = [column, *(n for n in sheet.numeric if n > column and _is_twin(sheet, column, n))]
    if len(columns) > 1:
        return _side_by_side(sheet, columns)
    if column == 0 or sheet.has_ranges(column) or _tiles(sheet, column):
        return _ranged(sheet, sheet.lines(column, _texts(sheet, column)), column)
    return [*_as_roll(sheet, column), _as_text(sheet)]  # a weapon has a Range too


def _as_roll(sheet: Sheet, column: int) -> list[Layout]:
    found = _ranged(sheet, sheet.lines(column, _texts(sheet, column)), column)
    return [each.but(f"{sheet.called(column)} is the roll") for each in found]


def _is_twin(sheet: Sheet, first: int, other: int) -> bool:
    """Another column of rolls: for the table's second half, or for a second table."""
    name = sheet.name(other)
    if not name:
        texts = [n for n in range(sheet.width) if n not in sheet.numeric]
        between = any(first < n < other for n in texts)
        return between and (first > 0 or texts[-1] > other) and _carries_on(sheet, first, other)
    if name == sheet.name(first):
        return True
    if not (_tiles(sheet, other) and sheet.spans(first)):
        return False
    ends = [(min(spans)[0], max(spans)[1]) for spans in map(sheet.spans, (first, other))]
    if any(map(keys.ROLLS.fullmatch, name.split())):
        return ends[1][0] <= _LOWEST_TOTAL or _carries_on(sheet, first, other)
    return sheet.has_ranges(other) and ends[0] == ends[1]


def _carries_on(sheet: Sheet, first: int, other: int) -> bool:
    stride = range(first, sheet.width, other - first)
    for columns in (stride, [n for n in sheet.numeric if first <= n]):
        spans = [span for column in columns for span in sheet.spans(column)]
        if sheet.spans(other) and keys.tile(spans):
            return True
    return False


def _side_by_side(sheet: Sheet, columns: Sequence[int]) -> list[Layout]:
    if columns[0] == 0 or columns[-1] < sheet.width - 1:
        ends = [*columns[1:], sheet.width]
        groups = [range(start + 1, end) for start, end in zip(columns, ends, strict=True)]
    else:
        starts = [-1, *columns[:-1]]
        groups = [range(start + 1, end) for start, end in zip(starts, columns, strict=True)]
    if not all(groups):  # they share their rows, as Day and Night do
        texts = _texts(sheet, *columns)
        halves = [[line for line in sheet.lines(n, texts) if line.key] for n in columns]
    else:
        halves = [sheet.lines(n, group) for n, group in zip(columns, groups, strict=True)]
    if all(groups) and _are_one_table(sheet, columns):
        return _ranged(sheet, [line for half in halves for line in half], columns[0])
    return [
        layout.but(f"the table of {sheet.called(group[0] if all(groups) else column)}")
        for column, group, half in zip(columns, groups, halves, strict=True)
        for layout in _ranged(sheet, half, column)
    ]


def _are_one_table(sheet: Sheet, columns: Sequence[int]) -> bool:
    halves = [sheet.spans(column) for column in columns]
    alike = len({sheet.name(column) for column in columns}) == 1
    starts_differ = len({min(half)[0] for half in halves if half}) == len(columns)
    return (alike and starts_differ) or keys.tile(span for half in halves for span in half)


def _by_weights(sheet: Sheet, columns: Sequence[int]) -> list[Layout]:
    found = [_weighed(sheet, column) for column in columns]
    others = [column for column in sheet.numeric if column not in columns]
    rolls = [n for n in others if _tiles(sheet, n) and (n == 0 or sheet.has_ranges(n))]
    if rolls:
        return [*found, *(layout for column in rolls for layout in _as_roll(sheet, column))]
    # Beside a price, a weight may well be in pounds.
    goods = any(_GOODS.search(sheet.name(column)) for column in range(sheet.width))
    heavy = sheet.name(columns[0]).startswith("weight") and (goods or bool(others))
    if heavy or columns[0] not in sheet.numeric:
        return [*found, _as_text(sheet, f"{sheet.called(columns[0])} is part of the row")]
    return found


def _weighed(sheet: Sheet, column: int) -> Layout:
    lines = sheet.lines(column, _texts(sheet, column))
    return lists.weighed(lines, sheet.headings()).but(f"{sheet.called(column)} gives the odds")


def _unnamed(sheet: Sheet) -> list[Layout]:
    """Numbers whose header, if they have one, doesn't say that they are the odds."""
    first, *others = sheet.numeric
    ranged = [n for n in sheet.numeric if sheet.has_ranges(n) and _tiles(sheet, n)]
    if ranged and (ranged[0] == first or _is_serial(sheet, first)):
        return _by_rolls(sheet, ranged[0])
    if any(_is_twin(sheet, first, other) for other in others):
        return _by_rolls(sheet, first)
    if _are_rolls(sheet, first):
        rivals = [layout for column in ranged for layout in _as_roll(sheet, column)]
        return [*_as_roll(sheet, first), *rivals]
    found = [
        n for column in sheet.numeric if _may_roll(sheet, column) for n in _as_roll(sheet, column)
    ]
    found += [_weighed(sheet, column) for column in sheet.numeric if _may_weigh(sheet, column)]
    return [*found, _as_text(sheet, TEXT if found else "")]


def _are_rolls(sheet: Sheet, column: int) -> bool:
    """Numbers that count up, or in the first column ranges and what a spreadsheet made of them."""
    spans, cells = sheet.spans(column), sheet.columns[column]
    if column:
        counts_up = len(spans) == len(cells) and keys.ascend(spans) and _may_roll(sheet, column)
        return counts_up and not sheet.name(column)
    if _AMOUNTS.fullmatch(sheet.name(0)) or any(map(keys.WEIGHT.fullmatch, cells)):
        return False
    mangled = len(spans) < sum(map(keys.is_figure, cells)) or max(spans)[1] > MAX_TOTAL
    return mangled or keys.ascend(spans) or sheet.has_ranges(0)


def _may_roll(sheet: Sheet, column: int) -> bool:
    spans = sheet.spans(column)
    if len(spans) < 2 or 2 * len(spans) < len(sheet.rows):
        return False
    if column == 0 and not sheet.name(0):
        return True
    ranges = sheet.has_ranges(column) and keys.ascend(spans)
    return ranges or (_tiles(sheet, column) and min(spans)[0] == 1)


def _may_weigh(sheet: Sheet, column: int) -> bool:
    cells = sheet.columns[column]
    alone = sheet.numeric == [column] and (column == 0 or sheet.width == 2)
    counts = all(map(str.isdigit, cells)) and not _UNITS.search(sheet.name(column))
    return (alone and counts) or all(map(keys.WEIGHT.fullmatch, cells))


def _as_text(sheet: Sheet, label: str = TEXT) -> Layout:
    headings = sheet.headings(None if 0 in sheet.numeric else 0)
    return Layout("faces", sheet.lines(None, range(sheet.width)), headings, label=label)


def _unnumbered(sheet: Sheet, name: str) -> list[Layout]:
    if sheet.header is not None:
        return [_as_text(sheet, "")]
    lines = [*sheet.titles, *sheet.lines(None, range(sheet.width))]
    top, whole = sheet.rows[0], plain.titled(lines, name)
    if len(sheet.rows) == 1:
        cells = [Line.plain(top.number, cell) for cell in top.filled]
        apart = Layout("faces", cells, sheet.titles, label="each part is a row")
        return [apart, *(each.but("a line is one row") for each in whole)]
    if any(len(cell.split()) > _HEADER_WORDS or re.search("[0-9]", cell) for cell in top.cells):
        return whole
    count, quoted = len(sheet.titles) + 1, as_line(top).quoted
    headed = Layout("faces", lines[count:], lines[:count], label=f"{quoted} is a header")
    return [headed, *(each.but(f"{quoted} is a row") for each in whole)]
