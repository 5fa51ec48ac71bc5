"""Notes and handouts: who may read and change one, and sharing it.

No action loads notes with its campaign. A rule is handed the one that it needs, and leaves what it
changes in `play.notes` for the pipeline to store.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rules.campaigns import characters, whereabouts
from rules.core.campaign import NOBODY
from rules.core.events import Audience, Event, Receipt
from rules.core.likeness import fold, key_of
from rules.core.model import Model
from rules.core.parsing import Id, choose, fingerprint, one_line, read_name, read_prose
from rules.core.play import AnyPlay, Noted
from rules.core.refusal import Refusal
from rules.core.stored_files import MAX_FILE, MIB, Reference, is_picture

TITLE_LENGTH = 80
TEXT_LENGTH = 4000  # all that a form takes
MAX_FILES = 5
MAX_BYTES = 16 * MIB  # of one note's files, which one message carries
MAX_A_PERSON = 200
MAX_UNOWNED = 2000
TABLE, GMS, NOBODY_ELSE = "The table", "The GMs", "Nobody"

_FILE_NAME = 60
_BEGINNING = 40

Upload = tuple[str, bytes]  # with its name


class NoteFile(Model):
    name: str = Field(pattern=r"^[\w.-]{1,80}$")
    reference: Reference
    size: int = Field(ge=1, le=MAX_FILE)
    picture: bool = False


class Contents(Model):
    """All of a note that an export holds."""

    title: Annotated[str, Field(max_length=TITLE_LENGTH, pattern=r"\S"), AfterValidator(one_line)]
    text: str = Field(default="", max_length=TEXT_LENGTH)
    files: list[NoteFile] = Field(default_factory=list, max_length=MAX_FILES)
    for_table: bool = False
    # Characters, and not members, so that it follows them to another server.
    for_characters: list[Id] = Field(default_factory=list, max_length=characters.MAX_CHARACTERS)


class Note(Contents):
    id: str
    author_id: int | None = None  # None for one that is the GMs' together
    for_gms: bool = True


class NoteChanged(Receipt, kind="NoteChanged", record="none"):
    note_id: str
    title: str
    how: str  # saved, shared, taken back or removed
    readers: list[str]


class NoteShared(Event, kind="NoteShared", record="headline"):
    note_id: str
    title: str
    text: str
    files: list[NoteFile]
    to: str = ""  # the character, if it is for one alone


def prepare(play: AnyPlay, title: str, text: str, files: Iterable[Upload] = ()) -> str:
    """A handout that only the GMs can read, until one of them shares it. Returns its id."""
    return _write(play, _drafted(play, title, text, files)).id


def add(play: AnyPlay, title: str, text: str, files: Iterable[Upload] = ()) -> list[Event]:
    check_writer(play)
    note = _drafted(play, title, text, files)
    note.author_id, note.for_gms = play.member_id, False
    return [_receipt(play, _write(play, note), "saved")]


def add_for_the_scene(play: AnyPlay, title: str, text: str, files: Iterable[Upload]) -> str:
    """Of what was posted here already, so nobody is told. Returns its id."""
    note = _drafted(play, title, text, files)
    note.author_id = play.member_id
    _open_to_the_scene(play, note)
    return _write(play, note).id


def edit(
    play: AnyPlay,
    note: Note,
    title: str | None = None,
    text: str | None = None,
    files: Iterable[Upload] = (),
    without: str | None = None,
) -> list[Event]:
    """`without` is the reference of a file to take off it."""
    check_editor(play, note)
    if title is not None:
        note.title = read_name(title, "title", TITLE_LENGTH)
    if text is not None:
        note.text = read_prose(text, TEXT_LENGTH)
    note.files = [each for each in note.files if each.reference != without]
    _attach(play, note, files)
    if note.author_id != play.actor_id:
        note.author_id = None  # its author may be a GM no longer, and would read what is added
    return [_receipt(play, _write(play, note), "saved")]


def share(play: AnyPlay, note: Note, whom: str) -> list[Event]:
    """With one of the `audiences`. The GMs can read all that is shared, as with a whisper."""
    check_editor(play, note)
    known = audiences(play)
    key = whom if whom in known else choose(whom, list(known), "reader", known.__getitem__)
    if key == NOBODY_ELSE:
        note.for_table, note.for_characters, note.for_gms = False, [], note.author_id is None
        return [_receipt(play, _write(play, note), "taken back")]
    note.for_gms = True
    address: dict[str, Any] = {}
    if key == TABLE:
        _open_to_the_scene(play, note)
    elif key == GMS:
        address = {"audience": Audience.GMS}
    else:
        reader = characters.by_id(play, key)
        if reader.owner_id == NOBODY:
            raise Refusal(f"{reader.name} has no player. Give them one with /character lend.")
        note.for_characters = [*dict.fromkeys([*note.for_characters, reader.id])]
        address = {"audience": Audience.GMS_AND_PLAYER, "player_id": reader.owner_id}
        address["to"] = reader.name
    note = _write(play, note)
    shown = note.model_dump(include={"title", "text", "files"})
    return [NoteShared(note_id=note.id, **shown, **address), _receipt(play, note, "shared")]


def remove(play: AnyPlay, note: Note) -> list[Event]:
    check_remover(play, note)
    if subject := _subject_of(play, note.id):
        if subject.is_only_text:
            raise Refusal("That note is all there is of a clue. Remove it with /plot remove.")
        clear(play, subject)
    else:
        play.notes[note.id] = None
    return [_receipt(play, note, "removed")]


def audiences(play: AnyPlay) -> dict[str, str]:
    """Each one's name, by what `share` takes."""
    cast = {each.id: each.name for each in characters.everyone(play) if not each.retired}
    return {TABLE: TABLE, GMS: GMS, NOBODY_ELSE: NOBODY_ELSE, **cast}


