"""What becomes of a delivery that failed: another try, a fresh post, or a word to the GMs."""

import logging
from datetime import timedelta

from discord.utils import utcnow

from bot.actions.addressing import new_nonce
from bot.actions.pipeline import Pipeline
from bot.actions.server_changes import channel_deleted, member_left
from bot.api.errors import UNKNOWN_CHANNEL, code_of, describe, permanent_cause, seconds_to_wait
from bot.api.members import LookupFailed
from bot.outbox.sender import MessageGone
from bot.ui.cards import Card
from db.core.schema import ASKER, Delivery
from db.core.session import Session
from db.queries import deliveries, journal
from db.queries.campaigns import Seating
from rules.core.campaign import is_waiting
from rules.core.events import Audience, Event, Secret
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 300  # about a day


class MemberGone(Exception):
    """The recipient is no longer in the campaign's server."""


class ServerGone(Exception):
    """The bot is no longer in the campaign's server, so it can't tell who is."""


class Undelivered(Secret, kind="Undelivered", record="none"):
    delivery_id: int
    to_channel: bool
    recipient_id: int
    cause: str
    card: Card
    stale: bool = False  # the message stands, and it was an edit that failed


class Resent(Secret, kind="Resent", record="none"):
    quiet: bool = True


_CAUSES: dict[type[Exception], str] = {
    MemberGone: "they have left the server",
    ServerGone: "I am no longer in the server",
}


async def record_failure(
    session: Session, pipeline: Pipeline, tried: Delivery, seating: Seating, error: Exception
) -> None:
    delivery = await deliveries.as_it_stands(session, tried)
    if delivery is None:
        return
    reason = error.__cause__ if isinstance(error, LookupFailed | MessageGone) else None
    reason = reason or error
    action = await journal.name_for_log(session, delivery.entry_id)
    log.warning("Delivery %d, for %s, failed: %s", delivery.id, action, describe(reason))
    delivery.doubted_at = tried.doubted_at
    delivery.attempts += 1
    cause = _CAUSES.get(type(error)) or permanent_cause(error)
    if isinstance(error, MessageGone):
        _post_afresh(delivery)
    elif cause is None and delivery.attempts < MAX_ATTEMPTS:
        delivery.due_at = utcnow() + timedelta(seconds=seconds_to_wait(reason, delivery.attempts))
    elif delivery.campaign_id is None:
        deliveries.remove(session, delivery)
        return
    else:
        await _give_up(session, pipeline, delivery, cause or "Discord failed for a whole day")
    deliveries.save(session, delivery)
    if isinstance(error, MemberGone) and seating.guild_id:
        await member_left(session, pipeline, seating.guild_id, delivery.recipient_id)
    elif code_of(reason) == UNKNOWN_CHANNEL and delivery.audience == Audience.TABLE:
        await channel_deleted(session, pipeline, delivery.campaign_id, delivery.recipient_id)


def _post_afresh(delivery: Delivery) -> None:
    """An edit may be all that tells the table a result. A dismissed DM stays dismissed."""
    delivery.message_id = delivery.erase_at = delivery.reply_token = delivery.failure = None
    delivery.attempts = 0
    if delivery.audience == Audience.TABLE and delivery.subject and delivery.card:
        delivery.due_at, delivery.nonce = utcnow(), new_nonce()
    else:
        delivery.due_at = delivery.card = delivery.subject = None


async def _give_up(session: Session, pipeline: Pipeline, delivery: Delivery, cause: str) -> None:
    """Never falls back to the channel. A GM's own failed DM shows on their screen."""
    assert delivery.campaign_id is not None
    delivery.due_at = delivery.reply_token = None
    stale, to_channel = delivery.message_id is not None, delivery.audience == Audience.TABLE
    if delivery.card is None or (stale and (delivery.failure or not to_channel)):
        return
    delivery.failure = cause
    card = Card.model_validate(delivery.card)
    if delivery.audience not in (Audience.GMS, ASKER) and (card.title or card.lines):
        notice = Undelivered(
            delivery_id=delivery.id,
            to_channel=to_channel,
            recipient_id=delivery.recipient_id,
            cause=cause,
            card=card,
            stale=stale,
        )
        await pipeline.report(session, delivery.campaign_id, notice)


async def resend(session: Session, play: AnyPlay, delivery_id: int) -> list[Event]:
    delivery = await session.get(Delivery, id=delivery_id)
    if not (delivery and delivery.campaign_id == play.campaign.id and delivery.card):
        raise Refusal("That message was withdrawn, so there is nothing to send.")
    if delivery.failure is None:
        raise Refusal("That message has been sent again already.")
    if is_waiting(delivery.recipient_id):
        raise Refusal("Its channel is gone. It will be posted where its scene resumes.")
    delivery.failure, delivery.attempts, delivery.due_at = None, 0, play.now
    deliveries.save(session, delivery)
    return [Resent()]
