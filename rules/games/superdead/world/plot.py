"""Plot points on the book's arc, hooks, clues, and the villain's timeline."""

from rules.core.events import Event, Secret, SecretReply
from rules.core.parsing import matching, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.model import noted
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import MAX_ENTRIES, TEXT_LENGTH, Entry, Kind
from rules.record import notes

# The sessions of fifteen that hold a plot point. The others are sandbox.
ARC = {
    1: "first fall",
    4: "first rise",
    5: "first rise",
    9: "second fall",
    13: "last rise",
    14: "last rise",
    15: "last rise",
}
LATEST = 10**9  # of a stored minute
_ORDER: tuple[Kind, ...] = ("point", "timeline", "hook", "clue")


class EntryShown(SecretReply, kind="superdead.EntryShown"):
    entry_id: str
    entry: Entry
    removed: bool = False


class EntryRevealed(Event, kind="superdead.EntryRevealed", record="headline"):
    kind: Kind
    text: str
    note_id: str | None = None


class VillainMoved(Secret, kind="superdead.VillainMoved"):
    silent: bool = True
    at: int
    text: str


def seen_by_caller(play: SuperPlay) -> dict[str, Entry]:
    """Players get what they were told, without the GMs' schedule."""
    entries = [pair for pair in play.state.world.plot.items() if play.by_gm or pair[1].known]

    def order(pair: tuple[str, Entry]) -> tuple[int, int]:
        entry = pair[1]
        return _ORDER.index(entry.kind), (entry.session or entry.at or 0) if play.by_gm else 0

    return dict(sorted(entries, key=order))


def add_point(play: SuperPlay, text: str, session: int | None) -> list[Event]:
    taken = {entry.session for entry in play.state.world.plot.values()}
    session = session or next((each for each in ARC if each not in taken), None)
    if session is None:
        raise Refusal(f"The arc's {len(ARC)} plot points are filled. Give this one a session.")
    return _add(play, Entry(kind="point", text=_read(text), session=session))


def add_lead(play: SuperPlay, kind: Kind, text: str, *, known: bool = False) -> list[Event]:
    opening = notes.opening(text, TEXT_LENGTH) if kind == "clue" else text
    return _add(play, Entry(kind=kind, text=_read(opening), known=known), text)


def add_to_timeline(play: SuperPlay, text: str, at: int | None) -> list[Event]:
    if at is None:
        raise Refusal("Say when it happens: after, such as 2d, or a day and a time.")
    return _add(play, Entry(kind="timeline", text=_read(text), at=_ahead(play, at)))


def draw_clue(play: SuperPlay) -> list[Event]:
    entries = play.state.world.plot.items()
    unfound = [key for key, e in entries if e.kind == "clue" and not (e.known or e.done)]
    if not unfound:
        raise Refusal("No clue is left to find. Give this command some text to write one.")
    return [show(play, play.secret_dice.pick(unfound))]


def find(play: SuperPlay, typed: str) -> str:
    """From the id that autocomplete gives, or from some of the entry's words."""
    plot = play.state.world.plot
    found = [typed] if typed in plot else matching(typed, plot, lambda key: plot[key].text)
    if len(found) != 1:
        how_many = "More than one" if found else "No"
        raise Refusal(f"{how_many} entry of the plot fits that. Pick one from the list.")
    return found[0]


def show(play: SuperPlay, key: str) -> EntryShown:
    return EntryShown(entry_id=key, entry=play.state.world.plot[key])


def reveal(play: SuperPlay, typed: str) -> list[Event]:
    entry = play.state.world.plot[key := find(play, typed)]
    if entry.known:
        raise Refusal("The table knows that already. /plot show lists it for them.")
    entry.known = True
    if entry.note_id:
        notes.amend(play, entry.note_id, for_table=True)
    return [EntryRevealed(kind=entry.kind, text=entry.text, note_id=entry.note_id), show(play, key)]


def change(
    play: SuperPlay,
    typed: str,
    *,
    text: str | None = None,
    session: int | None = None,
    at: int | None = None,
    done: bool | None = None,
) -> list[Event]:
    entry = play.state.world.plot[key := find(play, typed)]
    if (session and entry.kind != "point") or (at is not None and entry.kind != "timeline"):
        raise Refusal("A session is for a plot point and a time for the timeline. Leave it out.")
    if text and entry.kind == "clue":
        notes.write_about(play, noted.clue(key, entry), text)
    elif text:
        entry.text = _read(text)
    if session:
        entry.session = session
    if at is not None:
        entry.at = _ahead(play, at)
    if done is not None:
        entry.done = done
    return [show(play, key)]


def remove(play: SuperPlay, typed: str) -> list[Event]:
    key = find(play, typed)
    entry = play.state.world.plot.pop(key)
    if entry.note_id:
        play.notes[entry.note_id] = None
    return [EntryShown(entry_id=key, entry=entry, removed=True)]


def villains_moves(play: SuperPlay, until: int) -> list[VillainMoved]:
    """What the timeline holds between now and then, unless the heroes have foiled it."""
    moves = [
        VillainMoved(at=entry.at, text=entry.text)
        for entry in play.state.world.plot.values()
        if entry.at is not None and not entry.done and play.state.time < entry.at <= until
    ]
    return sorted(moves, key=lambda move: move.at)


def _add(play: SuperPlay, entry: Entry, text: str = "") -> list[Event]:
    if len(play.state.world.plot) >= MAX_ENTRIES:
        raise Refusal(f"A plot holds {MAX_ENTRIES} entries. Make room with /plot remove.")
    play.state.world.plot[key := play.new_id()] = entry
    if entry.kind == "clue":
        notes.write_about(play, noted.clue(key, entry), text)
    return [show(play, key)]


def _read(text: str) -> str:
    return read_name(text, "text", TEXT_LENGTH)


def _ahead(play: SuperPlay, at: int) -> int:
    if at <= play.state.time:
        raise Refusal(f"It is {spell_time(play.state.time)} already. Give a later time.")
    if at > LATEST:
        raise Refusal("That is further off than the game's clock goes. Give an earlier time.")
    return at
