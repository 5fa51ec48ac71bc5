"""`/privacy`: what is stored about a person, and erasing it while the bot runs."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.actions.pipeline import as_step
from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.app.handlers import on_press
from bot.interactions.responder import answering
from bot.ui.cards import Card, Tone
from bot.ui.controls import Press
from cogs.kit.boards import reusable_button
from cogs.shared.cards import actions
from db.admin import erase
from db.core.integrity import UnusableDatabase
from db.core.schema import EntryKind
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

ONCE_IN = timedelta(minutes=10)  # it reads the whole database

_STORED = Card(
    title="What I store about you",
    lines=[
        "• Your Discord id, and your place in each campaign",
        "• Your characters, your saved rolls, and what you upload",
        "• Each campaign's record: the commands that you used there, with their dice and cards",
        "• What you post with `/say`, until it is deleted",
        "• What I told you by DM, and for a day, your private rolls",
        "",
        "I don't store your name, and I can't read your messages.",
        "Nothing goes anywhere but Discord. Whoever hosts me can read all that I store.",
    ],
    rows=[[reusable_button("Erase me…", actions.PRIVACY_ASK)]],
)
_SURE = Card(
    title="Erase yourself from every server?",
    lines=[
        "**This can't be undone.** `/character export` saves a character first.",
        "• Your characters, saved rolls, posts and whispers go, as does your id from every record.",
        "• Your tables' stories stay, with you as “someone”.",
        "• Characters that you hold for others, as a GM, stay too.",
        "• A campaign with no other GM is paused, or erased if all of it is yours.",
    ],
    tone=Tone.BAD,
    rows=[
        [
            reusable_button("Erase me", actions.PRIVACY_ERASE, style="danger"),
            reusable_button("Keep everything", actions.PRIVACY_SHOW),
        ]
    ],
)
_ERASED = Card(
    title="You are erased",
    lines=[
        "Messages already in Discord, and files that people saved, are not mine to erase.",
        "The host's backups keep what they held until they are replaced.",
        "If you use me again, I store that afresh.",
    ],
    tone=Tone.GOOD,
)


class Privacy(SharedCog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._one_at_a_time = asyncio.Lock()
        self._erased_at: dict[int, datetime] = {}

    @app_commands.command(description="See what I store about you, or erase it")
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    async def privacy(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as answer:
            await answer.private(_STORED)

    @on_press(actions.PRIVACY_SHOW)
    async def back(self, interaction: discord.Interaction, _press: Press) -> None:
        async with answering(interaction) as answer:
            await answer.in_place(_STORED)

    @on_press(actions.PRIVACY_ASK)
    async def ask(self, interaction: discord.Interaction, _press: Press) -> None:
        async with answering(interaction) as answer:
            await answer.in_place(_SURE)

    @on_press(actions.PRIVACY_ERASE)
    async def erase(self, interaction: discord.Interaction, _press: Press) -> None:
        member_id, now = interaction.user.id, utcnow()
        async with answering(interaction) as answer:
            self._erased_at = {key: at for key, at in self._erased_at.items() if now - at < ONCE_IN}
            if member_id in self._erased_at:
                raise Refusal(
                    "I can do that once in 10 minutes, and you have just asked. Wait a bit."
                )
            self._erased_at[member_id] = now
            try:
                async with self._one_at_a_time:
                    await self._erase(member_id)
            except UnusableDatabase as error:
                del self._erased_at[member_id]
                log.error("Could not finish an erasure. %s", str(error))
                raise Refusal(
                    "I couldn't finish erasing you. Try again, or tell the host."
                ) from error
            await answer.in_place(_ERASED)

    async def _erase(self, member_id: int) -> None:
        """A campaign at a time, so that other tables get their turns at the writer."""
        bot, path = self.bot, self.bot.store.path
        redraw = as_step(lambda play: list(bot.registry.every_status(play)))
        for campaign_id in await asyncio.to_thread(erase.campaigns_of, path, member_id):
            await self._write(partial(erase.forget_in, path, campaign_id, member_id, utcnow()))
            async with bot.following() as session:
                await bot.pipeline.follow(session, campaign_id, redraw, EntryKind.NOTE)
        await self._write(partial(erase.forget_in, path, None, member_id, utcnow()))
        await self._write(partial(erase.fold_in_the_wal, path))

    async def _write(self, work: Callable[[], None]) -> None:
        async with self.bot.store.writers_turn():
            await asyncio.to_thread(work)
