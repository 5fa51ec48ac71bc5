"""Gaining stress, cracking under it, and shedding it."""

from rules.events import Event
from rules.superdead.house_rules import HouseRules
from rules.superdead.saves import Save, roll_save
from rules.superdead.sheet import Sheet
from rules.superdead.state import Hero, SuperPlay


class Stressed(Event):
    name: str
    points: int
    stress: int
    saves: list[Save]
    cracked: bool


class StressOwed(Event):
    """The cost of a roll that had no sheet to charge."""

    points: int
    saves: int


def saves_owed(points: int, house_rules: HouseRules) -> int:
    return points if house_rules.crack_saves == "per_point" else 1


def take_stress(play: SuperPlay, hero: Hero | None, points: int) -> Event:
    """All the stress lands. Courage saves follow, unmodified, until one fails."""
    owed = saves_owed(points, play.state.house_rules)
    if hero is None:
        return StressOwed(points=points, saves=owed)
    sheet = hero.sheet
    sheet.stress += points
    saves: list[Save] = []
    while len(saves) < owed and not sheet.cracked:
        saves.append(roll_save(play, sheet.scores["courage"]))
        sheet.cracked = not saves[-1].passed
    return Stressed(
        name=hero.name, points=points, stress=sheet.stress, saves=saves, cracked=sheet.cracked
    )


def shed_stress(sheet: Sheet, points: int, house_rules: HouseRules) -> None:
    if min(points, sheet.stress) <= 0:
        return
    sheet.stress = max(0, sheet.stress - points)
    for power in sheet.powers:
        power.drained, power.weakened = False, 0
    ends = house_rules.crack_ends
    if ends == "any_relief" or (ends == "zero_stress" and sheet.stress == 0):
        sheet.cracked = False
