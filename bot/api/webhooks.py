"""The bot's webhooks: one to a channel, which its threads share.

Each is asked for afresh, so no token is stored, and one that has moved elsewhere is not used.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.api.errors import DISCORD_FAILURES
from bot.api.pacing import Pacer
from bot.api.single_attempts import only_once
from bot.ui.cards import Card
from bot.ui.render import spoken
from db.core.store import Store
from db.queries import files
from rules.core.stored_files import is_stored

Home = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel

_NAME = "Voices"
# Discord's own. Without any, apps show whichever avatar they last saw on the webhook.
_FACELESS = "https://cdn.discordapp.com/embed/avatars/1.png"
_RESERVED = re.compile(r"c(?=lyde)|d(?=iscord)", re.IGNORECASE)
_WEBHOOKS_KEPT = 20_000
_HISTORY = 1000


@dataclass(frozen=True)
class Hook:
    """A webhook, and the thread that it is being used in."""

    webhook: discord.Webhook
    thread: Any  # or discord.py's MISSING


class Webhooks:
    """Posting, editing and deleting under another name."""

    def __init__(self, client: discord.Client, store: Store, pace: Pacer) -> None:
        self._client = client
        self._store = store
        self._pace = pace
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._worn: dict[int, tuple[str, discord.Asset | None]] = {}  # a portrait, as an avatar
        self._last_seen: dict[int, list[discord.Webhook]] = {}  # by channel

    @asynccontextmanager
    async def using(self, channel_id: int) -> AsyncIterator[Hook]:
        """It is made if there is none. Threads take turns, since they share its avatar."""
        home, thread = await self._home(channel_id)
        async with self._turns.setdefault(home.id, asyncio.Lock()):
            webhook = next(iter(await self._own(home)), None)
            if webhook is None:
                async with self._pace.request():
                    webhook = await home.create_webhook(name=_NAME, reason="To post for /say")
                self._remember(home, [webhook])
            yield Hook(webhook, thread)

    async def find(self, channel_id: int, webhook_id: int) -> Hook | None:
        """None if it is gone. Without Manage Webhooks, only a token still in memory reaches it."""
        home, thread = await self._home(channel_id)
        try:
            own = await self._own(home)
        except discord.Forbidden:
            own = await self._still_there(home)
        return next((Hook(each, thread) for each in own if each.id == webhook_id), None)

    async def avatar_for(self, hook: Hook, card: Card) -> str | None:
        """A link, or None once the webhook wears the portrait as its own avatar.

        An upload has no link that Discord would take, but a post keeps the avatar that it had.
        """
        webhook, portrait = hook.webhook, card.portrait
        if not (portrait and is_stored(portrait)):
            return portrait or _FACELESS
        if self._worn.get(webhook.id) == (portrait, webhook.avatar):
            return None
        async with self._store.glance() as session:
            found = await files.read(session, card.campaign_id or 0, [portrait])
        if portrait not in found:
            return _FACELESS
        if len(self._worn) >= _WEBHOOKS_KEPT:
            self._worn.clear()
        try:
            picture = await asyncio.to_thread(_as_png, found[portrait])
            async with self._pace.request():
                changed = await webhook.edit(avatar=picture, prefer_auth=False)
        except DISCORD_FAILURES:  # the words matter more
            return _FACELESS
        self._worn[webhook.id] = portrait, changed.avatar
        return None

    async def post(self, hook: Hook, card: Card, avatar: str | None) -> int:
        assert card.voice is not None
        name = _RESERVED.sub("\\g<0>\N{HAIR SPACE}", card.voice.name)  # or Discord refuses it
        async with self._pace.request():
            with only_once():
                sent: discord.WebhookMessage = await hook.webhook.send(
                    **spoken(card), username=name, avatar_url=avatar, thread=hook.thread, wait=True
                )
        return sent.id

    async def change(self, hook: Hook, message_id: int, card: Card | None) -> None:
        async with self._pace.request():
            if card:
                await hook.webhook.edit_message(message_id, **spoken(card), thread=hook.thread)
            else:
                await hook.webhook.delete_message(message_id, thread=hook.thread)

    async def posted_since(self, channel_id: int, webhook_id: int, snowflake: int) -> list[int]:
        """Oldest first. Who posted a message is known without the intent that its words need."""
        channel = self._client.get_partial_messageable(channel_id)
        history = channel.history(after=discord.Object(snowflake), limit=_HISTORY)
        async with self._pace.request():
            return [each.id async for each in history if each.webhook_id == webhook_id]

    async def _home(self, channel_id: int) -> tuple[Home, Any]:
        channel = await self._channel(channel_id)
        if isinstance(channel, discord.Thread):
            return await self._channel(channel.parent_id), discord.Object(channel_id)
        return channel, discord.utils.MISSING

    async def _channel(self, channel_id: int) -> Any:
        if channel := self._client.get_channel(channel_id):
            return channel
        async with self._pace.request():
            return await self._client.fetch_channel(channel_id)

    async def _own(self, home: Home) -> list[discord.Webhook]:
        async with self._pace.request():
            webhooks = await home.webhooks()
        own = [each for each in webhooks if each.token and each.user == self._client.user]
        self._remember(home, own)
        return own

    def _remember(self, home: Home, own: list[discord.Webhook]) -> None:
        if len(self._last_seen) >= _WEBHOOKS_KEPT:
            self._last_seen.clear()
        self._last_seen[home.id] = own

    async def _still_there(self, home: Home) -> list[discord.Webhook]:
        """Each is asked for by its own token, which needs no permission."""
        found = []
        for webhook in self._last_seen.get(home.id, []):
            with suppress(discord.NotFound):
                async with self._pace.request():
                    found.append(await webhook.fetch(prefer_auth=False))
        self._remember(home, found := [each for each in found if each.channel_id == home.id])
        return found


def _as_png(picture: bytes) -> bytes:
    """Portraits are kept as WebP, which Discord does not list for an avatar."""
    from PIL import Image

    with Image.open(BytesIO(picture)) as opened:
        opened.save(written := BytesIO(), "PNG")
    return written.getvalue()
