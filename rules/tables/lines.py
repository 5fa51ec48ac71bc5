"""Finding the rows in pasted text or a spreadsheet's export, and each row's numbers."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import takewhile

from rules.likeness import fold
from rules.typed import one_line

_DASH = r"[-\u2010-\u2015−]"
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
SPAN = re.compile(
    rf"(?P<low>[0-9]{{1,6}})(?:\.0+)?(?: ?(?:{_DASH}|to) ?(?P<high>[0-9]{{1,6}})|(?P<up>\+))?"
)
WEIGHT = re.compile(r"[0-9]{1,6} ?[x×%]|[x×] ?[0-9]{1,6}")
DATE = re.compile(
    rf"[0-9]{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+[0-9]{{2,4}})?|{_MONTH}[-./ ]+[0-9]{{1,2}}"
    r"|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}(?:[ t][0-9:]{4,8})?|[0-9]{1,2}/[0-9]{1,2}"
)
DIE = re.compile(r"(?<!\w)(?P<count>[1-9]?)d(?P<sides>[1-9][0-9]{0,3}|%)(?!\w)")
WEIGHTS = re.compile(r"\b(?:weights?|chances?|odds|frequency)\b")
_NUMBERS = re.compile(rf"rolls?|ranges?|dice|die|number|no\.?|#|{DIE.pattern}|{WEIGHTS.pattern}")
_WORDS = re.compile(r"(?:result|row|text|item|name|encounter|outcome|description)s?|entry|entries")
_LEAD = re.compile(
    rf"(?P<key>{WEIGHT.pattern}|{SPAN.pattern})"
    rf"(?:(?!\.[0-9])[.):,;|] ?| (?:{_DASH} |[|:] )?|$)(?P<text>.*)",
    re.IGNORECASE,
)
_CELLS = re.compile(r"\w+(?:[,;|]\w+)+")
_BULLET = re.compile(rf"^(?:{_DASH}|[*•]) ")
_NOISE = re.compile(rf'sep=.|(?:{_DASH}|[=_|:,;" ])*|# .*|```\w*')
_DELIMITERS = "\t;,|"
_COLUMNS = 5  # that are searched for the numbers


@dataclass(frozen=True)
class Line:
    number: int  # as an editor or a spreadsheet counts it
    key: str  # what stands where its numbers should, folded
    text: str
    whole: str

    @property
    def numbered(self) -> bool:
        return any(form.fullmatch(self.key) for form in (SPAN, WEIGHT, DATE))

    @property
    def is_header(self) -> bool:
        if self.key:
            return bool(_NUMBERS.fullmatch(self.key))
        # "No", "Die" and "Dice" head columns, but alone they are as likely to be rows.
        words = re.split("[,;| ]+", fold(self.text))
        named = any(_WORDS.fullmatch(word) or DIE.fullmatch(word) for word in words)
        known = all(_NUMBERS.fullmatch(word) or _WORDS.fullmatch(word) for word in words)
        return named and (known or (self.number == 1 and bool(_CELLS.fullmatch(self.text))))


def numbered_lines(text: str) -> list[Line] | None:
    """The way of splitting the text that finds the most numbers. None for a plain list."""
    best = max(_splits(text), key=_merit)
    headed, count = _merit(best)
    weighed = any(WEIGHT.fullmatch(line.key) for line in best)
    return best if headed or weighed or (count and 2 * count >= len(best)) else None


def plain_lines(text: str) -> list[Line]:
    for delimiter in _DELIMITERS:
        # A one-column export quotes some rows, and may trail empty cells.
        cells = [[cell for cell in record if cell] for record in _records(text, delimiter)]
        if cells and all(len(record) <= 1 for record in cells):
            texts = ["".join(record) for record in cells]
            if not any(each.endswith((",", ";")) for each in texts):
                break
    else:
        texts = [one_line(line) for line in text.split("\n")]
    return _worth_reading(
        [Line(n, "", _BULLET.sub("", each), each) for n, each in enumerate(texts, 1)]
    )


def _splits(text: str) -> Iterator[list[Line]]:
    """The likeliest first, since that one wins a tie."""
    sheets = [_records(text, delimiter) for delimiter in _DELIMITERS]
    sheets = [sheet for sheet in sheets if any(len(record) > 1 for record in sheet)]
    yield from (_by_column(sheet, 0) for sheet in sheets)
    yield _worth_reading([_by_lead(n, one_line(x)) for n, x in enumerate(text.split("\n"), 1)])
    yield from (_by_column(sheet, column) for column in range(1, _COLUMNS) for sheet in sheets)


def _records(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [[one_line(cell) for cell in record] for record in reader]
    except csv.Error:
        return []


def _by_column(records: Sequence[list[str]], column: int) -> list[Line]:
    lines = []
    for number, cells in enumerate(records, 1):
        # Spreadsheets mark a range as text with '1-2 or ="1-2".
        key = fold("".join(cells[column : column + 1])).strip("'=\"")
        others = [*cells[:column], *cells[column + 1 :]]
        lines.append(Line(number, key, _joined(others), _joined(cells)))
    return _worth_reading(lines)


def _by_lead(number: int, line: str) -> Line:
    lead = _LEAD.fullmatch(line)
    key, text = (fold(lead["key"]), lead["text"]) if lead else ("", line)
    return Line(number, key, text, line)


def _joined(cells: Sequence[str]) -> str:
    return ", ".join(filter(None, cells))


def _worth_reading(lines: Sequence[Line]) -> list[Line]:
    return [
        line
        for line in lines
        if line.key == "#" or not _NOISE.fullmatch(fold(f"{line.key} {line.text}"))
    ]


def _merit(lines: Sequence[Line]) -> tuple[bool, int]:
    """A column that a header names beats one that only has more numbers in it."""
    numbered = sum(line.numbered for line in lines)
    above = takewhile(lambda line: not (line.numbered or _LEAD.fullmatch(line.text)), lines)
    headers = [line.key for line in above if line.key and line.text and line.is_header]
    return any(numbered or WEIGHTS.fullmatch(key) for key in headers), numbered