def readers(play: AnyPlay, note: Note) -> list[str]:
    """Besides its author."""
    if note.for_table:
        return ["the table"]
    cast = play.campaign.characters
    named = [cast[key].name for key in note.for_characters if key in cast]
    return [*["the GMs"] * note.for_gms, *named]


def may_read(play: AnyPlay, note: Note) -> bool:
    """Someone who borrows a character is told none of their secrets."""
    cast = play.campaign.characters
    owners = (cast[key].owner_id for key in note.for_characters if key in cast)
    theirs = play.actor_id in (note.author_id, *owners)
    return theirs or note.for_table or (note.for_gms and play.by_gm)


def may_remove(play: AnyPlay, note: Note) -> bool:
    return play.actor_id == note.author_id or (play.by_gm and note.for_gms)


def may_edit(play: AnyPlay, note: Note) -> bool:
    """A player's words are theirs alone to change."""
    a_players = note.author_id in set(play.campaign.players) - set(play.campaign.gms)
    return play.actor_id == note.author_id or (may_remove(play, note) and not a_players)


def check_writer(play: AnyPlay) -> None:
    if play.actor_id not in play.campaign.seated:
        raise Refusal("That is for this campaign's players and GMs. Join it with /play.")


def check_editor(play: AnyPlay, note: Note) -> None:
    if not may_edit(play, note):
        raise Refusal("Only its author can change or share that note. Write yours with /note add.")


def check_remover(play: AnyPlay, note: Note) -> None:
    if not may_remove(play, note):
        raise Refusal("Only its author or a GM can remove that note. Ask one of them.")


def with_short_ones(play: AnyPlay, stored: Iterable[Note]) -> list[Note]:
    """By title. A text that fits its NPC, place or clue is kept only there, until edited."""
    short = (_short(each) for each in play.game.noted(play) if not each.holder.note_id)
    found = [*stored, *(note for note in short if note.text)]
    return sorted(found, key=lambda note: (fold(note.title), note.title, note.id))


def find(play: AnyPlay, notes: Sequence[Note], typed: str) -> Note:
    """By its id or its title, among those that the caller may read."""
    if subject := _subject_of(play, typed):
        typed = subject.holder.note_id or typed
        notes = notes if subject.holder.note_id else [*notes, _short(subject)]
    readable = [note for note in notes if may_read(play, note)]
    if note := next((note for note in readable if note.id == typed), None):
        return note
    if re.fullmatch("[0-9a-f]{8}|[0-9a-f]{10}", typed):
        raise Refusal("That note was removed, or isn't shared with you. See /note list.")
    title = choose(typed, list({key_of(e.title): e.title for e in readable}.values()), "note")
    note, *others = (each for each in readable if key_of(each.title) == key_of(title))
    if others:
        raise Refusal(
            f"{len(others) + 1} notes are called “{title}”. Pick one from the list, which shows "
            "how each begins."
        )
    return note


def namesakes(notes: Sequence[Note]) -> list[Note]:
    bearers = Counter(key_of(note.title) for note in notes)
    return [note for note in notes if bearers[key_of(note.title)] > 1]


def labels(notes: Sequence[Note]) -> dict[str, str]:
    """By id. Those that share a title are told apart by how they begin."""
    named = {note.id: note.title for note in notes}
    for note in namesakes(notes):
        begins = opening(note.text or ", ".join(each.name for each in note.files), _BEGINNING)
        named[note.id] += f" · {begins or 'empty'}"
    return named


def id_of(subject_key: str) -> str:
    """What a card's button calls the note of an NPC, a place or a clue, even if it has none yet."""
    return fingerprint(subject_key)


