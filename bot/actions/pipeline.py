"""The pipeline of every action: load, check, run the rule, and store it all at once."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from datetime import datetime, timedelta
from random import Random
from typing import Any, TypeVar

from discord.utils import utcnow

from bot.actions import addressing, relocation, stored_files, stored_notes
from bot.actions.campaign_lookup import check_channel, locate
from bot.actions.fair_queue import FairQueue
from bot.actions.replies import ANONYMOUSLY_DONE, Outcome, Reply, reply_to
from bot.interactions.request import ActionRequest, Policy
from bot.ui.registry import CardRegistry
from bot.ui.shortcuts import mark_of
from db.core.schema import Entry, EntryKind
from db.core.session import Session
from db.core.store import Store
from db.queries import campaigns, journal
from db.queries.campaigns import StoredCampaign
from rules.campaigns import reminders, timers, whereabouts
from rules.campaigns.overrides import PhysicalDice, disclose
from rules.core.campaign import Campaign
from rules.core.dice import Dice
from rules.core.events import Audience, Event
from rules.core.play import AnyGame, AnyPlay, Play
from rules.core.refusal import Barred, NearMiss, Refusal
from rules.record.notes import NoteChanged
from rules.registry import DEFAULT_GAME

T = TypeVar("T")
# A rule that also reads or writes the record, as undo does.
Step = Callable[[Session, AnyPlay], Awaitable[T]]

PLAYER_RATE = 6  # a minute, for each rate-limited command
LATE = timedelta(seconds=10)


class Stopped(Exception):
    """A refusal that a button can get past: a near miss, or a bar that a GM ran into."""

    def __init__(self, refusal: Barred | NearMiss, campaign_id: int | None) -> None:
        self.refusal = refusal
        self.campaign_id = campaign_id


class Pipeline:
    """Runs every action and view: it loads the campaign, checks the caller and calls the rule."""

    def __init__(self, store: Store, registry: CardRegistry, rng: Random) -> None:
        self._store = store
        self.registry = registry
        self._rng = rng
        self._writing = FairQueue(1)
        self._reading = FairQueue(2)  # of the store's three readers
        self._reading_at_length = FairQueue(1)
        self._long_reads = asyncio.Lock()  # the other readers stay free for timers and play

    async def act(
        self,
        request: ActionRequest,
        game: AnyGame | None,
        policy: Policy,
        step: Step[Sequence[Event]],
    ) -> Reply:
        async with self._writing.of(request), self._store.write() as session:
            if policy.starts or policy.moves:
                await self._clear_channel(session, request, policy)
            stored, play = await self._admit(session, request, game, policy)
            await _check_repeats(session, request, play, policy)
            step = _with_overrides(step, play.dice.rng)
            if stored is None:
                drawn = addressing.draw(self.registry, play, await step(session, play))
                return reply_to(
                    request, policy, play, Outcome(drawn, addressing.address(play, drawn))
                )
            if policy.anonymous:
                play = self._play(stored.game, stored.campaign, stored.now)
                told = await self._run(
                    session, stored, play, step, policy.kind, request.action, None
                )
                _owe(session, told)
                return Reply(ANONYMOUSLY_DONE, "private")
            outcome = await self._run(
                session, stored, play, step, policy.kind, request.action, request
            )
            reply = reply_to(request, policy, play, outcome)
            if reply.delivery and reply.how == "public":
                reply.delivery.reply_token = request.token
            elif reply.delivery:
                reply.delivery.interaction_id = request.interaction_id  # held, like its own
                session.save(reply.delivery, "interaction_id")
            _owe(session, outcome)
            return reply

    async def read(
        self, request: ActionRequest, game: AnyGame | None, policy: Policy, step: Step[T]
    ) -> T:
        """The same checks, with nothing stored and no wait for the writer."""
        line = self._reading_at_length if policy.whole_record else self._reading
        readers = self._long_reads if policy.whole_record else nullcontext()
        async with line.of(request), readers, self._store.read() as session:
            _, play = await self._admit(session, request, game, policy)
            return await step(session, play)

    async def fire_next(self, campaign_id: int) -> None:
        """Fire the campaign's most overdue timer. A scene's late timers fire as one action."""
        async with self._store.write() as session:
            stored = await self._load(session, campaign_id)
            if stored is None:
                return
            play = self._play(stored.game, stored.campaign, stored.now)
            running = (t for t in timers.pending(play) if not (t.frozen or t.beats))
            due = [timer for timer in running if timer.left <= timer.notice]
            if not due:
                return
            first, *others = due
            together = [t for t in others if t.channel_id == first.channel_id and t.left < -LATE]

            async def fire(_session: Session, play: AnyPlay) -> list[Event]:
                if first.left > timedelta():
                    return timers.warn(play, first)
                return [event for timer in [first, *together] for event in timers.fire(play, timer)]

            meant_for = play.now + min(first.left, timedelta())
            play = play.at(first.channel_id)
            fired = await self._run(
                session, stored, play, fire, EntryKind.FIRING, "timer", None, meant_for
            )
            _owe(session, fired)

    async def report(self, session: Session, campaign_id: int, event: Event) -> None:
        """Tell a campaign something that no person and no timer caused."""
        await self.follow(session, campaign_id, as_step(lambda _: [event]), EntryKind.NOTE)

    async def follow(
        self,
        session: Session,
        campaign_id: int,
        step: Step[Sequence[Event]],
        kind: EntryKind,
        applies: Callable[[AnyPlay], bool] = lambda _play: True,
    ) -> None:
        """Take a step that follows from something outside the game, in the caller's transaction."""
        if stored := await self._load(session, campaign_id):
            play = self._play(stored.game, stored.campaign, stored.now)
            if applies(play):
                _owe(session, await self._run(session, stored, play, step, kind, "notice", None))

    async def _clear_channel(
        self, session: Session, request: ActionRequest, policy: Policy
    ) -> None:
        async def give_up(session: Session, play: AnyPlay) -> list[Event]:
            return relocation.give_up_thread(session, play, request.channel_ids[0])

        if (owner_id := await check_channel(session, request, policy.moves)) is not None:
            await self.follow(session, owner_id, give_up, EntryKind.BARRIER)

    async def _load(self, session: Session, campaign_id: int) -> StoredCampaign | None:
        rows = await campaigns.by_id(session, campaign_id)
        return campaigns.load(rows, utcnow()) if rows else None

    async def _admit(
        self, session: Session, request: ActionRequest, game: AnyGame | None, policy: Policy
    ) -> tuple[StoredCampaign | None, AnyPlay]:
        rows = await locate(session, request, policy)
        if rows is None:
            game = game or DEFAULT_GAME
            blank = game.new_campaign(game.title, request.guild_id or 0, request.channel_ids[0])
            return None, self._play(game, blank, utcnow(), request)
        stored = campaigns.load(rows, utcnow())
        play = self._play(stored.game, stored.campaign, stored.now, request)
        if policy.gm_only and play.campaign.has_no_gm:
            _check_stand_in(play, policy)
        elif policy.gm_only and not play.by_gm:
            raise Refusal("Only this campaign's GMs can do that. /campaign gms shows who they are.")
        if game is not None and game is not stored.game:
            raise Refusal(f"This campaign plays {stored.game.title}. Use {stored.game.commands}.")
        if request.drawn_for:
            playing = self.registry.games[stored.game.key].playing(play)
            if playing is None or mark_of(playing.name) != request.drawn_for:
                raise Refusal("That card isn't for the character that you play now. Press Refresh.")
        known = [play.campaign.channel_id, *play.campaign.private_threads]
        noted = request.in_private_thread and not (policy.moves or policy.anonymous)
        if noted and play.channel_id not in known:
            play.campaign.private_threads.append(play.channel_id)
        return stored, play

    def _play(
        self,
        game: AnyGame,
        campaign: Campaign[Any, Any],
        now: datetime,
        request: ActionRequest | None = None,
    ) -> AnyPlay:
        rng = self._rng
        if request and request.rolled is not None:
            if request.member_id not in campaign.gms:
                raise Refusal("Only a campaign's GM can enter physical dice. Leave rolled out.")
            rng = PhysicalDice(request.rolled, rng)
        return Play(
            game=game,
            campaign=campaign,
            actor_id=request.member_id if request else None,
            channel_id=request.channel_ids[0]
            if request and request.guild_id
            else campaign.channel_id,
            now=now,
            dice=Dice(rng),
            secret_dice=Dice(rng),
            # Random, because a counter that players can see would count the secrets too.
            new_id=lambda: secrets.token_hex(5),
            overruling=bool(request and request.overruling),
            in_dm=bool(request and request.guild_id is None),
        )

    async def _run(
        self,
        session: Session,
        stored: StoredCampaign,
        play: AnyPlay,
        step: Step[Sequence[Event]],
        kind: EntryKind,
        action: str,
        request: ActionRequest | None,
        meant_for: datetime | None = None,
    ) -> Outcome:
        before = stored.snapshot()
        moves_play_on = kind in (EntryKind.STEP, EntryKind.FIRING)
        waiting = reminders.waiting(play) if moves_play_on else {}
        events = await step(session, play)
        if kind is EntryKind.STEP:
            whereabouts.follow_the_roll(play)
        events = play.game.director(play, [*events, *play.game.react(play)])
        if moves_play_on:
            posted = {each.subject for each in events if not each.quiet}
            events += reminders.follow(play, waiting, posted)
        drawn = addressing.draw(self.registry, play, events)
        changes = stored.save(session, before)
        stale = self.registry.statuses(play, changes, events)
        statuses = addressing.draw(self.registry, play, stale)
        revised = await addressing.refresh(session, play, [*statuses, *drawn])
        drawn = addressing.ping_on_the_cards(drawn)
        if play.notes or play.uploads:
            changes += await stored_notes.save(session, play, limited=kind is EntryKind.STEP)
            if kind is EntryKind.STEP and _is_private(play, drawn):
                kind, changes = EntryKind.ASIDE, [{"path": each["path"]} for each in changes]
            await stored_files.save(session, play, changes)
        if kind is EntryKind.STEP and not (changes or play.actor_id in play.campaign.seated):
            kind = EntryKind.ASIDE  # a passer-by's roll is nothing for a GM to undo
        entry = Entry(
            campaign_id=play.campaign_id,
            kind=kind,
            at=play.now,
            action=action,
            actor_id=play.actor_id,
            interaction_id=request.interaction_id if request else None,
            prompt=request.prompt if request else None,
            version=play.game.version,
            dice=play.dice.thrown,
            secret_dice=play.secret_dice.thrown,
            events=[each.record() for each in drawn if addressing.had_effect(each, revised)],
            changes=changes,
            secret=any(e.event.audience is not Audience.TABLE and not e.event.quiet for e in drawn),
        )
        session.add(entry)
        await session.flush()
        answered = request is not None and not _is_redrawn(request, revised)
        letters = addressing.address(play, [*drawn, *statuses], answered=answered)
        owed = [letter.delivery(entry, meant_for or play.now) for letter in letters]
        return Outcome(drawn, letters, owed, revised)


