"""Making a table from one layout of its lines. A fault is named by its row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pydantic import Field

from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.core.table import D66, MAX_ROW_TEXT, MAX_ROWS, MAX_TOTAL, Row, Table, spell_span, totals
from rules.tables.rolling import says_twice
from rules.tables.source import keys
from rules.tables.source.records import Layout, Line

NO_ROWS = "I found no rows. Give one on each line, such as “1-2 Stray dogs”."
_TITLE = 60  # anything longer is prose, whose dice may be about something else
_ROUNDING = 2  # percent
_POOLED_SIDES = (4, 6, 8, 10, 12, 20)
_WEIGHT = re.compile(r"[x× ]*([0-9]{1,6})(?:[.,]00?)?[x×% ]*")
_SHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|N/A|ERROR!)")
_AS_TEXT = "Format that column as text, type its ranges again, and export it again."
_OR_PLAIN = "If this is a plain list, start each row with a dash."
_OR_WEIGHTS = "If the numbers are weights, write them as 3x or head their column Weight."

Placed = tuple[Row, Line]


class Draft(Model):
    table: Table
    numbers: list[int]  # where each row was read from
    left_out: list[str]
    notes: list[str] = Field(default_factory=list)


def draft(name: str, layout: Layout) -> Draft:
    _check_rows(layout.lines)
    place = {"ranges": _by_range, "weights": _by_weight, "faces": _by_face}[layout.odds]
    dice, placed = place(layout)
    unused = sorted([*layout.headings, *layout.left_out], key=lambda line: line.number)
    return Draft(
        table=Table(name=name, dice=dice, rows=[row for row, _ in placed]),
        numbers=[line.number for _, line in placed],
        left_out=list(dict.fromkeys(line.whole for line in unused if line.whole)),
        notes=list(layout.notes),
    )


def _check_rows(lines: Sequence[Line]) -> None:
    if not lines:
        raise Refusal(NO_ROWS)
    if len(lines) > MAX_ROWS:
        raise Refusal(f"That has {len(lines):,} rows, and a table holds {MAX_ROWS}. Split it up.")
    for line in lines:
        if keys.DATE.fullmatch(line.key):
            raise line.fault(f"has the date “{line.key}” in place of a range. {_AS_TEXT}")
        if len(line.text) > MAX_ROW_TEXT:
            raise line.fault(f"is {len(line.text):,} characters long. Keep it to {MAX_ROW_TEXT:,}.")
        if not fold(line.text):
            lacks = "text" if keys.is_figure(line.key) else "number, or no text"
            raise line.fault(f"has no {lacks}. Fill it in, or delete the row.")
        if error := _SHEET_ERROR.search(line.text):
            raise line.fault(f"has the error {error[0]}. Mend that cell, and save it again.")
    twice = [line for line in lines if says_twice(line.text)]
    if twice and len(lines) - len(twice) < 2:
        raise twice[0].fault("says to roll twice, which takes two other rows. Add some.")


def _by_face(layout: Layout) -> tuple[str, list[Placed]]:
    lines = layout.lines
    dice = _named_dice(layout.headings, None) or f"1d{len(lines)}"
    if len(possible := totals(dice)) != len(lines):
        raise Refusal(
            f"The heading names {dice}, which takes {len(possible):,} rows, and I found "
            f"{len(lines)}. Number the rows, or change the heading's dice."
        )
    faces = zip(possible, lines, strict=True)
    return dice, [(Row(low=face, high=face, text=line.text), line) for face, line in faces]


def _by_weight(layout: Layout) -> tuple[str, list[Placed]]:
    placed, total = [], 0
    for line in layout.lines:
        digits = _WEIGHT.fullmatch(line.key)
        if not digits or not int(digits[1]):
            has = f"the weight “{line.key}”" if line.key else "no weight"
            raise line.fault(f"has {has}. Give it a whole number, from 1 up.")
        low, total = total + 1, total + int(digits[1])
        if total > MAX_TOTAL:
            raise line.fault(f"takes the weights past {MAX_TOTAL:,} in all. Use smaller ones.")
        placed.append((Row(low=low, high=total, text=line.text), line))
    if any(line.key.endswith("%") for line in layout.lines) and abs(total - 100) > _ROUNDING:
        raise Refusal(f"The chances add up to {total}%. Make them 100%, or write weights as 3x.")
    return f"1d{total}", placed


def _by_range(layout: Layout) -> tuple[str, list[Placed]]:
    found = keys.spans(line.key for line in layout.lines)
    ends = (min(found)[0], max(high for _, high in found)) if found else None
    named = _named_dice(layout.headings, ends)
    placed = sorted(((_row(line, named), line) for line in layout.lines), key=lambda p: p[0].low)
    dice = named or _implied_dice(placed[0][0].low, max(row.high for row, _ in placed))
    _check_cover(placed, dice)
    return dice, placed


def _check_cover(placed: Sequence[Placed], dice: str) -> None:
    possible = totals(dice)
    for (before, earlier), (row, line) in pairwise(placed):
        if row.low <= before.high:
            raise line.fault(
                f"({row.span}) overlaps row {earlier.number} ({before.span}). Change one of them. "
                + _OR_WEIGHTS
            )
        if missed := [n for n in range(before.high + 1, row.low) if n in possible]:
            raise _gap(line, "before", missed)
    (first, first_line), (last, last_line) = placed[0], placed[-1]
    if missed := [n for n in possible if n < first.low]:
        raise _gap(first_line, "before", missed)
    if missed := [n for n in possible if n > last.high]:
        raise _gap(last_line, "after", missed)
    for row, line in placed:
        if row.high > possible[-1] or not any(n in possible for n in range(row.low, row.high + 1)):
            raise line.fault(f"({row.span}) is beyond {dice}. Change it, or the heading's dice.")


def _row(line: Line, dice: str | None) -> Row:
    span, found = keys.SPAN.fullmatch(line.key), keys.bounds(line.key)
    if span is None or found is None:
        raise line.fault(f"({line.quoted}) has no number or range. Give it one. {_OR_PLAIN}")
    if (span["up"] or span["down"]) and dice is None:
        raise line.fault(f"({line.key}) has no end. Give one, or head the table with its dice.")
    low, high = found
    high = max(low, totals(dice)[-1]) if dice and span["up"] else high
    low = min(high, totals(dice)[0]) if dice and span["down"] else low
    if max(low, high) > MAX_TOTAL:
        raise line.fault(f"({line.key}) is over {MAX_TOTAL:,}, or became a date. {_AS_TEXT}")
    if not 1 <= low <= high:
        raise line.fault(f"has the range {line.key}. Count upwards from 1 or more, as in 3-5.")
    return Row(low=low, high=high, text=line.text)


def _named_dice(headings: Sequence[Line], ends: keys.Bounds | None) -> str | None:
    """The nearest that a title or a header names. Dice in prose count only if they fit."""
    for line in reversed(headings):
        words = fold(line.key or line.whole)
        prose = len(words) > _TITLE or words.endswith((".", "!", "?"))
        for die in keys.DIE.finditer(words):
            dice = f"{die['count'] or 1}d{die['sides'].replace('%', '100')}"
            dice = D66 if die[0] == D66 else dice
            possible = totals(dice)
            if prose and (die["more"] or (possible[0], possible[-1]) != ends):
                continue
            if die["more"] and re.search("[+d]|^[−-]", die["more"]):
                raise line.fault(
                    f"names {die[0]}. Use dice of one kind with nothing added, as 2d6."
                )
            if possible[-1] > MAX_TOTAL:
                raise line.fault(f"names {dice}. Use dice that stop at {MAX_TOTAL:,}.")
            return dice
    return None


def _implied_dice(lowest: int, highest: int) -> str:
    """2 to 12 is 2d6, and 11 to 66 is a d66."""
    if (lowest, highest) == (11, 66):
        return D66
    pooled = lowest <= 4 and highest / lowest in _POOLED_SIDES
    return f"{lowest}d{highest // lowest}" if pooled else f"1d{highest}"


def _gap(line: Line, side: str, missed: Sequence[int]) -> Refusal:
    span = spell_span(missed[0], missed[-1])
    return line.fault(f"has a gap {side} it: nothing covers {span}. Fill it in. {_OR_WEIGHTS}")
