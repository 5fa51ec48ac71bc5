"""A map as a picture, which depends on nothing but the map that it is handed."""

from textwrap import wrap

from cogs.games.superdead.world.cards.layout import Spots, lay_out
from cogs.kit.art.canvas import Canvas, disc
from cogs.kit.art.lettering import spelt, width
from cogs.kit.art.palette import AMBER, BLUE, DIM, FAINT, GREEN, INK, PAPER, RED, TEAL, VIOLET
from rules.games.superdead.model.world import MILE, Map

_AREAS = [
    *(BLUE, AMBER, RED, GREEN, TEAL, "#E58AD8"),
    *("#DDD45A", "#C79A72", VIOLET, "#3FB5AC", "#F5A3A0", "#E8E0A8"),
]
_ROUTE, _MAX_PIXELS = 240, 2400
_LABEL = 12  # letters
# These and the sizes below are in lengths of a route.
_MARGIN = 0.5
_ALONG = (0.5, 0.4, 0.6, 0.3, 0.7)  # where a route's miles may go, the best first
_CLEAR = 0.12
_NAME_DROP = 0.19


def numbers(city: Map) -> dict[str, int]:
    """The card's key uses these too, for names that the picture's font can't spell."""
    return {key: number for number, key in enumerate(sorted(city.places), 1)}


def picture(city: Map) -> bytes:
    drawing = _Drawing(city, lay_out(city))
    drawing.routes()
    drawing.places()
    return drawing.canvas.png()


class _Drawing:
    def __init__(self, city: Map, spots: Spots) -> None:
        xs, ys = [spot.real for spot in spots.values()], [spot.imag for spot in spots.values()]
        corner = complex(min(xs) - _MARGIN, min(ys) - _MARGIN / 2)
        size = complex(max(xs) + _MARGIN, max(ys) + _MARGIN * 1.2) - corner
        self._city, self._scale = city, min(_ROUTE, _MAX_PIXELS / max(size.real, size.imag))
        self._spots = {key: (spot - corner) * self._scale for key, spot in spots.items()}
        self.canvas = Canvas(self._pixels(size.imag), self._pixels(size.real))

    def routes(self) -> None:
        city = self._city
        ends = [(self._spots[route.ends[0]], self._spots[route.ends[1]]) for route in city.routes]
        for route, (a, b) in zip(city.routes, ends, strict=True):
            if not route.hidden and all(city.places[end].known for end in route.ends):
                self.canvas.line(a, b, self._pixels(0.013), DIM)
            else:
                self.canvas.dots(a, b, self._pixels(0.018), DIM)
        for route, (a, b) in zip(city.routes, ends, strict=True):
            # Below the middle of a steep route, to clear the name that hangs under its top end.
            along = (a - b) / abs(a - b)
            drop = along * along.imag * _NAME_DROP * self._scale
            spots = [a + (b - a) * share + drop for share in _ALONG]
            others = [each for each in ends if each != (a, b)]
            room = _CLEAR * self._scale
            clear = (e for e in spots if all(_distance(e, *other) > room for other in others))
            self._write(next(clear, spots[0]), f"{route.minutes / MILE:g} mi", FAINT, 0.1)

    def places(self) -> None:
        city = self._city
        colours = dict(zip(sorted(city.neighborhoods), _AREAS, strict=False))
        for key, place in city.places.items():
            lines = wrap(spelt(place.name, ""), _LABEL, max_lines=3, placeholder="…")
            for number, line in enumerate(lines):
                drop = (_NAME_DROP + 0.04 + 0.13 * number) * self._scale
                self._write(self._spots[key] + drop * 1j, line, INK, 0.115)
        for key, number in numbers(city).items():
            place, spot = city.places[key], self._spots[key]
            colour = colours.get(place.neighborhood or "", FAINT)
            rings = [(0.32, INK), (0.29, PAPER)] if key == city.here else []
            rings += [(0.25, colour)] if place.known else [(0.25, colour), (0.215, PAPER)]
            for size, ink in rings:
                self.canvas.spot(disc, spot, 2 * self._pixels(size / 2), ink)
            size, ink = self._pixels(0.13), PAPER if place.known else colour
            self.canvas.text(spot.real, spot.imag + size * 0.36, str(number), size, ink, bold=True)

    def _write(self, middle: complex, words: str, colour: str, height: float) -> None:
        """On a patch of the ground, so that no route runs through it."""
        size, x, y = self._pixels(height), middle.real, middle.imag
        half = width(words, size) / 2 + 2
        self.canvas.box(x - half, y - size * 0.55, x + half, y + size * 0.6, PAPER)
        self.canvas.text(x, y + size * 0.36, words, size, colour)

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self._scale))


def _distance(point: complex, start: complex, end: complex) -> float:
    """To the nearest point of the line between them."""
    share = min(max(((point - start) / (end - start)).real, 0), 1)
    return abs(start + (end - start) * share - point)
