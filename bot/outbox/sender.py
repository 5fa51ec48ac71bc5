"""Making Discord match one delivery."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import discord
from discord.http import Route
from discord.utils import utcnow

from bot.actions.pipeline import LATE
from bot.api.attachments import with_attachments
from bot.api.errors import (
    ARCHIVED,
    DISCORD_FAILURES,
    EXPLICIT_CONTENT,
    NO_PERMISSION,
    TOO_LARGE,
    UPLOADS_LIMITED,
    code_of,
)
from bot.api.members import MemberDirectory
from bot.api.pacing import Pacer
from bot.api.private_threads import PrivateThreads
from bot.outbox.painter import Painter
from bot.ui.cards import Card
from bot.ui.markdown import relative
from bot.ui.render import as_edit, message
from db.core.schema import Delivery
from db.core.store import Store
from db.queries.campaigns import Seating
from rules.core.events import Audience
from rules.core.stored_files import is_stored

TOO_LATE_TO_PING = timedelta(minutes=15)

_NONCE_LIFE = timedelta(minutes=10)  # "a few minutes", generously
_LOOKUPS = 3
_TOKEN_LIFE = timedelta(minutes=15)
_DM_CHANNELS_KEPT = 20_000
_OVER_A_FILE = (NO_PERMISSION, EXPLICIT_CONTENT, TOO_LARGE, UPLOADS_LIMITED)
_PLACEHOLDER = Card(lines=["Please ignore this message."], silent=True)
_PRIVATE = discord.MessageFlags(ephemeral=True).value


class MessageGone(Exception):
    """What was to be edited or deleted no longer stands."""


@dataclass(frozen=True)
class Posted:
    """A message that stands, and which revision of its delivery it shows."""

    channel_id: int
    message_id: int
    revision: int
    picture: str | None = None  # as in `Delivery`


class Sender:
    """Posts, edits and deletes messages. Only ids are used, so an empty cache does no harm."""

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        pace: Pacer,
        directory: MemberDirectory,
        threads: PrivateThreads,
        painter: Painter,
    ) -> None:
        self._client = client
        self._store = store
        self._pace = pace
        self._directory = directory
        self._threads = threads
        self._painter = painter
        self._dm_channels: dict[int, int] = {}  # discord.py keeps only 128

    async def send(self, delivery: Delivery, seating: Seating) -> Posted | None:
        """Post, edit or delete. Returns the message that now stands, if any."""
        if delivery.reply_token and (reply := await self._find_reply(delivery)):
            return reply
        card = await self._card(delivery, seating)
        shown = delivery.picture if delivery.message_id else None
        # A ping waits for no picture, which follows it as an edit.
        urgent = card and card.pings and not delivery.message_id
        if card and card.picture and card.picture.replaces(shown) and not urgent:
            shown = card.picture.file_name
            card = await self._painter.with_picture(card, seating.guild_id)
        posted = await self._with_files(delivery, card)
        # A changed card's post may be a repeat, answered by a message with an earlier picture.
        earlier = delivery.revision and not delivery.message_id
        return replace(posted, picture=shown) if posted and not earlier else posted

    async def _with_files(self, delivery: Delivery, card: Card | None) -> Posted | None:
        try:
            return await self._match(delivery, card and await with_attachments(self._store, card))
        except discord.HTTPException as error:
            illustrated = card and (is_stored(card.portrait) or card.loaded)
            if not (card and illustrated and code_of(error) in _OVER_A_FILE):
                raise
        # A card matters more than its portrait or its picture.
        plain = card.but(portrait=None, picture=None, loaded={})
        return await self._match(delivery, await with_attachments(self._store, plain))

    async def _match(self, delivery: Delivery, card: Card | None) -> Posted | None:
        if delivery.channel_id and delivery.message_id:
            channel = self._client.get_partial_messageable(delivery.channel_id)
            await self._change(channel.get_partial_message(delivery.message_id), card)
            return Posted(channel.id, delivery.message_id, delivery.revision) if card else None
        if card:
            return await self._post(delivery, card)
        doubted = delivery.doubted_at and utcnow() - delivery.doubted_at < _NONCE_LIFE
        if doubted and (found := await self._post(delivery, _PLACEHOLDER)):
            # A post that seemed to fail may stand. Its nonce finds it, and it is then deleted.
            return replace(found, revision=0)
        return None

    async def _card(self, delivery: Delivery, seating: Seating) -> Card | None:
        if delivery.card is None:
            return None
        card = Card.model_validate(delivery.card)
        in_channel = delivery.audience == Audience.TABLE
        if (
            card.pings
            and in_channel
            and (thread := await self._threads.find(delivery.recipient_id))
        ):
            pings = None  # an edit notifies nobody, and would still let them in
            if delivery.message_id is None:
                pings = await self._threads.pings_within(thread, card.pings, seating.everyone)
            card = card.but(pings=pings)
        return await self._directory.with_names(card, seating.guild_id)

    async def _change(self, posted: discord.PartialMessage, card: Card | None) -> None:
        try:
            async with self._pace.request():
                await (posted.edit(**as_edit(card)) if card else posted.delete())
        except discord.NotFound as error:
            raise MessageGone from error
        except discord.HTTPException as error:
            if not (card and code_of(error) == ARCHIVED):
                raise
            # An archived thread takes no edits. It does take a deletion, and a new post reopens it.
            await self._change(posted, None)
            raise MessageGone from error

    async def _post(self, delivery: Delivery, card: Card) -> Posted | None:
        channel = self._client.get_partial_messageable(await self._destination(delivery))
        async with self._pace.request():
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
            async with self._pace.request():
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
            async with self._pace.request():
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
    if card.alert and lateness > TOO_LATE_TO_PING:
        card = card.but(pings=None)
    if card.alert and not card.title:  # it only carries the pings that overflowed another message
        return card if card.pings else None
    if not card.alert or lateness <= LATE:
        return card
    return card.but(status=f"Late: this was due {relative(delivery.meant_for)}.")