def write_about(play: AnyPlay, subject: Noted, typed: str) -> None:
    """For the options that give an NPC, a place or a clue its text."""
    text = read_prose(typed, TEXT_LENGTH)
    if not fold(text):
        raise Refusal("The text is blank. Type at least one letter.")
    setattr(subject.holder, subject.field, opening(text, subject.length))
    if note_id := subject.holder.note_id:
        retitled = {"title": _short(subject).title} if subject.is_only_text else {}
        amend(play, note_id, text=text, **retitled)
    elif text != getattr(subject.holder, subject.field):
        note = _short(subject).model_copy(update={"id": play.new_id(), "text": text})
        play.notes[note.id], subject.holder.note_id = note.model_dump(mode="json"), note.id


def amend(play: AnyPlay, note_id: str, **fields: Any) -> None:
    """Change a note that was not loaded."""
    play.notes[note_id] = {**(play.notes.get(note_id) or {}), **fields}


def clear(play: AnyPlay, subject: Noted) -> None:
    if subject.holder.note_id:
        play.notes[subject.holder.note_id] = None
    subject.holder.note_id = None
    setattr(subject.holder, subject.field, subject.blank)


def bring_in(play: AnyPlay, filed: Mapping[str, Contents]) -> None:
    """An export names no authors, so its notes become the GMs'."""
    for key, contents in filed.items():
        play.notes[key] = Note(id=key, **contents.model_dump()).model_dump(mode="json")
    for subject in play.game.noted(play):
        if subject.holder.note_id not in filed:
            subject.holder.note_id = None


def opening(text: str, length: int) -> str:
    line = one_line(text)
    return line if len(line) <= length else f"{line[: length - 1].rstrip()}…"


def _drafted(play: AnyPlay, title: str, text: str, files: Iterable[Upload]) -> Note:
    title = read_name(title, "title", TITLE_LENGTH)
    note = Note(id=play.new_id(), title=title, text=read_prose(text, TEXT_LENGTH))
    _attach(play, note, files)
    return note


def _attach(play: AnyPlay, note: Note, uploads: Iterable[Upload]) -> None:
    for name, data in uploads:
        if not 0 < len(data) <= MAX_FILE:
            raise Refusal(f"A file can't be empty, or over {MAX_FILE // MIB} MiB. Send another.")
        reference = play.store(data)
        if any(each.reference == reference for each in note.files):
            continue
        if len(note.files) == MAX_FILES or sum(f.size for f in note.files) + len(data) > MAX_BYTES:
            raise Refusal(
                f"A note holds {MAX_FILES} files, of {MAX_BYTES // MIB} MiB in all. Start another."
            )
        picture = is_picture(data)
        name = _free_name(name, picture, [each.name for each in note.files])
        file = NoteFile(name=name, reference=reference, size=len(data), picture=picture)
        note.files = [*note.files, file]


def _free_name(name: str, picture: bool, taken: Sequence[str]) -> str:
    """A card finds its picture by name, so that must be one that Discord won't rewrite."""
    stem, ending = re.findall(r"(?s)^(.*?)(\.[A-Za-z0-9]{1,10})?\Z", name)[0]
    words = re.findall(r"[A-Za-z0-9_]+" if picture else r"[^\W_]+|_", stem)
    stem = "-".join(words).replace("-_", "_").replace("_-", "_")[:_FILE_NAME] or "file"
    ending = ".webp" if picture else ending
    names = [stem + ending, *(f"{stem}-{n}{ending}" for n in range(2, MAX_FILES + 1))]
    return next(each for each in names if each not in taken)


def _open_to_the_scene(play: AnyPlay, note: Note) -> None:
    """A private thread's table is only those who are in its scene."""
    if play.channel_id in play.campaign.private_threads:
        present = (each.id for each in whereabouts.here(play))
        note.for_characters = [*dict.fromkeys([*note.for_characters, *present])]
    else:
        note.for_table = True


def _write(play: AnyPlay, note: Note) -> Note:
    if subject := _subject_of(play, note.id):
        # A fresh id, since another may take the name that the short one's came from.
        note.id = subject.holder.note_id = subject.holder.note_id or play.new_id()
        setattr(subject.holder, subject.field, opening(note.text or note.title, subject.length))
        if subject.is_only_text:
            subject.holder.known = note.for_table
    play.notes[note.id] = note.model_dump(mode="json")
    return note


def _subject_of(play: AnyPlay, note_id: str) -> Noted | None:
    subjects = play.game.noted(play)
    return next((s for s in subjects if note_id in (s.holder.note_id, id_of(s.key))), None)


def _short(subject: Noted) -> Note:
    text = getattr(subject.holder, subject.field) or ""
    title = f"{subject.title}: {text}" if subject.is_only_text else subject.title
    return Note(
        id=id_of(subject.key),
        title=opening(title, TITLE_LENGTH),
        text=text,
        for_table=subject.is_only_text and subject.holder.known,
    )


def _receipt(play: AnyPlay, note: Note, how: str) -> NoteChanged:
    return NoteChanged(
        player_id=play.member_id,
        note_id=note.id,
        title=note.title,
        how=how,
        readers=readers(play, note),
    )
