"""The worker that sends a recipient's deliveries in order: recheck, send, then mark done."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from discord.utils import utcnow

from bot.actions.addressing import loose_delivery
from bot.actions.pipeline import Pipeline
from bot.api.errors import DISCORD_FAILURES, log_fault
from bot.api.members import LookupFailed, MemberDirectory
from bot.outbox.failures import MemberGone, ServerGone, record_failure
from bot.outbox.sender import MessageGone, Posted
from bot.outbox.voices import VoiceSender
from bot.ui.cards import DISMISS_ROW, Card
from bot.ui.drawings import Picture
from db.core.schema import ASKER, Delivery
from db.core.session import Session
from db.core.store import StorageFailure, Store
from db.queries import campaigns, deliveries
from db.queries.campaigns import Seating
from rules.core.events import Audience

SNOOZE = timedelta(seconds=30)  # after a fault on our side

Claim = tuple[Delivery, Seating]


class Worker:
    """Sends one recipient's deliveries, and records how each went."""

    def __init__(
        self,
        store: Store,
        pipeline: Pipeline,
        sender: VoiceSender,
        directory: MemberDirectory,
        held: Collection[int],
    ) -> None:
        self._store = store
        self._pipeline = pipeline
        self._sender = sender
        self._directory = directory
        self._held = held

    async def serve(self, recipient_id: int) -> None:
        async with self._store.write() as session:
            claim = await self._claim(session, recipient_id)
        while claim:
            sent, seating = claim
            try:
                await self._check_recipient(sent, seating)
                posted = await self._sender.send(sent, seating)
            except (*DISCORD_FAILURES, LookupFailed, MessageGone, MemberGone, ServerGone) as error:
                async with self._store.write() as session:
                    await record_failure(session, self._pipeline, sent, seating, error)
                return
            claim = await self._settle_and_claim(sent, posted)
            if claim and claim[0].message_id and not sent.message_id:
                return  # only edits are left, and they wait for other recipients' posts

    async def replied(self, reply: Delivery, message_id: int) -> None:
        """The interaction's answer carried this delivery."""
        posted = Posted(
            reply.channel_id or reply.recipient_id, message_id, reply.revision, reply.picture
        )
        # The action stands all the same, and the outbox will find its reply.
        with suppress(StorageFailure):
            if not (reply.card or {}).get("picture"):  # most replies, so they take a short cut
                async with self._store.writers_turn() as session:
                    if await deliveries.mark_posted(session, reply, posted.channel_id, message_id):
                        return
            async with self._store.write() as session:
                await _settle(session, reply, posted)

    async def never_replied(self, reply: Delivery) -> None:
        """Spares the outbox a request to look for it, when the bot is already behind."""
        with suppress(StorageFailure):
            async with self._store.write() as session:
                if delivery := await deliveries.as_it_stands(session, reply):
                    delivery.reply_token = None
                    deliveries.save(session, delivery)

    async def keep_lost_answer(self, member_id: int, card: Card) -> None:
        with suppress(StorageFailure):
            async with self._store.write() as session:
                delivery = loose_delivery(ASKER, member_id, card.but(rows=[DISMISS_ROW]), utcnow())
                if (await campaigns.seating(session, card.campaign_id)).guild_id:
                    delivery.campaign_id = card.campaign_id
                session.add(delivery)

    async def _check_recipient(self, delivery: Delivery, seating: Seating) -> None:
        """A DM would reach someone who has left the server, or been banned from it."""
        guild_id = seating.guild_id
        if delivery.audience == Audience.TABLE or not (delivery.card and guild_id):
            return
        if self._directory.has_left(guild_id):
            raise ServerGone
        if not await self._directory.is_member(guild_id, delivery.recipient_id):
            raise MemberGone

    async def _settle_and_claim(self, sent: Delivery, posted: Posted | None) -> Claim | None:
        """It waits out a full disk, since a message left owed would be sent again and again."""
        while True:
            try:
                async with self._store.write() as session:
                    await _settle(session, sent, posted)
                    return await self._claim(session, sent.recipient_id)
            except StorageFailure as failure:
                log_fault(failure, "Could not record delivery %d", sent.id)
                await asyncio.sleep(SNOOZE.total_seconds())

    async def _claim(self, session: Session, recipient_id: int) -> Claim | None:
        """As the writer, so no action can commit between reading `held` and the rows."""
        delivery = await deliveries.first_in_line(session, recipient_id, held=self._held)
        if delivery is None:
            return None
        if delivery.due_at and delivery.due_at > utcnow():
            deliveries.wait_in_line(session, delivery)
            return None
        seating = await campaigns.seating(session, delivery.campaign_id)
        if delivery.audience == Audience.GMS and recipient_id not in seating.gms:
            deliveries.revise(delivery, None, utcnow())  # a former GM gets no more secrets
            deliveries.save(session, delivery)
        return delivery, seating


async def _settle(session: Session, sent: Delivery, posted: Posted | None) -> None:
    """Record where the message stands. If it lacks a change or its picture, an edit is owed."""
    delivery = await deliveries.as_it_stands(session, sent)
    if delivery is None:
        return
    if delivery.campaign_id is None:  # nothing will ever change it
        deliveries.remove(session, delivery)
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
        picture = (delivery.card or {}).get("picture")
        delivery.picture = posted.picture if picture else None
        undrawn = picture and Picture.model_validate(picture).replaces(posted.picture)
        current = delivery.revision == posted.revision and not undrawn
        delivery.due_at = None if current else utcnow()
        # A stale edit may have landed over a newer one, which must not then count as settled.
        delivery.revision += not current
        delivery.failure = None
    delivery.attempts, delivery.reply_token, delivery.doubted_at = 0, None, None
    deliveries.save(session, delivery)
