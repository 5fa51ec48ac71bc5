"""Marks: what spells, concoctions and abilities leave on a sheet or on the board."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose, read_note
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed
from rules.games.undead.model.book import Lasts, Marking
from rules.games.undead.model.reports import Narrated, Notes, Offer
from rules.games.undead.model.sheet import MAX_MARKS, Mark, Sheet
from rules.games.undead.model.state import Awakened, Conquest, UndeadPlay

UNTIL: dict[Lasts, str] = {
    "roll": "until they next act",
    "phase": "until this phase ends",
    "raid": "until the next raid is over",
    "kept": "until it is used or ended",
}


def leave(play: UndeadPlay, who: Awakened, name: str, marking: Marking, detail: str = "") -> Notes:
    mark = Mark(**{**marking.model_dump(), "name": marking.name or name}, detail=detail)
    # The board is in the open, and a private thread's business is not.
    mark.on_board = mark.on_board and play.channel_id not in play.campaign.private_threads
    _add(who.sheet, mark)
    return [
        f"On {'the board' if mark.on_board else 'the sheet'} {UNTIL[mark.lasts]}: {mark.label}."
    ]


def post(play: UndeadPlay, name: str, detail: str = "", lasts: Lasts = "phase") -> None:
    """One that is nobody's own."""
    _add(play.state.conquest, Mark(name=name, detail=detail, lasts=lasts, on_board=True))


def _add(holder: Sheet | Conquest, mark: Mark) -> None:
    """An effect takes the place of its like. With no room, the oldest brief mark goes."""

    def replaced(old: Mark) -> bool:
        return mark.kind == "effect" and old.name == mark.name and old.detail in ("", mark.detail)

    kept = [each for each in holder.marks if not replaced(each)]
    if len(kept) >= MAX_MARKS:
        kept.remove(min(kept, key=lambda each: each.lasts in ("raid", "kept")))
    holder.marks = [*kept, mark]


def lapse(holder: Sheet | Conquest, *spans: Lasts) -> list[Mark]:
    ended = [each for each in holder.marks if each.lasts in spans]
    holder.marks = [each for each in holder.marks if each.lasts not in spans]
    return ended


def to_fill_in(who: Awakened, before: list[Mark]) -> list[Offer]:
    """An offer, if what they have just done left a blank."""
    blank = who.sheet.blank_mark
    return [] if any(blank is each for each in before) else allowed.offers(who, "decide")


def fill_in(who: Awakened, answer: str) -> Notes:
    mark = who.sheet.blank_mark
    assert mark is not None
    if not answer:
        raise Refusal(f"Give {mark.name} its {'pick' if mark.picks else 'words'} as the choice.")
    mark.detail = choose(answer, mark.picks, "pick") if mark.picks else read_note(answer)
    return [f"{mark.label}."]


def endable(play: UndeadPlay, who: Awakened | None) -> dict[str, tuple[Sheet | Conquest, Mark]]:
    """By key: theirs and the party's, or with nobody named, everyone's."""
    sheets = [who.sheet] if who else [each.sheet for each in characters.everyone(play)]
    holders: list[Sheet | Conquest] = [play.state.conquest, *sheets]
    found = ((holder, mark) for holder in holders for mark in holder.marks)
    return {mark.key: (holder, mark) for holder, mark in found if not who or mark.kind != "tracked"}


def end(play: UndeadPlay, who: Awakened | None, key: str) -> Notes:
    held = endable(play, who)
    holder, mark = held[choose(key, list(held), "mark")]
    holder.marks.remove(mark)
    return [f"Over: {mark.label}."]


def strike_out(play: UndeadPlay, key: str) -> list[Event]:
    return [Narrated(title="A mark ends", notes=end(play, None, key), why=["marks"])]


def on_board(play: UndeadPlay) -> list[str]:
    own = (
        f"{mark.label} ({each.name})"
        for each in characters.everyone(play)
        for mark in each.sheet.marks
        if mark.on_board and not each.retired
    )
    return [*(mark.label for mark in play.state.conquest.marks), *own]
