"""The half of `/campaign` that reads its record, exports it and deletes it."""

import discord
from discord import app_commands

from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.app.handlers import on_press, shows
from bot.interactions.request import GMS_WHOLE_RECORD, Policy
from bot.interactions.responder import answering
from bot.ui.cards import Card
from bot.ui.controls import Press
from cogs.campaigns import deleting, files
from cogs.campaigns.book import gathering
from cogs.campaigns.cards import actions
from cogs.campaigns.importing import import_file
from cogs.kit import logs
from db.core.session import Session
from rules.core.play import AnyPlay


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
    @shows(GMS_WHOLE_RECORD)
    async def export(self, session: Session, play: AnyPlay) -> Card:
        return await files.exported(session, play)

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
