"""Queries of the messages that the bot owes."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlmodel import col, func, or_, select, update

from db.core.schema import Delivery, Entry, EntryKind
from db.core.session import Session
from db.core.statements import Query, among, given
from rules.core.campaign import is_waiting

HELD = "its scene is waiting for a channel"

_MUTABLE = (
    *("interaction_id", "reply_token", "subject", "card", "revision", "nonce", "due_at"),
    *(
        "attempts",
        "doubted_at",
        "failure",
        "channel_id",
        "message_id",
        "erase_at",
        "picture",
        "meant_for",
    ),
)

# Leaves out what the interactions in `held` owe, since they are still being answered.
_OWED = (
    col(Delivery.due_at).is_not(None),
    or_(col(Delivery.interaction_id).is_(None), ~among(Delivery.interaction_id, "held")),
)
OWED_TO_THE_FREE = (*_OWED, ~among(Delivery.recipient_id, "busy"))
_THEIRS = col(Delivery.recipient_id) == given("recipient")
_DUE = (
    select(Delivery.recipient_id)
    .where(*OWED_TO_THE_FREE, col(Delivery.due_at) <= given("now"))
    .order_by(col(Delivery.due_at))
    .limit(given("count"))
)
_POSTS_THEN_EDITS = [
    Query(_DUE.where(col(Delivery.message_id).is_(None))),
    Query(_DUE.where(col(Delivery.message_id).is_not(None))),
]
_IS_EDIT = col(Delivery.message_id).is_not(None)
_FIRST_IN_LINE = Query(
    select(Delivery).where(_THEIRS, *_OWED).order_by(_IS_EDIT, col(Delivery.id)).limit(1)
)
_BEHIND = (
    update(Delivery)
    .where(_THEIRS, col(Delivery.due_at) < given("due_at"))
    .values(due_at=given("due_at"))
)
_WAIT_BEHIND_A_POST = Query(_BEHIND.where(or_(_IS_EDIT, col(Delivery.id) > given("first"))))
_WAIT_BEHIND_AN_EDIT = Query(_BEHIND.where(_IS_EDIT))
_ABOUT = Query(
    select(Delivery).where(
        Delivery.campaign_id == given("campaign_id"), among(Delivery.subject, "subjects")
    )
)
_CAUSED_BY = Query(select(Delivery).where(among(Delivery.entry_id, "entry_ids")))
_SHOWN_ON = Query(
    select(Delivery)
    .where(Delivery.campaign_id == given("campaign_id"), _THEIRS)
    .where(Delivery.message_id == given("message_id"))
    .order_by(col(Delivery.id).desc())
    .limit(1)
)
_LAST_FAILURE = Query(
    select(Delivery.failure)
    .where(Delivery.campaign_id == given("campaign_id"), _THEIRS)
    .order_by(col(Delivery.id).desc())
    .limit(1)
)
_TO_CHANNEL = (col(Delivery.campaign_id) == given("campaign"), _THEIRS)
_ANY_PLAY = Query(
    select(Delivery.id)
    .join(Entry, col(Entry.id) == col(Delivery.entry_id))
    .where(*_TO_CHANNEL, col(Entry.kind) != EntryKind.ASIDE.value)
    .limit(1)
)
_LIVE = update(Delivery).where(*_TO_CHANNEL, col(Delivery.subject).is_not(None))
_LEAVING = [
    Query(
        _LIVE.where(_IS_EDIT, func.json_array_length(Delivery.card, "$.rows") > 0).values(
            card=func.json_set(Delivery.card, "$.rows", func.json_array()),
            revision=Delivery.revision + 1,
            due_at=given("now"),
        )
    ),
    Query(_LIVE.where(~_IS_EDIT).values(card=None, due_at=None)),
    Query(_LIVE.values(subject=None)),
]
_READDRESS = Query(
    update(Delivery)
    .where(*_TO_CHANNEL, ~_IS_EDIT, col(Delivery.card).is_not(None))
    .values(recipient_id=given("new"), due_at=given("due"), attempts=0, failure=given("why"))
)
_UNCHANGED = ("id", "campaign_id", "recipient_id", "meant_for", "revision")
_POSTED = Query(
    update(Delivery)
    .where(*(getattr(Delivery, name) == given(f"its_{name}") for name in _UNCHANGED))
    .values(channel_id=given("channel"), message_id=given("message"), attempts=0)
    .values(dict.fromkeys(["due_at", "failure", "reply_token", "doubted_at", "picture"]))
)
_DOUBT = Query(
    update(Delivery)
    .where(col(Delivery.due_at).is_not(None))
    .where(*(col(each).is_(None) for each in (Delivery.message_id, Delivery.doubted_at)))
    .where(col(Delivery.webhook_id).is_(None))  # those store each attempt before making it
    .values(doubted_at=Delivery.due_at)
)
_EXPIRED = Query(select(Delivery).where(col(Delivery.erase_at) <= given("now")))


async def next_recipients(
    session: Session, now: datetime, count: int, *, busy: Collection[int], held: Collection[int]
) -> list[int]:
    """Who has waited longest. In a backlog, a new message matters more than an edit."""
    asked = {"now": now, "count": count, "busy": list(busy), "held": list(held)}
    found = [await session.rows(query, **asked) for query in _POSTS_THEN_EDITS]
    return list(dict.fromkeys(row["recipient_id"] for rows in found for row in rows))[:count]


async def first_in_line(
    session: Session, recipient_id: int, *, held: Collection[int]
) -> Delivery | None:
    """The oldest post, or else the oldest edit."""
    return await session.first(Delivery, _FIRST_IN_LINE, recipient=recipient_id, held=list(held))


def wait_in_line(session: Session, first: Delivery) -> None:
    """Nothing overtakes a delivery that is waiting to be retried, but a post does an edit."""
    query = _WAIT_BEHIND_AN_EDIT if first.message_id else _WAIT_BEHIND_A_POST
    session.write(query, recipient=first.recipient_id, first=first.id, due_at=first.due_at)


async def as_it_stands(session: Session, delivery: Delivery) -> Delivery | None:
    """None once it is erased or readdressed, even if a newer row has taken its id."""

    def identity(each: Delivery) -> tuple[object, ...]:
        return each.campaign_id, each.recipient_id, each.meant_for

    stored = await session.get(Delivery, id=delivery.id)
    return stored if stored and identity(stored) == identity(delivery) else None


async def mark_posted(session: Session, sent: Delivery, channel_id: int, message_id: int) -> bool:
    """In one statement. False, with nothing done, if it has changed since it was sent."""
    its = {f"its_{name}": getattr(sent, name) for name in _UNCHANGED}
    return bool(await session.changed(_POSTED, **its, channel=channel_id, message=message_id))


def doubt_what_is_owed(session: Session) -> None:
    """Any post may have been on its way when the last run ended."""
    session.write(_DOUBT)


async def has_played_in(session: Session, campaign_id: int, channel_id: int) -> bool:
    """Whether anything of the game was posted there. Someone's plain roll doesn't count."""
    return bool(await session.rows(_ANY_PLAY, campaign=campaign_id, recipient=channel_id))


def readdress(session: Session, campaign_id: int, old: int, new: int, now: datetime) -> None:
    """What never reached a channel is owed to another. Its live cards lose their buttons."""
    place = {"campaign": campaign_id, "recipient": old}
    for query in _LEAVING:
        session.write(query, **place, now=now)
    held = is_waiting(new)
    session.write(
        _READDRESS, **place, new=new, due=None if held else now, why=HELD if held else None
    )


async def about(session: Session, campaign_id: int, subjects: Collection[str]) -> list[Delivery]:
    return await session.all(Delivery, _ABOUT, campaign_id=campaign_id, subjects=list(subjects))


async def caused_by(session: Session, entry_ids: Collection[int]) -> list[Delivery]:
    return await session.all(Delivery, _CAUSED_BY, entry_ids=list(entry_ids))


async def shown_on(
    session: Session, campaign_id: int, recipient_id: int, message_id: int
) -> Delivery | None:
    return await session.first(
        Delivery, _SHOWN_ON, campaign_id=campaign_id, recipient=recipient_id, message_id=message_id
    )


async def last_failure(session: Session, campaign_id: int, recipient_id: int) -> str | None:
    """Why the latest delivery to this recipient failed, if it did."""
    failure: str | None = await session.value(
        _LAST_FAILURE, campaign_id=campaign_id, recipient=recipient_id
    )
    return failure


async def expire(session: Session, now: datetime) -> None:
    for delivery in await session.all(Delivery, _EXPIRED, now=now):
        revise(delivery, None, now)
        save(session, delivery)


def remove(session: Session, delivery: Delivery) -> None:
    session.remove(Delivery, id=delivery.id)


def save(session: Session, delivery: Delivery) -> None:
    session.save(delivery, *_MUTABLE)


def post_anew(session: Session, delivery: Delivery, nonce: str, now: datetime) -> None:
    """Its message is deleted and another posted. The row stays the same one, for undo's sake."""
    gone = {"id": None, "entry_id": None, "subject": None, "card": None, "due_at": now}
    session.add(Delivery(**{**delivery.model_dump(), **gone}))
    delivery.message_id = delivery.channel_id = delivery.doubted_at = delivery.failure = None
    delivery.nonce, delivery.meant_for = nonce, now


def revise(delivery: Delivery, card: dict[str, Any] | None, now: datetime) -> None:
    """Change what the message should be. With no card, it is deleted or never sent."""
    delivery.card = card
    delivery.revision += 1
    # A post that was given up on waits for a GM to send it again.
    if delivery.failure is None or delivery.message_id:
        delivery.due_at = now if card is None else delivery.due_at or now
    if card is None:
        delivery.subject = delivery.erase_at = None
