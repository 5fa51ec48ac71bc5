"""Sending a post in someone's voice through a webhook, which has no nonce to stop a repeat.

So the delivery is marked as in doubt before each attempt, and one in doubt is looked for first.
"""

from datetime import timedelta

import discord
from discord.utils import utcnow

from bot.api.errors import ARCHIVED, code_of, permanent_cause
from bot.api.webhooks import Hook, Webhooks
from bot.outbox.sender import MessageGone, Posted, Sender
from bot.ui.cards import Card
from db.core.schema import NO_WEBHOOK, Delivery
from db.core.store import Store
from db.queries import deliveries
from db.queries.campaigns import Seating

_IN_FLIGHT = timedelta(seconds=5)  # Discord may still be working on a request that seemed to fail


class VoiceSender:
    """Any other delivery, and a post that no webhook will take, goes to the plain sender."""

    def __init__(self, plain: Sender, store: Store, webhooks: Webhooks) -> None:
        self._plain = plain
        self._store = store
        self._webhooks = webhooks

    async def send(self, delivery: Delivery, seating: Seating) -> Posted | None:
        is_spoken = delivery.card and delivery.card.get("voice")
        card = Card.model_validate(delivery.card) if is_spoken else None
        if delivery.message_id:
            if delivery.webhook_id and (
                hook := await self._webhooks.find(delivery.recipient_id, delivery.webhook_id)
            ):
                return await self._change(hook, delivery, card)
            return await self._plain.send(delivery, seating)
        if delivery.webhook_id:
            found = await self._find(delivery)
            if found or card is None:
                return found
        if card and card.voice and not card.voice.as_card and delivery.webhook_id != NO_WEBHOOK:
            try:
                return await self._post(delivery, card)
            except discord.HTTPException as error:
                if not permanent_cause(error):
                    raise
            # For good, since a card's own retry must not be made through a webhook.
            await self._mark(delivery, NO_WEBHOOK)
        return await self._plain.send(delivery, seating)

    async def _post(self, delivery: Delivery, card: Card) -> Posted:
        async with self._webhooks.using(delivery.recipient_id) as hook:
            avatar = await self._webhooks.avatar_for(hook, card)
            await self._mark(delivery, hook.webhook.id)
            try:
                message_id = await self._webhooks.post(hook, card, avatar)
            finally:
                delivery.doubted_at = utcnow()
        return Posted(delivery.recipient_id, message_id, delivery.revision)

    async def _find(self, delivery: Delivery) -> Posted | None:
        """A channel's posts go one at a time, so one that no delivery has is this one."""
        if not (delivery.doubted_at and delivery.webhook_id and delivery.campaign_id):
            return None
        channel_id, asked_at = delivery.recipient_id, utcnow()
        since = delivery.interaction_id or discord.utils.time_snowflake(delivery.meant_for)
        posted = await self._webhooks.posted_since(channel_id, delivery.webhook_id, since)
        async with self._store.glance() as session:
            for message_id in posted:
                if not await deliveries.shown_on(
                    session, delivery.campaign_id, channel_id, message_id
                ):
                    return Posted(channel_id, message_id, revision=0)
        if abs(asked_at - delivery.doubted_at) < _IN_FLIGHT:
            raise TimeoutError
        return None

    async def _change(self, hook: Hook, delivery: Delivery, card: Card | None) -> Posted | None:
        assert delivery.message_id is not None
        try:
            await self._webhooks.change(hook, delivery.message_id, card)
        except discord.NotFound as error:
            raise MessageGone from error
        except discord.HTTPException as error:
            if not (card and code_of(error) == ARCHIVED):
                raise
            return await self._change(hook, delivery, None)  # only undo reaches an archived thread
        return (
            Posted(delivery.recipient_id, delivery.message_id, delivery.revision) if card else None
        )

    async def _mark(self, delivery: Delivery, webhook_id: int) -> None:
        """On disk before the request is made, so that a crash can't hide the attempt."""
        delivery.webhook_id, delivery.doubted_at = webhook_id, utcnow() if webhook_id else None
        async with self._store.write() as session:
            if await deliveries.as_it_stands(session, delivery):
                session.save(delivery, "webhook_id", "doubted_at")
