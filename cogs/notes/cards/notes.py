"""The cards for notes: one, a list of them, and what their readers are sent."""

from collections.abc import Sequence

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Rows, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import clip, counted, dotted, escape
from cogs.kit import note_buttons
from cogs.kit.boards import reusable_button, reusable_menu
from cogs.kit.note_buttons import open_note
from cogs.kit.paging import paged
from cogs.notes.cards import actions
from rules.core.events import Audience
from rules.core.play import AnyPlay
from rules.record import notes
from rules.record.notes import Note, NoteChanged, NoteFile, NoteShared
from rules.record.quotes import Quoted

_A_PAGE = 15
_ROOM = 3800  # of a card's 4,096 characters, beside its last lines
_READERS = 100
_QUOTED = 300
_LABEL = 100
_MY_NOTES = reusable_button("All my notes", note_buttons.LIST, 0, keep=True)


def opened(play: AnyPlay, note: Note, page: int = 0) -> Card:
    """Only someone who may change it is told who else can read it."""
    pages = _pages(note.text)
    [text], turning, arrows = paged(pages, page, 1, note_buttons.OPEN, f"{note.id},")
    own = notes.may_edit(play, note)
    buttons = [reusable_button("Edit…", actions.NOTE_ASK, note.id)] * own
    if notes.may_remove(play, note):
        buttons.append(reusable_button("Remove…", actions.NOTE_DOUBT, note.id))
    buttons.append(reusable_button("All notes", note_buttons.LIST, 0))
    files = [Option(label=each.name, value=each.reference) for each in note.files]
    menus = [
        _share_menu(note.id, notes.audiences(play)),
        *reusable_menu("Take a file off it…", actions.NOTE_DETACH, files, note.id),
    ]
    card = Card(
        title=f"📝 {escape(note.title)}",
        lines=[text] if text or note.files else ["*It is empty.*"],
        status=dotted(turning.partition(" · ")[0], _who_reads(notes.readers(play, note)) * own),
        tone=Tone.PLAIN if note.for_table else Tone.SECRET,
        rows=[*arrows, *menus * own, buttons],
    )
    return card if page else _with_files(card, note.files)


def listed(play: AnyPlay, readable: Sequence[Note], page: int) -> Card:
    shown, status, arrows = paged(readable, page, _A_PAGE, note_buttons.LIST)
    labels = notes.labels(readable)
    lines = [
        dotted(
            f"**{escape(note.title)}**{escape(labels[note.id].removeprefix(note.title))}",
            counted(len(note.files), "file") if note.files else None,
            _standing(play, note),
        )
        for note in shown
    ]
    buttons = [reusable_button("New note…", actions.NOTE_ASK, "", style="primary")]
    buttons += [reusable_button("Save as a file", actions.NOTE_DOWNLOAD, keep=True)] * bool(shown)
    return Card(
        title="Notes and handouts",
        lines=lines or ["None yet. What you write here is yours alone, until you share it."],
        status=dotted(status, "`/note search` looks through these and the record."),
        rows=[*open_menu(shown), *arrows, buttons],
    )


def open_menu(shown: Sequence[Note]) -> Rows:
    options = [
        Option(label=clip(label, _LABEL), value=key) for key, label in notes.labels(shown).items()
    ]
    return reusable_menu("Open…", actions.NOTE_PICK, options)


def as_file(readable: Sequence[Note]) -> Card:
    """As they were typed, so it is a text file and not Markdown."""
    parts = (
        [note.title, "=" * len(note.title), note.text, *(f"[{file.name}]" for file in note.files)]
        for note in readable
    )
    return Card(
        title=counted(len(readable), "note"),
        lines=["It has their words. Open a note to save its pictures and files."],
        files={"notes.txt": "\n\n\n".join(map("\n".join, parts)).encode()},
    )


