"""One recipient's deliveries, in order: recheck, send, and only then mark done."""

import logging
from collections.abc import Collection
from datetime import timedelta

import discord
from discord.utils import utcnow
from sqlmodel.ext.asyncio.session import AsyncSession

from bot import sending
from bot.answer import DISCORD_FAILURES, describe
from bot.cards import Card
from bot.pipeline import Pipeline
from bot.posting import new_nonce
from db import campaigns, deliveries
from db.schema import Delivery
from db.store import Store
from rules.events import Audience, Event, Secret
from rules.play import AnyPlay
from rules.refusal import Refusal

log = logging.getLogger(__name__)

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
        self._client = client
        self._store = store
        self._pipeline = pipeline
        self._held = held

    async def serve(self, recipient_id: int) -> None:
        while delivery := await self._claim(recipient_id):
            try:
                posted = await sending.send(self._client, delivery)
            except DISCORD_FAILURES as error:
                await self._fail(delivery, error)
            else:
                await self.settle(delivery, posted)

    async def _claim(self, recipient_id: int) -> Delivery | None:
        # Under the writer's lock, so no action can commit between reading `held` and the rows.
        async with self._store.write() as session:
            delivery = await deliveries.first_in_line(session, recipient_id, held=self._held)
            if delivery is None:
                return None
            if delivery.due_at and delivery.due_at > utcnow():
                await deliveries.wait_in_line(session, delivery)
                return None
            if delivery.audience == Audience.GMS:
                campaign = await campaigns.by_id(session, delivery.campaign_id)
                if not (campaign and recipient_id in campaign.gms):
                    deliveries.revise(delivery, None, utcnow())  # a former GM gets no more secrets
            return delivery

    async def settle(self, sent: Delivery, posted: tuple[int, int] | None) -> None:
        """Record where the message stands. If its card changed meanwhile, an edit is still owed."""
        async with self._store.write() as session:
            delivery = await session.get(Delivery, sent.id)
            if delivery is None:
                return
            if posted is None:
                deliveries.revise(delivery, None, utcnow())
            elif delivery.message_id is None and delivery.audience != Audience.TABLE:
                campaign = await campaigns.by_id(session, delivery.campaign_id)
                if campaign and (minutes := campaign.settings["dm_minutes"]):
                    delivery.erase_at = utcnow() + timedelta(minutes=minutes)
            delivery.channel_id, delivery.message_id = posted or (None, None)
            delivery.attempts = 0
            current = posted is None or delivery.revision == sent.revision
            delivery.due_at = None if current else utcnow()
            # A stale edit may have landed over a newer one, which must not then count as settled.
            delivery.revision += not current

    async def _fail(self, tried: Delivery, error: Exception) -> None:
        log.warning("Delivery %d failed: %s", tried.id, describe(error))
        cause = sending.permanent_cause(error)
        async with self._store.write() as session:
            delivery = await session.get(Delivery, tried.id)
            if delivery is None:
                return
            delivery.attempts += 1
            if cause is None and delivery.attempts < MAX_ATTEMPTS:
                backoff = min(2**delivery.attempts, LONGEST_BACKOFF_SECONDS)
                seconds = max(backoff, getattr(error, "retry_after", 0))
                delivery.due_at = utcnow() + timedelta(seconds=seconds)
                return
            delivery.due_at = None
            if delivery.message_id is None and delivery.card:
                await self._give_up(session, delivery, cause or "Discord failed for a whole day")
            elif isinstance(error, discord.NotFound):  # someone deleted or dismissed it
                delivery.message_id = delivery.erase_at = None
                if delivery.audience == Audience.TABLE and delivery.subject and delivery.card:
                    # The edit may be all that tells the table a result, so it is posted afresh.
                    delivery.due_at, delivery.nonce = utcnow(), new_nonce()
                else:
                    delivery.card = delivery.subject = None

    async def _give_up(self, session: AsyncSession, delivery: Delivery, cause: str) -> None:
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


async def resend(session: AsyncSession, play: AnyPlay, delivery_id: int) -> list[Event]:
    delivery = await session.get(Delivery, delivery_id)
    if not (delivery and delivery.campaign_id == play.campaign.id and delivery.card):
        raise Refusal("That message was withdrawn, so there is nothing to send.")
    if delivery.failure is None:
        raise Refusal("That message has been sent again already.")
    delivery.failure, delivery.attempts, delivery.due_at = None, 0, play.now
    return [Resent()]
