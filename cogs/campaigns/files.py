"""Exporting and importing a whole campaign."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import replace

from bot.actions import story
from bot.actions.stored_files import shown_by
from bot.ui.cards import Card, Tone
from bot.ui.markdown import counted, escape
from bot.ui.registry import CardRegistry
from cogs.kit.logs import SPOILERS, file_stem, gaps, in_parts
from db.core.session import Session
from db.queries import files as stored_files
from db.queries.notes import whole as all_notes
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record.notes import Contents
from rules.transfer import campaign_files, packed_files
from rules.transfer.campaign_files import CampaignFile, FilesFile, Holdings, RecordFile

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
    return await _as_card(session, play, *await _holdings(session, play, [play.member_id]))


async def proven_export(session: Session, play: AnyPlay, registry: CardRegistry) -> Card | None:
    """For every GM. None unless importing it gives back this campaign and all that it holds."""
    held, batches = await _holdings(session, play, play.campaign.gms)
    try:
        card = await _as_card(session, play, held, batches)
        first, *rest = await asyncio.to_thread(list, map(campaign_files.read, card.files.values()))
        assert isinstance(first, CampaignFile)
        copy = replace(play.at(play.campaign.channel_id), campaign=play.campaign.model_copy())
        await bring_in(session, copy, registry, first)
        bundled = [await _travels(session, play, batch) for batch in batches]
    except Refusal:
        log.error("The export of campaign %d does not import", play.campaign_id)
        return None
    older = [file.record for file in reversed(rest) if isinstance(file, RecordFile)]
    record = [passage for told in [*older, first.record] for passage in told.packed]
    same = (record, first.notes, first.stored) == (held.record.packed, held.notes, held.files)
    original, brought_back = await asyncio.to_thread(list, map(campaign_files.packed, [play, copy]))
    return card if same and all(bundled) and original == brought_back else None


async def _travels(session: Session, play: AnyPlay, batch: list[str]) -> bool:
    stored = await stored_files.read(session, play.campaign_id, batch)
    [data] = (await asyncio.to_thread(campaign_files.bundle, "files", stored)).values()
    file = await asyncio.to_thread(campaign_files.read, data)
    return isinstance(file, FilesFile) and file.stored == stored


async def bring_in(
    session: Session, play: AnyPlay, registry: CardRegistry, file: CampaignFile
) -> list[Event]:
    try:
        events = await asyncio.to_thread(campaign_files.bring_in, play, file)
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


async def _holdings(
    session: Session, play: AnyPlay, gms: Collection[int]
) -> tuple[Holdings, list[list[str]]]:
    """It has these GMs' own notes, and nobody else's that were never shared.

    With it come the references of the files that need files of their own.
    """
    notes = {
        note.id: Contents(**note.model_dump(include=set(Contents.model_fields)))
        for note in await all_notes(session, play.campaign_id)
        if note.for_gms or note.author_id in gms
    }
    attached = {file.reference for note in notes.values() for file in note.files}
    used = shown_by(play.campaign) | attached
    held = await stored_files.held(session, play.campaign_id)
    beside, *batches = packed_files.in_batches(
        {e.reference: e.size for e in held if e.reference in used}
    )
    stored = await stored_files.read(session, play.campaign_id, beside)
    return Holdings(await story.read(session, play, secrets=True), notes, stored), batches


async def _as_card(
    session: Session, play: AnyPlay, holdings: Holdings, batches: list[list[str]]
) -> Card:
    stem = file_stem(play, secrets=True)
    files = await asyncio.to_thread(campaign_files.export, play, holdings, stem)
    bundles = {f"{stem}-files-{number}": batch for number, batch in enumerate(batches, 1)}
    return Card(
        title=f"{escape(play.campaign.settings.name)}, as a file",
        lines=[
            "`/campaign import` starts it again in any channel that has no campaign.",
            *in_parts(
                [*files, *bundles],
                "Import the first, then the others in order, in the same channel.",
            ),
            *await gaps(session, play),
        ],
        status=SPOILERS,
        tone=Tone.SECRET,
        files=files,
        bundles=bundles,
        campaign_id=play.campaign_id,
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
