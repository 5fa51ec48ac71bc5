"""What `/character set` can change on a sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name, read_note, read_number, read_yes_no
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.undead.model.book import ACTIONS, ATTRIBUTES, BOOK, Action
from rules.games.undead.model.sheet import (
    LEARNABLE,
    MAX_DOTS,
    MAX_ROT,
    MAX_STRESS,
    MAX_TALLY,
    MAX_TROPHIES,
    Fate,
    Sheet,
)
from rules.games.undead.model.state import State

_DEFENSES = ["containment", "detection", "enemy movement", "magic", "minion mistakes", "wounds"]
_SUPPLIES = 3


def read_names(text: str, what: str, limit: int) -> list[str]:
    names = list(dict.fromkeys(read_name(each, "item's name") for each in read_list(text)))
    if len(names) > limit:
        raise Refusal(f"That is {len(names)} for {what}, and there is room for {limit}.")
    return names


def write_gear(sheet: Sheet, text: str) -> None:
    sheet.gear = read_names(text, "gear and anatomy", sheet.max_gear)


def write_defenses(sheet: Sheet, text: str) -> None:
    sheet.defenses = read_names(text, "defenses", sheet.max_defenses)


def write_supplies(sheet: Sheet, text: str) -> None:
    sheet.supplies = read_names(text, "supplies and secretions", _SUPPLIES + sheet.max_supply - 2)


def number_field(holder: object, name: str, lowest: int, highest: int) -> SheetField:
    def write(text: str) -> None:
        setattr(holder, name, read_number(text, name, lowest, highest))

    return SheetField(str(getattr(holder, name)), write)


def note_field(holder: object, name: str) -> SheetField:
    def write(text: str) -> None:
        setattr(holder, name, "" if fold(text) == "none" else read_note(text))

    return SheetField(getattr(holder, name), write, ["none"])


def sheet_fields(state: State, sheet: Sheet) -> dict[str, SheetField]:
    def field(name: str, read: Callable[[str], object], ideas: Sequence[str] = ()) -> SheetField:
        value = getattr(sheet, name)
        value = ("yes" if value else "no") if isinstance(value, bool) else value
        shown = ", ".join(value) if isinstance(value, list) else value
        return SheetField(shown, lambda text: setattr(sheet, name, read(text)), ideas)

    def several(name: str, options: Sequence[str]) -> SheetField:
        def read(text: str) -> list[str]:
            return list(dict.fromkeys(choose(each, options, "entry") for each in read_list(text)))

        return field(name, read, ["none", *options])

    def rate(action: Action, text: str) -> None:
        sheet.dots = {**sheet.dots, action: read_number(text, action, 0, MAX_DOTS)}

    own: dict[str, SheetField] = {
        **{str(a): SheetField(str(sheet.dots.get(a, 0)), partial(rate, a)) for a in ACTIONS},
        "rot": number_field(sheet, "rot", state.conquest.least_rot, MAX_ROT),
        "fate": field("fate", lambda text: choose(text, get_args(Fate), "fate"), get_args(Fate)),
    }
    tallies = ("advancements", "picks", "mutation", "doom")
    return {
        **({} if sheet.hive else own),
        "stress": number_field(sheet, "stress", 0, MAX_STRESS),
        "essence": number_field(sheet, "essence", 0, sheet.max_essence),
        "shock": several("shock", ATTRIBUTES),
        **{
            n: field(n, partial(read_yes_no, what=n), ["yes", "no"])
            for n in ("exposed", "mindless")
        },
        "type": field("type", partial(read_name, what="type"), list(BOOK.types)),
        "anti-type": note_field(sheet, "anti_type"),
        "abilities": several("abilities", LEARNABLE),
        "gear": SheetField(", ".join(sheet.gear), partial(write_gear, sheet)),
        "supplies": SheetField(", ".join(sheet.supplies), partial(write_supplies, sheet)),
        "defenses": SheetField(
            ", ".join(sheet.defenses), partial(write_defenses, sheet), _DEFENSES
        ),
        "trophies": field("trophies", partial(read_names, what="trophies", limit=MAX_TROPHIES)),
        **{name: number_field(sheet, name, 0, MAX_TALLY) for name in tallies},
        "notes": note_field(sheet, "notes"),
    }
