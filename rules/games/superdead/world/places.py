"""Drawing up the point crawl: places, neighborhoods and routes, and what the table has found."""

from rules.core.events import Event, SecretReply
from rules.core.likeness import fold, key_in, key_of
from rules.core.model import Model
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.model import noted
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import (
    MAX_NEIGHBORHOODS,
    MAX_PLACES,
    MAX_ROUTES,
    MILE,
    Map,
    Neighborhood,
    Place,
    Route,
)
from rules.record import notes
from rules.tables import collection

_NONE = {"none", "-"}


class Way(Model):
    """A route, from one of its ends."""

    to: str
    minutes: int
    hidden: bool


class PlaceShown(SecretReply, kind="superdead.PlaceShown"):
    place: Place
    neighborhood: str | None
    here: bool
    ways: list[Way]


class NeighborhoodShown(SecretReply, kind="superdead.NeighborhoodShown"):
    neighborhood: Neighborhood
    places: list[str]


class TakenOffTheMap(SecretReply, kind="superdead.TakenOffTheMap"):
    name: str


class Discovered(Event, kind="superdead.Discovered", record="headline"):
    name: str
    neighborhood: str | None
    here: bool


def seen_by_caller(play: SuperPlay) -> Map:
    return play.state.world.map if play.by_gm else play.state.world.map.as_known()


def names(city: Map) -> list[str]:
    return [place.name for _, place in sorted(city.places.items())]


def find(city: Map, name: str) -> str:
    return key_of(choose(name, names(city), "place on the map"))


def describe(city: Map, key: str) -> PlaceShown:
    area = city.neighborhood_of(key)
    ways = [
        Way(to=city.places[end].name, minutes=route.minutes, hidden=route.hidden)
        for route in city.routes
        for end in route.ends
        if key in route.ends and end != key
    ]
    return PlaceShown(
        place=city.places[key],
        neighborhood=area.name if area else None,
        here=city.here == key,
        ways=sorted(ways, key=lambda way: (way.minutes, way.to)),
    )


def add(
    play: SuperPlay,
    name: str,
    neighborhood: str | None = None,
    note: str | None = None,
    *,
    known: bool | None = None,
) -> list[Event]:
    """For a place that is there already, only what is given changes."""
    city, name = play.state.world.map, read_name(name)
    key = key_in(city.places, name)
    if len({*city.places, key}) > MAX_PLACES:
        raise Refusal(f"A map holds {MAX_PLACES} places. Make room with /map remove.")
    if known is False and city.here == key:
        raise Refusal("The party is there, so it can't be hidden. Move them with /map here first.")
    place = city.places.setdefault(key, Place(name=name))
    if neighborhood:
        place.neighborhood = None if fold(neighborhood) in _NONE else _area(city, neighborhood)
    if note and fold(note) in _NONE:
        notes.clear(play, noted.place(place))
    elif note:
        notes.write_about(play, noted.place(place), note)
    if known is not None:
        place.known = known
    if city.here == key:
        arrive(city, key)
    return [describe(city, key)]


def link(
    play: SuperPlay, start: str, end: str, miles: float | None, *, hidden: bool | None = None
) -> list[Event]:
    """A new route is a mile long and in plain sight. An old one keeps what isn't given."""
    city = play.state.world.map
    ends = _ends(city, start, end)
    route = next((route for route in city.routes if set(route.ends) == set(ends)), None)
    if route is None:
        if len(city.routes) >= MAX_ROUTES:
            raise Refusal(f"A map holds {MAX_ROUTES} routes. Make room with /map unlink.")
        city.routes.append(route := Route(ends=ends, minutes=MILE))
    if miles is not None:
        route.minutes = round(miles * MILE)
    if hidden is not None:
        route.hidden = hidden
    return [describe(city, find(city, start))]


def unlink(play: SuperPlay, start: str, end: str) -> list[Event]:
    city = play.state.world.map
    ends = set(_ends(city, start, end))
    others = [route for route in city.routes if set(route.ends) != ends]
    if others == city.routes:
        raise Refusal("No route joins those two. /map show lists a place's routes.")
    city.routes = others
    return [describe(city, find(city, start))]


def remove(play: SuperPlay, name: str) -> list[Event]:
    city = play.state.world.map
    key = find(city, name)
    if key == play.state.world.safe_house.place:
        play.bar("That is the safe house. Pick another first, with /map safehouse place:.")
    city.routes = [route for route in city.routes if key not in route.ends]
    city.here = None if city.here == key else city.here
    return [TakenOffTheMap(name=city.places.pop(key).name)]


def set_neighborhood(
    play: SuperPlay, name: str, encounters: str | None, *, visited: bool | None = None
) -> list[Event]:
    city = play.state.world.map
    key = _area(city, name)
    area = city.neighborhoods[key]
    if encounters:
        area.encounters = collection.find(play, encounters).name
    if visited is not None:
        area.visited = visited
    inside = [place.name for place in city.places.values() if place.neighborhood == key]
    return [NeighborhoodShown(neighborhood=area, places=inside)]


def remove_neighborhood(play: SuperPlay, name: str) -> list[Event]:
    city = play.state.world.map
    name = choose(name, [area.name for area in city.neighborhoods.values()], "neighborhood")
    for place in city.places.values():
        if place.neighborhood == key_of(name):
            place.neighborhood = None
    del city.neighborhoods[key_of(name)]
    return [TakenOffTheMap(name=name)]


def reveal(play: SuperPlay, name: str) -> list[Event]:
    city = play.state.world.map
    key = find(city, name)
    if city.places[key].known:
        raise Refusal(f"{city.places[key].name} is on the players' map already.")
    city.places[key].known = True
    return [_discovered(city, key)]


def put_party(play: SuperPlay, name: str) -> list[Event]:
    """With no time gone and nothing rolled."""
    city = play.state.world.map
    if city.here not in (None, key := find(city, name)):
        play.campaign.scenes.pop(play.channel_id, None)
    arrive(city, key)
    return [_discovered(city, key)]


def arrive(city: Map, key: str) -> None:
    city.places[key].known = True
    city.here = key
    if area := city.neighborhood_of(key):
        area.visited = True


def _discovered(city: Map, key: str) -> Discovered:
    shown = describe(city, key)
    return Discovered(name=shown.place.name, neighborhood=shown.neighborhood, here=shown.here)


def _area(city: Map, name: str) -> str:
    name = read_name(name, "neighborhood")
    key = key_in(city.neighborhoods, name)
    if len({*city.neighborhoods, key}) > MAX_NEIGHBORHOODS:
        raise Refusal(
            f"A map holds {MAX_NEIGHBORHOODS} neighborhoods. Remove one with /map neighborhood."
        )
    city.neighborhoods.setdefault(key, Neighborhood(name=name))
    return key


def _ends(city: Map, start: str, end: str) -> tuple[str, str]:
    first, second = sorted([find(city, start), find(city, end)])
    if first == second:
        raise Refusal("A route joins two different places. Choose another for one end.")
    return first, second
