"""A map as a picture, which depends on nothing but the map that it is handed."""

from cmath import phase, rect
from io import BytesIO
from itertools import combinations
from textwrap import fill
from typing import TYPE_CHECKING

from cogs.kit.art.palette import AMBER, BLUE, DIM, FAINT, GREEN, INK, PAPER, RED, TEAL, VIOLET
from rules.games.superdead.model.world import MILE, Map

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Spots = dict[str, complex]  # in lengths of a route

_AREAS = [
    *(BLUE, AMBER, RED, GREEN, TEAL, "#E58AD8"),
    *("#DDD45A", "#C79A72", VIOLET, "#3FB5AC", "#F5A3A0", "#E8E0A8"),
]
_FIGURES = {"ha": "center", "va": "center_baseline", "weight": "bold", "zorder": 5}
_INCHES = 1.8  # a route
_MARGIN = 0.55
_ROOM = 0.8  # between any two places
_PASSES = 150
_DPI = 130
_MAX_PIXELS = 2400
_LABEL = 14
_NAME_DROP = 0.15


def numbers(city: Map) -> dict[str, int]:
    """The card's key uses these too, for names that the picture's font can't spell."""
    return {key: number for number, key in enumerate(sorted(city.places), 1)}


def picture(city: Map) -> bytes:
    from matplotlib.figure import Figure

    spots = lay_out(city)
    xs, ys = [spot.real for spot in spots.values()], [spot.imag for spot in spots.values()]
    across, up = (min(xs) - _MARGIN, max(xs) + _MARGIN), (min(ys) - _MARGIN, max(ys) + _MARGIN / 2)
    size = (across[1] - across[0]) * _INCHES, (up[1] - up[0]) * _INCHES
    figure = Figure(figsize=size, dpi=min(_DPI, _MAX_PIXELS / max(size)), facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=across, ylim=up)
    axes.set_axis_off()
    _draw_places(axes, city, spots)
    _draw_routes(axes, city, spots)
    drawn = BytesIO()
    figure.savefig(drawn, format="png")
    return drawn.getvalue()


def lay_out(city: Map) -> Spots:
    """Places sit as far apart as the routes between them are many, so labels have room."""
    import networkx

    keys = sorted(city.places)
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(keys)
    graph.add_edges_from(sorted(route.ends for route in city.routes))
    hops = dict(networkx.all_pairs_shortest_path_length(graph))
    start = networkx.spring_layout(graph, seed=1, scale=len(keys) ** 0.5)
    spots = {key: complex(*start[key]) for key in keys}
    for done in range(_PASSES):
        for a, b in combinations(keys, 2):
            gap = spots[a] - spots[b] or complex(_ROOM / 100)
            # Under 1, the power curls a long chain up. Places with no way between keep close.
            wanted = hops[a][b] ** 0.8 if b in hops[a] else min(max(abs(gap), 1), len(keys) ** 0.5)
            # The last third only makes room.
            pull = max(0, 1 - 1.5 * done / _PASSES) / wanted**2
            if abs(gap) < _ROOM:
                wanted, pull = _ROOM, 1
            step = gap * (1 - wanted / abs(gap)) * pull / 2
            spots[a], spots[b] = spots[a] - step, spots[b] + step
    return _on_its_side(spots)


def _on_its_side(spots: Spots) -> Spots:
    """Turned to run from left to right, since Discord shrinks a tall picture."""
    middle = sum(spots.values()) / len(spots)
    slant = phase(sum((spot - middle) ** 2 for spot in spots.values())) / 2
    return {key: (spot - middle) * rect(1, -slant) for key, spot in spots.items()}


def _draw_routes(axes: "Axes", city: Map, spots: Spots) -> None:
    for route in city.routes:
        a, b = (spots[end] for end in route.ends)
        known = not route.hidden and all(city.places[end].known for end in route.ends)
        axes.plot([a.real, b.real], [a.imag, b.imag], "-" if known else ":", color=DIM, zorder=1)
        # Below the middle of a steep route, to clear the name that hangs under its top end.
        along = (a - b) / abs(a - b)
        middle = (a + b) / 2 - along * along.imag * _NAME_DROP
        _write(axes, middle, f"{route.minutes / MILE:g} mi", FAINT, 9, "center")


def _draw_places(axes: "Axes", city: Map, spots: Spots) -> None:
    colours = dict(zip(sorted(city.neighborhoods), _AREAS, strict=False))
    for key, number in numbers(city).items():
        place, spot = city.places[key], spots[key]
        colour = colours.get(place.neighborhood or "", FAINT)
        face, figures = (colour, PAPER) if place.known else (PAPER, colour)
        if key == city.here:
            axes.scatter(spot.real, spot.imag, 800, PAPER, edgecolors=INK, lw=2, zorder=3)
        axes.scatter(spot.real, spot.imag, 400, face, edgecolors=colour, lw=1.5, zorder=4)
        axes.text(spot.real, spot.imag, str(number), _FIGURES, color=figures)
        name = fill(_spellable(place.name), _LABEL, max_lines=3, placeholder="…")
        _write(axes, spot - _NAME_DROP * 1j, name, INK, 11, "top")


def _write(axes: "Axes", spot: complex, text: str, colour: str, size: float, edge: str) -> None:
    axes.text(
        spot.real,
        spot.imag,
        text,
        color=colour,
        fontsize=size,
        ha="center",
        va=edge,
        parse_math=False,
        bbox={"facecolor": PAPER, "edgecolor": "none", "pad": 1},
        zorder=2,
    )


def _spellable(name: str) -> str:
    """matplotlib would write each missing letter to the host's log."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties()))
    return "".join(char if font.get_char_index(ord(char)) else "·" for char in name)
