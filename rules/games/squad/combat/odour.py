"""Disgusting odour, which reaches whoever comes within five feet, whatever they are doing."""

from collections.abc import Iterable

from rules.core.events import Event
from rules.games.squad.model.ladder import Check, check
from rules.games.squad.model.state import Battle, SquadPlay, Survivor, Zombie


class Smelled(Event, kind="squad.Smelled"):
    name: str
    check: Check
    next_turn: bool = False  # is the one that a failure costs


def beside(battle: Battle, *survivors: Survivor) -> list[Zombie]:
    keys = {each.id for each in survivors}
    return [each for each in battle.zombies.values() if each.prey_id in keys and not each.distance]


def breathe(
    play: SquadPlay, battle: Battle, survivor: Survivor, near: Iterable[Zombie]
) -> Smelled | None:
    """Once a fight, against the worst of them."""
    fighter = battle.fighters[survivor.id]
    stenches = [each.class_number for each in near if "disgusting odour" in each.powers]
    if fighter.smelled or not stenches or survivor.sheet.condition != "up":
        return None
    fighter.smelled = True
    return Smelled(name=survivor.name, check=check(play.dice, survivor.sheet.health, max(stenches)))


def close_in(play: SquadPlay, battle: Battle, zombie: Zombie, prey: Survivor) -> list[Event]:
    """It has come to them, so a failure costs the turn that they have next."""
    if (smelled := breathe(play, battle, prey, [zombie])) is None:
        return []
    smelled.next_turn, battle.fighters[prey.id].retching = True, not smelled.check.passed
    return [smelled]
