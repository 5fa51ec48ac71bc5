"""What `/character set` can change on a survivor's sheet."""

from rules.core.parsing import read_number
from rules.core.play import SheetField
from rules.games.squad.model.book import ABILITIES, Ability
from rules.games.squad.model.ladder import DIE_NAMES, read_die
from rules.games.squad.model.sheet import MAX_RESISTANCE, MAX_XP, Sheet
from rules.games.squad.model.state import State
from rules.kit.fields import note_field, number_field, switch_field


def sheet_fields(_state: State, sheet: Sheet) -> dict[str, SheetField]:
    def ability(name: Ability) -> SheetField:
        return SheetField(
            f"d{sheet.die(name)}",
            lambda text: setattr(sheet, name, read_die(text, name)),
            DIE_NAMES,
        )

    def hp(text: str) -> None:
        sheet.set_hp(read_number(text, "HP", -sheet.health, sheet.max_hp))

    return {
        **{name: ability(name) for name in ABILITIES},
        "hp": SheetField(str(sheet.hp), hp),
        "xp": number_field(sheet, "xp", 0, MAX_XP),
        "resistance": number_field(sheet, "resistance", 0, MAX_RESISTANCE),
        "bitten": switch_field(sheet, "bitten"),
        "turned": switch_field(sheet, "turned"),
        "notes": note_field(sheet, "notes"),
    }
