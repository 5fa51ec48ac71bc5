"""Exporting and importing a whole campaign."""

import asyncio
from collections import Counter

from bot import record
from bot.cards import Button, Card, Tone
from bot.deck import Deck
from bot.text import counted, escape
from cogs import listings
from cogs.logs import SPOILERS, file_name
from db.session import Session
from rules import campaign_files, characters
from rules.campaign_files import CampaignFile
from rules.changes import compare
from rules.events import Event
from rules.play import AnyPlay
from rules.refusal import Refusal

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
    deck.keep_off_the_record(None, campaign_files.Imported, campaign_files.Unpacked)


async def exported(session: Session, play: AnyPlay, deck: Deck) -> Card:
    passages = await record.read(session, play, deck, secrets=True)
    data, left_out = await asyncio.to_thread(campaign_files.export, play, passages)
    cut = [f"The record's oldest {counted(left_out, 'card')} did not fit."] if left_out else []
    return Card(
        title=f"{escape(play.campaign.settings.name)}, as a file",
        lines=["`/campaign import` starts it again in any channel that has no campaign.", *cut],
        status=SPOILERS,
        tone=Tone.SECRET,
        files={file_name(play, ".json", secrets=True): data},
    )


async def bring_in(session: Session, play: AnyPlay, deck: Deck, file: CampaignFile) -> list[Event]:
    blank = play.campaign.model_dump(mode="json")
    try:
        events = [*campaign_files.bring_in(play, file), *deck.games[play.game.key].unpack(play)]
        # A rehearsal, for whatever a game's own checks don't foresee: all of it must draw.
        changes = list(compare(blank, play.campaign.model_dump(mode="json")))
        sheets = [characters.show(play, each) for each in characters.everyone(play)]
        for event in [*events, *sheets, *deck.statuses(play, changes)]:
            deck.draw(event)
        for listing in listings.of_game(deck, play):
            await listing.cards(session, play)
    except _BROKEN_STATE:
        raise Refusal(
            "That file's state doesn't hold together, so I could not play it. Export it again."
        ) from None
    await record.write(session, play, file.record)
    return events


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
    if left := Counter(event.left_behind):
        named = ", ".join(f"{escape(name)} ({count})" for name, count in left.items())
        lines.append(f"⚠️ These were other threads', and stayed in the file: {named}.")
    resume = Button(label="Resume", action="session.resume", keeps_card=True)
    return Card(title="Imported", lines=lines, tone=Tone.SECRET, rows=[[resume]])
