"""Keeping a private thread private. Discord adds to it whoever is mentioned there."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import discord
from discord.utils import utcnow

from bot.api.errors import DISCORD_FAILURES, NO_ACCESS, code_of
from bot.api.pacing import Pacer
from bot.ui.cards import MAX_PINGS, Card, Pings, Tone

_ASK_AGAIN = timedelta(minutes=5)
_SHUT_OUT = Card(
    title="I am not in this private thread",
    lines=["I can answer commands here, but can't post boards or timers. @mention me to add me."],
    tone=Tone.WARNING,
)


class PrivateThreads:
    """Lookups of who is in a private thread."""

    def __init__(self, client: discord.Client, pace: Pacer) -> None:
        self._client = client
        self._pace = pace
        self._checked: dict[int, datetime] = {}

    async def find(self, channel_id: int) -> discord.Thread | None:
        """None for any other kind of channel. An archived thread is never in the cache."""
        channel = self._client.get_channel(channel_id) or await self._fetch(channel_id)
        return channel if isinstance(channel, discord.Thread) and channel.is_private() else None

    async def pings_within(
        self, thread: discord.Thread, pings: Pings, table: Sequence[int]
    ) -> Pings | None:
        """A role or @here stands for the table. Each is looked up, since a list needs an intent."""
        wanted = table if pings.role_id or pings.here else pings.members
        inside = [member_id for member_id in wanted if await self._is_in(thread, member_id)]
        return Pings(members=inside[:MAX_PINGS]) if inside else None

    async def warning(self, thread_id: int) -> Card | None:
        """For whoever plays in a thread that the bot can't post in, before a timer finds out."""
        now = utcnow()
        self._checked = {key: at for key, at in self._checked.items() if now - at < _ASK_AGAIN}
        if thread_id in self._checked:
            return None
        self._checked[thread_id] = now
        try:
            await self._fetch(thread_id)
        except DISCORD_FAILURES as error:
            return _SHUT_OUT if code_of(error) == NO_ACCESS else None
        return None

    async def _fetch(self, channel_id: int) -> object:
        async with self._pace.request():
            return await self._client.fetch_channel(channel_id)

    async def _is_in(self, thread: discord.Thread, member_id: int) -> bool:
        try:
            async with self._pace.request():
                await thread.fetch_member(member_id)
        except discord.NotFound:
            return False
        return True
