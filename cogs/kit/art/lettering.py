"""Fitting words into a picture."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution

from PIL import ImageFont, features

_FONTS = "matplotlib/mpl-data/fonts/ttf"  # its typeface is all that is used
_TAG = re.compile(r" \w{1,2}$")
_NO_SUCH_LETTER = "\uffff"


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    name = f"{_FONTS}/DejaVuSans{'-Bold' * bold}.ttf"
    return ImageFont.truetype(str(distribution("matplotlib").locate_file(name)), size)


def spelt(name: str, otherwise: str) -> str:
    """Without the emoji that the typeface lacks. If it lacks a letter, `otherwise`."""
    kept = " ".join("".join(filter(_is_drawn, name)).split())
    return kept if kept and all(_is_drawn(c) for c in name if c.isalpha()) else otherwise


@lru_cache(maxsize=4096)
def width(text: str, size: int, *, bold: bool = False) -> float:
    return font(size, bold=bold).getlength(text)


def clipped(text: str, room: float, size: int, *, bold: bool = False) -> str:
    """It keeps a last letter or number, as in Guard B, which is all that tells two apart."""
    shown, end = text, "".join(_TAG.findall(text))
    for length in range(min(len(text) - len(end) - 1, int(room * 3 / size)), 0, -1):
        if width(shown, size, bold=bold) <= room:
            break
        shown = f"{text[:length].rstrip()}…{end}"
    return shown


def wrapped(text: str, room: float, size: int, *, bold: bool = False) -> list[str]:
    """On one line or two."""
    first, *rest = text.split() or [""]
    while rest and width(f"{first} {rest[0]}", size, bold=bold) <= room:
        first += f" {rest.pop(0)}"
    last = [clipped(" ".join(rest), room, size, bold=bold)] if rest else []
    return [clipped(first, room, size, bold=bold), *last]


@lru_cache(maxsize=4096)
def _is_drawn(char: str) -> bool:
    # Only raqm puts these in their order, and a host may lack it.
    if unicodedata.bidirectional(char) in ("R", "AL") and not features.check("raqm"):
        return False
    face = font(12, bold=True)
    return char.isprintable() and bytes(face.getmask(char)) != bytes(face.getmask(_NO_SUCH_LETTER))
