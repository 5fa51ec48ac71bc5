"""The buttons that lead to notes from any feature's cards."""

from bot.ui.cards import Button, ButtonAction
from cogs.kit.boards import reusable_button
from rules.core.play import Noted
from rules.record import notes

OPEN = ButtonAction("note.open")
LIST = ButtonAction("note.list")


def open_note(label: str, note_id: str, page: int = 0) -> Button:
    return reusable_button(label, OPEN, note_id, page, keep=True)


def note_of(subject: Noted) -> Button:
    return open_note("Note", notes.id_of(subject.key))
