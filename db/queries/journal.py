"""Queries of the journal."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import text, true
from sqlmodel import col, func, select

from db.core.schema import MARKS_A_SESSION, Entry, EntryKind
from db.core.session import Session
from db.core.statements import Query, adding, among, given
from rules.core.changes import Change
from rules.record.story import STARTED

_BATCH = 200
_PAST_EVERY_ID = 2**63 - 1
_ALL = -1  # SQLite's limit for no limit

_OWN = col(Entry.campaign_id) == given("campaign_id")
_STANDING = ~col(Entry.undone)
_LATELY = (_OWN, col(Entry.actor_id) == given("actor_id"), col(Entry.at) > given("since"))
_FIRST_KIND = func.json_extract(Entry.events, "$[0].kind")
_NEWEST_FIRST = select(Entry).order_by(col(Entry.id).desc()).limit(given("count"))

_ORIGIN = Query(select(Entry.action, _FIRST_KIND.label("kind")).where(Entry.id == given("id")))
_HISTORY = (_OWN, col(Entry.kind) == EntryKind.NOTE.value, col(Entry.id) < 0)
_HISTORY_LENGTH = Query(select(func.count()).where(*_HISTORY))
_FIRST_ID = Query(select(func.min(Entry.id)))
_SPENT = Query(select(Entry.id).where(Entry.prompt == given("prompt")))
_TIMES_TAKEN = Query(select(func.count()).where(*_LATELY, Entry.action == given("action")))
_TIMES_REPORTED = Query(select(func.count()).where(*_LATELY, given("kind") == _FIRST_KIND))
_OF_KIND = (_OWN, col(Entry.kind) == given("kind"), col(Entry.id) > given("after_id"))
_LATEST = Query(_NEWEST_FIRST.where(*_OF_KIND))
_LATEST_BEFORE = Query(_NEWEST_FIRST.where(*_OF_KIND, col(Entry.id) < given("before_id")))
_LATEST_CHANGES = Query(_NEWEST_FIRST.with_only_columns(col(Entry.changes)).where(*_OF_KIND))
_ABOUT_A_DELIVERY = Query(
    select(Entry).where(
        *_OF_KIND, func.json_extract(Entry.events, "$[0].event.delivery_id") == given("delivery_id")
    )
)
_OF_A_MESSAGE = Query(
    select(Entry.id).where(
        _OWN,
        col(Entry.action) == given("action"),
        func.json_extract(Entry.events, "$[0].event.message_id") == given("message_id"),
        _STANDING,
    )
)
_LATEST_SECRETS = Query(_NEWEST_FIRST.where(_OWN, col(Entry.secret) == true(), _STANDING))
_LAST_ID = Query(select(func.max(Entry.id)).where(_OWN))
_MARKS = (_OWN, text(MARKS_A_SESSION), _STANDING)
_LAST_MARK = Query(_NEWEST_FIRST.where(*_MARKS))
_START_BEFORE = Query(
    select(Entry.id, func.json_extract(Entry.events, "$[0].event.number").label("number"))
    .where(*_MARKS, given("kind") == _FIRST_KIND, col(Entry.id) < given("end"))
    .order_by(col(Entry.id).desc())
    .limit(1)
)
# Naming every kind lets the index by kind serve a range of ids.
_STANDING_IDS = Query(
    select(Entry.id).where(
        _OWN,
        among(Entry.kind, "kinds"),
        col(Entry.id) >= given("first"),
        col(Entry.id) < given("end"),
        _STANDING,
    )
)
_SO_FAR_BACK = Query(
    select(Entry.id)
    .where(*_OF_KIND, col(Entry.id) < given("end"))
    .order_by(col(Entry.id).desc())
    .limit(1)
    .offset(given("count"))
)


class Span(NamedTuple):
    """One session's entries. Number 0 is all before the first."""

    number: int
    first: int
    end: int  # the id after its last
    cut_short: bool = False  # it lacks the session's start


