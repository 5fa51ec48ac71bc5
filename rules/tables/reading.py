"""Making a table from what a GM pastes or uploads. A fault is named by its row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from rules.likeness import fold
from rules.refusal import Refusal
from rules.tables.lines import DATE, DIE, SPAN, WEIGHT, WEIGHTS, Line, numbered_lines, plain_lines
from rules.tables.rolling import says_twice
from rules.tables.table import D66, MAX_ROWS, MAX_TOTAL, ROW_LENGTH, Row, Table, spell_span, totals
from rules.typed import read_name

MAX_BYTES = 100 * 1024
_MAX_LINES = 5000
_QUOTED = 30
_POOLED_SIDES = (4, 6, 8, 10, 12, 20)
_COUNT = re.compile(r"[0-9]+ (?![x×%] )\w")  # "12 zombies", among weights such as 3x
_AS_TEXT = "Format that column as text, type its ranges again, and export it again."
_OR_PLAIN = "If this is a plain list, start each row with a dash."
_OR_WEIGHTS = "If the numbers are weights, write them as 3x or head their column Weight."


@dataclass(frozen=True)
class Draft:
    table: Table
    lines: Sequence[Line]  # what each row was read from
    headings: Sequence[str]  # left out


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Row {row} of that file isn't UTF-8 text. Save it as CSV UTF-8, or paste its rows."
        ) from None


def read_table(name: str, text: str) -> Draft:
    name, text = read_name(name), re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").rstrip()
    if "\0" in text:
        raise Refusal("That file isn't UTF-8 text. Save it as CSV UTF-8, or paste its rows.")
    if text.count("\n") > _MAX_LINES:
        raise Refusal(f"That has over {_MAX_LINES:,} lines, and a table holds {MAX_ROWS} rows.")
    numbered = numbered_lines(text)
    lines = numbered or plain_lines(text)
    # Beside weights such as 3x, a row needs no number, so only a known heading is left out.
    loose = not numbered or any(WEIGHT.fullmatch(line.key) for line in lines)
    headings = _headings(name, lines, loose=loose)
    left_out = [line.whole for line in headings]
    lines = [line for line in lines[len(headings) :] if line.whole not in left_out]
    header = fold(headings[-1].key or headings[-1].text) if headings else ""
    weighed = bool(numbered and WEIGHTS.search(header))
    if weighed and lines and fold(lines[-1].text) in {"total", "sum"}:
        left_out.append(lines.pop().whole)
    if loose and not weighed:
        lines = [replace(n, key="", text=n.whole) if _COUNT.match(n.whole) else n for n in lines]
    _check_rows(lines)
    if loose or weighed:
        dice, rows = _by_weight(lines, unmarked="" if weighed else "1")
    else:
        dice, rows, lines = _by_range(lines, headings)
    return Draft(Table(name=name, dice=dice, rows=rows), lines, left_out)


def write_rows(table: Table) -> str:
    """In a form that reads back as the same table."""
    return "\n".join([table.dice, *(f"{row.span}: {row.text}" for row in table.rows)])


def _headings(name: str, lines: Sequence[Line], *, loose: bool) -> list[Line]:
    above = list(takewhile(lambda line: not line.numbered, lines))
    headers = [place for place, line in enumerate(above[: 2 if loose else 5], 1) if line.is_header]
    if headers:
        return above[: headers[-1]]
    return [line for line in above[:1] if fold(line.text) == fold(name)] if loose else above


def _check_rows(lines: Sequence[Line]) -> None:
    if not lines:
        raise Refusal("I found no rows. Give one on each line, such as “1-2 Stray dogs”.")
    if len(lines) > MAX_ROWS:
        raise Refusal(f"That has {len(lines):,} rows, and a table holds {MAX_ROWS}. Split it up.")
    for line in lines:
        if DATE.fullmatch(line.key):
            raise _fault(line, f"has the date “{line.key}” in place of a range. {_AS_TEXT}")
        if not fold(line.text):
            lacks = "text" if line.numbered else "number, or no text"
            raise _fault(line, f"has no {lacks}. Fill it in, or delete the row.")
        if len(line.text) > ROW_LENGTH:
            raise _fault(line, f"is {len(line.text)} characters long. Keep it to {ROW_LENGTH}.")
    twice = [line for line in lines if says_twice(line.text)]
    if twice and len(lines) - len(twice) < 2:
        raise _fault(twice[0], "says to roll twice, which takes two other rows. Add some.")


def _by_weight(lines: Sequence[Line], unmarked: str) -> tuple[str, list[Row]]:
    rows, total = [], 0
    for line in lines:
        digits = re.fullmatch(r"[x× ]*([0-9]{1,6})(?:\.0+)?[x×% ]*", line.key or unmarked)
        if not digits or not int(digits[1]):
            has = f"the weight “{line.key[:_QUOTED]}”" if line.key else "no weight"
            raise _fault(line, f"has {has}. Give it a whole number, from 1 up.")
        low, total = total + 1, total + int(digits[1])
        if total > MAX_TOTAL:
            raise _fault(line, f"takes the weights past {MAX_TOTAL:,} in all. Use smaller ones.")
        rows.append(Row(low=low, high=total, text=line.text))
    return f"1d{total}", rows


def _by_range(lines: Sequence[Line], headings: Sequence[Line]) -> tuple[str, list[Row], list[Line]]:
    named = _named_dice(headings)
    pairs = sorted(((_row(line, named), line) for line in lines), key=lambda pair: pair[0].low)
    (first, first_line), (last, last_line) = pairs[0], max(pairs, key=lambda pair: pair[0].high)
    dice = named or _implied_dice(first.low, last.high)
    possible = totals(dice)
    for (before, earlier), (row, line) in pairwise(pairs):
        if row.low <= before.high:
            raise _fault(
                line,
                f"({row.span}) overlaps row {earlier.number} ({before.span}). Change one of them. "
                + _OR_WEIGHTS,
            )
        if missed := [n for n in possible if before.high < n < row.low]:
            raise _gap(line, "before", missed)
    if missed := [n for n in possible if n < first.low]:
        raise _gap(first_line, "before", missed)
    if missed := [n for n in possible if n > last.high]:
        raise _gap(last_line, "after", missed)
    for row, line in pairs:
        if row.high > possible[-1] or not any(row.low <= n <= row.high for n in possible):
            raise _fault(line, f"({row.span}) is beyond {dice}. Change it, or the heading's dice.")
    return dice, [row for row, _ in pairs], [line for _, line in pairs]


def _row(line: Line, dice: str | None) -> Row:
    span = SPAN.fullmatch(line.key)
    if span is None:
        start = line.whole[:_QUOTED]
        raise _fault(line, f"(“{start}”) has no number or range. Give it one. {_OR_PLAIN}")
    if span["up"] and dice is None:
        raise _fault(line, f"({line.key}) has no end. Give one, or head the table with its dice.")
    # Percentile dice show 100 as 00.
    low, high = (100 if n == "00" else int(n) for n in (span["low"], span["high"] or span["low"]))
    high = max(low, totals(dice)[-1]) if dice and span["up"] else high
    if max(low, high) > MAX_TOTAL:
        raise _fault(line, f"({line.key}) is over {MAX_TOTAL:,}, or became a date. {_AS_TEXT}")
    if not 1 <= low <= high:
        raise _fault(line, f"has the range {line.key}. Count upwards from 1 or more, as in 3-5.")
    return Row(low=low, high=high, text=line.text)


def _named_dice(headings: Sequence[Line]) -> str | None:
    for line in reversed(headings):
        if die := DIE.search(fold(f"{line.key} {line.text}")):
            dice = f"{die['count'] or 1}d{die['sides'].replace('%', '100')}"
            if totals(dice)[-1] > MAX_TOTAL:
                raise _fault(line, f"names {dice}. Use dice that stop at {MAX_TOTAL:,}.")
            return D66 if die[0] == D66 else dice
    return None


def _implied_dice(lowest: int, highest: int) -> str:
    """2 to 12 is 2d6, and 11 to 66 is a d66."""
    if (lowest, highest) == (11, 66):
        return D66
    pooled = lowest <= 4 and highest / lowest in _POOLED_SIDES
    return f"{lowest}d{highest // lowest}" if pooled else f"1d{highest}"


def _gap(line: Line, side: str, missed: Sequence[int]) -> Refusal:
    span = spell_span(missed[0], missed[-1])
    return _fault(line, f"has a gap {side} it: nothing covers {span}. Fill it in. {_OR_WEIGHTS}")


def _fault(line: Line, cause: str) -> Refusal:
    return Refusal(f"Row {line.number} {cause}")
