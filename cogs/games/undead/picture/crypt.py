"""Painting the conquest: the Candle in its niche, and a banner for each domain."""

from cogs.games.undead.picture import emblems
from cogs.games.undead.picture.banners import Banner
from cogs.kit.art import palette
from cogs.kit.art.canvas import WIDTH, Canvas, Shape, disc
from cogs.kit.art.lettering import clipped, spelt
from cogs.kit.art.palette import AMBER, FAINT, INK, NIGHT, PANEL, PAPER, RED, RULE, mixed
from rules.games.undead.model.book import BOOK, CandleTheme, Domain
from rules.games.undead.model.state import MAX_RATING

_DOMAINS: dict[Domain, tuple[Shape, str]] = {
    "horde": (emblems.skull, palette.BLUE),
    "horror": (emblems.ghost, palette.VIOLET),
    "corruption": (emblems.dead_tree, palette.GREEN),
}
_TIMEPIECES: dict[CandleTheme, tuple[Shape, str]] = {
    "crystal": (emblems.crystal, palette.TEAL),
    "countdown": (emblems.hourglass, AMBER),
    "runes": (emblems.gate, palette.TEAL),
    "egg": (emblems.egg, palette.GREEN),
    "orb": (emblems.orb, palette.VIOLET),
}
_STATES = {"": FAINT, "empowered": AMBER, "threatened": RED, "dominated": palette.GREEN}
_WAX, _NICHE = "#EFE6CF", "#282034"
_HEIGHT, _TOP, _MARGIN, _BANNER, _APART = 620, 92, 24, 160, 12
_NICHE_WIDTH, _SHELF, _TALLEST = 280, 456, 240


def paint(
    title: str,
    rot: int,
    banners: list[Banner],
    theme: CandleTheme,
    reading: str,
    candles: list[tuple[int, int]],
) -> bytes:
    canvas = Canvas(_HEIGHT)
    canvas.fade(0, _HEIGHT, NIGHT, mixed(PAPER, palette.DUSK, 0.3))
    canvas.text(32, 58, title, 36, INK, bold=True, align="l")
    canvas.text(WIDTH - 32, 58, f"Rot {rot}", 30, FAINT, bold=True, align="r")
    left = _MARGIN + (_NICHE_WIDTH + 16) * bool(candles)
    if candles:
        _niche(canvas, theme, reading, candles)
    for place, banner in enumerate(banners):
        _banner(canvas, banner, left, _TOP + place * (_BANNER + _APART))
    return canvas.png()


