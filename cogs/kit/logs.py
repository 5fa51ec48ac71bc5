"""The record as people read it: a Markdown file, and a recap."""

import asyncio
import re
from collections.abc import Collection, Iterator
from datetime import UTC
from itertools import groupby

from bot.actions import story
from bot.ui.cards import Card, Tone
from bot.ui.markdown import counted, escape
from cogs.kit import recaps
from db.core.session import Session
from db.queries import journal
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record.passages import Passages
from rules.record.story import Passage
from rules.transfer import volumes

SECRETS = "GM: include everything that the table has not seen"
SPOILERS = "⚠️ It holds the GMs' secrets. Keep it from the players."

_RECAP = 2000
_ONLY_THE_END = (
    f"That is from its last {story.MOST_RECAPPED:,} cards. `/campaign log` has them all."
)
# What Discord shows as typed, and Markdown would take for a list, a rule, a fence or an entity.
_MARKDOWN_ONLY = re.compile(r"^(?=[-+=#>]|~~~)|(?=&#?\w+;)")
_NUMBERED = re.compile(r"^([0-9]+)(?=[.)]( |$))")


async def log(session: Session, play: AnyPlay, passages: Passages, *, secrets: bool) -> Card:
    sessions = counted(len((await asyncio.to_thread(passages.by_session)).keys() - {0}), "session")
    card = Card(
        title=f"{escape(play.campaign.settings.name)}: the record",
        lines=[
            f"{sessions} so far. `/session recap` gives one at a time.",
            *await gaps(session, play),
        ],
    )
    return await _with_file(card, play, "log", passages, secrets=secrets)


async def recap(session: Session, play: AnyPlay, number: int | None, *, secrets: bool) -> Card:
    """It reads that session alone."""
    async for span in journal.spans(session, play.campaign_id):
        if number in (None, span.number):
            break
    else:
        raise Refusal(f"The record has no session {number}. Leave the number out for the latest.")
    passages = await story.latest(session, play, span, secrets=secrets)
    lines = [f"• {escape(line)}" for line in recaps.told(play, passages, _RECAP, quoting=True)]
    still_open = recaps.still_open(play) if span.end == journal.WHOLE.end else []
    card = Card(
        title=f"Recap: {escape(heading(span.number, passages))}",
        lines=[
            *(lines or ["Nothing of note has happened yet."]),
            *(["", "**Where things stand**"] if still_open else []),
            *(f"• {escape(line)}" for line in still_open),
            *[_ONLY_THE_END] * (len(passages) == story.MOST_RECAPPED),
        ],
    )
    return await _with_file(card, play, f"session-{span.number}", passages, secrets=secrets)


async def gaps(session: Session, play: AnyPlay) -> list[str]:
    missing = (await story.imported(session, play.campaign_id)).missing
    lacking = f"⚠️ The record's oldest {counted(missing, 'card')} have yet to be imported."
    return [f"{lacking} A GM can give `/campaign import` the export's files again, here."] * bool(
        missing
    )


def in_parts(files: Collection[str], advice: str) -> list[str]:
    return [f"It is long, so it comes as {len(files)} files. {advice}"] if len(files) > 1 else []


def file_stem(play: AnyPlay, *, secrets: bool) -> str:
    words = re.findall(r"[^\W_]+", play.campaign.settings.name.lower()) or ["campaign"]
    return f"{'SPOILER_' if secrets else ''}{'-'.join(words)}"


def markdown(name: str, passages: Passages, *, secrets: bool) -> Iterator[str]:
    scope = "The GMs' record. 🔒 marks a secret" if secrets else "What the table saw"
    yield f"# {_line(escape(name))}\n\n{scope}. Times are UTC.\n"
    for number, sitting in passages.by_session().items():
        yield f"\n## {_line(escape(heading(number, sitting)))}\n"
        cards = (passage for passage in sitting if passage.title or passage.text)
        for day, told in groupby(cards, lambda passage: passage.at.astimezone(UTC).date()):
            yield f"\n### {day}\n"
            yield from ("\n" + "  \n".join(_lines(passage)) + "\n" for passage in told)


async def _with_file(
    card: Card, play: AnyPlay, stem: str, passages: Passages, *, secrets: bool
) -> Card:
    def write(part: Passages, _newer: int) -> Iterator[bytes]:
        return map(str.encode, markdown(play.campaign.settings.name, part, secrets=secrets))

    stem = f"{file_stem(play, secrets=secrets)}-{stem}"
    files = await asyncio.to_thread(volumes.write_files, stem, ".md", passages, write)
    return card.but(
        lines=[*card.lines, *in_parts(files, "The first is the newest.")],
        status=SPOILERS if secrets else "The file has only what the table saw.",
        tone=Tone.SECRET if secrets else Tone.PLAIN,
        files=files,
    )


def heading(number: int, passages: Passages) -> str:
    """Plain text, with the session's own title if it has one."""
    if passages and passages[0].title.startswith(f"Session {number}: "):
        return story.plain(passages[0].title)
    return f"Session {number}" if number else "Before the first session"


def _lines(passage: Passage) -> Iterator[str]:
    lines = [_line(line) for line in passage.text.splitlines()]
    if passage.title:
        lines.insert(0, f"`{passage.at.astimezone(UTC):%H:%M}` **{_line(passage.title)}**")
    for place, line in enumerate(filter(None, lines)):
        yield f"> {'' if place else '🔒 '}{line}" if passage.secret else line


def _line(text: str) -> str:
    text = _MARKDOWN_ONLY.sub(r"\\", text.strip().replace("@\N{ZERO WIDTH SPACE}", "@"))
    return _NUMBERED.sub(r"\1\\", text)
