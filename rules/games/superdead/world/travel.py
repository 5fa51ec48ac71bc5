"""Walking the map: the route, the time that it takes, and what is met on the way."""

from collections.abc import Iterator
from heapq import heappop, heappush

from rules.campaigns.durations import spell_minutes
from rules.core.events import Event, Secret
from rules.core.likeness import key_of
from rules.core.model import Model
from rules.core.parsing import fingerprint
from rules.core.refusal import Refusal
from rules.games.superdead.model.clock import is_night, spell_time
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import LONGEST_WALK, MILE, Map, Neighborhood
from rules.games.superdead.world import places, time_passing
from rules.games.superdead.world.tables import ENCOUNTERS
from rules.tables import collection

# By whether it is night.
_MILES_A_CHECK = {False: 3, True: 2}
_CHANCE_A_MILE = {False: 2, True: 4}


class Stop(Model):
    name: str
    minutes: int  # since setting out


class Check(Model):
    at: int  # when its stretch ends
    night: bool
    chance: int  # in 10


class Travelled(Event, kind="superdead.Travelled", record="headline"):
    stops: list[Stop]


class RoadChecked(Secret, kind="superdead.RoadChecked"):
    to: str
    checks: list[tuple[Check, int]]  # each with its die
    encounters: int
    lost_tables: list[str]


def route(play: SuperPlay, name: str) -> list[Stop]:
    """Over the players' map, so the way and its length tell them nothing. A GM may end it at a
    hidden place."""
    city = play.state.world.map
    goal = places.find(places.seen_by_caller(play), name)
    if city.here is None:
        raise Refusal(
            "The party isn't on the map yet. " + play.ask_a_gm("A GM places it with /map here.")
        )
    if goal == city.here:
        raise Refusal(f"The party is at {city.places[goal].name} already. Choose another place.")
    if stops := _shortest(city.as_known(goal), goal):
        return stops
    if play.by_gm and (stops := _shortest(city, goal)):
        raise Refusal(
            f"The way there is hidden from the players: {', '.join(s.name for s in stops)}. "
            "Travel one leg at a time, or open it with /map reveal and /map link."
        )
    way_out = (
        "Add one with /map link." if play.by_gm else play.ask_a_gm("Ask around, or ask your GM.")
    )
    raise Refusal(f"No known route leads to {city.places[goal].name}. {way_out}")


def checks(start: int, minutes: int) -> Iterator[Check]:
    """Each started mile goes by the light that it starts in, and no check mixes day and night."""
    at, end = start, start + minutes
    while at < end:
        night, miles = is_night(at), 0
        while at < end and is_night(at) == night and miles < _MILES_A_CHECK[night]:
            at, miles = min(at + MILE, end), miles + 1
        yield Check(at=at, night=night, chance=miles * _CHANCE_A_MILE[night])


def first_visits(city: Map, stops: list[Stop]) -> list[tuple[Stop, Neighborhood]]:
    firsts: dict[str, tuple[Stop, Neighborhood]] = {}
    for stop in stops[1:]:
        area = city.neighborhood_of(key_of(stop.name))
        if area and not area.visited:
            firsts.setdefault(area.name, (stop, area))
    return list(firsts.values())


def arrival(play: SuperPlay, stops: list[Stop]) -> int:
    if stops[-1].minutes > LONGEST_WALK:
        raise Refusal(
            f"That is {spell_minutes(stops[-1].minutes)} on foot, and one trip takes up to "
            f"{spell_minutes(LONGEST_WALK)}. Stop at {stops[1].name} or further along first."
        )
    return time_passing.check_skip(play, play.state.time + stops[-1].minutes)


def mark(stops: list[Stop]) -> str:
    """Short enough for a button, and different for any other route."""
    return fingerprint(str([(stop.name, stop.minutes) for stop in stops]))


def previewed(play: SuperPlay, goal: str, marked: str) -> list[Stop]:
    """The route that a preview showed, from the fingerprint of its goal and its `mark`."""
    for name in places.names(play.state.world.map):
        if fingerprint(name) == goal and mark(stops := route(play, name)) == marked:
            return stops
    raise Refusal("The map has changed since that preview. Run /map travel again.")


def travel(play: SuperPlay, stops: list[Stop]) -> list[Event]:
    city, start, until = play.state.world.map, play.state.time, arrival(play, stops)
    if play.channel_id in play.state.fights:
        play.bar("A fight is still going on. Use /combat end first.")
    rolled = [(each, play.secret_dice.roll(10)) for each in checks(start, until - start)]
    events = _encounters(play, stops, rolled)
    for stop in stops[1:]:
        places.arrive(city, key_of(stop.name))
    play.campaign.scenes.pop(play.channel_id, None)  # its name and its light are left behind
    left = time_passing.end_scene(play)
    return [Travelled(stops=stops), *events, *left, *time_passing.skip(play, until)]


def _encounters(play: SuperPlay, stops: list[Stop], rolled: list[tuple[Check, int]]) -> list[Event]:
    city, start = play.state.world.map, play.state.time
    met: list[tuple[int, Neighborhood | None, str]] = []
    for check, die in rolled:
        if die <= check.chance:
            ahead = next(stop for stop in stops if start + stop.minutes >= check.at)
            met.append((check.at, city.neighborhood_of(key_of(ahead.name)), f"toward {ahead.name}"))
    for stop, new in first_visits(city, stops):
        met.append((start + stop.minutes, new, f"first time in {new.name}"))
    tables, events, lost = collection.every_table(play), [], set()
    for at, area, where in sorted(met, key=lambda each: each[0]):
        name = area.encounters if area and area.encounters else ENCOUNTERS.name
        if key_of(name) not in tables:
            lost.add(name)
        occasion = f"{spell_time(at).capitalize()}, {where}"
        table = tables.get(key_of(name), ENCOUNTERS)
        events.append(collection.roll_in_secret(play, table, occasion))
    # Sent for a quiet road too, so that the GM's ping tells nobody anything.
    checked = RoadChecked(
        to=stops[-1].name, checks=rolled, encounters=len(met), lost_tables=sorted(lost)
    )
    return [checked, *events]


def _shortest(city: Map, goal: str) -> list[Stop] | None:
    assert city.here is not None
    reached: dict[str, int] = {}
    frontier = [(0, [city.here])]
    while frontier:
        minutes, path = heappop(frontier)
        if (key := path[-1]) in reached:
            continue
        reached[key] = minutes
        if key == goal:
            return [Stop(name=city.places[each].name, minutes=reached[each]) for each in path]
        for way in places.describe(city, key).ways:
            heappush(frontier, (minutes + way.minutes, [*path, key_of(way.to)]))
    return None
