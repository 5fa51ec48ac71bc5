"""The content, read and checked once."""

from importlib.resources import files

from rules.core.books import read_book
from rules.games.superdead.director.content import shapes

_NAMES = sorted(
    each.name.removesuffix(".toml") for each in (files(__package__) / "adventures").iterdir()
)

ADVENTURES = {
    name: read_book(__package__, f"adventures/{name}", shapes.Adventure) for name in _NAMES
}
READY = "nine_oclock"  # the one that Play now starts
OBSTACLES = read_book(__package__, "obstacles", dict[str, shapes.Obstacle])
SITES = read_book(__package__, "sites", dict[str, shapes.SiteKind])
SURVIVORS = read_book(__package__, "survivors", dict[str, shapes.Survivor])
DILEMMAS = read_book(__package__, "dilemmas", dict[str, shapes.Scene])
VILLAINS = read_book(__package__, "villains", dict[str, shapes.Villain])  # by setting
LINES = read_book(__package__, "lines", shapes.Lines)
