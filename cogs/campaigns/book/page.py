"""Laying out the book: its cover, cast, chapters, handouts and map."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from importlib.resources import files
from typing import NamedTuple

from bot.actions import story
from bot.ui.markdown import counted, dotted
from cogs.campaigns.book.markup import inline, paragraphs, plain_paragraphs
from cogs.kit import recaps
from cogs.kit.logs import heading
from rules.campaigns import characters
from rules.campaigns.gm import SceneSet
from rules.campaigns.members import Started
from rules.core.facts import Fact
from rules.core.play import AnyPlay
from rules.record.notes import Note, NoteShared
from rules.record.passages import Passages
from rules.record.quotes import THE_GM
from rules.record.recaps import tell
from rules.record.story import (
    ENDED,
    STARTED,
    Passage,
    kinds_recorded_as,
    words_and_dice,
)
from rules.voices.descriptions import Described
from rules.voices.speakers import NARRATOR

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_IN_BRIEF = 1500
_NARRATORS = (NARRATOR, THE_GM)
_FATES = ("bitten", "died", "turned", "destroyed")
_CEREMONIES = (Started.KIND, ENDED)  # the cover and the chapters say as much


class Map(NamedTuple):
    png: bytes
    key: Sequence[str]  # markdown


@dataclass(frozen=True)
class Book:
    """All that the page shows, beside the record."""

    play: AnyPlay
    secrets: bool
    summaries: Mapping[str, str]  # of each character's sheet, by id
    portraits: Mapping[str, bytes]  # by name
    handouts: Sequence[Note]
    pictures: Mapping[str, bytes]  # the handouts', by reference
    map: Map | None

    def write(self, passages: Passages, newer: int) -> Iterator[bytes]:
        """Of a record that takes several files, only the newest has the handouts and the map."""
        return map(str.encode, self._parts(passages, whole=not newer))

    def _parts(self, passages: Passages, *, whole: bool) -> Iterator[str]:
        name, chapters = escape(self.play.campaign.settings.name), passages.by_session()
        style = (files(__package__) / "page.css").read_text("utf-8")
        yield (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{name}</title><style>{style}"
        )
        # Each portrait is here once, however often its character speaks.
        for number, portrait in enumerate(self.portraits.values()):
            yield f".face{number}{{background-image:url({_embedded(portrait, 'webp')})}}"
        scope = "The GMs’ record. 🔒 marks a secret" if self.secrets else "What the table saw"
        yield (
            f'</style></head><body><header><p class="over">{escape(self.play.game.title)}</p>'
            f'<h1 dir="auto">{name}</h1><p>{_dates(passages)}</p>'
            f'<p class="aside">{scope}</p></header>'
        )
        sections: dict[str, Iterable[str]] = {"The cast": self._cast()} if self.summaries else {}
        sections |= {escape(heading(n, told)): self._chapter(told) for n, told in chapters.items()}
        if whole and self.handouts:
            sections["Handouts"] = map(self._handout, self.handouts)
        if whole and self.map:
            sections["The map"] = _map(self.map)
        links = (f'<a href="#part{n}">{title}</a>' for n, title in enumerate(sections))
        yield f'<nav aria-label="Contents">{"".join(links)}</nav><main>'
        for number, (title, parts) in enumerate(sections.items()):
            yield f'\n<section id="part{number}"><h2>{title}</h2>'
            yield from parts
            yield "</section>"
        yield "</main></body></html>\n"

    def _cast(self) -> Iterator[str]:
        for each in characters.everyone(self.play):
            summary = dotted(self.summaries[each.id], "retired" if each.retired else None)
            yield self._speech(each.name, f'<div class="aside">{paragraphs(summary)}</div>')

    def _chapter(self, passages: Passages) -> Iterator[str]:
        yield f'<p class="aside dates">{_dates(passages)}</p>'
        if brief := recaps.told(self.play, passages, _IN_BRIEF, quoting=False):
            lines = "".join(f"<p>{escape(line)}</p>" for line in brief)
            yield f'<aside><p class="over">In brief</p>{lines}</aside>'
        folded = Passages()
        for passage, shown in self._in_view(passages):
            if shown is None:
                folded.append(passage)
                continue
            # What someone does is journaled after its roll, and reads better before it.
            is_its_roll = passage.kind == Described.KIND and folded and folded[-1].at == passage.at
            upto = len(folded) - bool(is_its_roll)
            yield from _fold(folded[:upto])
            yield shown
            folded = folded[upto:]
        yield from _fold(folded)

    def _in_view(self, passages: Passages) -> Iterator[tuple[Passage, str | None]]:
        """Each card as it is shown, or with None to fold it away. Its turning points follow."""
        prose, told_whole, headlines = (
            kinds_recorded_as(record, self.play.game.key)
            for record in ("prose", "story", "headline")
        )
        foes: set[str] = set()  # of the fight that is under way
        for each in passages:
            if each.kind in prose:
                yield each, self._prose(each)
            elif each.kind in told_whole:
                foes = set() if each.title else foes
                yield each, _story(each)
            elif each.kind in headlines or each.kind == STARTED:
                yield each, self._event(each)
            elif each.title or each.text:
                if each.kind not in _CEREMONIES:
                    yield each, None
                if fates := [fact for fact in each.facts if fact.part in _FATES]:
                    yield each, _turning_point(each, fates)
            elif new := [f for f in each.facts if f.part == "fought" and f.text not in foes]:
                foes |= {fact.text for fact in new}
                yield each, _turning_point(each, new, "⚔️ ")

    def _prose(self, passage: Passage) -> str:
        words, dice = words_and_dice(passage)
        text = paragraphs(f"{'🔒 ' * passage.secret}{words}")
        if dice:
            text += f'<details class="thrown"><summary>Dice</summary>{paragraphs(dice)}</details>'
        speaker = story.plain(passage.title)
        if speaker in _NARRATORS and not passage.about:
            return f'\n<div class="narration">{text}</div>'
        return self._speech(speaker, text)

    def _speech(self, name: str, body: str) -> str:
        number = next((n for n, known in enumerate(self.portraits) if known == name), None)
        face = f'">{escape(name[:1].upper())}' if number is None else f' face{number}">'
        return (
            f'\n<div class="speech"><span aria-hidden="true" class="face{face}</span>'
            f'<div><p class="speaker" dir="auto">{escape(name)}</p>{body}</div></div>'
        )

    def _event(self, passage: Passage) -> str:
        title, text = _title(passage), paragraphs(passage.text)
        if passage.kind == SceneSet.KIND:
            return f"\n<h3>{title.replace('Scene: ', '', 1)}</h3>"
        if not text:
            return f'\n<p class="event">{title}</p>'
        unfolded = " open" if passage.kind == NoteShared.KIND else ""
        return f'\n<details class="event"{unfolded}><summary>{title}</summary>{text}</details>'

    def _handout(self, note: Note) -> str:
        title = escape(note.title)
        attached = (
            f'<img src="{_embedded(self.pictures[file.reference], "webp")}" alt="{title}">'
            if file.reference in self.pictures
            else f'<p class="aside">📎 {escape(file.name)}, which /note show has</p>'
            for file in note.files
        )
        return (
            f'\n<article><h3 dir="auto">{"🔒 " * (not note.for_table)}{title}</h3>'
            f"{plain_paragraphs(note.text)}{''.join(attached)}</article>"
        )


def _map(drawn: Map) -> Iterator[str]:
    yield f'<img src="{_embedded(drawn.png, "png")}" alt="The map. Its key follows.">'
    yield paragraphs("\n\n".join(drawn.key))


def _story(passage: Passage) -> str:
    if passage.title:
        text = f'<div class="aside">{paragraphs(passage.text)}</div>' if passage.text else ""
        return f'\n<div class="event"><h4>{_title(passage)}</h4>{text}</div>'
    words = "🔒 " * passage.secret + passage.text.removeprefix("> 💬 ")
    return f'\n<div class="deed">{paragraphs(words)}</div>'


def _turning_point(passage: Passage, facts: Sequence[Fact], sign: str = "") -> str:
    """For one that has no card of its own, such as a fight's start or a death in its midst."""
    words = escape(" ".join(tell(facts, _IN_BRIEF)))
    return f'\n<p class="event">{"🔒 " * passage.secret}{sign}{words}</p>'


def _fold(passages: Passages) -> Iterator[str]:
    """One card alone goes by its title."""
    if not passages:
        return
    first = passages[0]
    count = counted(len(passages), "roll or move", "rolls and moves")
    summary = count if len(passages) > 1 or not first.title else _title(first)
    yield f'\n<details class="dice"><summary>{summary}</summary>'
    yield from map(_card, passages)
    yield "</details>"


def _card(passage: Passage) -> str:
    title = f"<h4>{_title(passage)}</h4>" if passage.title or passage.secret else ""
    return f"<div>{title}{paragraphs(passage.text)}</div>"


def _title(passage: Passage) -> str:
    return f"{'🔒 ' * passage.secret}{inline(passage.title)}"


def _dates(passages: Passages) -> str:
    days = (_day(each.at.astimezone(UTC)) for each in [*passages[:1], *passages[-1:]])
    return " to ".join(dict.fromkeys(days))


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"


def _embedded(picture: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"
