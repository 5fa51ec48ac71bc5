"""Odds as pictures, sized for a phone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, pairwise
from math import ceil

from cogs.kit.art.canvas import WIDTH, Canvas, Pen, disc
from cogs.kit.art.lettering import clipped, spelt, width
from cogs.kit.art.palette import AMBER, BLUE, FAINT, GREEN, INK, RED, RULE
from rules.dice.chances import Chances

_DRAWN = Fraction(999, 1000)  # the far tails would squeeze the rest
_POINTS = 60
_MARKERS = 15
_LEFT, _RIGHT, _TOP, _BOTTOM = 120, WIDTH - 40, 84, 470
_FIGURES, _ROW, _MARKER = 30, 46, 20
_GRID_LINES, _TICKS = 7, 10  # at most


def _square(pen: Pen) -> None:
    pen.polygon(6, 6, 94, 6, 94, 94, 6, 94)


def _triangle(pen: Pen) -> None:
    pen.polygon(50, 0, 100, 95, 0, 95)


def _diamond(pen: Pen) -> None:
    pen.polygon(50, 0, 100, 50, 50, 100, 0, 50)


# Each line has a marker of its own too, so that colour is never all that tells them apart.
_LINES = [(BLUE, disc), (AMBER, _square), (RED, _triangle), (GREEN, _diamond)]


def spread(chances: Chances, target: int | None) -> bytes:
    """A bar for each total, or for each band of them when there are many."""
    totals = _totals([chances], target)
    heights = [float(chances.between(total, total + totals.step - 1)) for total in totals]
    title = "Chance of each total" if totals.step == 1 else f"Chance of each {totals.step:,} totals"
    chart = _Chart(range(totals.start, totals[-1] + totals.step), max(heights))
    chart.frame(title)
    for total, height in zip(totals, heights, strict=True):
        left, right = chart.x(total, -0.5), chart.x(total + totals.step, -0.5)
        colour, gap = _LINES[target is not None and total >= target][0], (right - left) * 0.075
        chart.canvas.box(left + gap, chart.y(height), right - gap, _BOTTOM, colour)
    return chart.png(target, offset=-0.5)


def reach(rolls: Sequence[tuple[str, Chances]], target: int | None) -> bytes:
    """A line for each roll: its chance of reaching each total."""
    totals = _totals([chances for _, chances in rolls], target)
    chart = _Chart(range(totals.start, totals[-1] + 1), 1, key_rows=ceil(len(rolls) / 2))
    chart.frame("Chance of this total or more")
    canvas = chart.canvas
    for place, ((name, chances), (colour, marker)) in enumerate(zip(rolls, _LINES, strict=False)):
        points = [complex(chart.x(e), chart.y(float(chances.at_least(e)))) for e in totals]
        for start, end in pairwise(points):
            canvas.line(start, end, 4, colour)
        key = complex(_LEFT + place % 2 * 400, _BOTTOM + (2 + place // 2) * _ROW)
        for point in [*points[:: ceil(len(totals) / _MARKERS)], key - _MARKER / 2 * 1j]:
            canvas.spot(marker, point, _MARKER, colour)
        label = clipped(spelt(name, f"Roll {place + 1}"), 350, _FIGURES)
        canvas.text(key.real + _MARKER, key.imag, label, _FIGURES, INK, align="l")
    return chart.png(target, offset=0)


def _totals(rolls: Sequence[Chances], target: int | None) -> range:
    lows, highs = zip(*(chances.middle(_DRAWN) for chances in rolls), strict=True)
    low, high = min(lows), max(highs)
    step = ceil((high - low + 1) / _POINTS)
    # A band begins at the target, so none straddles it.
    return range(low if target is None else low - (low - target) % step, high + 1, step)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least this."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


@dataclass
class _Chart:
    totals: range
    highest: float
    key_rows: int = 0
    canvas: Canvas = field(init=False)

    def __post_init__(self) -> None:
        self.canvas = Canvas(_BOTTOM + 64 + self.key_rows * _ROW)

    def x(self, total: int, offset: float = 0) -> float:
        share = (total - self.totals.start + offset + 0.5) / len(self.totals)
        return _LEFT + share * (_RIGHT - _LEFT)

    def y(self, chance: float) -> float:
        return _BOTTOM - chance / self.highest * (_BOTTOM - _TOP)

    def frame(self, title: str) -> None:
        canvas, totals = self.canvas, self.totals
        canvas.text(
            _LEFT, 50, clipped(title, _RIGHT - _LEFT, 32, bold=True), 32, INK, bold=True, align="l"
        )
        tenths = round(self.highest * 1000)  # of a percent
        for mark in range(0, tenths + 1, _round_step(tenths / _GRID_LINES)):
            y = self.y(mark / 1000)
            canvas.box(_LEFT, y - 1, _RIGHT, y + 1, RULE)
            canvas.text(_LEFT - 14, y + 9, f"{mark / 10:g}%", _FIGURES, FAINT, align="r")
        widest = max(width(_figure(each), _FIGURES) for each in (totals[0], totals[-1]))
        step = _round_step(len(totals) / min(_TICKS, (_RIGHT - _LEFT) / (widest + _FIGURES)))
        for total in totals[-totals.start % step :: step]:
            if widest / 2 <= (x := self.x(total)) <= WIDTH - widest / 2:
                canvas.text(x, _BOTTOM + 38, _figure(total), _FIGURES, FAINT)

    def png(self, target: int | None, offset: float) -> bytes:
        if target is not None and target in self.totals:
            x = self.x(target, offset)
            self.canvas.dots(complex(x, _TOP), complex(x, _BOTTOM), 5, INK)
        return self.canvas.png()


def _figure(total: int) -> str:
    return f"{total:,}".replace("-", "−")
