"""`/note search`: the notes that the asker may read by title, then their record from its end."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from discord.utils import format_dt

from bot.actions import stored_notes, story
from bot.ui.cards import Card
from bot.ui.markdown import clip, dotted, escape
from cogs.kit.boards import reusable_button
from cogs.notes.cards import actions
from cogs.notes.cards.notes import open_menu
from db.core.session import Session
from db.queries import journal
from db.queries.search import END_MARK, MARK, matches, words_in
from rules.core.parsing import one_line
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record.notes import Note, NoteShared
from rules.record.passages import Passages

QUESTION_LENGTH = 40  # it rides on the buttons that turn the page

_A_PAGE = 8
_TITLE, _SNIPPET = 80, 160


class _Find(NamedTuple):
    title: str
    snippet: str
    note: Note | None = None
    at: datetime | None = None
    session: int = 0
    secret: bool = False


async def search(session: Session, play: AnyPlay, question: str, page: int) -> Card:
    if not (words := words_in(question)):
        raise Refusal("Type a word or a number to look for.")
    finds = (await _finds(session, play, words, (page + 1) * _A_PAGE + 1))[page * _A_PAGE :]
    shown = finds[:_A_PAGE]
    turns = {"Previous": page - 1 if page else None, "Next": page + 1 if finds[_A_PAGE:] else None}
    arrows = [
        reusable_button(way, actions.NOTE_SEARCH, " ".join(words), to)
        for way, to in turns.items()
        if to is not None
    ]
    nothing = "Nothing that you can read has all of those words. Try fewer, or their beginnings."
    return Card(
        title=f"Search: {escape(one_line(question))}",
        lines=[_line(find) for find in shown] or [nothing],
        status=f"Page {page + 1}" if arrows else "",
        rows=[*open_menu([find.note for find in shown if find.note]), *[arrows] * bool(arrows)],
    )


async def _finds(session: Session, play: AnyPlay, words: Sequence[str], count: int) -> list[_Find]:
    """It reads back a session at a time, and stops once it has enough."""
    notes = await stored_notes.readable(session, play, text=True)
    texts = [(n.title, " ".join([n.text, *(file.name for file in n.files)])) for n in notes]
    found = await asyncio.to_thread(matches, words, texts, count)
    finds = [
        _Find(notes[at].title, snippet, notes[at], secret=not notes[at].for_table)
        for at, snippet in found.items()
    ]
    async for span in journal.spans(session, play.campaign_id):
        if len(finds) == count:
            break
        passages = await story.read(session, play, secrets=play.by_gm, span=span)
        finds += await asyncio.to_thread(_among, passages, span.number, words, count - len(finds))
    return finds


def _among(passages: Passages, session: int, words: Sequence[str], count: int) -> list[_Find]:
    told = passages[::-1].where(lambda each: each.kind != NoteShared.KIND)
    texts = ((story.plain(each.title), story.plain(each.text)) for each in told)
    found = [(told[at], snippet) for at, snippet in matches(words, texts, count).items()]
    return [
        _Find(story.plain(e.title), snippet, None, e.at, session, e.secret) for e, snippet in found
    ]


def _line(find: _Find) -> str:
    title = escape(clip(find.title, _TITLE))
    heading = dotted(
        f"{'📝 ' * bool(find.note)}{'🔒 ' * find.secret}{title and f'**{title}**'}".strip(),
        f"session {find.session}" if find.session else None,
        format_dt(find.at, "d") if find.at else None,
    )
    parts = clip(" ".join(find.snippet.split()), _SNIPPET).replace(END_MARK, MARK).split(MARK)
    words = (
        f"**{escape(part)}**" if at % 2 else escape(part) for at, part in enumerate(parts) if part
    )
    return f"{heading}\n{''.join(words)}".strip()
