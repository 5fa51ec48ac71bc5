"""The half of `/campaign` that reads its record, exports it and deletes it."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.actions.pipeline import as_step
from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.app.handlers import on_press
from bot.interactions.request import GM_OR_ORGANISER, ActionRequest, Policy
from bot.interactions.responder import answering
from bot.ui.controls import Press
from cogs.campaigns import deleting, files
from cogs.campaigns.book import gathering
from cogs.campaigns.cards import actions
from cogs.campaigns.importing import import_file
from cogs.kit import logs
from db.core.schema import EntryKind
from rules.campaigns.members import SpoilersTaken
from rules.core.events import Event
from rules.core.play import AnyPlay

_ANNOUNCING = replace(GM_OR_ORGANISER, kind=EntryKind.NOTE)
_EXPORTING = replace(GM_OR_ORGANISER, whole_record=True)


class Keeping(SharedCog):
    campaign = app_commands.Group(name="campaign", description="This channel's campaign")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.deletions = deleting.Deletions(bot)

    @campaign.command(description="Get the whole story so far as a book and as Markdown, privately")
    @app_commands.describe(secrets=logs.SECRETS)
    async def log(self, interaction: discord.Interaction, secrets: bool = False) -> None:
        await self.show_record(
            interaction,
            lambda session, play: gathering.log(self.bot, session, play, secrets=secrets),
            Policy(gm_only=secrets, whole_record=True),
        )

    @campaign.command(description="Get the whole campaign as a file, secrets and all (GM)")
    async def export(self, interaction: discord.Interaction) -> None:
        def announce(play: AnyPlay) -> list[Event]:
            return [SpoilersTaken(channel_id=play.campaign.channel_id, member_id=play.member_id)]

        async with answering(interaction):
            request, is_gm = ActionRequest.of(interaction), as_step(lambda play: play.by_gm)
            by_gm = await self.bot.pipeline.read(request, None, GM_OR_ORGANISER, is_gm)
            # An organiser gets nothing until the table is owed word of it.
            if by_gm or await self.act(interaction, announce, _ANNOUNCING):
                await self.show_record(interaction, files.exported, _EXPORTING)

    @campaign.command(name="import", description="Continue a campaign here, with you as its GM")
    @app_commands.describe(file="Made by /campaign export")
    async def bring_in(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        async with answering(interaction):
            await import_file(self, interaction, file)

    @campaign.command(description="Delete the campaign, after confirming (GM or Manage Server)")
    async def delete(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, lambda play: deleting.confirmation(play, interaction))

    @on_press(actions.CAMPAIGN_DELETE)
    async def confirm_delete(self, interaction: discord.Interaction, _press: Press) -> None:
        async with answering(interaction) as answer:
            await self.deletions.delete(interaction, answer)