def _is_redrawn(request: ActionRequest, revised: Sequence[addressing.Revision]) -> bool:
    """An answer in the place of a private live card lasts only until that card's next edit."""
    edited = {each.delivery.message_id for each in revised} - {None}
    return not request.on_public and request.message_id in edited


def as_step(rule: Callable[[AnyPlay], T]) -> Step[T]:
    async def step(_session: Session, play: AnyPlay) -> T:
        return rule(play)

    return step


def _is_private(play: AnyPlay, drawn: Sequence[addressing.Drawn]) -> bool:
    """A player's work on their notes is no GM's to undo, and leaves no copy of the old text."""
    return not play.by_gm and [type(each.event) for each in drawn] == [NoteChanged]


def _owe(session: Session, outcome: Outcome) -> None:
    for delivery in outcome.owed:
        session.add(delivery)


def _check_stand_in(play: AnyPlay, policy: Policy) -> None:
    if policy.with_no_gm == "nobody":
        raise Refusal("That is for a GM, and this game has none. /play shows what you can do.")
    if policy.with_no_gm == "organiser" and not play.by_keeper:
        raise Refusal("Only this game's organiser can do that. /campaign gms shows who it is.")
    if play.actor_id not in play.campaign.seated:
        raise Refusal("Only this game's players can do that. Join with /play.")


