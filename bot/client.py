"""The Discord client, and the one way to build it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.answer import Answer, apologise
from bot.cards import DISMISS, Card
from bot.controls import ButtonControl, MenuControl, Press, press_of, read_form
from bot.courier import Courier, Idle
from bot.deck import Deck
from bot.door import Door
from bot.permissions import invite_link
from bot.pipeline import Pipeline
from db.migrate import migrate
from db.store import Store

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.campaigns",
    "cogs.characters",
    "cogs.dice",
    "cogs.timers",
    "cogs.gm",
    "cogs.sessions",
    "cogs.tables",
    "cogs.help",
    "cogs.superdead",
    "cogs.superdead.combat",
    "cogs.superdead.odds",
    "cogs.superdead.world",
    "cogs.squad",
    "cogs.armies",
    "cogs.undead",
    "cogs.supplies",  # last, so that a game's own rows lead the GM screen
)

PressHandler = Callable[[discord.Interaction, Press], Awaitable[None]]


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await self.client.door.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await apologise(interaction, error.__cause__ or error)


class Bot(commands.AutoShardedBot):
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
            # A long rate limit goes back to the courier, which frees the worker.
            max_ratelimit_timeout=30,
        )
        self.store = Store(database)
        self.door = Door()
        self.deck = Deck()
        self.pipeline = Pipeline(self.store, self.deck, rng)
        self.courier = Courier(self, self.store, self.pipeline, idle)
        # One, because neither icepool nor matplotlib is safe on two.
        self.slow_thread = ThreadPoolExecutor(1, "slow")
        self.presses: dict[str, PressHandler] = {DISMISS: _dismiss}

    async def setup_hook(self) -> None:
        await asyncio.to_thread(migrate, self.store.path)
        log.info("Database: %s", self.store.path)
        self.add_dynamic_items(ButtonControl, MenuControl)
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        await self.tree.sync()
        if self.application_id:
            log.info("Invite the bot: %s", invite_link(self.application_id))
        self.courier.start()

    async def close(self) -> None:
        try:
            await self.door.close()
            self.slow_thread.shutdown(wait=False, cancel_futures=True)
            await self.courier.stop()
            await super().close()
        finally:
            await self.store.close()  # its threads would keep the process alive

    async def on_shard_connect(self, _shard_id: int) -> None:
        # A machine that slept has a stopped loop clock, and timers may have come due.
        self.courier.wake()

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            interaction.extras["press"] = read_form(interaction)
            await self.on_press(interaction)

    async def on_press(self, interaction: discord.Interaction) -> None:
        if not await self.door.admit(interaction):
            return
        press = press_of(interaction)
        try:
            if press and press.action in self.presses:
                await self.presses[press.action](interaction, press)
            else:
                stale = "That button is from an older version of me. Run the command again."
                await Answer(interaction).private(Card(lines=[stale]))
        except Exception as error:
            await apologise(interaction, error)


async def _dismiss(interaction: discord.Interaction, _press: Press) -> None:
    await interaction.response.defer()
    await interaction.delete_original_response()


def create_bot(database: Path, *, rng: Random | None = None, idle: Idle | None = None) -> Bot:
    """Starting the bot migrates the database and syncs the commands.

    `idle` wraps the courier's sleep, which a simulated clock needs to know about.
    """
    return Bot(database, rng or SystemRandom(), idle)
