"""The layouts of text that has no columns: whether its numbers are rolls, weights or words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from rules.core.likeness import fold
from rules.tables.layouts import buried, plain, titles, wrapping
from rules.tables.source import keys, leads
from rules.tables.source.records import ROLLS, TEXT, WEIGHTS, Block, Layout, Line

_UNCOUNTABLE = re.compile(r"(?:an?|the|some|one|two|three|you|your|it|they|there|no|roll)\b|\W|\d")
_PLURAL = re.compile(r"\w*(?:[^\Wsu]s|men)|children|people|mice|feet|teeth|sheep|deer|\w*dead")
_SHORT = 20  # characters


def layouts(block: Block, name: str) -> list[Layout]:
    lines = _renumbered(_without_counting_title(leads.lines(block.records)))
    above = list(takewhile(lambda line: not line.key, lines))
    if 0 < len(above) < len(lines) and _names_weights(above[-1]):
        return [weighed(lines[len(above) :], above)]
    weights = sum(bool(keys.WEIGHT.fullmatch(line.key)) for line in lines)
    spans = keys.spans(line.key for line in lines)
    if weights and not (len(spans) > weights and keys.tile(spans)):
        return _weighted(lines, name)
    lines = [line.unkeyed() if keys.WEIGHT.fullmatch(line.key) else line for line in lines]
    headed = any(map(titles.names_dice, [*block.above, *above]))
    if _looks_numbered(lines, headed=headed):
        return _numbered(lines, name, headed=headed)
    return plain.layouts(lines, name)


def weighed(lines: Sequence[Line], headings: Sequence[Line]) -> Layout:
    """Weights under a header, which may end with their sum."""
    total = [line for line in lines[-1:] if fold(line.text).strip(":") in {"total", "sum"}]
    return Layout("weights", lines[: len(lines) - len(total)], headings, total)


def ranged(lines: Sequence[Line], headings: Sequence[Line]) -> list[Layout]:
    """Rolls and ranges, between which a page may repeat its headings."""
    repeated = {fold(line.whole) for line in headings}
    lines = [line for line in lines if line.key or fold(line.whole) not in repeated]
    layout = Layout("ranges", lines, headings)
    found = wrapping.layouts(layout, lambda line: bool(line.key))
    # Straight under a short last row, it is a row whose number was forgotten.
    tail = list(takewhile(lambda line: not line.key, reversed(lines)))
    if len(found) > 1 and len(tail) == sum(not line.key for line in lines) < len(lines):
        short = len(lines[-len(tail) - 1].whole) < _SHORT
        return [layout] if short and not tail[-1].after_gap else found
    return found


def _without_counting_title(lines: list[Line]) -> list[Line]:
    """The 100 of “100 things in a pocket” is no row's number."""
    keyed = [line for line in lines if line.key]
    if len(keyed) < 3 or keyed[0].marked or keyed[0].bulleted or not keyed[0].key.isdigit():
        return lines
    rest = keys.spans(line.key for line in keyed[1:])
    count = int(keyed[0].key)
    whole = len(rest) > 1 and rest[0][0] == 1 and keys.tile(rest)
    if whole and count >= rest[-1][1] and count not in keys.after(rest[-1][1]):
        return [line.unkeyed() if line is keyed[0] else line for line in lines]
    return lines


def _renumbered(lines: list[Line]) -> list[Line]:
    """Markdown counts for an author who starts every item with 1."""
    keyed = [line for line in lines if line.key]
    if len(keyed) < 2 or not all(re.match(r"1[.)] ", line.whole) for line in keyed):
        return lines
    faces = {line.number: str(face) for face, line in enumerate(keyed, 1)}
    return [replace(line, key=faces.get(line.number, "")) for line in lines]


def _names_weights(line: Line) -> bool:
    words = keys.header_words(line.whole)
    return all(map(keys.is_header_word, words)) and any(map(keys.WEIGHTS.fullmatch, words))


