"""Painting a fight: a street, the fighters on it, and a ruler under them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log
from random import Random

from cogs.games.superdead.combat.picture import figures
from cogs.games.superdead.combat.picture.layout import Spot, arrange
from cogs.kit.art import palette
from cogs.kit.art.canvas import WIDTH, Canvas, disc
from cogs.kit.art.lettering import spelt, width, wrapped
from cogs.kit.art.palette import AMBER, FAINT, INK, NIGHT, PANEL, PAPER, RED, RULE, mixed
from rules.games.superdead.combat.battlefield.tokens import Team, Token
from rules.games.superdead.model.fight import FULL_COVER
from rules.games.superdead.model.ranges import IMMEDIATE, band_at

_COLOURS: dict[Team, str] = {
    "heroes": palette.BLUE,
    "allies": palette.TEAL,
    "foes": RED,
    "zombies": palette.GREEN,
}
_CAPES = [AMBER, "#F08CC0", palette.TEAL, "#E9E4D8", palette.VIOLET, "#F0955A"]
_GRAVE = {"wounded", "severely wounded", "bitten"}
_SAND = "#C4B493"
# By whether it is night: the top of the sky, its foot, and the sun or the moon.
_SKIES = {True: (NIGHT, palette.DUSK, "#EFE6CF"), False: ("#25384F", "#B07A55", "#FBE3A6")}
_MARGIN, _HORIZON, _RULER, _APART = 16, 200, 108, 14
_NARROWEST, _WIDEST = 150, 230  # a fighter's cell
_NAME, _MARK, _LINE, _MARK_LINES = 28, 24, 31, 4
_FIGURES = {1: 132, 2: 112, 3: 96}  # their size, by the number of rows
# Those behind the one in front: how far aside, in cells, and how far back.
_CROWD = [(-0.16, 1), (0.16, 1), (-0.07, 2), (0.08, 2), (-0.24, 2), (0.24, 2)]
_HORDE = [
    (0.11 * (step + back % 2 / 2), back) for back in range(1, 6) for step in range(-2, 3 - back % 2)
]


@dataclass(frozen=True)
class _Lane:
    """A spot's strip of the street."""

    spot: Spot
    middle: float
    cell: float
    columns: int

    @property
    def colour(self) -> str:
        return _COLOURS[self.spot.tokens[0].team]


@dataclass(frozen=True)
class _Piece:
    token: Token
    x: float
    row: int
    cell: float
    flip: bool
    name: list[str]
    name_size: int
    marks: list[tuple[str, str]]  # each line, with its colour


def paint(title: str, tokens: Sequence[Token], *, night: bool) -> bytes:
    spots, rows = arrange([_lettered(each) for each in tokens])
    lanes = _lanes(spots, rows)
    pieces = [each for lane in lanes for each in _pieces(lane, flip=_faces_left(lane.spot, spots))]
    size, feet, y = _FIGURES[rows], [], _HORIZON - _FIGURES[rows] // 2
    for row in range(rows):
        feet.append(y + size)
        lines = max((len(e.name) + len(e.marks) for e in pieces if e.row == row), default=0)
        y += size + lines * _LINE + 32
    canvas = Canvas(y + _RULER)
    _backdrop(canvas, title, night=night)
    _ruler(canvas, lanes, chase=any(each.figure == "horde" for each in tokens))
    for piece in pieces:
        _figure(canvas, piece, feet[piece.row], size)
        _caption(canvas, piece, feet[piece.row])
    return canvas.png()


def _lettered(token: Token) -> Token:
    """A name that the typeface can't spell gives way to its place in the board's list."""
    noun = {"heroes": "Hero", "allies": "Ally"}.get(token.team, "Foe")
    return token.model_copy(update={"name": spelt(token.name, f"{noun} {token.number}")})


def _lanes(spots: Sequence[Spot], rows: int) -> list[_Lane]:
    """Each is as wide as its names need, and a longer gap gets more of the room that is left."""

    def wanted(token: Token) -> float:
        crowd = _WIDEST if token.figure == "horde" or token.count > 1 else _NARROWEST
        words = [width(token.name, _NAME, bold=True), *(width(e, _MARK) for e in token.marks)]
        return min(_WIDEST, max(crowd, max(words) + 28))

    cells = [max(map(wanted, spot.tokens)) for spot in spots]
    room = WIDTH - 2 * _MARGIN - _APART * (len(spots) - 1)
    while (needed := sum(c * e.columns(rows) for c, e in zip(cells, spots, strict=True))) > room:
        cells[cells.index(max(cells))] -= 2
    gaps = [log(1 + (b.near - a.far) / IMMEDIATE) for a, b in pairwise(spots)]
    share = (room - needed) / (sum(gaps) + 0.6)
    x, lanes = _MARGIN + 0.3 * share, []
    for spot, cell, gap in zip(spots, cells, [*gaps, 0], strict=False):
        columns = spot.columns(rows)
        lanes.append(_Lane(spot, x + columns * cell / 2, cell, columns))
        x += columns * cell + _APART + gap * share
    return lanes


def _faces_left(spot: Spot, spots: Sequence[Spot]) -> bool:
    """Toward the nearest enemy."""
    enemies = [each for each in spots if each.teams != spot.teams] or [spot]
    nearest = min(enemies, key=lambda each: abs(each.near - spot.near))
    return spots.index(nearest) < spots.index(spot)


