"""Exporting and importing a whole campaign."""

import asyncio
import logging
from dataclasses import replace

from bot import record
from bot.cards import Button, Card, Tone
from bot.deck import Deck
from bot.text import counted, escape
from cogs import listings
from cogs.campaigns.moving import HOW_TO_RESUME
from cogs.logs import SPOILERS, file_stem, gaps, in_parts
from db.session import Session
from rules import campaign_files, characters
from rules.campaign_files import CampaignFile
from rules.events import Event
from rules.play import AnyPlay
from rules.record import Passage
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_BROKEN_STATE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


def register(deck: Deck) -> None:
    deck.add(imported, unpacked)


async def exported(session: Session, play: AnyPlay) -> Card:
    return await _as_card(session, play, await record.read(session, play, secrets=True))


async def proven_export(session: Session, play: AnyPlay, deck: Deck) -> Card | None:
    """None unless importing it gives back this campaign and all of its record."""
    passages = await record.read(session, play, secrets=True)
    try:
        card = await _as_card(session, play, passages)
        first, *older = await asyncio.to_thread(list, map(campaign_files.read, card.files.values()))
        assert isinstance(first, CampaignFile)
        copy = replace(play.at(play.campaign.channel_id), campaign=play.campaign.model_copy())
        await bring_in(session, copy, deck, first)
    except Refusal:
        log.error("The export of campaign %d does not import", play.campaign_id)
        return None
    whole = [passage for file in [*reversed(older), first] for passage in file.record] == passages
    return card if whole and campaign_files.packed(copy) == campaign_files.packed(play) else None


async def bring_in(session: Session, play: AnyPlay, deck: Deck, file: CampaignFile) -> list[Event]:
    cards = deck.games[play.game.key]
    try:
        events = campaign_files.bring_in(play, file)
        cards.check_import(play)
        events += cards.open_cards(play)
        # A rehearsal, for whatever a game's own checks don't foresee: all of it must draw.
        sheets = [characters.show(play, each) for each in characters.everyone(play)]
        for event in [*events, *sheets, *deck.every_status(play)]:
            deck.draw(event)
        for listing in listings.of_game(deck, play):
            await listing.cards(session, play)
    except _BROKEN_STATE as error:
        log.warning("An import was refused", exc_info=error)
        raise Refusal(
            "That file's state doesn't hold together, so I could not play it. Export it again."
        ) from None
    return events


async def _as_card(session: Session, play: AnyPlay, passages: list[Passage]) -> Card:
    stem = file_stem(play, secrets=True)
    files = await asyncio.to_thread(campaign_files.export, play, passages, stem)
    return Card(
        title=f"{escape(play.campaign.settings.name)}, as a file",
        lines=[
            "`/campaign import` starts it again in any channel that has no campaign.",
            *in_parts(files, "Import the first, then the others in order, in the same channel."),
            *await gaps(session, play),
        ],
        status=SPOILERS,
        tone=Tone.SECRET,
        files=files,
    )


def record_added(held: int, missing: int) -> Card:
    if not missing:
        return Card(
            title="The record is whole", lines=[f"All {held:,} cards are in."], tone=Tone.GOOD
        )
    return Card(
        title="The record has an older part",
        lines=[f"{held:,} cards are in, and {missing:,} are not. Import the next file here."],
        tone=Tone.WARNING,
    )


def imported(event: campaign_files.Imported) -> Card:
    return Card(
        title=f"{escape(event.name)} continues here",
        lines=[
            f"<@{event.gm_id}> runs **{event.game}** in this channel and its threads.",
            "The game is paused while the GM gives everyone their characters.",
        ],
    )


def unpacked(event: campaign_files.Unpacked) -> Card:
    lines = [
        f"You hold its {counted(event.characters, 'character')}.",
        "Give each to its player with `/character lend for_good:True`.",
        f"It is paused, with {counted(event.timers, 'timer')} frozen, until you resume.",
        "Other GMs, and a role or @here to ping, need choosing again.",
    ]
    if event.scenes:
        lines.append(f"**Waiting: {counted(event.scenes, 'scene')}** from threads. {HOW_TO_RESUME}")
    resume = Button(label="Resume", action="session.resume", keeps_card=True)
    return Card(title="Imported", lines=lines, tone=Tone.SECRET, rows=[[resume]])
