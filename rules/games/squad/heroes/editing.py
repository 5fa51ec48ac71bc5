"""What `/character set` can change on a survivor's sheet."""

from rules.core.likeness import fold
from rules.core.parsing import read_note, read_number, read_yes_no
from rules.core.play import SheetField
from rules.games.squad.model.book import ABILITIES, Ability
from rules.games.squad.model.ladder import DIE_NAMES, read_die
from rules.games.squad.model.sheet import MAX_RESISTANCE, MAX_XP, Sheet
from rules.games.squad.model.state import State


def sheet_fields(_state: State, sheet: Sheet) -> dict[str, SheetField]:
    def ability(name: Ability) -> SheetField:
        return SheetField(
            f"d{sheet.die(name)}",
            lambda text: setattr(sheet, name, read_die(text, name)),
            DIE_NAMES,
        )

    def mark(name: str) -> SheetField:
        return SheetField(
            "yes" if getattr(sheet, name) else "no",
            lambda text: setattr(sheet, name, read_yes_no(text, name)),
            ["yes", "no"],
        )

    def hp(text: str) -> None:
        sheet.set_hp(read_number(text, "HP", -sheet.health, sheet.max_hp))

    def note(text: str) -> None:
        sheet.notes = "" if fold(text) == "none" else read_note(text)

    return {
        **{name: ability(name) for name in ABILITIES},
        "hp": SheetField(str(sheet.hp), hp),
        "xp": number_field(sheet, "xp", 0, MAX_XP),
        "resistance": number_field(sheet, "resistance", 0, MAX_RESISTANCE),
        "bitten": mark("bitten"),
        "turned": mark("turned"),
        "notes": SheetField(sheet.notes, note, ["none"]),
    }


def number_field(holder: object, name: str, lowest: int, highest: int) -> SheetField:
    def write(text: str) -> None:
        setattr(holder, name, read_number(text, name.removeprefix("max_"), lowest, highest))

    return SheetField(str(getattr(holder, name)), write)