def form(note: Note | None, title: str = "") -> Form:
    questions = [
        Question(
            "Title", "The mayor's letter", notes.TITLE_LENGTH, answer=note.title if note else title
        ),
        Question(
            "Text",
            length=notes.TEXT_LENGTH,
            required=False,
            answer=note.text if note else "",
            paragraph=True,
        ),
    ]
    heading = note.title if note else "A new note"
    return Form(heading, actions.NOTE_SAVE, questions, note.id if note else "")


def doubt(note: Note) -> Card:
    buttons = [
        Button(label="Remove it", action=actions.NOTE_REMOVE, args=note.id, style="danger"),
        reusable_button("Keep it", note_buttons.OPEN, note.id, 0),
    ]
    return Card(
        title=f"Remove {escape(note.title)}?",
        lines=["It goes from the record too, with its files. Messages already sent stay."],
        tone=Tone.WARNING,
        rows=[buttons],
    )


def changed(event: NoteChanged) -> Card:
    """Another GM's undo shows this title, so the note's own stays out of it."""
    card = Card(title=f"Note {event.how}", lines=[f"**{escape(event.title)}**"], tone=Tone.SPENT)
    if event.how == "removed":
        return card
    buttons = [
        reusable_button("Open", note_buttons.OPEN, event.note_id, 0, style="primary"),
        reusable_button("Edit…", actions.NOTE_ASK, event.note_id),
    ]
    return card.but(status=_who_reads(event.readers), tone=Tone.GOOD, rows=[buttons])


def shared(event: NoteShared) -> Card:
    text, *more = _pages(event.text)
    whose = f"For {escape(event.to)} alone: " if event.to else ""
    card = Card(
        title=f"📜 {whose}{escape(event.title)}",
        lines=[text],
        tone=Tone.PLAIN if event.audience is Audience.TABLE else Tone.SECRET,
        rows=[[*[open_note("Read on", event.note_id, 1)] * bool(more), _MY_NOTES]],
    )
    return _with_files(card, event.files)


def quoted(event: Quoted) -> Card:
    """The channel has the message already, so this only shows which it was."""
    return Card(
        title=f"📌 In the record: {escape(event.speaker)}",
        lines=[escape(notes.opening(event.text, _QUOTED))],
        status="Its files are kept as a handout." if event.note_id else "",
        rows=[[open_note("Open", event.note_id)]] if event.note_id else [],
    )


def _pages(text: str) -> list[str]:
    """Escaping lengthens a text, so even one that a form took may not fit a card."""
    if len(whole := escape(text)) <= _ROOM:
        return [whole]
    half = len(text) // 2
    breaks = (text.rfind(gap, half // 2, half) for gap in "\n ")
    cut = next((at for at in breaks if at > 0), half)
    return [*_pages(text[:cut]), *_pages(text[cut:].lstrip())]


def _with_files(card: Card, files: Sequence[NoteFile]) -> Card:
    """Discord hides a spoiler only if it is left out of the card."""
    pictures = (f.name for f in files if f.picture and not f.name.startswith("SPOILER_"))
    return card.but(
        attachments={each.name: each.reference for each in files},
        image_url=next((f"attachment://{name}" for name in pictures), None),
    )


def _share_menu(note_id: str, audiences: dict[str, str]) -> Menu:
    hints = {notes.TABLE: "Posts it in this channel", notes.NOBODY_ELSE: "Takes it back"}
    options = [
        Option(label=name, value=key, note=hints.get(key, "By DM"))
        for key, name in list(audiences.items())[:MAX_OPTIONS]
    ]
    return Menu(placeholder="Share with…", action=actions.NOTE_SHARE, options=options, args=note_id)


def _who_reads(readers: Sequence[str]) -> str:
    if not readers:
        return "🔒 Only you can read it."
    return f"Shared with {escape(clip(', '.join(readers), _READERS))}."


def _standing(play: AnyPlay, note: Note) -> str:
    if note.for_table:
        return "the table"
    if not notes.may_edit(play, note):
        return "🔒 shared with you"
    return f"🔒 {escape(clip(', '.join(notes.readers(play, note)), _READERS)) or 'only you'}"
