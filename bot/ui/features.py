"""Declarations of what a package of cogs adds to the bot."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord.ext import commands

from bot.ui.cards import Button, Card, Rows
from bot.ui.controls import Form
from bot.ui.shortcuts import Moves
from db.core.session import Session
from rules.campaigns import characters
from rules.core.campaign import Character
from rules.core.events import Event
from rules.core.play import AnyPlay

# From an id in a collection of the campaign, the quiet events that say how it stands now.
Status = Callable[[AnyPlay, str], Sequence[Event]]


@dataclass(frozen=True)
class Listing:
    """A section of the GM screen: cards by a key that stays the same while they are listed."""

    key: str
    title: str
    empty: str  # with none, an empty section is left off the screen
    cards: Callable[[AnyPlay], Mapping[str, Card | Event]] = lambda _play: {}
    # Those of them that the desk shows, if not all.
    at_a_glance: Callable[[AnyPlay], Mapping[str, Card | Event]] | None = None
    trailing: bool = False  # shown after a game's own
    # In place of `cards`, from the journal. It is shown last, and without its buttons.
    history: Callable[[Session, AnyPlay], Awaitable[Mapping[str, Card]]] | None = None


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
    """A game's answer to an `OddsQuestion`."""

    # Reads the campaign, and returns the slow part to be run off the event loop.
    ask: Callable[[AnyPlay, OddsQuestion], Callable[[], Card]]
    # For autocomplete, by the option's name.
    suggestions: Mapping[str, Callable[[AnyPlay, OddsQuestion], Mapping[str, str]]]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A package's cogs and lists. Its cards are found in its `cards` folders."""

    cogs: Sequence[Callable[[Any], commands.Cog]]
    listings: Sequence[Listing] = ()
    # Messages about `collection/id` are redrawn whenever something under it changes.
    live: Sequence[tuple[str, Status]] = ()
    # The subjects of other messages that show `collection/id`. Each is redrawn once an action.
    shown_on: Sequence[tuple[str, Callable[[Any, str], Iterable[str]]]] = ()


@dataclass(frozen=True, kw_only=True)
class GameFeature(Feature):
    """A game's, with what the shared commands need to show it."""

    sheet: Callable[[Any], list[str]]
    sheet_controls: Callable[[Any], Rows]  # from the whole character
    sheet_summary: Callable[[Any], str]
    paper_form: Form
    things_to_try: Sequence[str]
    # For /help, as markdown by title: how to do what people ask about, and the things in its book.
    guides: Mapping[str, str]
    glossary: Callable[[AnyPlay], Mapping[str, str]]
    first_rolls: Sequence[str] = ()  # what /help tells a new player to try
    first_threats: Sequence[str] = ()  # and a new GM
    practice_sheets: Sequence[Sequence[str]] = ()  # answers to `paper_form`, for the practice table
    # For /play: where and when this scene is, whom the caller plays, and what each can do now.
    setting: Callable[[Any], Sequence[str]] = lambda _play: []
    playing: Callable[[Any], Character[Any] | None] = characters.current
    player_moves: Callable[[Any, Any], Moves] = lambda *_: Moves()
    gm_moves: Callable[[Any], Moves] = lambda _play: Moves()
    play_now: Button | None = None  # starts a campaign with no GM
    with_no_gm: Callable[[Any], Card] | None = None  # the whole card, in such a campaign
    odds: GameOdds | None = None
    # For the campaign's book, with or without its secrets: the slow work of drawing its map.
    map: Callable[[Any, bool], Callable[[], Card] | None] = lambda *_: None
    new_npc: Button | None = None  # under the list of a GM's NPCs