def _pieces(lane: _Lane, *, flip: bool) -> Iterator[_Piece]:
    tokens, room = lane.spot.tokens, lane.cell - 8
    for place, token in enumerate(tokens):
        row, column = divmod(place, lane.columns)
        abreast = min(lane.columns, len(tokens) - row * lane.columns)
        x = lane.middle + (column - (abreast - 1) / 2) * lane.cell
        fits = all(width(word, _NAME, bold=True) <= room for word in token.name.split())
        size = _NAME if fits else _MARK
        name = wrapped(token.name, room, size, bold=True)
        name += [f"×{token.count}"] if token.count > 1 else []
        marks = [
            (line, _mark_colour(token, mark))
            for mark in token.marks
            for line in wrapped(mark, room, _MARK)
        ]
        yield _Piece(token, x, row, lane.cell, flip, name, size, marks[:_MARK_LINES])


def _mark_colour(token: Token, mark: str) -> str:
    if token.cover and mark == token.marks[-1]:
        return _SAND
    return FAINT if token.down else RED if mark in _GRAVE else AMBER


def _backdrop(canvas: Canvas, title: str, *, night: bool) -> None:
    above, glow, light = _SKIES[night]
    canvas.fade(0, _HORIZON, above, glow)
    canvas.stamp(disc, WIDTH - 84, 100, 80, mixed(mixed(above, glow, 0.3), light, 0.12))
    canvas.stamp(disc, WIDTH - 84, 88, 56, light)
    town = Random(7)  # the same in every picture
    for tallest, colour in [(112, mixed(glow, NIGHT, 0.55)), (76, mixed(PAPER, NIGHT, 0.5))]:
        left = -10
        while left < WIDTH:
            right, top = left + town.randrange(44, 92), _HORIZON - town.randrange(28, tallest)
            canvas.box(left, top, right, _HORIZON, colour)
            for x in range(left + 9, right - 12, 15):
                for y in range(top + 10, _HORIZON - 14, 18):
                    if town.random() < 0.07 and night:
                        canvas.box(x, y, x + 6, y + 9, mixed(colour, AMBER, 0.4))
            left = right + town.randrange(-6, 10)
    canvas.fade(_HORIZON, canvas.height - _RULER, PAPER, NIGHT)
    canvas.text(32, 58, title, 36, INK, bold=True, align="l")


def _figure(canvas: Canvas, piece: _Piece, feet: int, size: int) -> None:
    token, x, flip = piece.token, piece.x, piece.flip
    colour, ahead = _COLOURS[token.team], -1 if flip else 1
    shape = figures.fallen if token.down else figures.SHAPES[token.figure]
    colour = mixed(colour, RULE, 0.6) if token.down else colour
    canvas.stamp(figures.shadow, x, feet + size // 14, size, NIGHT)
    behind = _HORDE if token.figure == "horde" else _CROWD[: (token.count - 1) * (not token.down)]
    for aside, back in reversed(behind):
        faded, smaller = mixed(colour, PAPER, 0.36 + 0.09 * back), size - back * size // 12
        place = x + aside * piece.cell, feet - back * size / 7
        canvas.stamp(shape, *place, smaller, faded, flip=flip)
    if token.figure == "super" and not token.down:
        own = _CAPES[(token.number - 1) % len(_CAPES)]
        cloth = mixed(own, NIGHT, 0.3) if token.team == "heroes" else mixed(colour, NIGHT, 0.5)
        canvas.stamp(figures.cape, x, feet, size, cloth, flip=flip)
    canvas.stamp(shape, x, feet, size, colour, flip=flip)
    if token.cover:
        bags = round(size * (0.9 if token.cover == FULL_COVER else 0.62))
        canvas.stamp(figures.wall, x + ahead * size * 0.2, feet + 2, bags, _SAND)
    if "bitten" in token.marks:
        canvas.stamp(figures.drop, x - ahead * size * 0.28, feet - size * 0.76, size // 4, RED)


def _caption(canvas: Canvas, piece: _Piece, feet: int) -> None:
    y = feet + 8
    for line in piece.name:
        colour = FAINT if piece.token.down else INK
        canvas.text(piece.x, y := y + _LINE, line, piece.name_size, colour, bold=True)
    for line, colour in piece.marks:
        canvas.text(piece.x, y := y + _LINE, line, _MARK, colour)


def _ruler(canvas: Canvas, lanes: Sequence[_Lane], *, chase: bool) -> None:
    """It measures each gap, or in a chase, names each band."""
    top = canvas.height - _RULER
    canvas.box(0, top, WIDTH, canvas.height, NIGHT)
    y = top + (40 if chase else 58)
    for a, b in pairwise(lanes):
        gap, enemies = b.spot.near - a.spot.far, a.spot.teams != b.spot.teams
        middle, in_reach = (a.middle + b.middle) / 2, enemies and gap <= IMMEDIATE
        canvas.box(a.middle, y - 2, b.middle, y + 2, RED if in_reach else RULE)
        if not chase:
            canvas.text(middle, y - 14, f"{gap:,} ft", 28, INK if enemies else FAINT, bold=enemies)
            canvas.text(middle, y + 32, band_at(gap) * enemies, _MARK, RED if in_reach else FAINT)
    for lane in lanes:
        x, half, spot = lane.middle, lane.columns * lane.cell / 2, lane.spot
        edge = mixed(lane.colour, NIGHT, 0.3)
        canvas.box(x - half, _HORIZON + 10, x + half, top + 4, edge, 16)
        canvas.box(x - half, _HORIZON + 9, x + half, top, mixed(PANEL, lane.colour, 0.06), 16)
        canvas.box(x - 2, top, x + 2, y, edge)
        reach = 10 if spot.near == spot.far else 26  # longer for those who are strung out
        canvas.box(x - reach, y - 10, x + reach, y + 10, lane.colour, 10)
        if chase and spot.tokens[0].figure != "horde":
            canvas.text(x, y + 46, band_at(-spot.far), _NAME, INK, bold=True)
