"""Making Discord match one delivery, and reading what went wrong."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import discord
from discord.http import Route
from discord.utils import utcnow

from bot.answer import DISCORD_FAILURES
from bot.cards import Card
from bot.messages import message
from bot.pipeline import LATE
from bot.text import relative
from db.schema import Delivery
from rules.events import Audience

TOO_LATE_TO_PING = timedelta(minutes=15)

_NONCE_LIFE = timedelta(minutes=10)  # "a few minutes", generously
_LOOKUPS = 3
_TOKEN_LIFE = timedelta(minutes=15)
# A request that hangs is given up, and sent again while Discord still remembers its nonce.
_PATIENCE_SECONDS = 45
_DM_CHANNELS_KEPT = 20_000
_PLACEHOLDER = Card(lines=["Please ignore this message."], silent=True)
_PRIVATE = discord.MessageFlags(ephemeral=True).value
_OPENING_DMS_TOO_FAST = 40003
_CAUSES = {
    10003: "the channel no longer exists",
    50001: "I can't see the channel. Give me View Channel there",
    50007: "their DMs are closed to me",
    50013: "I lack a permission there. I need Send Messages, Send Messages in Threads and "
    "Embed Links",
    50083: "the thread is archived. Reopen it",
    50278: "they no longer share a server with me",
    160005: "the thread is locked. Unlock it",
    200000: "the server's AutoMod blocked it",
}


@dataclass(frozen=True)
class Posted:
    """A message that stands, and which revision of its delivery it shows."""

    channel_id: int
    message_id: int
    revision: int


class Sender:
    """Only ids are used, so an empty cache or an archived thread makes no difference."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.requests_a_second: float = 45  # Discord allows a bot 50, replies aside
        self._turns: deque[float] = deque()  # when the latest requests went, or will go
        self._dm_channels: dict[int, int] = {}  # discord.py keeps only 128

    async def send(self, delivery: Delivery) -> Posted | None:
        """Post, edit or delete. Returns the message that now stands, if any."""
        if delivery.reply_token and (reply := await self._find_reply(delivery)):
            return reply
        card = Card.model_validate(delivery.card) if delivery.card else None
        if delivery.channel_id and delivery.message_id:
            channel = self._client.get_partial_messageable(delivery.channel_id)
            posted = channel.get_partial_message(delivery.message_id)
            async with self._request():
                await (posted.edit(**message(card)) if card else posted.delete())
            return Posted(channel.id, posted.id, delivery.revision) if card else None
        if card:
            return await self._post(delivery, card)
        doubted = delivery.doubted_at and utcnow() - delivery.doubted_at < _NONCE_LIFE
        if doubted and (found := await self._post(delivery, _PLACEHOLDER)):
            # A post that seemed to fail may stand. Its nonce finds it, and it is then deleted.
            return replace(found, revision=0)
        return None

    async def _post(self, delivery: Delivery, card: Card) -> Posted | None:
        channel = self._client.get_partial_messageable(await self._destination(delivery))
        async with self._request():
            if (timely := _marked_if_late(card, delivery)) is None:
                return None
            parts = message(timely)
            # Discord drops a repeat of a recent nonce, so a retry cannot ping twice.
            try:
                sent = await channel.send(**parts, nonce=delivery.nonce, silent=card.silent)
            except BaseException as error:  # a timeout arrives as a cancellation
                if not _was_refused(error):
                    delivery.doubted_at = utcnow()
                raise
        # It answers a repeat with the first message, whose card may have changed since.
        return Posted(channel.id, sent.id, delivery.revision if _shows(sent, parts) else 0)

    async def _destination(self, delivery: Delivery) -> int:
        recipient_id = delivery.recipient_id
        if delivery.audience == Audience.TABLE:
            return recipient_id
        if recipient_id not in self._dm_channels:
            async with self._request():
                opened = await self._client.create_dm(discord.Object(recipient_id))
            if len(self._dm_channels) >= _DM_CHANNELS_KEPT:
                self._dm_channels.clear()
            self._dm_channels[recipient_id] = opened.id
        return self._dm_channels[recipient_id]

    async def _find_reply(self, delivery: Delivery) -> Posted | None:
        """A reply has no nonce, so when its fate is unknown Discord is asked whether it stands."""
        if utcnow() - delivery.meant_for > _TOKEN_LIFE:
            return None
        route = Route(
            "GET",
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            webhook_id=self._client.application_id,
            webhook_token=delivery.reply_token,
        )
        try:
            async with self._request():
                reply = await self._client.http.request(route)
        except DISCORD_FAILURES as error:
            absent = isinstance(error, discord.HTTPException) and error.status in (401, 403, 404)
            # A card that shows twice is better than the channel's alarms waiting behind it.
            if absent or delivery.attempts >= _LOOKUPS:
                return None
            raise
        if reply.get("flags", 0) & _PRIVATE:  # a deferred answer's placeholder
            return None
        return Posted(delivery.recipient_id, int(reply["id"]), revision=0)

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[None]:
        """discord.py slows down only after a 429, and too many of those get the host banned."""
        now = asyncio.get_running_loop().time()
        while self._turns and self._turns[0] <= now - 1:
            self._turns.popleft()
        full = len(self._turns) >= self.requests_a_second
        self._turns.append(turn := self._turns.popleft() + 1 if full else now)
        if full:
            await asyncio.sleep(turn - now)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                yield
        except TimeoutError:
            # discord.py holds every request while one waits out a global 429, and would never
            # let them go if that one were cut short.
            self._client.http._global_over.set()
            raise


def _was_refused(error: BaseException) -> bool:
    """Otherwise Discord may have taken the message, whatever the bot heard."""
    refused = isinstance(error, discord.HTTPException) and error.status < 500
    return refused or isinstance(error, discord.RateLimited)


def _shows(sent: discord.Message, parts: Mapping[str, Any]) -> bool:
    def words(content: str | None, embed: discord.Embed | None) -> list[str]:
        texts = [content, *([embed.title, embed.description] if embed else [])]
        return " ".join(filter(None, texts)).split()

    embed = sent.embeds[0] if sent.embeds else None
    return words(sent.content, embed) == words(parts["content"], parts.get("embed"))


def _marked_if_late(card: Card, delivery: Delivery) -> Card | None:
    lateness = utcnow() - delivery.meant_for
    if not card.alert or lateness <= LATE:
        return card
    pings = card.pings if lateness <= TOO_LATE_TO_PING else None
    if not card.title:  # it only carries the pings that overflowed another message
        return card if pings else None
    return card.but(status=f"Late: this was due {relative(delivery.meant_for)}.", pings=pings)


def permanent_cause(error: Exception) -> str | None:
    """Why trying again is pointless, for the GM. None if it may yet work."""
    if not isinstance(error, discord.HTTPException):
        return None
    if error.status >= 500 or error.status in (401, 408, 429):
        return None
    if error.code == _OPENING_DMS_TOO_FAST:
        return None
    return _CAUSES.get(error.code, f"Discord refused it (code {error.code or error.status})")
