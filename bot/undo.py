"""Taking back a person's last action, whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel.ext.asyncio.session import AsyncSession

from bot.cards import Card
from bot.posting import recorded
from db import deliveries, journal
from db.schema import Entry, EntryKind
from rules.changes import ids_under, overlap, revert
from rules.events import Audience, Event, Secret
from rules.play import AnyPlay
from rules.refusal import Refusal

DEPTH = 50


class Undone(Event):
    """Names only what the table was shown."""

    titles: list[str]


class UndoneInFull(Secret):
    quiet: bool = True
    titles: list[str]


@dataclass(frozen=True)
class Undoable:
    action: Entry
    firings: Sequence[Entry]  # of the timers that the action set or changed, oldest first

    @property
    def entries(self) -> list[Entry]:
        return [self.action, *self.firings]

    @property
    def titles(self) -> list[str]:
        titles = (each.card.title for entry in self.entries for each in recorded(entry))
        return [title for title in dict.fromkeys(titles) if title]


async def last_undoable(session: AsyncSession, play: AnyPlay) -> Undoable:
    campaign_id = play.campaign_id
    steps = await journal.latest(session, campaign_id, EntryKind.STEP, count=DEPTH)
    action = next((step for step in steps if not step.undone), None)
    if action is None:
        raise Refusal(f"There is nothing to undo. Undo reaches the last {DEPTH} actions.")
    barriers = await journal.latest(session, campaign_id, EntryKind.BARRIER, after_id=action.id)
    if barriers or action.version != play.game.version:
        cause = "a change of GM" if barriers else "an upgrade of the bot"
        raise Refusal(f"Undo can't reach back past {cause}. Use /character set or /timer instead.")
    own_timers = ids_under("timers", action.changes)
    later = await journal.latest(session, campaign_id, EntryKind.FIRING, after_id=action.id)
    taken, firings = [*action.changes], []
    for firing in reversed(later):
        if firing.undone:
            continue
        if ids_under("timers", firing.changes) <= own_timers:
            firings.append(firing)
            taken += firing.changes
        elif overlap(firing.changes, taken):
            raise Refusal(
                "Another timer has since changed the same things, so that can't be undone. "
                "Use /character set or /timer instead."
            )
    return Undoable(action, firings)


async def undo(session: AsyncSession, play: AnyPlay, entry_id: int) -> list[Event]:
    """`entry_id` is the action that the GM was shown, so a newer one is never undone unseen."""
    undoable = await last_undoable(session, play)
    if undoable.action.id != entry_id:
        raise Refusal("That is no longer the last action. Run /gm undo again to see what is.")
    document = play.campaign.model_dump(mode="json")
    for entry in reversed(undoable.entries):
        revert(document, entry.changes)
        entry.undone = True
    for name, value in play.game.read_campaign(document):
        setattr(play.campaign, name, value)
    channel_id = await _withdraw(session, play, undoable)
    events: list[Event] = [UndoneInFull(titles=undoable.titles)]
    if channel_id is not None:
        table = [
            each for each in recorded(undoable.action) if each.event.audience is Audience.TABLE
        ]
        titles = [each.card.title for each in table if not each.event.quiet][:1]
        events.append(Undone(channel_id=channel_id, titles=titles))
    return events


async def _withdraw(session: AsyncSession, play: AnyPlay, undoable: Undoable) -> int | None:
    """Mark what was sent and drop what was not. Returns where the table saw the action, if so."""
    seen_in = None
    for delivery in await deliveries.caused_by(session, [entry.id for entry in undoable.entries]):
        card = None
        if delivery.message_id and delivery.card:
            card = Card.model_validate(delivery.card).withdrawn().model_dump(mode="json")
            if delivery.audience == Audience.TABLE and delivery.entry_id == undoable.action.id:
                seen_in = delivery.recipient_id
        deliveries.revise(delivery, card, play.now)
        delivery.subject = None
    return seen_in