async def _check_repeats(
    session: Session, request: ActionRequest, play: AnyPlay, policy: Policy
) -> None:
    if request.prompt and await journal.is_spent(session, request.prompt):
        raise Refusal("That button has been pressed already, so I did nothing this time.")
    if policy.rate_limited and not play.by_gm and play.campaign.id is not None:
        since = play.now - timedelta(minutes=1)
        taken = await journal.times_taken(
            session, play.campaign.id, request.member_id, request.action, since
        )
        if taken >= PLAYER_RATE:
            raise Refusal(f"A player can do that {PLAYER_RATE} times a minute. Wait a moment.")


def _with_overrides(step: Step[Sequence[Event]], rng: Random) -> Step[Sequence[Event]]:
    async def overridden(session: Session, play: AnyPlay) -> Sequence[Event]:
        try:
            events = await step(session, play)
        except NearMiss as miss:
            raise Stopped(miss, play.campaign.id) from miss
        except Barred as barred:
            if play.by_gm:
                raise Stopped(barred, play.campaign.id) from barred
            way_out = "" if play.campaign.has_no_gm else " A GM can allow it by doing it for you."
            raise Refusal(f"{barred}{way_out}") from barred
        if isinstance(rng, PhysicalDice):
            rng.check_all_used()
        return disclose(play, events, physical_dice=isinstance(rng, PhysicalDice))

    return overridden