def _niche(
    canvas: Canvas, theme: CandleTheme, reading: str, candles: list[tuple[int, int]]
) -> None:
    left, right, middle = _MARGIN, _MARGIN + _NICHE_WIDTH, _MARGIN + _NICHE_WIDTH // 2
    canvas.stamp(disc, middle, _TOP + _NICHE_WIDTH, _NICHE_WIDTH, _NICHE)
    canvas.box(left, _TOP + _NICHE_WIDTH // 2, right, _SHELF, _NICHE)
    # The first that is not spent, or else the last.
    spent, size = next((e for e in candles if e[0] < e[1]), candles[-1])
    colour, shown = AMBER, size - spent if BOOK.candles[theme].counts_down else spent
    if theme == "candle":
        _candles(canvas, candles, middle)
    elif theme == "eclipse":
        _glow(canvas, middle, 290, 250, AMBER)
        canvas.stamp(disc, middle, 350, 120, _WAX)
        canvas.stamp(disc, middle + 78 * (1 - spent / size), 347, 114, NIGHT)
    else:
        shape, colour = _TIMEPIECES[theme]
        _glow(canvas, middle, 320, 260, colour)
        canvas.stamp(shape, middle, _SHELF - 12, 230, mixed(RULE, colour, 0.15))
        canvas.stamp(shape, middle, _SHELF - 12, 230, colour, filled=shown / size)
    canvas.box(left, _SHELF, right, _HEIGHT - _MARGIN, PANEL, 16)
    canvas.box(left, _SHELF - 4, right, _SHELF + 16, PANEL)
    step = (_NICHE_WIDTH - 36) / size
    for tick in range(size):
        x = left + 20 + tick * step
        canvas.box(x, _SHELF + 14, x + step - 4, _SHELF + 30, colour if tick < shown else RULE, 4)
    count, _, stage = reading.partition(", in ")
    canvas.text(middle, _SHELF + 80, count, 40, INK, bold=True)
    canvas.text(middle, _SHELF + 118, stage.capitalize() or BOOK.candles[theme].name, 26, FAINT)


def _candles(canvas: Canvas, candles: list[tuple[int, int]], middle: int) -> None:
    """What has burnt away leaves its ghost."""
    half, tick = 38 if len(candles) == 1 else 26, _TALLEST / candles[0][1]
    places = [middle + (n - (len(candles) - 1) / 2) * 78 for n in range(len(candles))]
    tops = [_SHELF - 18 - tick * (size - spent) for spent, size in candles]
    alight = next((n for n, (spent, size) in enumerate(candles) if spent < size), None)
    if alight is not None:
        _glow(canvas, places[alight], tops[alight] - 36, 150 if candles[1:] else 200, AMBER)
    for n, ((spent, size), x, top) in enumerate(zip(candles, places, tops, strict=True)):
        wax = _WAX if n == alight else mixed(_WAX, _NICHE, 0.45)
        for mark in range(size - spent + 1, size + 1):
            y = _SHELF - 18 - tick * mark
            canvas.box(x - half, y, x + half, y + 2, RULE)
        canvas.box(x - 2, top - 14, x + 2, top, palette.DIM)
        canvas.box(x - half, top, x + half, _SHELF, mixed(wax, AMBER, 0.25), 7)
        for across, drip in [(-0.75, 44), (-0.25, 20), (0.25, 62), (0.75, 28)]:
            at, foot = x + across * half, min(top + drip, _SHELF)
            canvas.box(at - half / 4, top, at + half / 4, foot, wax, 6)
        canvas.box(x - half + 4, top, x + half - 4, top + 12, wax)
        if n == alight:
            canvas.stamp(emblems.flame, x, top - 6, 76, AMBER)
            canvas.stamp(emblems.flame, x, top - 8, 40, "#FFF6DD")


def _glow(canvas: Canvas, x: float, y: float, across: int, colour: str) -> None:
    canvas.stamp(emblems.glow, x, y + across / 2, across, colour)


def _banner(canvas: Canvas, banner: Banner, left: int, top: int) -> None:
    (emblem, colour), right, x = _DOMAINS[banner.domain], WIDTH - _MARGIN, left + 136
    canvas.box(left, top + 4, right, top + _BANNER, mixed(colour, NIGHT, 0.3), 16)
    canvas.box(left, top, right, top + _BANNER - 4, mixed(PANEL, colour, 0.06), 16)
    canvas.stamp(emblem, left + 68, top + 126, 96, colour)
    canvas.text(x, top + 46, banner.domain.title(), 34, INK, bold=True, align="l")
    for rank in range(MAX_RATING):
        pip = colour if rank < banner.rating else RULE
        canvas.stamp(emblems.diamond, right - 74 - 36 * (MAX_RATING - 1 - rank), top + 51, 34, pip)
    canvas.text(right - 22, top + 46, str(banner.rating), 34, INK, bold=True, align="r")
    against = f"against {spelt(banner.faction, 'the living')}"
    canvas.text(x, top + 85, clipped(against, right - x - 20, 27), 27, FAINT, align="l")
    for place, shield in enumerate(banner.shields):
        at, fallen = x + 15 + 34 * place, shield == "confronted"
        shape = emblems.broken_shield if fallen else emblems.shield
        canvas.stamp(
            shape,
            at,
            top + 140,
            38,
            RULE if fallen else palette.DIM if shield == "secret" else _WAX,
        )
        if shield == "secret":
            canvas.text(at, top + 129, "?", 24, INK, bold=True)
    if not banner.shields:
        canvas.text(x, top + 131, "no defenses", 26, palette.DIM, align="l")
    canvas.text(
        right - 22, top + 131, banner.state, 26, _STATES[banner.state], bold=True, align="r"
    )
