"""Reading the journal as a story, and writing an imported story back into it."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bot.actions.addressing import Drawn, facts_as_kept, recorded
from bot.ui.cards import Card
from bot.ui.markdown import clip, escape
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import journal, notes
from db.queries.journal import WHOLE, Past, Span
from rules.campaigns import characters
from rules.campaigns.sessions import Sitting
from rules.campaigns.timers import Countdown
from rules.core.events import Audience, Event
from rules.core.facts import Fact, fact
from rules.core.play import AnyPlay
from rules.record.notes import NoteShared
from rules.record.passages import Passages
from rules.record.quotes import Quoted
from rules.record.story import ENDED, STARTED, Passage, kinds_recorded_as
from rules.transfer.campaign_files import Imported
from rules.voices.posts import Said

_SAFE_LINK = r"https?://(?:[^\s<>\[\]@\\]|@(?!everyone|here))+"
# An escape comes first, so that users' text is never taken for markup.
_MARKUP = re.compile(
    rf"(?P<text>\\.|{_SAFE_LINK})"
    r"|<@(?P<member>[0-9]{1,20})>|<(?P<place>@&|#)[0-9]+>|<t:(?P<stamp>[0-9]{1,10})(?::\w)?>"
    r"|<(?![0-9= ])|\](?=[(:])|@(?!\u200b)"
)
_EMPHASIS = re.compile(rf"\\(?P<escaped>.)|(?P<link>{_SAFE_LINK}(?<![*_~`]))|[*_~`]|(?<=@)\u200b")
_PLACES = {"@&": "a role", "#": "a channel"}
MOST_RECAPPED = 1000  # cards, for a table that never ends a session
_SHOWN_DICE = 100
_TITLE = 2000


class Progress(NamedTuple):
    """How much of an export's record a campaign has taken in, counting from the newest."""

    export: str = ""
    held: int = 0
    missing: int = 0


async def read(session: Session, play: AnyPlay, *, secrets: bool, span: Span = WHOLE) -> Passages:
    """Without `secrets`, it has only table events, and of private threads only the caller's."""
    names, private = _seats(play), play.campaign.private_threads
    elsewhere = set(private) - {play.channel_id}
    left_out = kinds_recorded_as("none", play.game.key)
    passages = Passages()
    live: dict[tuple[str, Audience], int] = {}  # where each subject's card stands
    boards: dict[tuple[str, Audience], list[Any]] = {}  # the facts of each, as it last stood
    async for entry in journal.standing(session, play.campaign_id, span):
        told = [
            (kept, each)
            for kept, each in zip(entry.events, recorded(entry), strict=True)
            if (secrets and _is_the_gms(kept, each))
            or (each.event.audience is Audience.TABLE and each.event.channel_id not in elsewhere)
        ]
        for kept, each in told:
            event = each.event
            key = (event.subject or "", event.audience)
            if kept["kind"] in left_out:
                live.pop(key, None)  # a new board, so what closed the last one stands
                facts = kept.get("facts", [])
                if event.channel_id not in private and facts != boards.get(key):
                    passages.extend(_bare(entry, facts))
                boards[key] = facts
                continue
            boards.pop(key, None)  # the next one there is another fight's
            passage, place = _passage(entry, kept, each, names), live.get(key)
            passage.about = _character_behind(play, kept, event)
            passage.secret |= event.channel_id in private
            if place is not None and (
                event.quiet or (event.pinned and passages[place].kind == passage.kind)
            ):
                passage.at = passages[place].at
                passages[place] = passage
            elif not (span.cut_short and event.quiet and event.subject):  # its card is cut off
                if event.subject:
                    live[key] = len(passages)
                passages.append(passage)
        passages.extend(_bare(entry, fact("met", *play.game.met_in(play, entry.changes))))
        # A note's dice are a draft's, or a private roll's, which not even the GMs may see.
        if secrets and told and entry.secret_dice and entry.kind != EntryKind.NOTE:
            passages.append(_secret_dice(entry))
    # The journal still has a removed note, since a GM's removal can be undone.
    standing = {None, *(note.id for note in await notes.heads(session, play.campaign_id))}
    return await asyncio.to_thread(
        passages.where, lambda e: (e.title or e.text or e.facts) and e.note_id in standing
    )


async def latest(session: Session, play: AnyPlay, span: Span, *, secrets: bool) -> Passages:
    """A session, or the end of an endless one. How much doesn't depend on what is secret."""
    count = MOST_RECAPPED * 3 // 2
    while True:
        end = await journal.end_of(session, play.campaign_id, span, count)
        passages = await read(session, play, secrets=secrets, span=end)
        if len(passages) >= MOST_RECAPPED or not end.cut_short:
            return passages[-MOST_RECAPPED:]
        count *= 2


async def write(session: Session, campaign_id: int, passages: Passages) -> None:
    """Before all that the record has."""
    entries = [{"at": each.at, "events": [_kept(each)]} for each in passages]
    await journal.add_history(session, campaign_id, entries)


