"""Loading the notes that a rule or a view needs, and storing what an action wrote in them."""

from db.core.session import Session
from db.queries import notes as rows
from rules.core.changes import Change
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record import notes
from rules.record.notes import MAX_A_PERSON, MAX_UNOWNED, Note

PATH = "notes"  # where the journal files their changes, beside the campaign's own


async def readable(session: Session, play: AnyPlay, *, text: bool = False) -> list[Note]:
    """By title. Without `text`, the long ones come without theirs."""
    stored = await (rows.whole if text else rows.heads)(session, play.campaign_id)
    return [note for note in notes.with_short_ones(play, stored) if notes.may_read(play, note)]


async def listed(session: Session, play: AnyPlay) -> list[Note]:
    """With their text only if it is needed to tell two apart."""
    heads = await readable(session, play)
    return await readable(session, play, text=True) if notes.namesakes(heads) else heads


async def find(session: Session, play: AnyPlay, typed: str) -> Note:
    head = notes.find(play, await readable(session, play), typed)
    return await rows.get(session, play.campaign_id, head.id) or head


async def save(session: Session, play: AnyPlay, *, limited: bool) -> list[Change]:
    """Undo and imports are not `limited`, since they only bring back what was there."""
    campaign_id, changes = play.campaign_id, []
    stored = await rows.several(session, campaign_id, play.notes)
    for key, fields in play.notes.items():
        before = stored[key].model_dump(mode="json") if key in stored else None
        after = None if fields is None else {**(before or {}), **fields}
        if after == before or (after and "id" not in after):  # or it amends one that is gone
            continue
        if limited and after and not before:
            await _check_room(session, campaign_id, after["author_id"])
        if before:
            rows.remove(session, campaign_id, key)
        if after:
            rows.add(session, campaign_id, after)
        changes.append({"path": [PATH, key], **({"before": before} if before else {})})
    return changes


async def _check_room(session: Session, campaign_id: int, author_id: int | None) -> None:
    whose, limit = ("You have", MAX_A_PERSON) if author_id else ("The GMs have", MAX_UNOWNED)
    if await rows.count_by(session, campaign_id, author_id) >= limit:
        raise Refusal(f"{whose} {limit:,} notes in this campaign. Make room with /note remove.")
