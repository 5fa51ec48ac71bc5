"""The real bot on simcord's stand-in for Discord."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from simcord._settlement import _next_virtual_timer
from simcord.backend.models import Message

from bot.app.client import Bot, create_bot

_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


class Simulator(simcord.Env):
    """The real bot in a simulated Discord."""

    bot: Bot

    def __init__(self, database: Path, rng: Random | None = None) -> None:
        self._database = database
        self._rng = rng
        super().__init__(self.new_bot(), shard_count=1, settle_timeout=30)
        self.changes: Counter[int] = Counter()  # to messages, by channel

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

    async def catch_up(self) -> None:
        """Move the simulated clock to the real time, and run what has come due."""
        self.set_clock_to_today()
        due = _next_virtual_timer(self._settlement_state())
        if due is not None and due <= self._virtual_time:
            await self.settle()

    def show_dms_in(self, channels: Sequence[int]) -> None:
        """The page has no DMs, so each gets a copy that only its reader sees.

        That goes in the channel that the DM names, or else in the last one used.
        """
        copies: dict[int, Message] = {}
        last_used = channels[0]

        def mirror(event: str, payload: Mapping[str, Any]) -> None:
            nonlocal last_used
            if event == "INTERACTION_CREATE" and "guild_id" in payload:
                last_used = int(payload["channel_id"])
            if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_DELETE"):
                return
            source = self.backend.get_channel(int(payload["channel_id"]))
            self.changes[source.id] += 1
            if source.guild_id is not None:
                return
            dm_id = int(payload["id"])
            if event == "MESSAGE_CREATE":
                reader = self.backend.get_user(source.recipient_ids[0])
                copies[dm_id] = self.backend.create_message(
                    next((each for each in channels if f"<#{each}>" in str(payload)), last_used),
                    self.backend.bot_user.id,
                    "DM",
                    interaction_metadata=_addressed_to(reader.id, reader.name, dm_id),
                    broadcast=False,
                )
            copy = copies[dm_id]
            self.changes[copy.channel_id] += 1
            if event == "MESSAGE_DELETE":
                self.backend.messages[copy.channel_id].pop(copy.id, None)
                return
            copy.flags = payload["flags"] | _EPHEMERAL
            copy.content = f"-# 📩 Direct message\n{payload['content']}".strip()
            for part in ("embeds", "components", "attachments"):
                setattr(copy, part, deepcopy(payload[part]))

        self.backend.subscribers.append(mirror)


def _addressed_to(user_id: int, name: str, interaction_id: int) -> dict[str, Any]:
    """simcord shows an ephemeral message to the user of its interaction."""
    user = {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}
    return {
        "id": str(interaction_id),
        "type": discord.InteractionType.component.value,
        "user": user,
        "authorizing_integration_owners": {},
    }
