"""What a campaign remembers of its map and plot. All of it is secret until marked as known."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.likeness import key_of
from rules.core.model import Model
from rules.core.parsing import Id, Name
from rules.core.table import PRINTABLE
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.sheet import Minute

MAX_PLACES = 50
MAX_NEIGHBORHOODS = 12
MAX_ROUTES = 120
MAX_ENTRIES = 100
MAX_STASHED = 300
MAX_SESSION = 999
TEXT_LENGTH = 300
MILE = 20  # minutes
LONGEST_WALK = 12 * HOUR

Text = Annotated[str, Field(max_length=TEXT_LENGTH, pattern=PRINTABLE)]
Kind = Literal["point", "hook", "clue", "timeline"]
EntryId = Annotated[str, Field(pattern=r"^[a-z0-9]{1,20}$")]  # it rides on buttons


class Neighborhood(Model):
    name: Name
    encounters: Name | None = None  # a table. None is the book's
    visited: bool = False


class Place(Model):
    name: Name
    neighborhood: str | None = None
    note: Text | None = None  # or its opening, if there is a `note_id`
    note_id: Id | None = None
    known: bool = False


class Route(Model):
    ends: tuple[str, str]
    minutes: int = Field(ge=1, le=LONGEST_WALK)
    hidden: bool = False  # even when both its ends are known


class Map(Model):
    """The point crawl. Places and neighborhoods are filed, and referred to, by name's key."""

    places: dict[str, Place] = Field(default_factory=dict, max_length=MAX_PLACES)
    neighborhoods: dict[str, Neighborhood] = Field(
        default_factory=dict, max_length=MAX_NEIGHBORHOODS
    )
    routes: list[Route] = Field(default_factory=list, max_length=MAX_ROUTES)
    here: str | None = None

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        names = [(key, each.name) for key, each in self.places.items()]
        names += [(key, each.name) for key, each in self.neighborhoods.items()]
        if any(key != key_of(name) for key, name in names):
            raise ValueError("each place and neighborhood must be under its name in lower case")
        if not {place.neighborhood for place in self.places.values()} <= {
            None,
            *self.neighborhoods,
        }:
            raise ValueError("a place is in a neighborhood that isn't on the map")
        pairs = {frozenset(route.ends) for route in self.routes}
        if any(len(pair & self.places.keys()) != 2 for pair in pairs):
            raise ValueError("each route must join two places that are on the map")
        if len(pairs) < len(self.routes):
            raise ValueError("two routes join the same places")
        if self.here is not None and not (
            self.here in self.places and self.places[self.here].known
        ):
            raise ValueError("the party must be at a known place")
        return self

    def as_known(self, *also: str) -> "Map":
        """The players' copy. Whatever they are shown is made from this alone."""
        places = {
            key: Place(name=place.name, neighborhood=place.neighborhood, known=True)
            for key, place in sorted(self.places.items())
            if place.known or key in also
        }
        named = sorted({place.neighborhood for place in places.values() if place.neighborhood})
        routes = [r for r in self.routes if not r.hidden and places.keys() >= set(r.ends)]
        return Map(
            places=places,
            neighborhoods={key: Neighborhood(name=self.neighborhoods[key].name) for key in named},
            routes=sorted(routes, key=lambda route: route.ends),
            here=self.here,
        )

    def neighborhood_of(self, key: str) -> Neighborhood | None:
        return self.neighborhoods.get(self.places[key].neighborhood or "")


class Entry(Model):
    kind: Kind
    text: Text  # or a clue's opening, if there is a `note_id`
    note_id: Id | None = None
    session: int | None = Field(default=None, ge=1, le=MAX_SESSION)
    at: Minute | None = None
    known: bool = False
    done: bool = False  # played, followed up or foiled

    @model_validator(mode="after")
    def _placed_by_its_kind(self) -> Self:
        if (self.session is not None) != (self.kind == "point"):
            raise ValueError("plot points have a session, and nothing else does")
        if (self.at is not None) != (self.kind == "timeline"):
            raise ValueError("timeline entries have a time, and nothing else does")
        return self


class SafeHouse(Model):
    """It is no secret. Its residents are marked among the NPCs."""

    place: Name | None = None  # its key. The stash outlasts the place, for the next one
    stash: list[Item] = Field(default_factory=list, max_length=MAX_STASHED)
    food: bool = False
    fed_day: int = Field(default=0, ge=0, le=10**7)  # the last whose meals were eaten


class World(Model):
    safe_house: SafeHouse = Field(default_factory=SafeHouse)
    setting: Name | None = None
    map: Map = Field(default_factory=Map)
    plot: dict[EntryId, Entry] = Field(default_factory=dict, max_length=MAX_ENTRIES)
