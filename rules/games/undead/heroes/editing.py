"""What `/character set` can change on a sheet."""

from functools import partial
from typing import get_args

from rules.core.parsing import read_list, read_name, read_number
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
from rules.kit import fields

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


def sheet_fields(state: State, sheet: Sheet) -> dict[str, SheetField]:
    def rate(action: Action, text: str) -> None:
        sheet.dots = {**sheet.dots, action: read_number(text, action, 0, MAX_DOTS)}

    own: dict[str, SheetField] = {
        **{str(a): SheetField(str(sheet.dots.get(a, 0)), partial(rate, a)) for a in ACTIONS},
        "rot": fields.number_field(sheet, "rot", state.conquest.least_rot, MAX_ROT),
        "fate": fields.choice_field(sheet, "fate", get_args(Fate)),
    }
    tallies = ("advancements", "picks", "mutation", "doom")
    return {
        **({} if sheet.hive else own),
        "stress": fields.number_field(sheet, "stress", 0, MAX_STRESS),
        "essence": fields.number_field(sheet, "essence", 0, sheet.max_essence),
        "shock": fields.choices_field(sheet, "shock", ATTRIBUTES, "entry"),
        **{name: fields.switch_field(sheet, name) for name in ("exposed", "mindless")},
        "type": fields.field(sheet, "type", partial(read_name, what="type"), list(BOOK.types)),
        "anti-type": fields.note_field(sheet, "anti_type"),
        "abilities": fields.choices_field(sheet, "abilities", LEARNABLE, "entry"),
        "gear": SheetField(", ".join(sheet.gear), partial(write_gear, sheet)),
        "supplies": SheetField(", ".join(sheet.supplies), partial(write_supplies, sheet)),
        "defenses": SheetField(
            ", ".join(sheet.defenses), partial(write_defenses, sheet), _DEFENSES
        ),
        "trophies": fields.field(
            sheet, "trophies", partial(read_names, what="trophies", limit=MAX_TROPHIES)
        ),
        **{name: fields.number_field(sheet, name, 0, MAX_TALLY) for name in tallies},
        "notes": fields.note_field(sheet, "notes"),
    }
