"""Which interactions get in, and seeing the last ones out when the bot stops."""

import asyncio
from collections import deque

import discord

from bot.allowances import Allowances
from bot.answer import apologise
from rules.refusal import Refusal

_LAST_CALL_SECONDS = 5  # Docker kills a container after 10


class Door:
    def __init__(self) -> None:
        self._allowances = Allowances()
        self._seen: deque[int] = deque(maxlen=1000)
        self._inside: set[asyncio.Task[object]] = set()
        self._closing = False

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Called by the task that will answer. The gateway may send an interaction twice."""
        if self._closing or interaction.id in self._seen:
            return False
        self._seen.append(interaction.id)
        if task := asyncio.current_task():
            self._inside.add(task)
            task.add_done_callback(self._inside.discard)
        try:
            if interaction.type is not discord.InteractionType.autocomplete:
                self._allowances.spend(interaction.user.id, interaction.guild_id)
        except Refusal as refusal:
            await apologise(interaction, refusal)
            return False
        return True

    async def close(self) -> None:
        """What is under way gets its answer. Later ones fail in Discord, having done nothing."""
        self._closing = True
        if self._inside:
            _, late = await asyncio.wait(self._inside, timeout=_LAST_CALL_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
