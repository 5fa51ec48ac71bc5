"""Keys that don't lead their lines: rows that run on in one line, and numbers that come last."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core.table import MAX_ROW_TEXT, MAX_ROWS
from rules.tables.source import keys
from rules.tables.source.keys import SPAN, WEIGHT
from rules.tables.source.records import ROLLS, WEIGHTS, Layout, Line

_INNER = re.compile(rf"[,;|]? \(?(?P<key>{SPAN.pattern})(?P<mark>[.):]?) (?=\S)")
_RANGE = re.compile(
    rf"(?<![\w.])[(\[]?(?P<key>[0-9]{{1,3}}(?:/[0-9]{{1,3}})+|{SPAN.pattern})"
    r"(?!\w|[.,][0-9])[^\w\s]{0,2}"
)
_LAST_WEIGHT = re.compile(
    rf"(?: [(\[]?(?P<key>{WEIGHT.pattern})[)\]]?"
    r"|(?: ?\^|: | = | [(\[](?:weight:? )?)(?P<bare>[0-9]{1,6})[)\]]?)$",
    re.IGNORECASE,
)
_FEWEST_BESIDE = 3  # rows, below which numbers fall in step by chance
_AROUND = " -–—:=→,"


def run_on(lines: Sequence[Line]) -> list[Line] | None:
    """The rows, if those whose numbers are missing stand inside the lines, as in two columns."""
    rows = {span[0]: line for line in lines if (span := keys.bounds(line.key))}
    if len(rows) < len(lines) or not 0 < len(rows) <= MAX_ROWS:
        return None
    last = rows[min(rows)]
    for _ in range(MAX_ROWS):
        due = keys.after(keys.spans([last.key])[0][1])
        if not due & rows.keys():
            cut = _cut(sorted(rows.values(), key=lambda line: line is not last), due)
            if cut is None:
                break
            rows |= {keys.spans([line.key])[0][0]: line for line in cut}
        last = rows[min(due & rows.keys())]
    enough = len(rows) - len(lines) >= max(1, len(lines) // 2)
    return list(rows.values()) if enough else None


def beside(lines: Sequence[Line]) -> tuple[list[Line], list[Line]] | None:
    """The two tables, if a second one with numbers of its own runs down beside the first."""
    left, right, due = list(lines), list[Line](), {1, 2, 3}
    for place, line in enumerate(lines[:MAX_ROWS]):
        if (cut := _cut([line], due)) is None:
            break
        left[place] = cut[0]
        right.append(cut[1])
        due = keys.after(keys.spans([cut[1].key])[0][1])
    return (left, right) if len(right) >= _FEWEST_BESIDE else None


def _cut(lines: Sequence[Line], due: set[int]) -> tuple[Line, Line] | None:
    starts = tuple(str(low) for low in due)
    for line in lines:
        for inner in _INNER.finditer(line.text) if any(n in line.text for n in starts) else ():
            key, rest = keys.tidy(inner["key"]), line.text[inner.end() :]
            counts = not inner["mark"] and rest[0].islower() and not line.text[0].islower()
            low, high = keys.spans([key])[0]
            if low in due and high >= low and line.marked == bool(inner["mark"]) and not counts:
                head = replace(line, text=line.text[: inner.start()])
                return head, replace(line, key=key, text=rest)
    return None


def elsewhere(lines: Sequence[Line], headings: Sequence[Line]) -> list[Layout]:
    """For a list whose every row has a range somewhere in it, or ends with a weight."""
    if not 1 < len(lines) <= MAX_ROWS or any(len(line.whole) > MAX_ROW_TEXT for line in lines):
        return []
    for place in (-1, 0):
        ranged = [_ranged(line, place) for line in lines]
        found = keys.spans(line.key for line in ranged)
        whole = len(found) == len(lines) and (keys.ascend(found) or keys.tile(found))
        if whole and any(keys.is_range(line.key) for line in ranged):
            return [Layout("ranges", ranged, headings, label=ROLLS)]
    ends = [_LAST_WEIGHT.search(line.whole) for line in lines]
    if all(ends) or any(end and "^" in end[0] for end in ends):
        weighed = [_weighed(line, end) for line, end in zip(lines, ends, strict=True)]
        return [Layout("weights", weighed, headings, label=WEIGHTS)]
    return []


def _weighed(line: Line, end: re.Match[str] | None) -> Line:
    if end is None:
        return replace(line, key="1")
    text = line.whole[: end.start()].strip(_AROUND)
    return replace(line, key=keys.tidy(end["key"] or end["bare"]), text=text)


def _ranged(line: Line, place: int) -> Line:
    if not (found := list(_RANGE.finditer(line.whole))):
        return line
    match = found[place]
    sides = (line.whole[: match.start()].strip(_AROUND), line.whole[match.end() :].strip(_AROUND))
    return replace(
        line, key=keys.tidy(match["key"].replace("/", ",")), text=" ".join(filter(None, sides))
    )