async def imported(session: Session, campaign_id: int) -> Progress:
    for entry in await journal.latest(session, campaign_id, EntryKind.BARRIER):
        for kept in entry.events:
            if kept["kind"] == Imported.KIND and "export" in kept["event"]:
                held = await journal.history_length(session, campaign_id)
                return Progress(kept["event"]["export"], held, kept["event"]["passages"] - held)
    return Progress()


async def sitting(session: Session, play: AnyPlay) -> Sitting:
    entry = await journal.last_session_mark(session, play.campaign_id)
    if entry is None:
        return Sitting()
    return Sitting(entry.events[0]["event"]["number"], open=entry.events[0]["kind"] == STARTED)


def settled(text: str, names: Mapping[int, str]) -> str:
    """Words for what only Discord can show, and no links or tags. A second pass changes nothing."""

    def settle(match: re.Match[str]) -> str:
        if match["member"]:
            name = names.get(int(match["member"]), "someone")
            return name if match.start() else name[0].upper() + name[1:]
        if match["stamp"]:
            return f"{datetime.fromtimestamp(int(match['stamp']), UTC):%Y-%m-%d %H:%M} UTC"
        return match["text"] or _PLACES.get(match["place"]) or escape(match[0])

    return _MARKUP.sub(settle, text)


def plain(text: str) -> str:
    """A card's words, without their markdown."""
    return _EMPHASIS.sub(lambda match: match["escaped"] or match["link"] or "", text)


def _is_the_gms(kept: dict[str, Any], drawn: Drawn) -> bool:
    """False for one person's receipt, and for the GMs' copy of a timer that the table has too."""
    if kept["kind"] == Countdown.KIND and "timer" in kept["event"]:
        return bool(kept["event"]["timer"]["secret"])
    return not (drawn.event.audience is Audience.GMS_AND_PLAYER and drawn.event.quiet)


def _character_behind(play: AnyPlay, kept: dict[str, Any], event: Event) -> str | None:
    """A file names nobody, so this is how an erasure finds what was one player's own."""
    if key := kept.get("about"):
        return str(key)
    if kept["kind"] in (Said.KIND, Quoted.KIND):
        return str(kept["event"].get("character_id") or "") or None
    for value in kept["event"].values():
        if isinstance(value, dict) and "sheet" in value and "owner_id" in value:
            return str(value["id"])
    if event.audience is not Audience.GMS_AND_PLAYER:
        return None
    theirs = [each for each in characters.everyone(play) if each.owner_id == event.player_id]
    named = [each for each in theirs if each.name == kept["event"].get("name")]
    return next((each.id for each in [*named, *theirs]), None)


def _seats(play: AnyPlay) -> dict[int, str]:
    """The bot keeps nobody's name, so people go by their place at the table."""
    owners = reversed(characters.everyone(play))
    players = {each.owner_id: f"{escape(each.name)}'s player" for each in owners}
    return {**players, **dict.fromkeys(play.campaign.gms, "the GM")}


def _bare(entry: Past, facts: Sequence[Fact]) -> list[Passage]:
    """For what a recap needs, and no card of the record tells."""
    at = entry.at.replace(microsecond=0)
    return [Passage(at=at, kind="Facts", facts=list(facts))] if facts else []


def _passage(entry: Past, kept: dict[str, Any], drawn: Drawn, names: Mapping[int, str]) -> Passage:
    card, event = drawn.card, kept["event"]
    if kept["kind"] == Quoted.KIND and "text" in event:  # its card has only the opening
        card = Card(title=escape(event["speaker"]), lines=[escape(event["text"])])
    lines = [settled(line, names) for line in [*card.lines, card.status, *card.details] if line]
    return Passage(
        at=entry.at.replace(microsecond=0),
        kind=kept["kind"],
        secret=drawn.event.audience is not Audience.TABLE,
        number=kept["event"]["number"] if kept["kind"] in (STARTED, ENDED) else 0,
        title=clip(settled(card.title, names), _TITLE),
        text="\n".join(lines),
        facts=kept.get("facts", []),
        note_id=event.get("note_id") if kept["kind"] == NoteShared.KIND else None,
    )


def _secret_dice(entry: Past) -> Passage:
    dice = [f"{face} (d{sides})" for sides, face in entry.secret_dice[:_SHOWN_DICE]]
    more = len(entry.secret_dice) - len(dice)
    text = f"Secret dice: {', '.join(dice)}{f' and {more} more' if more else ''}"
    return Passage(at=entry.at.replace(microsecond=0), kind="SecretDice", secret=True, text=text)


def _kept(passage: Passage) -> dict[str, Any]:
    """As `Drawn.record` would have it."""
    audience = Audience.GMS if passage.secret else Audience.TABLE
    title, *lines = (settled(line, {}) for line in [passage.title, *passage.text.split("\n")])
    note = {"note_id": passage.note_id} if passage.note_id else {}
    return {
        "kind": passage.kind,
        "about": passage.about,
        "event": {"audience": audience, "number": passage.number, **note},
        "card": {"title": " ".join(title.splitlines()), "lines": lines},
        **facts_as_kept(passage.facts),
    }
