"""Joining the lines that a PDF, a blog or a narrow window broke a row into."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.tables.source import keys
from rules.tables.source.records import Layout, Line

_ENDED = re.compile(r"[.!?…][\"”’')\]]*$")
_BROKEN_WORD = re.compile(
    r"(?<!\bhalf)(?<!\bwell)(?<!\bself)(?<!\bnon)(?<=[^\W\d])[-\u2010\u00ad]$"
)
_FULL = 20  # characters, below which a line didn't end for want of room
_NESTED = 2  # spaces. Numbers that are set flush right differ by less


@dataclass(frozen=True)
class _Run:
    """A row's first line, and those under it that start no row."""

    first: Line
    rest: list[Line]

    @property
    def is_sentence(self) -> bool:
        return any(map(is_ended, [self.first, *self.rest][-2:]))


def is_ended(line: Line) -> bool:
    return bool(_ENDED.search(line.whole))


def runs_on(above: Line, line: Line) -> bool:
    """Plainly the rest of a sentence."""
    return len(above.whole) >= _FULL and not is_ended(above) and line.whole[:1].islower()


def join(first: Line, *rest: Line) -> Line:
    text = first.text
    for line in rest:
        if line.whole[:1].islower() and _BROKEN_WORD.search(text[-10:]):
            text = text[:-1] + line.whole
        elif text[-1:] == "-" and text[-2:-1].isalnum():
            text += line.whole
        else:
            listed = line.bulleted and text[-1:].isalnum()
            text += f"{';' * listed} {line.whole}"
    return replace(first, text=text.strip())


def without_false_keys(lines: Sequence[Line]) -> list[Line]:
    """A number may start a line and no row: inside a sentence, a nested list or a page's foot."""
    kept: list[Line] = []
    row, nested = None, False
    sentences = sum(map(is_ended, lines)) * 2 >= sum(bool(line.key) for line in lines)
    capitals = not all(line.text[:1].islower() for line in lines if line.key)
    for line in lines:
        span, reached = keys.bounds(line.key), keys.bounds(row.key) if row else None
        if row and span and reached:
            due = span[0] in keys.after(reached[1])
            deeper = line.indent >= row.indent + _NESTED
            nested = deeper and (nested or span[0] <= reached[1])
            inside = runs_on(kept[-1], replace(line, whole=line.text))
            inside = inside and (not due or (sentences and capitals))
            page = not (line.text or due) and span[0] == span[1] and bool(row.whole != row.key)
            if nested or (not line.marked and (inside or page)):
                line = line.unkeyed()
        row = line if line.key else row
        kept.append(line)
    return kept


def layouts(layout: Layout, starts: Callable[[Line], bool]) -> list[Layout]:
    """The layout with whole rows. Twice, if some lines may be either in a row or beside it."""
    runs: list[_Run] = []
    for line in layout.lines:
        if starts(line) or not runs:
            runs.append(_Run(line, []))
        else:
            runs[-1].rest.append(line)
    sentences = 2 * sum(run.is_sentence for run in runs) > len(runs)
    parted = [_parted(run, sentences=sentences, last=run is runs[-1]) for run in runs]
    strays = [line for _, doubtful in parted for line in doubtful]
    apart = replace(layout, lines=[row for row, _ in parted], left_out=[*layout.left_out, *strays])
    if not strays:
        return [apart]
    together = replace(layout, lines=[join(run.first, *run.rest) for run in runs])
    these = f"{strays[0].quoted} and the like are" if strays[1:] else f"{strays[0].quoted} is"
    return [together.but(f"{these} part of the row above"), apart.but(f"{these} left out")]


def _parted(run: _Run, *, sentences: bool, last: bool) -> tuple[Line, list[Line]]:
    """The row with the lines that surely belong to it, and those that may not."""
    own, strays = [run.first], list[Line]()
    for line in run.rest:
        above = own[-1]
        if not above.text or line.indent > run.first.indent + 1 or runs_on(above, line):
            belongs = True
        elif line.after_gap or _is_furniture(line):
            belongs = False
        else:
            # After the last row's last sentence may come anything that the page ends with.
            belongs = sentences and run.is_sentence and not (last and is_ended(above))
        (own if belongs else strays).append(line)
    return join(*own), strays


def _is_furniture(line: Line) -> bool:
    """A subheading, a page's number or its running title."""
    words = re.findall(r"[^\W\d]{4,}", line.whole)
    titled = all(word[0].isupper() for word in words) and not line.whole[:1].islower()
    return titled and not is_ended(line)
