"""The scheduler: one loop that fires timers and sends what is owed, and otherwise sleeps."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from discord.utils import utcnow

from bot.actions.pipeline import Pipeline
from bot.api.errors import log_fault
from bot.api.members import MemberDirectory
from bot.api.pacing import Idle
from bot.outbox.voices import VoiceSender
from bot.outbox.worker import SNOOZE, Worker
from bot.ui.cards import Card
from db.core.store import StorageFailure, Store
from db.queries import campaigns, deliveries, erasures, next_due

WORKERS = 64
_FIRINGS_A_PASS = 20


class Scheduler:
    """The loop that fires timers and starts a worker for each recipient who is owed something."""

    def __init__(
        self,
        store: Store,
        pipeline: Pipeline,
        sender: VoiceSender,
        directory: MemberDirectory,
        idle: Idle | None,
    ) -> None:
        self._store = store
        self._pipeline = pipeline
        self._idle = idle
        self._held: set[int] = set()
        self.worker = Worker(store, pipeline, sender, directory, self._held)
        self._wake = asyncio.Event()
        self._passed = asyncio.Event()
        self._loop: asyncio.Task[None] | None = None
        self._workers: dict[int, asyncio.Task[None]] = {}
        # After a fault of our own, a campaign or a recipient waits, and the rest carry on.
        self._snoozed_campaigns: dict[int, datetime] = {}
        self._snoozed_recipients: dict[int, datetime] = {}

    def start(self) -> None:
        self._loop = asyncio.create_task(self._run(), name="scheduler")

    async def stop(self) -> None:
        """A send that is cut short stays owed, and its nonce covers the repeat."""
        tasks = [*([self._loop] if self._loop else []), *self._workers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self) -> None:
        self._wake.set()

    async def makes_a_pass(self, *, within: float) -> bool:
        """Whether it can read its work, and get a turn at the writer to record any."""
        self._passed.clear()
        self.wake()
        with suppress(TimeoutError, StorageFailure):
            async with asyncio.timeout(within):
                await self._passed.wait()
                async with self._store.writers_turn():
                    return True
        return False

    async def forward(self, member_id: int, card: Card) -> None:
        """Send by DM an answer that Discord lost."""
        await self.worker.keep_lost_answer(member_id, card)
        self.wake()

    @contextmanager
    def holding(self, interaction_id: int) -> Iterator[None]:
        """An action's deliveries wait for its answer: the table hears first, and only once."""
        self._held.add(interaction_id)
        try:
            yield
        finally:
            self._held.discard(interaction_id)
            self.wake()

    async def _run(self) -> None:
        with suppress(StorageFailure):
            async with self._store.write() as session:
                deliveries.doubt_what_is_owed(session)
        while True:
            self._wake.clear()
            try:
                times = await self._pass()
                self._passed.set()
            except Exception as error:
                log_fault(error, "The outbox could not read its work")
                times = [utcnow() + SNOOZE]
            times += [*self._snoozed_campaigns.values(), *self._snoozed_recipients.values()]
            sleep = self._sleep(min(filter(None, times), default=None))
            await (self._idle(sleep) if self._idle else sleep)

    async def _sleep(self, until: datetime | None) -> None:
        seconds = (until - utcnow()).total_seconds() if until else None
        if seconds is None or seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._wake.wait()

    async def _pass(self) -> list[datetime | None]:
        """Returns when each kind of work was next due, so a pass that did any is followed by
        another."""
        busy = [*self._workers, *_still_snoozed(self._snoozed_recipients)]
        skipped = _still_snoozed(self._snoozed_campaigns)
        async with self._store.glance() as session:
            soonest = await next_due.read(session, busy=busy, held=self._held, skipped=skipped)
        free = WORKERS - len(self._workers)  # a worker that ends wakes the loop
        if free and _is_due(soonest.delivery):
            await self._dispatch(free, busy)
        if _is_due(soonest.timer):
            await self._fire_timers(skipped)
        if _is_due(soonest.expiry) or _is_due(soonest.erasure):
            async with self._store.write() as session:
                await deliveries.expire(session, utcnow())
                await erasures.erase_a_slice(session, utcnow())
        return [soonest.delivery if free else None, soonest.timer, soonest.expiry, soonest.erasure]

    async def _fire_timers(self, skipped: list[int]) -> None:
        async with self._store.glance() as session:
            due = await campaigns.with_timers_due(
                session, utcnow(), _FIRINGS_A_PASS, skipped=skipped
            )
        for campaign_id in due:
            try:
                if campaign_id not in self._snoozed_campaigns:
                    await self._pipeline.fire_next(campaign_id)
            except Exception as error:
                log_fault(error, "Could not fire a timer of campaign %d", campaign_id)
                self._snoozed_campaigns[campaign_id] = utcnow() + SNOOZE

    async def _dispatch(self, free: int, busy: list[int]) -> None:
        async with self._store.glance() as session:
            owed = await deliveries.next_recipients(
                session, utcnow(), free, busy=busy, held=self._held
            )
        for recipient_id in owed:
            self._workers[recipient_id] = asyncio.create_task(self._work(recipient_id))

    async def _work(self, recipient_id: int) -> None:
        try:
            await self.worker.serve(recipient_id)
        except Exception as error:
            log_fault(error, "Could not deliver to %d", recipient_id)
            self._snoozed_recipients[recipient_id] = utcnow() + SNOOZE
        finally:
            del self._workers[recipient_id]
            self.wake()


def _is_due(moment: datetime | None) -> bool:
    return moment is not None and moment <= utcnow()


def _still_snoozed(snoozed: dict[int, datetime]) -> list[int]:
    for key in [key for key, until in snoozed.items() if until <= utcnow()]:
        del snoozed[key]
    return list(snoozed)
