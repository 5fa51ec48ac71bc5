"""Spending a passion on a failure that shares its card with others' rolls."""

from dataclasses import dataclass

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.armies.heroes import advancement
from rules.games.armies.model import scenes
from rules.games.armies.model.book import Passion
from rules.games.armies.model.sheet import MAX_HARDENED
from rules.games.armies.model.state import ArmiesPlay, Group, Survivor
from rules.games.armies.rolls import groups
from rules.games.armies.rolls.rolls import flipped, retold
from rules.games.armies.world import tolls


@dataclass(frozen=True)
class Chance:
    place: int  # among the survivor's checks
    test: str
    passion: Passion
    flips_to: int | None  # None for a reroll


class Stirred(Event, kind="armies.Stirred"):
    name: str
    change: str
    passed: bool


def on_offer(play: ArmiesPlay, group_id: str) -> list[tuple[Survivor, list[Chance]]]:
    """For the caller's survivors, or for a GM, anyone's."""
    group = groups.ROLLS.by_id(play, group_id)
    found = [(each, chances(group, each)) for each in characters.playable(play)]
    if not (found := [(each, own) for each, own in found if own]):
        raise Refusal("You have no failure on this card that a passion can still change.")
    return found


def chances(group: Group, survivor: Survivor) -> list[Chance]:
    if not (answer := group.answers.get(survivor.id)):
        return []
    found = []
    for place, (test, check) in enumerate(zip(group.tests, answer.checks, strict=False)):
        faces = [flipped(check).face, None] if flipped(check).passed else [None]
        passions = groups.passions_left(survivor) if place in answer.changeable else []
        found += [Chance(place, test, passion, face) for face in faces for passion in passions]
    return found


def spend(
    play: ArmiesPlay,
    group_id: str,
    survivor: Survivor,
    place: int,
    passion: Passion,
    *,
    reroll: bool,
) -> list[Event]:
    group, sheet = groups.ROLLS.by_id(play, group_id), survivor.sheet
    offered = [(e.place, e.passion, e.flips_to is None) for e in chances(group, survivor)]
    if not (answer := group.answers.get(survivor.id)) or (place, passion, reroll) not in offered:
        raise Refusal("That roll stands, or that passion is spent. Nothing was done.")
    first, lost = answer.checks[place], groups.dots_lost(group)
    check = answer.checks[place] = first.thrown(play.dice) if reroll else flipped(first)
    sheet.used.passions.append(passion)
    answer.changeable.remove(place)
    answer.changes = [*answer.changes, retold(passion, first, check, reroll=reroll)][-2:]
    answer.failed = not all(each.passed for each in answer.checks)
    events: list[Event] = []
    if group.meter is None:
        events += advancement.practise(survivor, group.tests[place], check)
    elif check.passed:
        notches = sheet.meters[group.meter] = sheet.notches(group.meter)
        notches.failed = max(0, notches.failed - 1)
        notches.hardened = min(notches.hardened + 1, MAX_HARDENED)
    if group.flight and all(group.answers.values()):
        events += tolls.charge(play, group.id, groups.dots_lost(group) - lost)
    stirred = Stirred(name=survivor.name, change=answer.changes[-1], passed=check.passed)
    return scenes.told_in(group.channel_id, [stirred, groups.ROLLS.update(play, group), *events])
