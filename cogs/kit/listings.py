"""The GM's private lists, one at a time or all together as the screen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import discord

from bot.app.cog import Cog
from bot.interactions.request import GM_ONLY
from bot.ui.cards import MAX_OPTIONS, Button, ButtonAction, Card, Menu, Option, Rows, Tone
from bot.ui.features import Listing
from bot.ui.markdown import clip, dotted, unescape
from bot.ui.registry import CardRegistry
from cogs.kit.paging import paged
from db.core.session import Session
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

OPEN = ButtonAction("listing.open")
PAGE = ButtonAction("listing.page")

_A_PAGE = 10
_ON_SCREEN = 3
_QUICK_ROWS = 3
_NAME = 24


def _page(listing: Listing, cards: Mapping[str, Card], page: int) -> Card:
    keys, status, arrows = paged(list(cards), page, _A_PAGE, PAGE, f"{listing.key}:")
    shown = {key: cards[key] for key in keys}
    rows = [] if listing.history else _quick_rows(listing, shown, _QUICK_ROWS)
    return Card(
        title=listing.title,
        lines=[_line(card) for card in shown.values()] or [listing.empty or "None."],
        status=status,
        tone=Tone.SECRET,
        rows=[*rows, *_menu(_options(listing, shown)), *arrows],
    )


async def show(
    cog: Cog[Any, Any], interaction: discord.Interaction, value: str, page: int = 0
) -> None:
    """Answer with what a menu's value names: one card of a listing, or the whole listing."""

    async def view(session: Session, play: AnyPlay) -> Card:
        listing_key, _, key = value.partition(":")
        listing = next(e for e in cog.bot.registry.listings(play) if e.key == listing_key)
        cards = await cog.bot.registry.listed(session, play, listing)
        if not key:
            return _page(listing, cards, page)
        if key not in cards:
            raise Refusal("That is no longer on the list. Run /gm screen to see what is.")
        return cards[key]

    await cog.show_record(interaction, view, GM_ONLY)


class Glance(NamedTuple):
    """Every list in brief, for the GM's desk."""

    lines: list[str]
    buttons: list[Button]  # of the card that is most pressing
    menu: Rows


async def glance(session: Session, play: AnyPlay, registry: CardRegistry) -> Glance:
    lines, options, wholes = [], [], []
    quick: list[list[Button]] = []
    for listing in registry.listings(play):
        brief = replace(listing, cards=listing.at_a_glance or listing.cards)
        if not (cards := await registry.listed(session, play, brief)):
            continue
        shown = dict(list(cards.items())[:_ON_SCREEN])
        whole = Option(label=f"{listing.title}: all {len(cards)}", value=listing.key)
        more = len(cards) - len(shown)
        options += [*_options(listing, shown), *[whole] * bool(more)]
        wholes.append(whole)
        if not listing.history:
            lines += [f"__{listing.title}__", *map(_line, shown.values())]
            lines += [f"… and {more} more, in the menu"] * bool(more)
            rows = _quick_rows(listing, shown, 1)
            quick = [*rows, *quick] if _is_pressing(next(iter(cards.values()))) else [*quick, *rows]
    menu = _menu(wholes if len(options) > MAX_OPTIONS else options)
    return Glance(lines, quick[0] if quick else [], menu)


def _is_pressing(card: Card) -> bool:
    """It leads with something that can't be taken lightly, as when someone is due to turn."""
    return any(
        each.style == "danger" for row in card.rows[:1] if isinstance(row, list) for each in row[:1]
    )


def _line(card: Card) -> str:
    return dotted(f"**{card.title}**", card.status)


def _quick_rows(listing: Listing, cards: Mapping[str, Card], count: int) -> list[list[Button]]:
    """The first cards' own buttons, each row led by one that names and opens its card."""
    rows = []
    for key, card in list(cards.items())[:count]:
        name = clip(unescape(card.title), _NAME)
        lead = Button(label=name, action=OPEN, args=f"{listing.key}:{key}")
        own = card.rows[0][:3] if card.rows and isinstance(card.rows[0], list) else []
        own = [button.model_copy(update={"style": "secondary"}) for button in own]
        rows.append([lead, *own])
    return rows


def _options(listing: Listing, cards: Mapping[str, Card]) -> list[Option]:
    return [
        Option(label=f"{listing.title}: {unescape(card.title)}", value=f"{listing.key}:{key}")
        for key, card in cards.items()
    ]


def _menu(options: list[Option]) -> Rows:
    menu = Menu(placeholder="Open…", action=OPEN, options=options[:MAX_OPTIONS])
    return [menu] if options else []
