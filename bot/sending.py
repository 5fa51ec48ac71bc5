"""Making Discord match one delivery, and reading what went wrong."""

from datetime import timedelta

import discord
from discord.utils import utcnow

from bot.cards import Card
from bot.messages import message
from bot.pipeline import LATE
from bot.text import relative
from db.schema import Delivery
from rules.events import Audience

TOO_LATE_TO_PING = timedelta(minutes=15)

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


async def send(client: discord.Client, delivery: Delivery) -> tuple[int, int] | None:
    """Post, edit or delete. Returns the channel and message that now stand, if any.

    Only ids are used, so an empty cache or an archived thread makes no difference.
    """
    card = Card.model_validate(delivery.card) if delivery.card else None
    if delivery.channel_id and delivery.message_id:
        channel = client.get_partial_messageable(delivery.channel_id)
        posted = channel.get_partial_message(delivery.message_id)
        if card is None:
            await posted.delete()
            return None
        await posted.edit(**message(card))
        return delivery.channel_id, delivery.message_id
    if card is None or (card := _marked_if_late(card, delivery)) is None:
        return None
    destination: discord.abc.Messageable
    if delivery.audience == Audience.TABLE:
        destination = client.get_partial_messageable(delivery.recipient_id)
    else:
        destination = await client.create_dm(discord.Object(delivery.recipient_id))
    # Discord drops a repeat of a recent nonce, so a retry cannot ping twice.
    sent = await destination.send(**message(card), nonce=delivery.nonce, silent=card.silent)
    return sent.channel.id, sent.id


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
