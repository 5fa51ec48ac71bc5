"""Splitting text into columns, if it has any: CSV, and its kin with other separators."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rules.core.parsing import one_line
from rules.tables.source import keys, leads, markdown
from rules.tables.source.records import Block, Line, Record

_DELIMITERS = "\t;|│,"
_TOP = 10  # records, among which a header stands
_TYPED = re.compile(r"[0-9-]+(?:: [^\t]*|[.)] [^\t|]*)(?<!,,)")  # as “1-2: Dogs, angry” is
# No export quotes a sentence for nothing, so these marks are the author's.
_SPEECH = re.compile(r'(?:^|[\t|] ?)"[^",;\t\n]*[.!?…]"', re.MULTILINE)
_EXPORTED = re.compile(r'\A\s*"[^"]*[^".!?…]"|""|^"[0-9]', re.MULTILINE)
_THOUSANDS = re.compile(r"000\b")


def split(block: Block) -> Block | None:
    """None for text that is no spreadsheet."""
    written = [record.cells[0] for record in block.records if record.cells[0].strip()]
    if 2 * sum(bool(_TYPED.fullmatch(line)) for line in written) >= len(written):
        return None
    text = "\n".join(record.cells[0] for record in block.records)
    sheets = {each: _records(block, text, each) for each in _DELIMITERS if each in text}
    for test in _tests(leads.lines(block.records), text) if sheets else ():
        for delimiter, records in sheets.items():
            if records and test(records, delimiter):
                return replace(block, records=records, columned=True)
    return _one_column(block, text, sheets)


def _tests(lines: Sequence[Line], text: str) -> Iterator[Callable[[Sequence[Record], str], bool]]:
    """The signs of columns, surest first. In a list, commas are taken for the rows' own."""
    numbered = [line for line in lines if line.key]
    yield lambda records, _: _has_named_keys(records)
    yield lambda records, _: 3 * _count_keyed(records, first=True) >= max(1, 2 * len(numbered))
    spans = keys.spans(line.key for line in numbered)
    listed = 2 * sum(line.bulleted or line.marked for line in lines) > len(lines)
    weighted = any(keys.WEIGHT.fullmatch(line.key) for line in numbered)
    if not (listed or weighted or (len(spans) > 1 and keys.tile(spans))):
        yield lambda records, _: 2 * _count_keyed(records, first=False) >= len(records) > 1
        yield lambda records, each: _is_even(records, spaced=each in ",;" and f"{each} " in text)


def _records(block: Block, text: str, delimiter: str) -> list[Record]:
    lines = [f"{line}\n" for line in text.split("\n")]
    quoted = delimiter in ",;" or not _speaks(text)
    rows = (quoted and _parsed(lines, delimiter, quoted=True)) or _parsed(lines, delimiter)
    clean = markdown.plain if delimiter == "|" else one_line
    records = (
        Record(source.number, _with_thousands([cell and clean(cell) for cell in row], delimiter))
        for source, row in zip(block.records, rows, strict=False)
    )
    return [each for each in records if not leads.NOISE.fullmatch(delimiter.join(each.cells))]


def _parsed(lines: Sequence[str], delimiter: str, *, quoted: bool = False) -> list[list[str]]:
    try:
        reader = csv.reader(
            lines,
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
            quotechar='"' if quoted else None,
        )
        return list(reader)
    except csv.Error:
        return []


def _speaks(text: str) -> bool:
    return bool(_SPEECH.search(text)) and not _EXPORTED.search(text)


def _with_thousands(cells: list[str], delimiter: str) -> list[str]:
    """The comma of 1,000 parts no columns."""
    joined: list[str] = []
    for cell in cells:
        if delimiter == "," and joined and joined[-1][-1:].isdigit() and _THOUSANDS.match(cell):
            joined[-1] += f",{cell}"
        else:
            joined.append(cell)
    return joined


def _has_named_keys(records: Sequence[Record]) -> bool:
    """A header such as Weight, with no numbered line above it."""
    for place, record in enumerate(records[:_TOP]):
        cells = [keys.tidy(cell) for cell in record.filled]
        if cells and (keys.is_figure(cells[0]) or leads.read(0, record.filled[0]).marked):
            return False
        weighs = any(map(keys.WEIGHTS.fullmatch, cells))
        rolls = any(map(keys.ROLLS.fullmatch, cells))
        if len(cells) > 1 and (weighs or (rolls and _count_keyed(records[place:], first=False))):
            return True
    return False


def _count_keyed(records: Sequence[Record], *, first: bool) -> int:
    rows = (record.filled[: 1 if first else None] for record in records if len(record.cells) > 1)
    return sum(any(keys.is_figure(keys.tidy(cell)) for cell in cells) for cells in rows)


def _is_even(records: Sequence[Record], *, spaced: bool) -> bool:
    """Most rows have the same columns. Prose has commas too, with a space after each."""
    widths = [len(record.cells) for record in records if len(record.filled) > 1]
    if not widths:
        return False
    [(width, count)] = Counter(widths).most_common(1)
    top = next(record for record in records if len(record.filled) > 1)
    if any(keys.WORDS.fullmatch(keys.tidy(cell)) for cell in top.cells) and len(top.cells) == width:
        return True
    if spaced:
        return width > 2 and count == len(records)
    return 2 * len(widths) > len(records)


def _one_column(block: Block, text: str, sheets: dict[str, list[Record]]) -> Block | None:
    """An export of one column quotes some rows, and may trail empty cells."""
    if '"' in text and not sheets:
        sheets = {",": _records(block, text, ",")}
    for delimiter, records in sheets.items():
        alone = all(len(record.filled) <= 1 for record in records)
        padded = all(len(record.cells) > 1 for record in records) and delimiter != "\t"
        quoted = '"' in text and not _speaks(text)
        if records and alone and (padded or quoted):
            cells = ["".join(record.cells) for record in records]
            if not any(cell.endswith((",,", ";")) for cell in cells):
                lines = zip(records, cells, strict=True)
                return replace(block, records=[Record(r.number, [cell]) for r, cell in lines])
    return None
