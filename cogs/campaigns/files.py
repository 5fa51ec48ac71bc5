"""Exporting and importing a whole campaign."""

import asyncio
import logging
from dataclasses import replace

from bot.actions import stored_files, story
from bot.ui.cards import Card, Tone
from bot.ui.markdown import counted, escape
from bot.ui.registry import CardRegistry
from cogs.kit.logs import SPOILERS, file_stem, gaps, in_parts
from db.core.session import Session
from db.queries.files import read as read_files
from rules.campaigns import characters
from rules.campaigns.story import Passage
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.transfer import campaign_files
from rules.transfer.campaign_files import CampaignFile, FilesFile, RecordFile

log = logging.getLogger(__name__)

_BROKEN_STATE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


async def exported(session: Session, play: AnyPlay) -> Card:
    passages = await story.read(session, play, secrets=True)
    return await _as_card(session, play, passages, await _stored(session, play))


async def proven_export(session: Session, play: AnyPlay, registry: CardRegistry) -> Card | None:
    """None unless importing it gives back this campaign and all of its record."""
    passages = await story.read(session, play, secrets=True)
    stored = await _stored(session, play)
    try:
        card = await _as_card(session, play, passages, stored)
        first, *rest = await asyncio.to_thread(list, map(campaign_files.read, card.files.values()))
        assert isinstance(first, CampaignFile)
        copy = replace(play.at(play.campaign.channel_id), campaign=play.campaign.model_copy())
        await bring_in(session, copy, registry, first)
    except Refusal:
        log.error("The export of campaign %d does not import", play.campaign_id)
        return None
    older = [file.record for file in reversed(rest) if isinstance(file, RecordFile)]
    batches = [first, *(file for file in rest if isinstance(file, FilesFile))]
    whole = [passage for told in [*older, first.record] for passage in told] == passages
    whole &= {reference for file in batches for reference in file.stored} == stored.keys()
    return card if whole and campaign_files.packed(copy) == campaign_files.packed(play) else None


async def bring_in(
    session: Session, play: AnyPlay, registry: CardRegistry, file: CampaignFile
) -> list[Event]:
    try:
        events = campaign_files.bring_in(play, file)
        play.game.check_import(play)
        events += play.game.open_cards(play)
        # A rehearsal, for whatever a game's own checks don't foresee: all of it must draw.
        sheets = [characters.show(play, each) for each in characters.everyone(play)]
        for event in [*events, *sheets, *registry.every_status(play)]:
            registry.draw(event)
        for listing in registry.listings(play):
            await registry.listed(session, play, listing)
    except _BROKEN_STATE as error:
        log.warning("An import was refused", exc_info=error)
        raise Refusal(
            "That file's state doesn't hold together, so I could not play it. Export it again."
        ) from None
    return events


async def _stored(session: Session, play: AnyPlay) -> dict[str, bytes]:
    used = await stored_files.in_use(session, play.campaign)
    return await read_files(session, play.campaign_id, used)


async def _as_card(
    session: Session, play: AnyPlay, passages: list[Passage], stored: dict[str, bytes]
) -> Card:
    stem = file_stem(play, secrets=True)
    files = await asyncio.to_thread(campaign_files.export, play, passages, stored, stem)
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


def files_added(missing: int) -> Card:
    if not missing:
        return Card(title="Every picture and file is in", tone=Tone.GOOD)
    return Card(
        title="The export has more pictures and files",
        lines=[f"It lacks {counted(missing, 'file')}. Import the export's other files here."],
        tone=Tone.WARNING,
    )