class Past(NamedTuple):
    """What a story needs of an entry. Building whole rows would take half of its time."""

    id: int
    kind: EntryKind
    at: datetime
    secret_dice: list[tuple[int, int]]
    events: list[dict[str, Any]]
    changes: list[Change]


WHOLE = Span(0, -(2**62), 2**62)

_PAST = select(*(getattr(Entry, name) for name in Past._fields))
_WITH_IDS = Query(_PAST.where(among(Entry.id, "ids")).order_by(col(Entry.id)))


def _face_counts(*whose: Any) -> Query:
    die = func.json_each(Entry.dice).table_valued("value", joins_implicitly=True)
    sides = func.json_extract(die.c.value, "$[0]").label("sides")
    face = func.json_extract(die.c.value, "$[1]").label("face")
    counts = select(sides, face, func.count().label("times")).select_from(Entry, die)
    return Query(counts.where(_OWN, _STANDING, *whose).group_by(sides, face))


_EVERYONES_FACES = _face_counts()
_ONES_FACES = _face_counts(Entry.actor_id == given("actor_id"))


async def is_spent(session: Session, prompt: str) -> bool:
    return bool(await session.rows(_SPENT, prompt=prompt))


async def name_for_log(session: Session, entry_id: int | None) -> str:
    """A command by its name, and anything else by its first event."""
    for row in await session.rows(_ORIGIN, id=entry_id):
        return str(row["action"] if row["action"].startswith("/") else row["kind"])
    return "an answer"


async def times_taken(
    session: Session, campaign_id: int, actor_id: int, action: str, since: datetime
) -> int:
    who = {"campaign_id": campaign_id, "actor_id": actor_id}
    return int(await session.value(_TIMES_TAKEN, **who, action=action, since=since))


async def times_reported(
    session: Session, campaign_id: int, actor_id: int, kind: str, since: datetime
) -> int:
    """How many of a person's actions began with this kind of event."""
    who = {"campaign_id": campaign_id, "actor_id": actor_id}
    return int(await session.value(_TIMES_REPORTED, **who, kind=kind, since=since))


async def public_faces(
    session: Session, campaign_id: int, actor_id: int | None = None
) -> dict[int, dict[int, int]]:
    """How often each face was thrown, by sides. Secret and undone dice are left out."""
    query = _EVERYONES_FACES if actor_id is None else _ONES_FACES
    thrown: dict[int, dict[int, int]] = {}
    for row in await session.rows(query, campaign_id=campaign_id, actor_id=actor_id):
        thrown.setdefault(row["sides"], {})[row["face"]] = row["times"]
    return thrown


async def latest(
    session: Session, campaign_id: int, kind: EntryKind, *, count: int = _ALL, after_id: int = 0
) -> list[Entry]:
    """Newest first."""
    return await session.all(
        Entry, _LATEST, campaign_id=campaign_id, kind=kind, after_id=after_id, count=count
    )


async def steps(
    session: Session, campaign_id: int, count: int, *, before_id: int = _PAST_EVERY_ID
) -> AsyncGenerator[Entry, None]:
    """Newest first, and one at a time, since a large fight's are long and few are needed."""
    asked = {"campaign_id": campaign_id, "kind": EntryKind.STEP, "after_id": 0, "count": 1}
    for _ in range(count):
        step = await session.first(Entry, _LATEST_BEFORE, before_id=before_id, **asked)
        if step is None:
            return
        yield step
        before_id = step.id


async def latest_changes(session: Session, campaign_id: int, count: int) -> list[list[Change]]:
    """Those of the latest steps, without their cards."""
    asked = {"kind": EntryKind.STEP, "after_id": 0, "count": count}
    rows = await session.rows(_LATEST_CHANGES, campaign_id=campaign_id, **asked)
    return [row["changes"] for row in rows]


async def standing_after(session: Session, campaign_id: int, entry_id: int) -> list[Entry]:
    """The later changes that undo does not take back by themselves. Oldest first."""
    later = [
        entry
        for kind in (EntryKind.FIRING, EntryKind.ASIDE)
        for entry in await latest(session, campaign_id, kind, after_id=entry_id)
    ]
    return sorted((entry for entry in later if not entry.undone), key=lambda entry: entry.id)


