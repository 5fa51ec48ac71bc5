"""The GM screen and undo."""

import discord
from discord import app_commands
from sqlmodel.ext.asyncio.session import AsyncSession

from bot import rounds, undo
from bot.calls import GM_ONLY, Terms
from bot.cards import Button, Card
from bot.cog import SharedCog, on_press
from bot.controls import Press
from cogs import listings
from cogs.campaigns.checks import OPEN_YOUR_DMS
from cogs.gm import cards
from db import deliveries
from db.schema import EntryKind
from rules.play import AnyPlay

_BEYOND_UNDO = Terms(gm_only=True, kind=EntryKind.NOTE)


class GameMasters(SharedCog):
    gm = app_commands.Group(name="gm", description="The game master's tools")

    @gm.command(description="See every timer and secret, privately (GM)")
    async def screen(self, interaction: discord.Interaction) -> None:
        await self.show_record(interaction, self.screen_card, GM_ONLY)

    @on_press("gm.screen")
    async def refresh(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show_record(interaction, self.screen_card, GM_ONLY)

    @on_press(listings.OPEN)
    async def open_card(self, interaction: discord.Interaction, press: Press) -> None:
        value = press.values[0] if press.values else press.args
        await self.show_record(
            interaction,
            lambda session, play: listings.opened(session, play, self.bot.deck, value),
            GM_ONLY,
        )

    @on_press(listings.PAGE)
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        async def page(session: AsyncSession, play: AnyPlay) -> Card:
            key, number = press.args.split(":")
            listing = listings.find(self.bot.deck, play, key)
            return await listings.page_card(session, play, listing, int(number))

        await self.show_record(interaction, page, GM_ONLY)

    @gm.command(name="undo", description="Take back the last action, after seeing it (GM)")
    async def undo_command(self, interaction: discord.Interaction) -> None:
        await self.show_record(interaction, _undo_preview, GM_ONLY)

    @on_press("gm.preview_undo")
    async def preview_undo(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show_record(interaction, _undo_preview, GM_ONLY)

    @on_press("gm.undo")
    async def confirm_undo(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act_on_record(
            interaction,
            lambda session, play: undo.undo(session, play, int(press.args)),
            _BEYOND_UNDO,
        )

    @on_press("gm.resend")
    async def resend(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act_on_record(
            interaction,
            lambda session, play: rounds.resend(session, play, int(press.args)),
            _BEYOND_UNDO,
        )

    async def screen_card(self, session: AsyncSession, play: AnyPlay) -> Card:
        notes = ["**Paused.** Timers are frozen."] if play.campaign.paused else []
        if await deliveries.last_failure(session, play.campaign_id, play.member_id):
            notes.append(f"⚠️ **My last DM to you failed.** {OPEN_YOUR_DMS}")
        clock = "resume" if play.campaign.paused else "pause"
        controls = [
            Button(label=clock.title(), action=f"session.{clock}", keeps_card=True),
            Button(label="Undo…", action="gm.preview_undo", keeps_card=True),
            Button(label="Refresh", action="gm.screen"),
        ]
        return await listings.screen(session, play, self.bot.deck, notes, controls)


async def _undo_preview(session: AsyncSession, play: AnyPlay) -> Card:
    return cards.undo_preview(await undo.last_undoable(session, play))
