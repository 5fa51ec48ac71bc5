"""The real bot on simcord's stand-in for Discord. Only this module touches simcord's internals."""

import asyncio
import math
import time
import tomllib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from copy import deepcopy
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from aiohttp import web
from simcord._settlement import _next_virtual_timer
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.app.client import Bot, create_bot

_TICK_SECONDS = 0.2
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value

# Discord shows a mention in an embed as a name, and the preview would show its id.
_FIELD_POLICIES["embed_description"]["mentions"] = True

_ADDITIONS = tomllib.loads((files(__package__) / "page_additions.toml").read_text("utf-8"))
_serve_file = PreviewServer._static


async def _serve_with_additions(self: PreviewServer, request: web.Request) -> web.Response:
    response: web.Response = await _serve_file(self, request)
    if request.path in _ADDITIONS:
        response.text = f"{response.text}{_ADDITIONS[request.path]}"
    return response


PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]


class Simulator(simcord.Env):
    """The real bot in a simulated Discord."""

    bot: Bot

    def __init__(self, database: Path, rng: Random | None = None) -> None:
        self._database = database
        self._rng = rng
        super().__init__(self.new_bot(), shard_count=1, settle_timeout=30)
        self._posted = False

    def new_bot(self) -> Bot:
        bot = create_bot(
            self._database,
            rng=self._rng,
            idle=lambda sleep: self.external_wait(sleep, reason="the outbox is idle"),
        )
        bot.pace.requests_a_second = math.inf  # its clock may stand still
        return bot

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.start()
        try:
            yield
        finally:
            await self.shutdown()
            await self.bot.store.close()

    async def _settle_internal(self, **options: Any) -> None:
        # The default of 50 ms would be spent on every action, waiting on the idle scheduler.
        await super()._settle_internal(**{**options, "idle": 0.002})

    def set_clock_to_today(self) -> None:
        self.backend.advance_clock(max(0, (datetime.now(UTC) - self.now()).total_seconds()))

    def show_dms_in(self, channel: simcord.ChannelHandle) -> None:
        """The preview shows one channel, so each DM gets a copy there that only its reader sees."""
        copies: dict[int, int] = {}

        def mirror(event: str, payload: Mapping[str, Any]) -> None:
            if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_DELETE"):
                return
            self._posted = True
            source = self.backend.get_channel(int(payload["channel_id"]))
            if source.guild_id is not None:
                return
            dm_id, shown = int(payload["id"]), self.backend.messages[channel.id]
            if event == "MESSAGE_CREATE":
                reader = self.backend.get_user(source.recipient_ids[0])
                copies[dm_id] = self.backend.create_message(
                    channel.id,
                    self.backend.bot_user.id,
                    "DM",
                    flags=_EPHEMERAL,
                    interaction_metadata=_addressed_to(reader.id, reader.name, dm_id),
                    broadcast=False,
                ).id
            if event == "MESSAGE_DELETE":
                shown.pop(copies[dm_id], None)
            elif copy := shown.get(copies[dm_id]):
                copy.content = f"-# 📩 Direct message\n{payload['content']}".strip()
                copy.embeds = deepcopy(payload["embeds"])
                copy.components = deepcopy(payload["components"])

        self.backend.subscribers.append(mirror)

    async def keep_real_time(self, preview: Preview) -> None:
        """Move the simulated clock with the real one, until the preview is closed."""
        last = time.monotonic()
        while not preview._closed:
            await asyncio.sleep(_TICK_SECONDS)
            if preview._closed or self._operation_task or preview._active_action:
                continue
            # Whatever a click posted, the preview has already shown.
            self._posted = False
            elapsed, last = time.monotonic() - last, time.monotonic()
            self.backend.advance_clock(elapsed)
            due = _next_virtual_timer(self._settlement_state())
            if due is not None and due <= self._virtual_time:
                await self.settle()
            # A refresh can drop a click that is on its way, so there are no idle ones.
            if self._posted:
                await preview.refresh()


def _addressed_to(user_id: int, name: str, interaction_id: int) -> dict[str, Any]:
    """simcord shows an ephemeral message to the user of its interaction."""
    user = {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}
    return {
        "id": str(interaction_id),
        "type": discord.InteractionType.component.value,
        "user": user,
        "authorizing_integration_owners": {},
    }