async def failures_of(session: Session, entry: Entry, delivery_id: int) -> list[Entry]:
    """What told the GMs that one of an entry's deliveries had failed."""
    since = {"campaign_id": entry.campaign_id, "kind": EntryKind.NOTE, "after_id": entry.id}
    return await session.all(Entry, _ABOUT_A_DELIVERY, **since, delivery_id=delivery_id)


async def has_message(session: Session, campaign_id: int, action: str, message_id: int) -> bool:
    """Whether this action was taken on that message, and stands."""
    asked = {"campaign_id": campaign_id, "action": action, "message_id": message_id}
    return bool(await session.rows(_OF_A_MESSAGE, **asked))


async def latest_secrets(session: Session, campaign_id: int, count: int) -> list[Entry]:
    """Newest first."""
    return await session.all(Entry, _LATEST_SECRETS, campaign_id=campaign_id, count=count)


async def last_id(session: Session, campaign_id: int) -> int | None:
    newest: int | None = await session.value(_LAST_ID, campaign_id=campaign_id)
    return newest


async def last_session_mark(session: Session, campaign_id: int) -> Entry | None:
    """The latest standing action that started or ended a session."""
    return await session.first(Entry, _LAST_MARK, campaign_id=campaign_id, count=1)


async def spans(session: Session, campaign_id: int) -> AsyncIterator[Span]:
    """Each session, newest first. It runs until the next starts, so it keeps its awards."""
    asked, end = {"campaign_id": campaign_id, "kind": STARTED}, WHOLE.end
    while rows := await session.rows(_START_BEFORE, **asked, end=end):
        yield Span(rows[0]["number"], rows[0]["id"], end)
        end = rows[0]["id"]
    yield Span(0, WHOLE.first, end)


async def end_of(session: Session, campaign_id: int, span: Span, count: int) -> Span:
    """The part of it that has no more than so many entries of any kind."""
    place = {"campaign_id": campaign_id, "after_id": span.first, "end": span.end, "count": count}
    found = [await session.value(_SO_FAR_BACK, **place, kind=kind) for kind in EntryKind]
    first = max((each for each in found if each is not None), default=None)
    return span if first is None else span._replace(first=first, cut_short=True)


async def standing(session: Session, campaign_id: int, span: Span = WHOLE) -> AsyncIterator[Past]:
    """All that was not undone, oldest first. In batches, so a long story stalls no other table."""
    place = {"campaign_id": campaign_id, "first": span.first, "end": span.end}
    rows = await session.rows(_STANDING_IDS, **place, kinds=list(EntryKind))
    ids = sorted(row["id"] for row in rows)
    for start in range(0, len(ids), _BATCH):
        for row in await session.rows(_WITH_IDS, ids=ids[start : start + _BATCH]):
            yield Past(**row)


async def history_length(session: Session, campaign_id: int) -> int:
    return int(await session.value(_HISTORY_LENGTH, campaign_id=campaign_id))


async def add_history(
    session: Session, campaign_id: int, entries: Sequence[dict[str, Any]]
) -> None:
    """Entries that changed nothing here. Each gives its `at` and `events`.

    They go before all that is there, so their ids are below zero. The campaign must have an entry
    already, or SQLite would number the next one from these.
    """
    first_id = min(0, await session.value(_FIRST_ID) or 0) - len(entries)
    shared: dict[str, Any] = dict.fromkeys(Entry.model_fields)
    shared |= {"campaign_id": campaign_id, "version": 0, "kind": EntryKind.NOTE}
    shared |= {"action": "history", "secret": False, "undone": False}
    shared |= {"dice": [], "secret_dice": [], "changes": []}
    for start in range(0, len(entries), _BATCH):
        for key, entry in enumerate(entries[start : start + _BATCH], first_id + start):
            session.write(adding(Entry), **shared | entry | {"id": key})
        await session.flush()
