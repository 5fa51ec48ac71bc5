"""A quick canvas. Pillow's shapes have jagged edges, so each is drawn large once, and stamped."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from cogs.kit.art.lettering import font
from cogs.kit.art.palette import PAPER, mixed

WIDTH = 960  # a phone shows it at about a third of that, so no lettering is under 24

_FINER = 4


class Pen:
    """Draws a shape in a square of 100 by 100. Points are given as x, y, x, y and so on."""

    def __init__(self, mask: Image.Image) -> None:
        self._draw, self._scale = ImageDraw.Draw(mask), mask.width / 100
        self.ink = 255  # 0 rubs out

    def oval(self, x: float, y: float, across: float, up: float | None = None) -> None:
        up = up or across
        self._draw.ellipse(self._scaled([x - across, y - up, x + across, y + up]), self.ink)

    def stroke(self, width: float, *points: float) -> None:
        self._draw.line(self._scaled(points), self.ink, round(width * self._scale))
        for x, y in zip(points[::2], points[1::2], strict=True):
            self.oval(x, y, width / 2)

    def polygon(self, *points: float) -> None:
        self._draw.polygon(self._scaled(points), self.ink)

    def _scaled(self, values: Sequence[float]) -> list[float]:
        return [value * self._scale for value in values]


Shape = Callable[[Pen], None]


def disc(pen: Pen) -> None:
    pen.oval(50, 50, 50)


class Canvas:
    """A point that is a complex number has x for its real part, and y runs down."""

    def __init__(self, height: int, width: int = WIDTH) -> None:
        self.height = height
        self._image = Image.new("RGB", (width, height), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self, left: float, top: float, right: float, bottom: float, colour: str, radius: int = 0
    ) -> None:
        left, top, right, bottom = map(round, (left, top, right, bottom))
        self._image.paste(colour, (left + radius, top, right - radius, bottom))
        if radius:
            self._image.paste(colour, (left, top + radius, right, bottom - radius))
            for x in (left + radius, right - radius):
                for y in (top + 2 * radius, bottom):
                    self.stamp(disc, x, y, 2 * radius, colour)

    def fade(self, top: int, bottom: int, upper: str, lower: str) -> None:
        for y in range(top, bottom, 2):
            self.box(0, y, WIDTH, y + 2, mixed(upper, lower, (y - top) / (bottom - top)))

    def line(self, start: complex, end: complex, width: int, colour: str) -> None:
        left, right = sorted([round(start.real), round(end.real)])
        top, bottom = sorted([round(start.imag), round(end.imag)])
        corner = complex(left - width, top - width)
        size = (right - left + 2 * width) * _FINER, (bottom - top + 2 * width) * _FINER
        points = [((each - corner) * _FINER) for each in (start, end)]
        large = Image.new("L", size)
        ImageDraw.Draw(large).line([(each.real, each.imag) for each in points], 255, width * _FINER)
        self._image.paste(colour, (left - width, top - width), large.reduce(_FINER))

    def dots(self, start: complex, end: complex, width: int, colour: str) -> None:
        count = max(1, round(abs(end - start) / width / 2.5))
        for number in range(count + 1):
            self.spot(disc, start + (end - start) * number / count, width, colour)

    def spot(self, shape: Shape, middle: complex, size: int, colour: str) -> None:
        self.stamp(shape, middle.real, middle.imag + size / 2, size, colour)

    def stamp(
        self,
        shape: Shape,
        x: float,
        bottom: float,
        size: int,
        colour: str,
        *,
        flip: bool = False,
        filled: float = 1,
    ) -> None:
        """It stands on this point, and is `filled` from there up."""
        mask = _mask(shape, size, flip).crop((0, size - round(size * filled), size, size))
        self._image.paste(colour, (round(x - size / 2), round(bottom) - mask.height), mask)

    def text(
        self,
        x: float,
        baseline: float,
        words: str,
        size: int,
        colour: str,
        *,
        bold: bool = False,
        align: str = "m",
    ) -> None:
        """`align` is l, m or r."""
        place = round(x), round(baseline)
        self._draw.text(place, words, colour, font(size, bold=bold), anchor=f"{align}s")

    def png(self) -> bytes:
        self._image.save(file := BytesIO(), "PNG", compress_level=2)
        return file.getvalue()


@lru_cache(maxsize=256)
def _mask(shape: Shape, size: int, flip: bool) -> Image.Image:
    shape(Pen(large := Image.new("L", (size * _FINER, size * _FINER))))
    mask = large.reduce(_FINER)
    return mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if flip else mask
