"""The registry of cards: which function draws each event, and what each feature has declared."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import Any

from bot.ui.cards import Card
from bot.ui.features import Feature, GameFeature, Listing
from db.core.session import Session
from rules.core.changes import Change, compare, ids_under
from rules.core.events import Event
from rules.core.model import Model
from rules.core.play import AnyPlay, TimerEffect


class CardRegistry:
    """Every feature's cards and lists, so that shared code can draw any game's events."""

    def __init__(self) -> None:
        self.games: dict[str, GameFeature] = {}
        self.shared: list[Feature] = []
        self.cards: dict[type, Callable[[Any], Card]] = {}

    def add_cards(self, module: ModuleType) -> None:
        """Takes each public function from one event, or one timer's effect, to a `Card`.

        It is given no state, so what a table's card shows cannot depend on a secret. It may ask
        for `registry`, to draw other events with.
        """
        for name, function in inspect.getmembers(module, inspect.isfunction):
            types = dict(function.__annotations__)
            nests = types.pop("registry", None)
            own = function.__module__ == module.__name__ and not name.startswith("_")
            if not (own and types.pop("return", None) is Card and len(types) == 1):
                continue
            [drawn] = types.values()
            if isinstance(drawn, type) and issubclass(drawn, Event | TimerEffect):
                if drawn in self.cards:
                    raise TypeError(f"Two functions draw {drawn.__name__}.")
                self.cards[drawn] = partial(function, registry=self) if nests else function

    def draw(self, thing: Model) -> Card:
        return thing if isinstance(thing, Card) else self.cards[type(thing)](thing)

    def listings(self, play: AnyPlay) -> list[Listing]:
        """In the GM screen's order."""
        found = (each for feature in self._features(play) for each in feature.listings)
        return sorted(found, key=lambda listing: (bool(listing.history), listing.trailing))

    async def listed(self, session: Session, play: AnyPlay, listing: Listing) -> dict[str, Card]:
        found = await listing.history(session, play) if listing.history else listing.cards(play)
        return {key: self.draw(each) for key, each in found.items()}

    def statuses(
        self, play: AnyPlay, changes: Sequence[Change], told: Sequence[Event] = ()
    ) -> Iterator[Event]:
        subjects, shown = [], {each.subject for each in told if each.SHOWS_ALL}
        for feature in self._features(play) if changes else []:
            for collection, _ in feature.live:
                subjects += [f"{collection}/{key}" for key in ids_under(collection, changes)]
            for collection, shown_on in feature.shown_on:
                subjects += [
                    e for key in ids_under(collection, changes) for e in shown_on(play, key)
                ]
        for subject in dict.fromkeys(subjects):
            if subject not in shown:
                yield from self.status_of(play, subject)

    def status_of(self, play: AnyPlay, subject: str) -> list[Event]:
        """All that is shown about one part of the state, for every audience."""
        collection, _, key = subject.rpartition("/")
        live = (each for feature in self._features(play) for each in feature.live)
        return [event for name, status in live if name == collection for event in status(play, key)]

    def every_status(self, play: AnyPlay) -> Iterator[Event]:
        campaign = play.campaign
        blank = play.game.new_campaign("", campaign.guild_id, campaign.channel_id)
        before, after = (each.model_dump(mode="json") for each in (blank, campaign))
        return self.statuses(play, list(compare(before, after)))

    def _features(self, play: AnyPlay) -> list[Feature]:
        return [*self.shared, self.games[play.game.key]]
