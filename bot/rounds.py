"""One recipient's deliveries, in order: recheck, send, and only then mark done."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

import discord
from discord.utils import utcnow

from bot.answer import DISCORD_FAILURES, describe, log_fault
from bot.cards import Card
from bot.pipeline import Pipeline
from bot.posting import new_nonce
from bot.sending import Posted, Sender, permanent_cause
from db import campaigns, deliveries
from db.schema import Delivery
from db.session import Session
from db.store import StorageFailure, Store
from rules.events import Audience, Event, Secret
from rules.play import AnyPlay
from rules.refusal import Refusal

log = logging.getLogger(__name__)

SNOOZE = timedelta(seconds=30)  # after a fault on our side
LONGEST_BACKOFF_SECONDS = 300
MAX_ATTEMPTS = 300  # about a day


class Undelivered(Secret):
    delivery_id: int
    to_channel: bool
    recipient_id: int
    cause: str
    card: Card


class Resent(Secret):
    quiet: bool = True


class Rounds:
    def __init__(
        self, client: discord.Client, store: Store, pipeline: Pipeline, held: Collection[int]
    ) -> None:
        self.sender = Sender(client)
        self._store = store
        self._pipeline = pipeline
        self._held = held

    async def serve(self, recipient_id: int) -> None:
        async with self._store.write() as session:
            delivery = await self._claim(session, recipient_id)
        while delivery:
            try:
                posted = await self.sender.send(delivery)
            except DISCORD_FAILURES as error:
                await self._fail(delivery, error)
                return
            sent, delivery = delivery, await self._settle_and_claim(delivery, posted)
            if delivery and delivery.message_id and not sent.message_id:
                return  # only edits are left, and they wait for other recipients' posts

    async def _settle_and_claim(self, sent: Delivery, posted: Posted | None) -> Delivery | None:
        """It waits out a full disk, since a message left owed would be sent again and again."""
        while True:
            try:
                async with self._store.write() as session:
                    await _settle(session, sent, posted)
                    return await self._claim(session, sent.recipient_id)
            except StorageFailure as failure:
                log_fault(failure, "Could not record delivery %d", sent.id)
                await asyncio.sleep(SNOOZE.total_seconds())

    async def _claim(self, session: Session, recipient_id: int) -> Delivery | None:
        """As the writer, so no action can commit between reading `held` and the rows."""
        delivery = await deliveries.first_in_line(session, recipient_id, held=self._held)
        if delivery is None:
            return None
        if delivery.due_at and delivery.due_at > utcnow():
            deliveries.wait_in_line(session, delivery)
            return None
        secret = delivery.audience == Audience.GMS
        if secret and recipient_id not in await campaigns.gms_of(session, delivery.campaign_id):
            deliveries.revise(delivery, None, utcnow())  # a former GM gets no more secrets
            deliveries.save(session, delivery)
        return delivery

    async def replied(self, reply: Delivery, message_id: int) -> None:
        """The interaction's answer carried this delivery."""
        posted = Posted(reply.channel_id or reply.recipient_id, message_id, reply.revision)
        # The action stands all the same, and the courier will find its reply.
        with suppress(StorageFailure):
            async with self._store.write() as session:
                await _settle(session, reply, posted)

    async def never_replied(self, reply: Delivery) -> None:
        """Spares the courier a request to look for it, when the bot is already behind."""
        with suppress(StorageFailure):
            async with self._store.write() as session:
                if delivery := await deliveries.as_it_stands(session, reply):
                    delivery.reply_token = None
                    deliveries.save(session, delivery)

    async def _fail(self, tried: Delivery, error: Exception) -> None:
        log.warning("Delivery %d failed: %s", tried.id, describe(error))
        async with self._store.write() as session:
            if delivery := await deliveries.as_it_stands(session, tried):
                delivery.doubted_at = tried.doubted_at
                await self._retry_or_give_up(session, delivery, error)
                deliveries.save(session, delivery)

    async def _retry_or_give_up(
        self, session: Session, delivery: Delivery, error: Exception
    ) -> None:
        cause = permanent_cause(error)
        delivery.attempts += 1
        if cause is None and delivery.attempts < MAX_ATTEMPTS:
            backoff = min(2**delivery.attempts, LONGEST_BACKOFF_SECONDS)
            seconds = max(backoff, getattr(error, "retry_after", 0))
            delivery.due_at = utcnow() + timedelta(seconds=seconds)
            return
        delivery.due_at = delivery.reply_token = None
        if delivery.message_id is None and delivery.card:
            await self._give_up(session, delivery, cause or "Discord failed for a whole day")
        elif isinstance(error, discord.NotFound):  # someone deleted or dismissed it
            delivery.message_id = delivery.erase_at = None
            delivery.attempts = 0
            if delivery.audience == Audience.TABLE and delivery.subject and delivery.card:
                # The edit may be all that tells the table a result, so it is posted afresh.
                delivery.due_at, delivery.nonce = utcnow(), new_nonce()
            else:
                delivery.card = delivery.subject = None

    async def _give_up(self, session: Session, delivery: Delivery, cause: str) -> None:
        """Never falls back to the channel. A GM's own failed DM shows on their screen."""
        delivery.failure = cause
        card = Card.model_validate(delivery.card)
        if delivery.audience != Audience.GMS and (card.title or card.lines):
            notice = Undelivered(
                delivery_id=delivery.id,
                to_channel=delivery.audience == Audience.TABLE,
                recipient_id=delivery.recipient_id,
                cause=cause,
                card=card,
            )
            await self._pipeline.report(session, delivery.campaign_id, notice)


async def _settle(session: Session, sent: Delivery, posted: Posted | None) -> None:
    """Record where the message stands. If its card changed meanwhile, an edit is still owed."""
    delivery = await deliveries.as_it_stands(session, sent)
    if delivery is None:
        return
    if posted is None:
        deliveries.revise(delivery, None, utcnow())
        delivery.channel_id = delivery.message_id = delivery.due_at = None
    else:
        if delivery.message_id is None and delivery.audience != Audience.TABLE:
            settings = await campaigns.settings_of(session, delivery.campaign_id)
            if settings.dm_minutes:
                delivery.erase_at = utcnow() + timedelta(minutes=settings.dm_minutes)
        delivery.channel_id, delivery.message_id = posted.channel_id, posted.message_id
        current = delivery.revision == posted.revision
        delivery.due_at = None if current else utcnow()
        # A stale edit may have landed over a newer one, which must not then count as settled.
        delivery.revision += not current
    delivery.attempts, delivery.reply_token, delivery.doubted_at = 0, None, None
    deliveries.save(session, delivery)


async def resend(session: Session, play: AnyPlay, delivery_id: int) -> list[Event]:
    delivery = await session.get(Delivery, id=delivery_id)
    if not (delivery and delivery.campaign_id == play.campaign.id and delivery.card):
        raise Refusal("That message was withdrawn, so there is nothing to send.")
    if delivery.failure is None:
        raise Refusal("That message has been sent again already.")
    delivery.failure, delivery.attempts, delivery.due_at = None, 0, play.now
    deliveries.save(session, delivery)
    return [Resent()]
