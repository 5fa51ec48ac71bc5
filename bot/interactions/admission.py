"""Admitting interactions: which get in, how long each has, and seeing the last ones out."""

import asyncio
from collections import deque

import discord
from discord.utils import utcnow

from bot.api.members import MemberDirectory
from bot.interactions.rate_limits import RateLimits
from bot.interactions.responder import Forward, Responder, apologise
from db.core.store import Store
from rules.core.refusal import Refusal

PATIENCE_SECONDS = 1.5  # of Discord's 3, which also have to cover the trip there and back

_LEAST_PATIENCE_SECONDS = 0.1  # most answers are ready by then, and better than a defer
_LAST_CALL_SECONDS = 5  # Docker kills a container after 10


class Admission:
    """The gate for interactions: it drops repeats, applies rate limits and defers slow answers."""

    def __init__(self, store: Store, directory: MemberDirectory, forward: Forward) -> None:
        self._store = store
        self._directory = directory
        self._forward = forward
        self._rate_limits = RateLimits()
        self._seen: deque[int] = deque(maxlen=1000)
        self._ages: deque[float] = deque(maxlen=50)
        self._inside: set[asyncio.Task[object]] = set()
        self._closing = False

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Called by the task that will answer. The gateway may send an interaction twice."""
        if self._closing or interaction.id in self._seen:
            return False
        self._seen.append(interaction.id)
        task = asyncio.current_task()
        assert task is not None
        self._inside.add(task)
        task.add_done_callback(self._inside.discard)
        self._directory.saw(interaction.guild_id, interaction.user)
        answer = interaction.extras["answer"] = Responder(
            interaction, self._store, self._directory, self._forward
        )
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        deferring = asyncio.create_task(answer.defer_after(self._patience(interaction)))
        task.add_done_callback(lambda _: deferring.cancel())
        try:
            self._rate_limits.spend(interaction.user.id, interaction.guild_id)
        except Refusal as refusal:
            answer.anonymous = True  # it may have been an X-card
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

    def _patience(self, interaction: discord.Interaction) -> float:
        """The host's clock may be wrong, so lateness is counted from the promptest of late."""
        self._ages.append(age := (utcnow() - interaction.created_at).total_seconds())
        return max(_LEAST_PATIENCE_SECONDS, PATIENCE_SECONDS - (age - min(self._ages)))
