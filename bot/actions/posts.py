"""Finding the post behind a message, and rewriting it in the journal and in Discord."""

from dataclasses import dataclass

from bot.actions.addressing import Drawn
from db.core.schema import Delivery, Entry, EntryKind
from db.core.session import Session
from db.queries import deliveries, journal
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.voices.posts import Said


@dataclass(frozen=True)
class Post:
    said: Said
    entry: Entry
    delivery: Delivery


async def find(session: Session, play: AnyPlay, message_id: int) -> Post:
    """In the caller's channel."""
    delivery = await deliveries.shown_on(session, play.campaign_id, play.channel_id, message_id)
    spoken = delivery and delivery.card and delivery.card.get("voice")
    if delivery and spoken and (entry := await session.get(Entry, id=delivery.entry_id)):
        for kept in entry.events:
            if kept["kind"] == Said.KIND:
                return Post(Said.model_validate(kept["event"]), entry, delivery)
    raise Refusal("I have no record of that as a post. This works on what is written with /say.")


async def rewrite(session: Session, play: AnyPlay, post: Post, drawn: Drawn | None) -> None:
    """The old words are kept nowhere. With None, the whole post goes."""
    entry = post.entry
    others = [kept for kept in entry.events if kept["kind"] != Said.KIND]
    entry.events = [drawn.record(), *others] if drawn else others
    if drawn is None and entry.kind == EntryKind.STEP:
        entry.kind = EntryKind.ASIDE  # nothing is left for a GM to undo
    session.save(entry, "events", "kind")
    await _withdraw_failures(session, play, post)
    deliveries.revise(
        post.delivery, drawn.card.model_dump(mode="json") if drawn else None, play.now
    )
    deliveries.save(session, post.delivery)


async def _withdraw_failures(session: Session, play: AnyPlay, post: Post) -> None:
    """Word of one repeats the old words to the GMs. If it fails again, they are told again."""
    for notice in await journal.failures_of(session, post.entry, post.delivery.id):
        notice.events, notice.secret, post.delivery.failure = [], False, None
        session.save(notice, "events", "secret")
        for sent in await deliveries.caused_by(session, [notice.id]):
            deliveries.revise(sent, None, play.now)
            deliveries.save(session, sent)
