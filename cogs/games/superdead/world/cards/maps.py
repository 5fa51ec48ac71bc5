"""The cards for the map and travel."""

from collections.abc import Callable, Sequence

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import clip, counted, dotted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.games.superdead.world.cards import time
from cogs.games.superdead.world.cards.drawing import numbers, picture
from cogs.kit.note_buttons import note_of
from rules.campaigns.durations import spell_minutes
from rules.core.parsing import fingerprint
from rules.games.superdead.model import noted
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import MILE, Map
from rules.games.superdead.world import places, time_passing, travel
from rules.games.superdead.world.tables import ENCOUNTERS
from rules.games.superdead.world.travel import Stop

NO_MAP = "There is no map yet. Start one with /map add, or with /world setting."
NOTHING_FOUND = "The party has discovered no places yet. A GM adds them with /map reveal."
_FILE = "map.png"
_ROUTE = 1000


def chart(city: Map, drawn: bytes, *, whole: bool) -> Card:
    """The key names each place's neighborhood, so that colour is never all that tells."""
    lines = [f"📍 The party is at **{escape(city.places[city.here].name)}**."] if city.here else []
    areas = [(key, area.name) for key, area in sorted(city.neighborhoods.items())]
    for area, title in [*areas, (None, "Elsewhere" if areas else "Places")]:
        inside = [
            f"**{number}**\N{NO-BREAK SPACE}{escape(place.name)}{'' if place.known else ' 🔒'}"
            for key, number in numbers(city).items()
            if (place := city.places[key]).neighborhood == area
        ]
        lines += [f"{escape(title)}: {dotted(*inside)}"] if inside else []
    return Card(
        title="The whole map" if whole else "The map",
        lines=lines,
        status="Hollow places and dotted routes are hidden from the players." if whole else "",
        tone=Tone.SECRET if whole else Tone.PLAIN,
        image_url=f"attachment://{_FILE}",
        files={_FILE: drawn},
    )


def for_the_book(play: SuperPlay, whole: bool) -> Callable[[], Card] | None:
    city = play.state.world.map if whole else play.state.world.map.as_known()
    return (lambda: chart(city, picture(city), whole=whole)) if city.places else None


def place(shown: places.PlaceShown, *, whole: bool) -> Card:
    ways = [
        dotted(f"→ {escape(way.to)}", _length(way.minutes), "🔒 hidden" if way.hidden else None)
        for way in shown.ways
    ]
    return Card(
        title=escape(shown.place.name),
        lines=[
            *([escape(shown.place.note)] if shown.place.note else []),
            *(ways or ["No routes."]),
        ],
        status=dotted(
            shown.neighborhood and escape(shown.neighborhood),
            "📍 The party is here" if shown.here else None,
            None if shown.place.known else "🔒 Not on the players' map",
        ),
        rows=[[note_of(noted.place(shown.place))]] if whole else [],
        tone=Tone.SECRET if whole else Tone.PLAIN,
    )


def place_shown(event: places.PlaceShown) -> Card:
    return place(event, whole=True)


def neighborhood_shown(event: places.NeighborhoodShown) -> Card:
    area = event.neighborhood
    return Card(
        title=escape(area.name),
        lines=[
            f"**Places:** {listed(event.places) if event.places else 'none yet'}",
            f"**Encounters:** {escape(area.encounters or ENCOUNTERS.name)}",
        ],
        status="Visited." if area.visited else "The first visit will bring an encounter.",
        tone=Tone.SECRET,
    )


def taken_off(event: places.TakenOffTheMap) -> Card:
    return Card(title=f"{escape(event.name)} is off the map", tone=Tone.SPENT)


def discovered(event: places.Discovered) -> Card:
    news = "📍 The party is at" if event.here else "🗺️ New on the map:"
    area = [f"In {escape(event.neighborhood)}."] if event.neighborhood else []
    return Card(title=f"{news} {escape(event.name)}", lines=area)


def plan(play: SuperPlay, stops: list[Stop]) -> Card:
    """The way, and for a GM the preview that every time skip gets."""
    goal, now = stops[-1], play.state.time
    if not play.by_gm:
        return Card(
            title=f"To {escape(goal.name)}",
            lines=_way(stops),
            status="A GM sets the party off, with the same command.",
            why=["travel"],
        )
    until = travel.arrival(play, stops)
    due = time_passing.falling_due(play, until)
    preview = time.preview(play, until, due, actions.MAP_TRAVEL, "")
    chances = [f"{each.chance} in 10" for each in travel.checks(now, goal.minutes)]
    new = [area.name for _, area in travel.first_visits(play.state.world.map, stops)]
    lines = [*_way(stops), f"🎲 Encounter checks: {', '.join(chances)}"]
    lines += [f"🎲 First visit, so a certain encounter: {listed(new)}"] if new else []
    # The last place that they reach before anything falls due.
    safe = sum(now + stop.minutes <= (due[0].at if due else until) for stop in stops[1:])
    halts = {safe: f"Stop at {stops[safe].name}", len(stops) - 1: "Travel"}
    buttons = [
        Button(
            label=label,
            action=actions.MAP_TRAVEL,
            args=f"{now},{fingerprint(goal.name)},{travel.mark(stops)},{legs}",
            style="primary" if stops[legs] is goal else "secondary",
        )
        for legs, label in halts.items()
        if legs
    ]
    return preview.but(lines=[*lines, "", *preview.lines], rows=[buttons], why=["travel"])


def travelled(event: travel.Travelled) -> Card:
    return Card(
        title=f"🚶 To {escape(event.stops[-1].name)}", lines=_way(event.stops), why=["travel"]
    )


def road_checked(event: travel.RoadChecked) -> Card:
    lines = [
        f"{'🌙' if check.night else '☀️'} To {spell_time(check.at)}: {die} against {check.chance}, "
        + ("**encounter**" if die <= check.chance else "quiet")
        for check, die in event.checks
    ]
    if event.lost_tables:
        lines.append(f"⚠️ {listed(event.lost_tables)} is gone, so I used the book's table.")
    return Card(
        title=f"The road to {escape(event.to)}: {counted(event.encounters, 'encounter')}",
        lines=lines,
        status="Each is also in `/gm screen`." if event.encounters > 1 else "",
        tone=Tone.SECRET,
    )


def _way(stops: Sequence[Stop]) -> list[str]:
    names = clip(" → ".join(stop.name for stop in stops), _ROUTE)
    return [escape(names), _length(stops[-1].minutes)]


def _length(minutes: int) -> str:
    return f"{minutes / MILE:g} mi, {spell_minutes(minutes)}"
