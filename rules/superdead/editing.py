"""The parts of a hero's sheet that can be typed over."""

import re
from collections.abc import Callable
from functools import partial

from rules.play import SheetField
from rules.refusal import Refusal
from rules.superdead.book import ATTRIBUTES, BOOK, Attribute
from rules.superdead.sheet import MAX_RANK, MAX_SCORE, MAX_WOUNDS, Power, Sheet
from rules.superdead.state import State
from rules.superdead.stress import shed_stress
from rules.typed import choose, fold, read_list, read_name, read_number, read_yes_no

MAX_POWERS = 20
MAX_FLAWS = 10
MAX_TYPED_STRESS = 999
_RANKED = re.compile(r"(?P<name>.*?)[\s:(]*\+?\s?(?P<rank>[0-9]+)\)?")


def sheet_fields(state: State, sheet: Sheet) -> dict[str, SheetField]:
    def plain(name: str, read: Callable[[str], object]) -> Callable[[str], None]:
        return lambda text: setattr(sheet, name, read(text))

    def score(attribute: Attribute, text: str) -> None:
        sheet.scores[attribute] = read_number(text, attribute, 1, MAX_SCORE)

    def stress(text: str) -> None:
        wanted = read_number(text, "stress", 0, MAX_TYPED_STRESS)
        shed_stress(sheet, sheet.stress - wanted, state.house_rules)
        sheet.stress = wanted

    def bitten(text: str) -> None:
        sheet.bitten_at = state.time if read_yes_no(text, "bitten") else None

    powers = ", ".join(f"{power.name} +{power.base_rank}" for power in sheet.powers)
    return {
        **{name: SheetField(str(sheet.scores[name]), partial(score, name)) for name in ATTRIBUTES},
        "stress": SheetField(f"{sheet.stress}{', cracked' if sheet.cracked else ''}", stress),
        "cracked": _switch(sheet.cracked, plain("cracked", partial(read_yes_no, what="cracked"))),
        "wounds": SheetField(
            str(sheet.wounds),
            plain("wounds", lambda text: read_number(text, "wounds", 0, MAX_WOUNDS)),
        ),
        "bitten": _switch(sheet.bitten_at is not None, bitten),
        "powers": SheetField(
            powers or "none", plain("powers", partial(read_powers, sheet)), [powers or "Speed +2"]
        ),
        "skills": SheetField(
            ", ".join(sheet.skills) or "none", plain("skills", read_skills), list(BOOK.skills)
        ),
        "background": SheetField(
            sheet.background, plain("background", read_name), BOOK.backgrounds
        ),
        "flaws": SheetField(
            ", ".join(sheet.flaws) or "none", plain("flaws", read_flaws), BOOK.flaws
        ),
        "relief": SheetField(sheet.relief, plain("relief", read_name), BOOK.reliefs),
    }


def read_powers(sheet: Sheet, text: str) -> list[Power]:
    """Read "Lightning +3, Blink +1". A power that the hero already has keeps its condition."""
    held = {fold(power.name): power for power in sheet.powers}
    powers: dict[str, Power] = {}
    for item in read_list(text):
        ranked = _RANKED.fullmatch(item)
        if ranked is None or re.search(r"\+|[-−]$", ranked["name"]):
            raise Refusal(f"I can't read “{item}”. List powers like this: Lightning +3, Blink +1")
        name = read_name(ranked["name"], "power's name")
        if fold(name) in powers:
            raise Refusal(f"{name} is listed twice. Give each power once.")
        power = held.get(fold(name), Power(name=name, base_rank=0))
        power.name, power.base_rank = name, read_number(ranked["rank"], "a rank", 1, MAX_RANK)
        powers[fold(name)] = power
    if len(powers) > MAX_POWERS:
        raise Refusal(f"A sheet holds {MAX_POWERS} powers. List fewer.")
    return list(powers.values())


def read_skills(text: str) -> list[str]:
    return sorted({choose(item, list(BOOK.skills), "skill") for item in read_list(text)})


def read_flaws(text: str) -> list[str]:
    flaws = {fold(item): read_name(item, "flaw") for item in read_list(text)}
    if len(flaws) > MAX_FLAWS:
        raise Refusal(f"A sheet holds {MAX_FLAWS} flaws. List fewer.")
    return list(flaws.values())


def _switch(on: bool, write: Callable[[str], None]) -> SheetField:
    return SheetField("yes" if on else "no", write, ["yes", "no"])
