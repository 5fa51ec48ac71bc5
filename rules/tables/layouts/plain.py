"""The layouts of a list whose lines start with no key: one face for each row."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.tables.layouts import buried, titles, wrapping
from rules.tables.source.records import TEXT, Layout, Line

_EACH_LINE = "each line is a row"


def layouts(lines: Sequence[Line], name: str) -> list[Layout]:
    found = []
    for layout in titled(lines, name):
        rows, headings = layout.lines, layout.headings
        keyed = buried.elsewhere(rows, headings)
        keyed = keyed or buried.elsewhere(rows[1:], [*headings, *rows[:1]])
        found += [*keyed, *(each.but(TEXT if keyed else "") for each in _unwrapped(layout))]
    return found


def titled(lines: Sequence[Line], name: str) -> list[Layout]:
    """Without its title, and with it too if that may be a row."""
    lines = [line.unkeyed() for line in lines]
    counts = titles.counts(lines, name)
    return [
        Layout("faces", lines[count:], lines[:count], label=titles.label(lines, count, counts))
        for count in counts
    ]


def rejoined(layout: Layout, wrapped: set[int]) -> list[Layout]:
    """With the lines of these numbers joined to the row above, and as it stands."""
    joined = wrapping.layouts(layout, lambda line: line.number not in wrapped)[0]
    whole = replace(layout, lines=joined.lines)
    return [whole.but("a row runs over several lines"), layout.but(_EACH_LINE)]


def _unwrapped(layout: Layout) -> list[Layout]:
    lines = layout.lines
    if lines and lines[0].bulleted:
        outermost = lines[0].indent + 1
        found = wrapping.layouts(layout, lambda line: line.bulleted and line.indent <= outermost)
        nested = any(line.bulleted and line.indent > outermost for line in lines)
        if len(found) == 1 and not nested:
            return found
        return [*(each.but("a bullet starts a row") for each in found), layout.but(_EACH_LINE)]
    broken = any(wrapping.runs_on(above, line) for above, line in pairwise(lines))
    if not broken or lines[0].whole[:1].islower() or not any(map(wrapping.is_ended, lines)):
        return [layout]
    wrapped = {b.number for a, b in pairwise(lines) if not (wrapping.is_ended(a) or b.after_gap)}
    return rejoined(layout, wrapped)
