"""The Discord client, and the one way to build it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import server_changes
from bot.actions.pipeline import Pipeline
from bot.api import single_attempts
from bot.api.command_links import CommandLinks
from bot.api.command_sync import CommandSync
from bot.api.members import LookupFailed, MemberDirectory
from bot.api.pacing import Idle, Pacer
from bot.api.permissions import invite_link
from bot.api.private_threads import PrivateThreads
from bot.api.webhooks import Webhooks
from bot.interactions.admission import Admission
from bot.interactions.autocomplete import read_labels
from bot.interactions.responder import apologise, responder_for
from bot.outbox.painter import Painter
from bot.outbox.scheduler import Scheduler
from bot.outbox.sender import Sender
from bot.outbox.voices import VoiceSender
from bot.ui.cards import DISMISS
from bot.ui.controls import ButtonControl, MenuControl, Press, press_of, read_form
from bot.ui.registry import CardRegistry
from db.admin.migrate import migrate
from db.core.session import Session
from db.core.store import Store
from db.queries import campaigns
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

PressHandler = Callable[[discord.Interaction, Press], Awaitable[None]]


class Tree(app_commands.CommandTree["Bot"]):
    """The command tree, which admits each command and reports its faults."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if not await self.client.admission.admit(interaction):
            return False
        try:
            await read_labels(interaction)
        except Exception as error:
            raise app_commands.AppCommandError from error
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await apologise(interaction, error.__cause__ or error)


class Bot(commands.AutoShardedBot):
    """The client, which owns the store, the pipeline and the outbox."""

    def __init__(self, database: Path, rng: Random, idle: Idle | None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=single_attempts.tracing(),
            # A long rate limit goes back to the outbox, which frees the worker.
            max_ratelimit_timeout=30,
        )
        self.store = Store(database)
        self.registry = CardRegistry()
        self.pipeline = Pipeline(self.store, self.registry, rng)
        self.pace = Pacer(self)
        self.directory = MemberDirectory(self, self.pace)
        self.private_threads = PrivateThreads(self, self.pace)
        self.painter = Painter()
        self.command_sync = CommandSync(self.tree, self.store, self.pace, idle)
        self.links = CommandLinks(self.tree, self.command_sync, self.directory)
        sender = Sender(
            self,
            self.store,
            self.pace,
            self.directory,
            self.private_threads,
            self.painter,
            self.links,
        )
        self.webhooks = Webhooks(self, self.store, self.pace)
        voices = VoiceSender(sender, self.store, self.webhooks)
        self.scheduler = Scheduler(self.store, self.pipeline, voices, self.directory, idle)
        self.admission = Admission(self.store, self.directory, self.links, self.scheduler.forward)
        # One, because icepool is not safe on two.
        self.slow_thread = ThreadPoolExecutor(1, "slow")
        self.presses: dict[str, PressHandler] = {DISMISS: _dismiss}

    async def setup_hook(self) -> None:
        await asyncio.to_thread(migrate, self.store.path)
        log.info("Database: %s", self.store.path)
        self.add_dynamic_items(ButtonControl, MenuControl)
        await self.load_extension("cogs.loader")
        await self.command_sync.start()
        if self.application_id:
            log.info("Invite the bot: %s", invite_link(self.application_id))
        self.scheduler.start()

    async def close(self) -> None:
        try:
            await self.admission.close()
            await self.command_sync.stop()
            self.slow_thread.shutdown(wait=False, cancel_futures=True)
            await self.scheduler.stop()
            self.painter.close()
            await super().close()
        finally:
            await self.store.close()  # its threads would keep the process alive

    async def on_shard_connect(self, _shard_id: int) -> None:
        # A machine that slept has a stopped loop clock, and timers may have come due.
        self.scheduler.wake()

    on_shard_resumed = on_shard_connect

    async def on_ready(self) -> None:
        self.command_sync.check_in_turn(guild.id for guild in self.guilds)
        async with self.following() as session:
            await server_changes.match_servers(session, self.pipeline, {g.id for g in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.command_sync.check(guild.id)
        async with self.following() as session:
            await server_changes.bot_returned(session, self.pipeline, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self.following() as session:
            await server_changes.bot_removed(session, self.pipeline, guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._on_deleted(channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._on_deleted(thread.thread_id, thread.parent_id)

    async def _on_deleted(self, channel_id: int, *parent_ids: int) -> None:
        async with self.following() as session:
            if rows := await campaigns.find(session, [channel_id, *parent_ids]):
                campaign_id = rows.campaign["id"]
                await server_changes.channel_deleted(
                    session, self.pipeline, campaign_id, channel_id
                )

    @asynccontextmanager
    async def following(self) -> AsyncIterator[Session]:
        """A write that is no action of anyone's, and may leave messages owed."""
        async with self.store.write() as session:
            yield session
        self.scheduler.wake()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.command_sync.hurry(interaction.guild_id)
        if interaction.type is discord.InteractionType.modal_submit:
            interaction.extras["press"] = read_form(interaction)
            await self.on_press(interaction)

    async def on_press(self, interaction: discord.Interaction) -> None:
        if not await self.admission.admit(interaction):
            return
        press = press_of(interaction)
        try:
            if press is None or press.action not in self.presses:
                raise Refusal("That button is from an older version of me. Run the command again.")
            if interaction.guild_id is None and press.action != DISMISS:
                await self._check_membership(interaction, press)
            await self.presses[press.action](interaction, press)
        except Exception as error:
            await apologise(interaction, error)

    async def _check_membership(self, interaction: discord.Interaction, press: Press) -> None:
        """A DM keeps its buttons when its reader leaves the server, or is banned from it."""
        async with self.store.glance() as session:
            guild_id = (await campaigns.seating(session, press.campaign_id)).guild_id
        if guild_id is None:
            return
        if self.directory.has_left(guild_id):
            raise Refusal("I am no longer in that campaign's server. Add me again to play on.")
        try:
            if await self.directory.is_member_now(guild_id, interaction.user.id):
                responder_for(interaction).guild_id = guild_id
                return
        except LookupFailed as error:
            raise Refusal(
                "Discord won't tell me whether you are still in that server, so I did nothing. "
                "Try again, or use /gm screen there."
            ) from error
        async with self.following() as session:
            await server_changes.member_left(session, self.pipeline, guild_id, interaction.user.id)
        raise Refusal("You are no longer in that campaign's server, so its buttons do nothing.")


async def _dismiss(interaction: discord.Interaction, _press: Press) -> None:
    await responder_for(interaction).dismiss()


def create_bot(database: Path, *, rng: Random | None = None, idle: Idle | None = None) -> Bot:
    """Starting the bot migrates the database and syncs the commands.

    `idle` wraps the background tasks' sleep, which a simulated clock needs to know about.
    """
    return Bot(database, rng or SystemRandom(), idle)
