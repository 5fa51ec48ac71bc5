"""`/campaign import`: the campaign at once, and a long record a slice at a time."""

import asyncio

import discord
from discord.utils import utcnow

from bot.actions import stored_files, story
from bot.actions.campaign_lookup import check_channel
from bot.app.cog import SharedCog
from bot.interactions.request import ANYWHERE, ActionRequest, Policy
from bot.interactions.responder import responder_for
from bot.interactions.uploads import download
from cogs.campaigns import files
from cogs.kit.channel_checks import check_new_campaign, check_starter
from db.core.schema import EntryKind
from db.core.session import Session
from db.core.store import Store
from db.queries import campaigns
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.registry import GAMES
from rules.transfer import campaign_files, volumes
from rules.transfer.campaign_files import CampaignFile, FilesFile, RecordFile

_SLICE = 500  # passages a transaction, so that other tables get their turns at the writer
_TAKEN = (
    "An import starts a campaign, and this channel has one. Use another channel or a thread, or "
    "/campaign delete first."
)


async def import_file(
    cog: SharedCog, interaction: discord.Interaction, attachment: discord.Attachment
) -> None:
    request = ActionRequest.of(interaction)

    async def unfinished(session: Session, play: AnyPlay) -> int | None:
        """This channel's campaign, if it still lacks some of what was exported."""
        if play.campaign.id is None or play.campaign.channel_id != play.channel_id:
            await check_starter(session, interaction)
            await check_channel(session, request)
            return None
        progress = await story.imported(session, play.campaign_id)
        lacking = progress.export and await stored_files.missing(session, play.campaign)
        if not (play.by_gm and (progress.missing or lacking)):
            raise Refusal(_TAKEN)
        return play.campaign.id

    campaign_id = await cog.bot.pipeline.read(request, None, ANYWHERE, unfinished)
    data = await download(attachment, volumes.MAX_BYTES)
    file = await asyncio.to_thread(campaign_files.read, data)
    starting = campaign_id is None
    if campaign_id is None:
        campaign_id = await _start(cog, interaction, file)
    if campaign_id is None:
        return
    if isinstance(file, FilesFile):
        lacking = await _add_files(cog.bot.store, campaign_id, file)
        await responder_for(interaction).private(files.files_added(lacking))
        return
    progress = await _add_record(cog.bot.store, campaign_id, file)
    if starting:
        await check_new_campaign(interaction)
        if lacking := await _add_files(cog.bot.store, campaign_id):
            await responder_for(interaction).private(files.files_added(lacking))
    if progress and (progress.missing or not starting or len(file.record) > _SLICE):
        await responder_for(interaction).private(
            files.record_added(progress.held, progress.missing)
        )


async def _start(
    cog: SharedCog, interaction: discord.Interaction, file: CampaignFile | RecordFile | FilesFile
) -> int | None:
    if not isinstance(file, CampaignFile):
        part = "an older part of a record" if isinstance(file, RecordFile) else "only pictures"
        raise Refusal(f"That is {part}. Import the export's first file first.")
    started: list[int] = []

    async def start(session: Session, play: AnyPlay) -> list[Event]:
        started.append(play.campaign_id)
        events = await files.bring_in(session, play, cog.bot.registry, file)
        await stored_files.bring_in(session, play.campaign, file.stored)
        return events

    policy = Policy(starts=GAMES[file.game], kind=EntryKind.BARRIER)
    return started[0] if await cog.act_on_record(interaction, start, policy) else None


async def _add_files(store: Store, campaign_id: int, file: FilesFile | None = None) -> int:
    """Returns how many the campaign still lacks."""
    async with store.write() as session:
        if (rows := await campaigns.by_id(session, campaign_id)) is None:
            return 0  # deleted meanwhile
        campaign = campaigns.load(rows, utcnow()).campaign
        await stored_files.bring_in(session, campaign, file.stored if file else {})
        return len(await stored_files.missing(session, campaign))


async def _add_record(
    store: Store, campaign_id: int, file: CampaignFile | RecordFile
) -> story.Progress | None:
    while progress := await _add_a_slice(store, campaign_id, file):
        if progress.held >= _newer_than(file) + len(file.record):
            break
    return progress


async def _add_a_slice(
    store: Store, campaign_id: int, file: CampaignFile | RecordFile
) -> story.Progress | None:
    """It goes by what is there already, so a file that was cut short can be given again."""
    async with store.write() as session:
        if (await campaigns.seating(session, campaign_id)).guild_id is None:
            return None  # deleted meanwhile
        export, held, missing = await story.imported(session, campaign_id)
        if export != file.export:
            raise Refusal("That file is from another export than this campaign. Use its own files.")
        if held < _newer_than(file):
            raise Refusal("A file comes before that one. Import them in the order of their names.")
        left = max(0, _newer_than(file) + len(file.record) - held)
        passages = file.record[left - min(left, missing, _SLICE) : left]
        await story.write(session, campaign_id, passages)
        if left and not passages:
            raise Refusal("That file has more of the record than its export had. Export it again.")
        return story.Progress(export, held + len(passages), missing - len(passages))


def _newer_than(file: CampaignFile | RecordFile) -> int:
    return file.newer if isinstance(file, RecordFile) else 0
