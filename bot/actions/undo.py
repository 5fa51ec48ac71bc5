"""Taking back a person's last action, whole."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from bot.actions.addressing import Drawn, recorded
from bot.actions.stored_notes import PATH as NOTES
from bot.ui.cards import Card
from db.core.schema import Entry, EntryKind
from db.core.session import Session
from db.queries import deliveries, journal
from rules.core.changes import ids_under, overlap, revert
from rules.core.events import Audience, Event, SecretReply
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

DEPTH = 50


class Undone(Event, kind="Undone", record="none"):
    """An undo, as the table is told of it. It names only what they were shown."""

    titles: list[str]
    by_gm: bool = True
    only_edited: bool = False  # the card still stands, as it was before


class UndoneInFull(SecretReply, kind="UndoneInFull", record="none"):
    titles: list[str]


_LINES_TOLD = 3


@dataclass(frozen=True)
class Undoable:
    """An action that undo can take back, with the timers' firings that go with it."""

    action: Entry
    firings: Sequence[Entry]  # of the timers that the action set or changed, oldest first
    with_secrets: bool = True
    earlier: Mapping[str, Card] = field(default_factory=dict)  # of what it redrew, by subject

    @property
    def happened(self) -> list[str]:
        """Each card's title. For one that was only redrawn, what it came to say."""
        told = []
        for each in self._seen:
            card = each.card
            before = self.earlier.get(each.event.subject or "") if each.event.quiet else None
            news = [line for line in card.lines if line not in before.lines] if before else []
            told += news[:_LINES_TOLD] or [card.title or next(iter(card.lines), "")]
        return [line for line in dict.fromkeys(told) if line]

    @property
    def redrawn(self) -> set[str]:
        return {e.event.subject for e in self._seen if e.event.subject and e.event.quiet}

    @property
    def entries(self) -> list[Entry]:
        return [self.action, *self.firings]

    @property
    def titles(self) -> list[str]:
        titles = (each.card.title for each in self._seen)
        return [title for title in dict.fromkeys(titles) if title]

    @property
    def _seen(self) -> list[Drawn]:
        drawn = (each for entry in self.entries for each in recorded(entry))
        return [e for e in drawn if self.with_secrets or e.event.audience is Audience.TABLE]


async def preview(
    session: Session, play: AnyPlay, reaches: Callable[[Entry], bool] = lambda _step: True
) -> Undoable:
    """With the cards that it redrew, as they were before."""
    undoable = await _last_undoable(session, play, reaches)
    wanted, earlier = undoable.redrawn, dict[str, Card]()
    steps = journal.steps(session, play.campaign_id, DEPTH, before_id=undoable.action.id)
    async with aclosing(steps):
        while wanted - earlier.keys() and (step := await anext(steps, None)):
            cards = {e.event.subject: e.card for e in recorded(step) if e.event.subject}
            earlier = cards | earlier
    return replace(undoable, earlier=earlier)


async def _last_undoable(
    session: Session, play: AnyPlay, reaches: Callable[[Entry], bool]
) -> Undoable:
    """It passes over the rolls that `reaches` turns down, but over nothing that made a change."""
    campaign_id, action = play.campaign_id, None
    async with aclosing(journal.steps(session, campaign_id, DEPTH)) as steps:
        async for step in steps:
            stands = not step.undone and (step.changes or reaches(step))
            if stands and not await _is_overtaken_note(session, step):
                action = step
                break
    if action is None:
        raise Refusal(f"There is nothing to undo. Undo reaches the last {DEPTH} actions.")
    if not play.by_gm:
        _check_own(play, action)
    barriers = await journal.latest(session, campaign_id, EntryKind.BARRIER, after_id=action.id)
    if barriers or action.version != play.game.version:
        cause = (
            "a change of GM, an import, a move or an erasure"
            if barriers
            else "an upgrade of the bot"
        )
        raise Refusal(f"Undo can't reach back past {cause}. Use /character set or /timer instead.")
    own_timers = ids_under("timers", action.changes)
    taken, firings = [*action.changes], []
    for later in await journal.standing_after(session, campaign_id, action.id):
        fired = ids_under("timers", later.changes) if later.kind == EntryKind.FIRING else None
        if fired and fired <= own_timers:
            firings.append(later)
            taken += later.changes
        elif overlap(later.changes, taken):
            raise Refusal(
                f"{'Another timer' if fired else 'Someone'} has since changed the same things, so "
                "that can't be undone. Use /character set or /timer instead."
            )
    return Undoable(action, firings, with_secrets=play.by_gm)


async def _is_overtaken_note(session: Session, step: Entry) -> bool:
    """A note that a player has changed since is theirs, and must not stop undo going further."""
    if {change["path"][0] for change in step.changes} != {NOTES}:
        return False
    since = await journal.standing_after(session, step.campaign_id, step.id)
    return any(overlap(later.changes, step.changes) for later in since)


def _check_own(play: AnyPlay, action: Entry) -> None:
    """With no GM, nobody gets a second roll, or a look ahead."""
    if action.actor_id != play.actor_id:
        raise Refusal("The last action was someone else's, and only they can take it back.")
    events = (each.event for each in recorded(action))
    showed = any((e.subject or e.alert) and not e.quiet for e in events)
    if action.dice or action.secret_dice or showed:
        raise Refusal("That threw a die or showed something new, so with no GM it stands.")


async def undo(session: Session, play: AnyPlay, entry_id: int) -> list[Event]:
    """`entry_id` is the action that the GM was shown, so a newer one is never undone unseen."""
    undoable = await _last_undoable(session, play, lambda step: step.id == entry_id)
    if undoable.action.id != entry_id:
        raise Refusal("That is no longer the last action. Run /gm undo again to see what is.")
    document = play.campaign.model_dump(mode="json")
    for entry in reversed(undoable.entries):
        revert(document, (each for each in entry.changes if each["path"][0] != NOTES))
        for change in (each for each in entry.changes if each["path"][0] == NOTES):
            play.notes[change["path"][1]] = change.get("before")
        entry.undone, entry.prompt = True, None  # its button may be pressed again
        session.save(entry, "undone", "prompt")
    play.replace_campaign(document)
    posted = await _withdraw(session, play, undoable)
    events: list[Event] = [UndoneInFull(titles=undoable.titles)]
    # A quiet table event sent no message of its own, but edited one that the table can see.
    for each in sorted(recorded(undoable.action), key=lambda each: each.event.quiet):
        if each.event.audience is Audience.TABLE and (posted or each.event.quiet):
            told = Undone(titles=[each.card.title], by_gm=play.by_gm, only_edited=each.event.quiet)
            told.channel_id = each.event.channel_id
            return [*events, told]
    return events


async def _withdraw(session: Session, play: AnyPlay, undoable: Undoable) -> bool:
    """Mark what was sent and drop what was not. Returns whether the table got the action's card."""
    posted = False
    for delivery in await deliveries.caused_by(session, [entry.id for entry in undoable.entries]):
        card = None
        if delivery.message_id and delivery.card:
            withdrawn = Card.model_validate(delivery.card).withdrawn(by_gm=play.by_gm)
            card = withdrawn.model_dump(mode="json")
            posted |= (
                delivery.audience == Audience.TABLE and delivery.entry_id == undoable.action.id
            )
        deliveries.revise(delivery, card, play.now)
        delivery.subject = None
        deliveries.save(session, delivery)
    return posted
