"""The record as people read it: a Markdown file, and a recap's headlines."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from datetime import UTC
from functools import partial
from itertools import groupby

from bot import record
from bot.cards import Card, Tone
from bot.deck import Deck
from bot.text import counted, escape
from db.session import Session
from rules.campaign_files import MAX_BYTES
from rules.play import AnyPlay
from rules.record import ENDED, STARTED, Passage, by_session, fitted
from rules.refusal import Refusal

SECRETS = "GM: include everything that the table has not seen"
SPOILERS = "⚠️ It holds the GMs' secrets. Keep it from the players."

_HEADLINES = 12
# What Discord shows as typed, and Markdown would take for a list, a rule, a fence or an entity.
_MARKDOWN_ONLY = re.compile(r"^(?=[-+=#>]|~~~)|(?=&#?\w+;)")
_NUMBERED = re.compile(r"^([0-9]+)(?=[.)]( |$))")


async def log(session: Session, play: AnyPlay, deck: Deck, *, secrets: bool) -> Card:
    passages = await record.read(session, play, deck, secrets=secrets)
    sessions = counted(len(by_session(passages).keys() - {0}), "session")
    card = Card(
        title=f"{escape(play.campaign.settings.name)}: the record",
        lines=[f"{sessions} so far. `/session recap` gives one at a time."],
    )
    return await _with_file(card, play, "log", passages, secrets=secrets)


async def recap(
    session: Session, play: AnyPlay, deck: Deck, number: int | None, *, secrets: bool
) -> Card:
    sessions = by_session(await record.read(session, play, deck, secrets=secrets))
    latest = max(sessions, default=0)
    number = latest if number is None else number
    if number not in sessions:
        raise Refusal(f"The record has no session {number}. Leave the number out for the latest.")
    lines = [f"• {title}" for title in headlines(sessions[number], play, deck)]
    card = Card(title=f"Recap: {_heading(number)}", lines=lines or ["Nothing has happened yet."])
    return await _with_file(card, play, f"session-{number}", sessions[number], secrets=secrets)


def headlines(passages: Sequence[Passage], play: AnyPlay, deck: Deck) -> list[str]:
    """The titles of what mattered most to the table, or failing that, of what happened last."""
    told = [p for p in passages if p.title and not p.secret and p.kind not in (STARTED, ENDED)]
    notable = deck.headlines[play.game.key]
    titles = [p.title for p in told if p.kind in notable] or [p.title for p in told]
    return [title for title, _ in groupby(titles)][-_HEADLINES:]


def file_name(play: AnyPlay, ending: str, *, secrets: bool) -> str:
    words = re.findall(r"[^\W_]+", play.campaign.settings.name.lower()) or ["campaign"]
    return f"{'SPOILER_' if secrets else ''}{'-'.join(words)}{ending}"


def markdown(name: str, passages: Sequence[Passage], *, secrets: bool) -> bytes:
    scope = "The GMs' record. 🔒 marks a secret" if secrets else "What the table saw"
    blocks = [f"# {_line(escape(name))}", f"{scope}. Times are UTC."]
    for number, sitting in by_session(passages).items():
        blocks.append(f"## {_heading(number)}")
        for day, told in groupby(sitting, lambda passage: passage.at.astimezone(UTC).date()):
            blocks += [f"### {day}", *("  \n".join(_lines(passage)) for passage in told)]
    return ("\n\n".join(blocks) + "\n").encode()


async def _with_file(
    card: Card, play: AnyPlay, stem: str, passages: Sequence[Passage], *, secrets: bool
) -> Card:
    write = partial(markdown, play.campaign.settings.name, secrets=secrets)
    data, left_out = await asyncio.to_thread(fitted, passages, write, MAX_BYTES)
    cut = [f"The oldest {counted(left_out, 'card')} did not fit in the file."] if left_out else []
    return card.but(
        lines=[*card.lines, *cut],
        status=SPOILERS if secrets else "The file has only what the table saw.",
        tone=Tone.SECRET if secrets else Tone.PLAIN,
        files={file_name(play, f"-{stem}.md", secrets=secrets): data},
    )


def _heading(number: int) -> str:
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