def _looks_numbered(lines: Sequence[Line], *, headed: bool) -> bool:
    """A bare number is as often a count, so it takes more than one of those."""
    keyed = [line for line in lines if line.key]
    if any(line.marked or keys.is_range(line.key) for line in keyed):
        return True
    spans = keys.spans(line.key for line in keyed)
    in_step = any(later[0] in keys.after(earlier[1]) for earlier, later in pairwise(spans))
    if any(line.bulleted for line in keyed):
        return len(spans) > 1 and keys.tile(spans) and all(n.key for n in lines if n.bulleted)
    return in_step or (bool(keyed) and 2 * len(keyed) > len(lines) - headed)


def _numbered(lines: Sequence[Line], name: str, *, headed: bool) -> list[Layout]:
    kept = wrapping.without_false_keys(lines)
    headings = list(takewhile(lambda line: not line.key, kept))
    found = ranged(kept[len(headings) :], headings)
    rows = found[-1].lines
    if several := _several_a_line(found[-1]):
        single = [each.but("a line is one row") for each in found]
        # Under named dice, rows that cover them leave none to be looked for.
        unlikely = headed and (len(several) == 1 or all(line.marked for line in rows))
        if unlikely:
            return [*single, *(replace(each, fallback=True) for each in several)]
        return [*several, *single]
    keyed = [line for line in rows if line.key]
    bare = not any(line.marked for line in keyed)
    unused = len(headings) + len(found[-1].left_out)
    outnumbered = unused >= len(keyed) and (bare or len(keyed) < 2)
    doubtful = outnumbered or (bare and _are_counts(keyed))
    if headed or not (doubtful or (bare and any(line.bulleted for line in keyed))):
        return found
    as_text = (each.but(TEXT, fallback=not doubtful) for each in plain.layouts(lines, name))
    return [*(each.but(ROLLS) for each in found), *as_text]


def _several_a_line(layout: Layout) -> list[Layout]:
    if tables := buried.beside(layout.lines):
        left_out = [*layout.headings, *layout.left_out]  # whose dice may be either table's
        sides = zip(tables, ["the table on the left", "the table on the right"], strict=True)
        return [Layout("ranges", rows, (), left_out, side) for rows, side in sides]
    rows = buried.run_on(layout.lines)
    return [replace(layout, lines=rows, label="a line holds several rows")] if rows else []


def _are_counts(lines: Sequence[Line]) -> bool:
    """As in “1 zombie” and “2 dogs”, where the words agree with the numbers."""
    texts = [(line.key, fold(line.text)) for line in lines]
    if any(not key.isdigit() or key[0] == "0" or _UNCOUNTABLE.match(text) for key, text in texts):
        return False
    words = [(key, re.findall(r"[\w']+", text)) for key, text in texts]
    many = [any(map(_PLURAL.fullmatch, each[:3])) for key, each in words if key != "1"]
    one = [each[0] for key, each in words if key == "1" and each]
    return 0 < len(many) <= 2 * sum(many) and not any(map(_PLURAL.fullmatch, one))


def _weighted(lines: Sequence[Line], name: str) -> list[Layout]:
    """Beside weights such as 3x, a row needs none, and a bare number is a count."""
    percent = any(line.key.endswith("%") for line in lines)
    rows = [line.unkeyed() if line.key.isdigit() and not line.marked else line for line in lines]
    above = len(list(takewhile(lambda line: not line.key, rows)))
    counts = sorted({min(count, above) for count in titles.counts(rows, name)}, reverse=True)
    if counts == [0] and above and len(rows) > above + 1 and all(n.key for n in rows[above:]):
        # An author who writes 1x would have written it there too.
        counts = [above] if percent or any(n.key.strip("x× ") == "1" for n in rows) else [above, 0]
    found = []
    for count in counts:
        filled = [line if line.key or percent else replace(line, key="1") for line in rows[count:]]
        label = titles.label(rows, count, counts)
        layout = Layout("weights", filled, rows[:count], label=label)
        wrapped = {b.number for a, b in pairwise(rows) if not b.key and wrapping.runs_on(a, b)}
        found += plain.rejoined(layout, wrapped) if wrapped else [layout]
    listed = any(line.bulleted for line in lines if line.key)
    if not (percent or listed):
        return found
    as_text = (each.but(TEXT, fallback=percent) for each in plain.layouts(lines, name))
    return [*(each.but(WEIGHTS) for each in found), *as_text]
