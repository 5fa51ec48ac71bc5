"""How things read. The cogs register their cards here, and the shared code draws them."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_type_hints

from bot.ui.cards import Button, Card, Menu
from bot.ui.controls import Form
from db.core.session import Session
from rules.core.changes import Change, compare, ids_under
from rules.core.events import Event
from rules.core.model import Model
from rules.core.play import AnyGame, AnyPlay

Status = Callable[[AnyPlay, str], Sequence[Event]]


@dataclass(frozen=True)
class Listing:
    """A section of the GM screen: cards by a key that stays the same while they are listed."""

    key: str
    title: str
    empty: str  # with none, an empty section is left off the screen
    cards: Callable[[Session, AnyPlay], Awaitable[dict[str, Card]]]
    game: str | None = None  # None for every game
    history: bool = False  # shown last, and without its buttons


@dataclass(frozen=True)
class GameCards:
    sheet: Callable[[Any], list[str]]
    sheet_controls: Callable[[Any], list[list[Button] | Menu]]  # from the whole character
    paper_form: Form
    sheet_summary: Callable[[Any], str]
    things_to_try: Sequence[str]
    first_rolls: Sequence[str] = ()  # what /help tells a new player to try
    first_threats: Sequence[str] = ()  # and a new GM
    # Refuses imported state that its own rules could not have made.
    check_import: Callable[[AnyPlay], None] = lambda _play: None
    # The cards that wait for an answer, to be posted anew where their scene goes on.
    open_cards: Callable[[AnyPlay], list[Event]] = lambda _play: []


@dataclass(frozen=True)
class OddsQuestion:
    """The options of an `/odds` that names no dice."""

    target: int | None = None
    character: str | None = None
    power: str | None = None
    rank: int | None = None
    difficulty: str | None = None


@dataclass(frozen=True)
class GameOdds:
    # Reads the campaign, and returns the slow part to be run off the event loop.
    ask: Callable[[AnyPlay, OddsQuestion], Callable[[], Card]]
    # For autocomplete, by the option's name.
    suggestions: Mapping[str, Callable[[AnyPlay, OddsQuestion], Mapping[str, str]]]


class CardRegistry:
    """Where a method takes a game, None means every game."""

    def __init__(self) -> None:
        self.games: dict[str, GameCards] = {}
        self.odds: dict[str, GameOdds] = {}
        self.listings: list[Listing] = []
        self._cards: dict[type, Callable[[Any], Card]] = {}
        self._statuses: list[tuple[AnyGame | None, str, Status]] = []

    def add(self, *cards: Callable[[Any], Card]) -> None:
        """Each function draws the event or cue that its parameter is annotated with.

        It is given nothing else, so what a table card shows cannot depend on a secret.
        """
        for card in cards:
            self._cards[next(iter(get_type_hints(card).values()))] = card

    def draw(self, thing: Model) -> Card:
        return self._cards[type(thing)](thing)

    def follow(self, game: AnyGame | None, collection: str, status: Status) -> None:
        """Keep messages about `collection/id` current. `status` says how that id stands now."""
        self._statuses.append((game, collection, status))

    def statuses(self, play: AnyPlay, changes: Sequence[Change]) -> Iterator[Event]:
        for game, collection, status in self._statuses:
            for key in ids_under(collection, changes) if game in (None, play.game) else []:
                yield from status(play, key)

    def every_status(self, play: AnyPlay) -> Iterator[Event]:
        campaign = play.campaign
        blank = play.game.new_campaign("", campaign.guild_id, campaign.channel_id)
        before, after = (each.model_dump(mode="json") for each in (blank, campaign))
        return self.statuses(play, list(compare(before, after)))
