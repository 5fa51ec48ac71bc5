"""Gaining stress, cracking under it, and shedding it."""

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Hero, Save, SuperPlay
from rules.games.superdead.rolls.saves import roll_save


class Stressed(Event, kind="superdead.Stressed"):
    name: str
    points: int
    stress: int
    saves: list[Save]
    cracked: bool


class Strained(Event, kind="superdead.Strained"):
    name: str
    points: int


class StressOwed(Event, kind="superdead.StressOwed"):
    """The cost of a roll that had no sheet to charge."""

    points: int
    saves: int


class Relieved(Event, kind="superdead.Relieved"):
    name: str
    before: int
    stress: int
    uncracked: bool
    restored: list[str]  # powers that a mishap had cut


def saves_owed(points: int, house_rules: HouseRules) -> int:
    return points if house_rules.crack_saves == "per_point" else 1


def take_stress(play: SuperPlay, hero: Hero | None, points: int, *, last_save: int = 0) -> Event:
    """All the stress lands. Courage saves follow until one fails, and only the last is modified."""
    owed = saves_owed(points, play.state.house_rules)
    if hero is None:
        return StressOwed(points=points, saves=owed)
    sheet = hero.sheet
    sheet.stress += points
    saves: list[Save] = []
    while len(saves) < owed and not sheet.cracked:
        modifier = last_save if len(saves) == points - 1 else 0
        saves.append(roll_save(people.roller(play, hero), sheet.scores["courage"], modifier))
        sheet.cracked = not saves[-1].passed
    return Stressed(
        name=hero.name, points=points, stress=sheet.stress, saves=saves, cracked=sheet.cracked
    )


def shed_stress(
    sheet: Sheet, points: int, house_rules: HouseRules, *, resting: bool = False
) -> None:
    if min(points, sheet.stress) <= 0:
        return
    sheet.stress = max(0, sheet.stress - points)
    for power in sheet.powers:
        power.drained, power.weakened = False, 0
    ends = {"any_relief": True, "rest_only": resting, "zero_stress": sheet.stress == 0}
    if ends[house_rules.crack_ends]:
        sheet.cracked = False


def relieve(play: SuperPlay, hero: Hero, points: int, *, resting: bool = False) -> Relieved:
    sheet = hero.sheet
    before = sheet.model_copy(deep=True)
    shed_stress(sheet, points, play.state.house_rules, resting=resting)
    pairs = zip(sheet.powers, before.powers, strict=True)
    return Relieved(
        name=hero.name,
        before=before.stress,
        stress=sheet.stress,
        uncracked=before.cracked and not sheet.cracked,
        restored=[now.name for now, then in pairs if now.rank > then.rank],
    )


def strain(play: SuperPlay, hero: Hero, points: int) -> list[Event]:
    """Stress that the story brings, or with negative points, eases."""
    if points > 0:
        return [Strained(name=hero.name, points=points), take_stress(play, hero, points)]
    if not hero.sheet.stress:
        raise Refusal(f"{hero.name} has no stress to shed.")
    points = min(-points, hero.sheet.stress)
    return [Strained(name=hero.name, points=-points), relieve(play, hero, points)]
