"""The parts of a hero's sheet that can be typed over."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from rules.core import parsing
from rules.core.likeness import fold, same_name
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import drawbacks, gear
from rules.games.superdead.heroes.stress import shed_stress
from rules.games.superdead.model.book import ATTACKS, ATTRIBUTES, BOOK, Attribute
from rules.games.superdead.model.items import HARMS, Item
from rules.games.superdead.model.sheet import (
    MAX_LEVEL,
    MAX_LISTED,
    MAX_POWERS,
    MAX_RANK,
    MAX_SCORE,
    MAX_WOUNDS,
    MAX_XP,
    Bond,
    Drawback,
    Need,
    Power,
    Sheet,
)
from rules.games.superdead.model.state import State
from rules.kit.fields import (
    choice_field,
    choices_field,
    field,
    note_field,
    number_field,
    switch_field,
)

MAX_TYPED_STRESS = 999
_USUAL_DETAILS: dict[str, list[str]] = {
    drawbacks.DEPENDENCY: ["", *drawbacks.LIGHTS],
    drawbacks.VULNERABILITY: [*HARMS],
}
DRAWBACKS = [
    f"{name} +{bonus}: {detail}".removesuffix(": ")
    for name in BOOK.drawbacks
    for detail in _USUAL_DETAILS.get(name, [""])
    for bonus in (1, 2)
]
_DETAILED = re.compile(r"(?P<ranked>.*?[0-9]\)?)\s*[:,]\s*(?P<detail>\S.*)")
_RANKED = re.compile(r"(?P<name>.*?)[\s:(]*\+?\s?(?P<rank>[0-9]+)\)?")
_ENDS = {"alive": None, "dead": "dead", "turned": "turned"}


def sheet_fields(state: State, sheet: Sheet) -> dict[str, SheetField]:
    def score(attribute: Attribute, text: str) -> None:
        sheet.scores[attribute] = parsing.read_number(text, attribute, 1, MAX_SCORE)

    fields: dict[str, SheetField] = {
        name: SheetField(str(sheet.scores[name]), partial(score, name)) for name in ATTRIBUTES
    }
    return {**fields, **_condition(state, sheet), **_story(sheet), **_powers(sheet)}


def _condition(state: State, sheet: Sheet) -> dict[str, SheetField]:
    def stress(text: str) -> None:
        wanted = parsing.read_number(text, "stress", 0, MAX_TYPED_STRESS)
        shed_stress(sheet, sheet.stress - wanted, state.house_rules)
        sheet.stress = wanted

    def wounds(text: str) -> None:
        sheet.wounds, sheet.dying = parsing.read_number(text, "wounds", 0, MAX_WOUNDS), False

    def lingering(text: str) -> None:
        names = [tag.name for tag in sheet.lingering]
        kept = {parsing.choose(item, names, "lingering injury") for item in parsing.read_list(text)}
        sheet.lingering = [tag for tag in sheet.lingering if tag.name in kept]

    def bitten(text: str) -> int | None:
        return state.time if parsing.read_yes_no(text, "bitten") else None

    write = partial(_writer, sheet)
    return {
        "stress": SheetField(f"{sheet.stress}{', cracked' if sheet.cracked else ''}", stress),
        "cracked": switch_field(sheet, "cracked"),
        "wounds": SheetField(str(sheet.wounds), wounds),
        "injury": note_field(sheet, "injury", BOOK.injuries),
        "lingering": SheetField(
            _joined([tag.name for tag in sheet.lingering]), lingering, ["none"]
        ),
        "disfigurements": SheetField(
            _joined(sheet.disfigurements), write("disfigurements", partial(read_names, "text"))
        ),
        "needs": choices_field(sheet, "needs", get_args(Need), "need"),
        "bitten": _switch(sheet.bitten_at is not None, write("bitten_at", bitten)),
        "life": SheetField(
            sheet.end or "alive",
            write("end", lambda text: _ENDS[parsing.choose(text, list(_ENDS), "state")]),
            list(_ENDS),
        ),
    }


def _story(sheet: Sheet) -> dict[str, SheetField]:
    def level(text: str) -> None:
        taken = parsing.read_number(text, "level", 1, MAX_LEVEL) - 1
        sheet.improvements = [*sheet.improvements, *[""] * taken][:taken]
        sheet.xp = max(sheet.xp, BOOK.levels[taken])

    def bonds(text: str) -> list[Bond]:
        held = {fold(bond.name): bond for bond in sheet.bonds}
        return [held.get(fold(name), Bond(name=name)) for name in read_names("bond", text)]

    def names(name: str, what: str, table: Sequence[str] = ()) -> SheetField:
        value = _joined(getattr(sheet, name))
        return SheetField(value, write(name, partial(read_names, what)), table)

    write = partial(_writer, sheet)
    return {
        "skills": SheetField(
            _joined(sheet.skills), write("skills", read_skills), list(BOOK.skills)
        ),
        "background": field(sheet, "background", parsing.read_note, BOOK.backgrounds),
        "flaws": names("flaws", "flaw", BOOK.flaws),
        "relief": field(sheet, "relief", parsing.read_note, BOOK.reliefs),
        "bonds": SheetField(_joined([bond.name for bond in sheet.bonds]), write("bonds", bonds)),
        "traits": names("traits", "trait"),
        "stunts": names("stunts", "stunt"),
        "xp": number_field(sheet, "xp", 0, MAX_XP),
        "level": SheetField(str(sheet.level), level),
    }


def _powers(sheet: Sheet) -> dict[str, SheetField]:
    def drawback(power: Power, text: str) -> None:
        set_drawback(sheet.powers, power, read_drawback(text))
        suit_up(sheet)

    def soaked(power: Power, text: str) -> None:
        if parsing.read_yes_no(text, "soaked"):
            raise Refusal("Soaking answers a hit. Use /damage, then Soak.")
        power.soaks = []

    write = partial(_writer, sheet)
    ranks = ", ".join(f"{power.name} +{power.base_rank}" for power in sheet.powers)
    fields = {
        "powers": SheetField(
            ranks or "none",
            write("powers", partial(read_powers, sheet.powers)),
            [ranks or "Speed +2"],
        ),
        "super strong": _switch(
            sheet.is_super_strong, write("super_strong", partial(parsing.read_yes_no, what="that"))
        ),
    }
    for power in sheet.powers:
        held = str(power.drawback or "none")
        fields |= {
            f"{power.name} attack": choice_field(power, "attack", ATTACKS, "kind of attack"),
            f"{power.name} drawback": SheetField(
                held, partial(drawback, power), ["none", *DRAWBACKS]
            ),
            f"{power.name} soaked": _switch(bool(power.soaks), partial(soaked, power)),
            f"{power.name} harmless": _switch(
                power.is_harmless,
                _writer(power, "harmless", partial(parsing.read_yes_no, what="that")),
            ),
        }
        if power.drawback or power.blocked:
            fields[f"{power.name} blocked"] = switch_field(power, "blocked")
    return fields


def read_powers(held: Sequence[Power], text: str) -> list[Power]:
    """Read "Lightning +3, Blink +1". A power that the hero already has keeps its condition."""
    known = {fold(power.name): power for power in held}
    powers: dict[str, Power] = {}
    for item in parsing.read_list(text):
        name, rank = _ranked(item, "List powers like this: Lightning +3, Blink +1")
        name = read_power_name(name, held)
        if fold(name) in powers:
            raise Refusal(f"{name} is listed twice. Give each power once.")
        power = known.get(fold(name), Power.new(name, 0))
        power.name, power.base_rank = name, parsing.read_number(rank, "a rank", 1, MAX_RANK)
        powers[fold(name)] = power
    if len(powers) > MAX_POWERS:
        raise Refusal(f"A sheet holds {MAX_POWERS} powers. List fewer.")
    return list(powers.values())


def read_power_name(text: str, held: Sequence[Power]) -> str:
    if not same_name(text, held, lambda power: power.name):
        text = parsing.known_or_own(text, BOOK.powers, "power in the book", "a power of your own")
    return parsing.read_name(text, "power's name")


def read_drawback(text: str) -> Drawback | None:
    if fold(text) == "none":
        return None
    detailed = _DETAILED.fullmatch(text.strip())
    ranked, detail = detailed.groups() if detailed else (text.strip(), "")
    name, bonus = _ranked(ranked, "Write a drawback like this: Build Up +1, or Linked +1: Blink")
    name = next((known for known in BOOK.drawbacks if fold(known) == fold(name)), name)
    return Drawback(
        name=name,
        detail=detail and parsing.read_name(detail, "detail"),
        bonus=1 if parsing.read_number(bonus, "a drawback", 1, 2) == 1 else 2,
    )


def set_drawback(powers: Sequence[Power], power: Power, drawback: Drawback | None) -> None:
    """A drawback raises its power's rank, and a hero has each drawback only once."""
    taken = (fold(each.drawback.name) for each in powers if each.drawback and each is not power)
    if drawback and fold(drawback.name) in taken:
        raise Refusal(f"Another power has {drawback.name} already. Pick a different drawback.")
    change = (drawback.bonus if drawback else 0) - (power.drawback.bonus if power.drawback else 0)
    power.drawback, power.base_rank = drawback, max(1, min(power.base_rank + change, MAX_RANK))


