"""The half of `/campaign` that reads its record, moves it and deletes it."""

import asyncio

import discord
from discord import app_commands

from bot.answer import answering
from bot.calls import ANYWHERE, GMS_WHOLE_RECORD, Call, Terms
from bot.client import Bot
from bot.cog import SharedCog, on_press
from bot.controls import Press
from bot.uploads import download
from cogs import logs
from cogs.campaigns import deleting, files
from cogs.campaigns.checks import check_new_campaign, check_starter
from db.schema import EntryKind
from db.session import Session
from rules import campaign_files
from rules.events import Event
from rules.games import GAMES
from rules.play import AnyPlay
from rules.refusal import Refusal


class Keeping(SharedCog):
    campaign = app_commands.Group(name="campaign", description="This channel's campaign")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.deletions = deleting.Deletions(bot)

    @campaign.command(description="Get the whole story so far as a Markdown file, privately")
    @app_commands.describe(secrets=logs.SECRETS)
    async def log(self, interaction: discord.Interaction, secrets: bool = False) -> None:
        await self.show_record(
            interaction,
            lambda session, play: logs.log(session, play, self.bot.deck, secrets=secrets),
            Terms(gm_only=secrets, whole_record=True),
        )

    @campaign.command(description="Get the whole campaign as a file, secrets and all (GM)")
    async def export(self, interaction: discord.Interaction) -> None:
        await self.show_record(
            interaction,
            lambda session, play: files.exported(session, play, self.bot.deck),
            GMS_WHOLE_RECORD,
        )

    @campaign.command(name="import", description="Continue a campaign here, with you as its GM")
    @app_commands.describe(file="Made by /campaign export")
    async def bring_in(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        async def check_room(session: Session, play: AnyPlay) -> None:
            await check_starter(session, interaction)
            if play.campaign.id is not None and play.campaign.channel_id == play.channel_id:
                raise Refusal(
                    "An import starts a campaign, and this channel has one. Use another channel "
                    "or a thread, or /campaign delete first."
                )

        async def bring_in(session: Session, play: AnyPlay) -> list[Event]:
            return await files.bring_in(session, play, self.bot.deck, filed)

        async with answering(interaction):
            await self.bot.pipeline.read(Call.of(interaction), None, ANYWHERE, check_room)
            data = await download(file, campaign_files.MAX_BYTES)
            filed = await asyncio.to_thread(campaign_files.read, data)
            terms = Terms(starts=GAMES[filed.game], kind=EntryKind.BARRIER)
            if await self.act_on_record(interaction, bring_in, terms):
                await check_new_campaign(interaction)

    @campaign.command(description="Delete the campaign, after confirming (GM or Manage Server)")
    async def delete(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, lambda play: deleting.confirmation(play, interaction))

    @on_press("campaign.delete")
    async def confirm_delete(self, interaction: discord.Interaction, _press: Press) -> None:
        async with answering(interaction) as answer:
            await self.deletions.delete(interaction, answer)
