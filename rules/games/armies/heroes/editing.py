"""What `/character set` can change on a survivor's sheet."""

from rules.core.parsing import read_number
from rules.core.play import SheetField
from rules.games.armies.heroes import skills
from rules.games.armies.model.book import ARMS, MAX_RATING, METERS, PASSIONS, STATS, Meter, Stat
from rules.games.armies.model.sheet import MAX_FAILED, MAX_HARDENED, MAX_XP, Sheet, Skill
from rules.games.armies.model.state import State
from rules.kit.fields import choice_field, choices_field, note_field, number_field


def sheet_fields(_state: State, sheet: Sheet) -> dict[str, SheetField]:
    def stat(name: Stat) -> SheetField:
        floor = max((each.rating for each in sheet.skills if each.stat == name), default=1)
        return number_field(sheet, name, floor, MAX_RATING)

    def skill(held: Skill) -> SheetField:
        return number_field(held, "rating", 1, sheet.stat(held.stat))

    listed = ", ".join(f"{each.name} {each.rating}" for each in sheet.skills)
    return {
        "weapon": choice_field(sheet, "weapon", ARMS),
        **{name: stat(name) for name in STATS},
        "skills": SheetField(listed, lambda text: skills.learn_all(sheet, text)),
        **{name: note_field(sheet, name, ()) for name in ("obsession", *PASSIONS, "notes")},
        "obsession skill": choice_field(sheet, "obsession_skill", [s.name for s in sheet.skills]),
        "fear meter": choice_field(sheet, "fear_meter", METERS),
        "passions spent": choices_field(sheet.used, "passions", PASSIONS, "passion"),
        "xp": number_field(sheet, "xp", 0, MAX_XP),
        **{f"{m} hardened": _notches(sheet, m, "hardened", MAX_HARDENED) for m in METERS},
        **{f"{m} failed": _notches(sheet, m, "failed", MAX_FAILED) for m in METERS},
        **{f"skill {each.name}": skill(each) for each in sheet.skills},
    }


def _notches(sheet: Sheet, meter: Meter, side: str, highest: int) -> SheetField:
    notches = sheet.notches(meter)

    def write(text: str) -> None:
        setattr(notches, side, read_number(text, f"{side} notches", 0, highest))
        sheet.meters[meter] = notches

    return SheetField(str(getattr(notches, side)), write)