def suit_up(sheet: Sheet) -> None:
    """A power that needs equipment comes with it."""
    if suit := sheet.drawback(drawbacks.SUPER_SUIT):
        suit.detail = suit.detail or drawbacks.SUPER_SUIT
        if not same_name(suit.detail, sheet.gear, lambda item: item.name):
            gear.stow(sheet, [Item(name=suit.detail, slots=0, rarity="unique")])


def read_scores(text: str) -> dict[Attribute, int]:
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) != len(ATTRIBUTES) or re.search(r"[^0-9\s,;/]", text):
        raise Refusal(
            "Give four numbers, as Athletics, Intelligence, Personality, Courage: 5 5 4 6"
        )
    pairs = zip(ATTRIBUTES, numbers, strict=True)
    return {name: parsing.read_number(score, name, 1, MAX_SCORE) for name, score in pairs}


def read_skills(text: str) -> list[str]:
    return sorted(
        {parsing.choose(item, list(BOOK.skills), "skill") for item in parsing.read_list(text)}
    )


def read_names(what: str, text: str) -> list[str]:
    names = {fold(item): parsing.read_name(item, what) for item in parsing.read_list(text)}
    if len(names) > MAX_LISTED:
        raise Refusal(f"That list holds {MAX_LISTED} at most. Give fewer.")
    return list(names.values())


def _ranked(text: str, example: str) -> tuple[str, str]:
    ranked = _RANKED.fullmatch(text)
    if ranked is None or re.search(r"\+|[-−]$", ranked["name"]):
        raise Refusal(f"I can't read “{text}”. {example}")
    return parsing.read_name(ranked["name"]), ranked["rank"]


def _writer(holder: object, name: str, read: Callable[[str], object]) -> Callable[[str], None]:
    return lambda text: setattr(holder, name, read(text))


def _joined(names: Sequence[str]) -> str:
    return ", ".join(names) or "none"


def _switch(on: bool, write: Callable[[str], None]) -> SheetField:
    return SheetField("yes" if on else "no", write, ["yes", "no"])
