"""Odds as pictures, sized for a phone. matplotlib is imported by the first of them."""

from collections.abc import Sequence
from fractions import Fraction
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING

from cogs.kit.art.palette import AMBER, BLUE, FAINT, GREEN, INK, PAPER, RED, RULE
from rules.dice.chances import Chances

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_DRAWN = Fraction(999, 1000)  # the far tails would squeeze the rest
_POINTS = 60
_MARKERS = 15
# Each line has a marker of its own too, so that colour is never all that tells them apart.
_LINES = [(BLUE, "o"), (AMBER, "s"), (RED, "^"), (GREEN, "D")]


def spread(chances: Chances, target: int | None) -> bytes:
    """A bar for each total, or for each band of them when there are many."""
    totals = _totals([chances], target)
    label = "Chance of each total" if totals.step == 1 else f"Chance of each {totals.step} totals"
    figure, axes = _blank(label)
    axes.bar(
        [total + (totals.step - 1) / 2 for total in totals],
        [float(chances.between(total, total + totals.step - 1)) for total in totals],
        width=0.85 * totals.step,
        color=[_LINES[target is not None and total >= target][0] for total in totals],
    )
    return _png(figure, axes, totals, target, offset=-0.5)


def reach(rolls: Sequence[tuple[str, Chances]], target: int | None) -> bytes:
    """A line for each roll: its chance of reaching each total."""
    totals = _totals([chances for _, chances in rolls], target)
    figure, axes = _blank("Chance of this total or more")
    for (name, chances), (colour, marker) in zip(rolls, _LINES, strict=False):
        heights = [float(chances.at_least(total)) for total in totals]
        every = ceil(len(totals) / _MARKERS)
        axes.plot(list(totals), heights, color=colour, marker=marker, markevery=every, label=name)
    axes.set_ylim(0, 1.04)
    axes.legend(loc="upper right", facecolor=PAPER, edgecolor=RULE, labelcolor=INK)
    return _png(figure, axes, totals, target, offset=0)


def _totals(rolls: Sequence[Chances], target: int | None) -> range:
    lows, highs = zip(*(chances.middle(_DRAWN) for chances in rolls), strict=True)
    low, high = min(lows), max(highs)
    step = ceil((high - low + 1) / _POINTS)
    # A band begins at the target, so none straddles it.
    return range(low if target is None else low - (low - target) % step, high + 1, step)


def _blank(title: str) -> tuple["Figure", "Axes"]:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure(figsize=(5, 2.8), dpi=160, facecolor=PAPER)
    figure.subplots_adjust(left=0.13, right=0.96, top=0.88, bottom=0.14)
    axes = figure.add_subplot(facecolor=PAPER)
    axes.set_title(title, color=INK, fontsize=12, weight="bold", loc="left")
    axes.tick_params(colors=FAINT, length=0)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=RULE)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    return figure, axes


def _png(figure: "Figure", axes: "Axes", totals: range, target: int | None, offset: float) -> bytes:
    if target is not None and totals.start <= target < totals.stop:
        axes.axvline(target + offset, color=INK, linestyle=":")
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
