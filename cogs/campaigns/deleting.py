"""Deleting a campaign. It is erased only once a GM holds all of it, and nothing is done quietly."""

import logging
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

import discord
from discord.utils import format_dt

from bot.actions import relocation
from bot.actions.addressing import loose_delivery
from bot.api.attachments import with_attachments
from bot.api.command_sync import WITHDRAW_AFTER_SECONDS
from bot.api.errors import DISCORD_FAILURES, describe
from bot.api.members import LookupFailed
from bot.app.client import Bot
from bot.interactions.request import WHOLE_RECORD, ActionRequest
from bot.interactions.responder import Responder
from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import escape, members
from bot.ui.render import message
from cogs.campaigns.cards import actions
from cogs.campaigns.files import proven_export
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import campaigns, journal
from rules.campaigns.members import SpoilersTaken
from rules.core.events import Audience, Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
_TRIES = 3


def confirmation(play: AnyPlay, interaction: discord.Interaction) -> Card:
    _check_caller(play, interaction)
    keeper = "The organiser" if play.campaign.has_no_gm else "Each GM"
    return Card(
        title=f"Delete {escape(play.campaign.settings.name)}?",
        lines=[
            f"The characters, timers, secrets and record of <#{play.campaign.channel_id}> all go.",
            "So do the players' own notes, which no export has. `/note list` saves them.",
            f"{keeper} is sent an export by DM first, and the channel is told.",
            f"If none can be sent, it can be taken back for {KEPT_FOR.days} days.",
        ],
        tone=Tone.BAD,
        rows=[[Button(label="Delete it", action=actions.CAMPAIGN_DELETE, style="danger")]],
    )


@dataclass(frozen=True)
class Deletions:
    bot: Bot
    _under_way: set[int | None] = field(default_factory=set)

    async def delete(self, interaction: discord.Interaction, answer: Responder) -> None:
        campaign_id = ActionRequest.of(interaction).campaign_id
        if campaign_id in self._under_way:
            raise Refusal("I am deleting it already, so I did nothing this time.")
        self._under_way.add(campaign_id)
        try:
            for _ in range(_TRIES):
                if await self._try(interaction, answer):
                    return
        finally:
            self._under_way.discard(campaign_id)
        raise Refusal("People are still playing, so I deleted nothing. Try again once they stop.")

    async def _try(self, interaction: discord.Interaction, answer: Responder) -> bool:
        """False if play went on meanwhile, which the copies would lack."""

        async def pack(session: Session, play: AnyPlay) -> tuple[AnyPlay, Card | None, int | None]:
            _check_caller(play, interaction)
            copy = await proven_export(session, play, self.bot.registry)
            return play, copy, await journal.last_id(session, play.campaign_id)

        play, copy, last_id = await self.bot.pipeline.read(
            ActionRequest.of(interaction), None, WHOLE_RECORD, pack
        )
        if copy and play.by_gm:
            await answer.private(copy)  # Discord keeps no private answer, so this is not held
        holders = [gm for gm in play.campaign.keepers if copy and await self._hand(gm, copy, play)]
        async with self.bot.following() as session:
            if await journal.last_id(session, play.campaign_id) != last_id:
                for keeper in holders if play.campaign.has_no_gm else []:
                    taken = SpoilersTaken(member_id=keeper)
                    await self.bot.pipeline.report(session, play.campaign_id, taken)
                return False
            close = partial(_close, timedelta() if holders else KEPT_FOR)
            await self.bot.pipeline.follow(session, play.campaign_id, close, EntryKind.BARRIER)
            notice = _notice(play, erased=bool(holders))
            session.add(loose_delivery(Audience.TABLE, play.campaign.channel_id, notice, play.now))
        self.bot.command_sync.check(play.campaign.guild_id, after=WITHDRAW_AFTER_SECONDS)
        await answer.private(_receipt(play, holders))
        return True

    async def _hand(self, gm_id: int, copy: Card, play: AnyPlay) -> bool:
        """Whether Discord now has every byte. The outbox's deliveries hold no files."""
        bot, campaign = self.bot, play.campaign
        notice = f"<@{play.member_id}> is deleting the campaign in <#{campaign.channel_id}>."
        letter = await bot.directory.with_names(
            copy.but(lines=[notice, *copy.lines]), campaign.guild_id
        )
        try:
            if not await bot.directory.is_member(campaign.guild_id, gm_id):
                return False
            dm = await bot.create_dm(discord.Object(gm_id))
            for unpacked in letter.by_file():
                part = await with_attachments(bot.store, unpacked)
                sent = await dm.send(**message(part))
                if [await file.read() for file in sent.attachments] != list(part.files.values()):
                    return False
        except (*DISCORD_FAILURES, LookupFailed) as error:
            log.warning("Could not hand a GM their export: %s", describe(error))
            return False
        return True


async def _close(kept_for: timedelta, session: Session, play: AnyPlay) -> list[Event]:
    """The scheduler erases it."""
    relocation.strand(session, play)
    campaigns.erase_later(session, play.campaign_id, play.now + kept_for)
    return []


def _check_caller(play: AnyPlay, interaction: discord.Interaction) -> None:
    if not (play.by_keeper or interaction.permissions.manage_guild):
        raise Refusal("Only a GM, or someone with Manage Server, can delete the campaign.")


def _way_back(play: AnyPlay) -> str:
    until = format_dt(play.now + KEPT_FOR, "D")
    return f"Until {until}, a GM can take it back with `/campaign move`. Then it is erased."


def _notice(play: AnyPlay, *, erased: bool) -> Card:
    deleted = f"<@{play.member_id}> deleted this campaign. `/campaign start` begins another."
    return Card(
        title=f"{escape(play.campaign.settings.name)} is deleted",
        lines=[deleted, *([] if erased else [_way_back(play)])],
        tone=Tone.SPENT,
    )


def _receipt(play: AnyPlay, holders: list[int]) -> Card:
    missed = [gm for gm in play.campaign.keepers if gm not in holders]
    if not holders:
        lines = ["I couldn't hand any GM a whole export by DM.", _way_back(play)]
    elif missed:
        lines = [f"I couldn't DM the export to {members(missed)}. It is with {members(holders)}."]
    else:
        keeper = "The organiser" if play.campaign.has_no_gm else "Every GM"
        return Card(title="Deleted", lines=[f"{keeper} has its export by DM."], tone=Tone.GOOD)
    return Card(title="Deleted", lines=lines, tone=Tone.WARNING)
