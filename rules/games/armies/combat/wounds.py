"""Wound points. The GMs get the numbers, and the table a word."""

from collections.abc import Sequence
from typing import Literal

from rules.campaigns import characters, whereabouts
from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.games.armies.model.book import BOOK, Arm
from rules.games.armies.model.percentile import Check, dice_sum
from rules.games.armies.model.sheet import Condition
from rules.games.armies.model.state import MAX_SIZE, ArmiesPlay, Survivor, Wound

OUT_COLD = 5
_BY_QUARTERS_LOST: tuple[Condition, ...] = ("bruised", "hurt", "badly hurt", "barely standing")
_DEADLY_BONUS = 6


class Tally(Secret, kind="armies.Tally"):
    name: str
    change: int
    left: int
    body: int


class Wounded(Secret, kind="armies.Wounded"):
    name: str
    wound: Wound


class Hurt(Event, kind="armies.Hurt"):
    name: str
    condition: Condition
    contact: Literal["bite", "scratch"] | None = None


class Healed(Event, kind="armies.Healed"):
    conditions: dict[str, Condition]  # by name


def condition(body: int, damage: int) -> Condition:
    if damage >= body:
        return "dead"
    if not damage:
        return "unhurt"
    return "out cold" if body - damage <= OUT_COLD else _BY_QUARTERS_LOST[4 * damage // body]


def damage_of(check: Check, arm: Arm, body: int, maximum: int | None = None) -> int:
    """What a hit does to someone with this Body."""
    return sum(damage_parts(check, arm, maximum).values()) or body


def damage_parts(check: Check, arm: Arm, maximum: int | None = None) -> dict[str, int]:
    """By cause. A blow that kills outright has none."""
    weapon = BOOK.weapons[arm]
    if weapon.maximum:
        cap = maximum or weapon.maximum
        capped = check.grade == "critical" or check.face > cap
        return {f"the {arm}'s most": cap} if capped else {"the roll itself": check.face}
    if check.grade == "critical":
        return {}
    added = dice_sum(check.face)
    savage = check.matched and not check.hail_mary and weapon.bonus >= _DEADLY_BONUS
    if savage and check.face > added + weapon.bonus:
        return {"the matched roll itself": check.face}
    return {"the two dice added": added, **({arm: weapon.bonus} if weapon.bonus else {})}


def tally(play: ArmiesPlay, survivor: Survivor, change: int = 0) -> Tally:
    body = survivor.sheet.body
    left = body - play.state.wounds.get(survivor.id, 0)
    return Tally(name=survivor.name, change=change, left=left, body=body)


def hurt(
    play: ArmiesPlay, survivor: Survivor, damage: int, source: str, check: Check | None = None
) -> Wound:
    _change(play, survivor, damage)
    survivor.sheet.tended = False
    now = tally(play, survivor)
    return Wound(source=source, check=check, damage=damage, left=now.left, body=now.body)


def heal(play: ArmiesPlay, patients: Sequence[Survivor], points: int) -> list[Event]:
    tallies = [tally(play, each, -_change(play, each, -points)) for each in patients]
    return [Healed(conditions={each.name: each.sheet.condition for each in patients}), *tallies]


def wounded(play: ArmiesPlay) -> list[Survivor]:
    return [each for each in characters.on_stage(play) if each.sheet.condition != "unhurt"]


def wounded_here(play: ArmiesPlay) -> list[Survivor]:
    return [each for each in whereabouts.reached(play) if each.sheet.condition != "unhurt"]


def mend(play: ArmiesPlay, name: str | None, points: int) -> list[Event]:
    """A GM's healing, for one survivor or for all of the wounded."""
    patients = [characters.find(play, name)] if name else wounded_here(play)
    if not patients:
        raise Refusal("Nobody in this scene is wounded. Name a character to heal someone else.")
    for patient in patients:
        if not patient.sheet.alive:
            play.bar(f"{patient.name} is {patient.sheet.condition}, and past healing.")
    return heal(play, patients, points)


def _change(play: ArmiesPlay, survivor: Survivor, damage: int) -> int:
    """Returns how far their damage really moved."""
    before, body = play.state.wounds.pop(survivor.id, 0), survivor.sheet.body
    if survivor.sheet.alive:  # their Body may have been lowered since
        before = min(before, body - 1)
    if after := max(0, min(before + damage, body, MAX_SIZE)):
        play.state.wounds[survivor.id] = after
    survivor.sheet.condition = condition(body, after)
    return after - before
