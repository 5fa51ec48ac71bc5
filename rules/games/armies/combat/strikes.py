"""Attacks on survivors. They are rolled in secret, or their dice would give away the damage."""

from collections.abc import Sequence
from typing import Literal

from rules.campaigns import whereabouts
from rules.core.events import Event, Overview
from rules.core.refusal import Refusal
from rules.games.armies.combat import blows, fights, wounds
from rules.games.armies.model import order, scenes
from rules.games.armies.model.book import MAX_RATING
from rules.games.armies.model.percentile import Check, against
from rules.games.armies.model.state import ArmiesPlay, Fight, Foe, Roll, Survivor


class Missed(Event, kind="armies.Missed"):
    names: list[str]


class FoeRolls(Overview, kind="armies.FoeRolls"):
    """Every GM gets each hit's roll when it lands."""

    rolls: list[tuple[str, str, Check, int]]  # the foe, its target, its roll and the damage


def foes_turn(play: ArmiesPlay, fight: Fight, target: Survivor | None) -> list[Event]:
    """Every foe before the next survivor."""
    if not (waiting := [each for each in fight.foes.values() if each.id not in fight.acted]):
        raise Refusal("Every foe has acted this round. Press GM: Next round.")
    if survivor := order.survivor_up(play, fight):
        play.bar(f"{survivor.name} is next, not the foes. Wait, or press GM: Skip.")
    return strike(play, fight, order.foes_up(play, fight) or waiting, target)


def strike(
    play: ArmiesPlay, fight: Fight, foes: Sequence[Foe], target: Survivor | None
) -> list[Event]:
    if target and scenes.living(target) not in whereabouts.here(play):
        raise Refusal(f"{target.name} isn't in this fight. Name someone on its board.")
    events: list[Event] = []
    rolls = []
    for foe in foes:
        prey = [target] if target else scenes.awake(play) or whereabouts.here(play)
        if not (prey := [each for each in prey if each.sheet.alive]):
            break
        victim = play.secret_dice.pick(prey) if prey[1:] else prey[0]
        check = against(play.secret_dice, foe.attack)
        damage = wounds.damage_of(check, foe.weapon, victim.sheet.body) if check.passed else 0
        rolls.append((foe.label, victim.name, check, damage))
        if foe.id not in fight.acted:
            fight.acted.append(foe.id)
        if damage:
            wound: Literal["bite", "scratch"] = "bite" if check.matched else "scratch"
            contact = wound if foe.zombie else None
            events += blows.threaten(play, victim, foe.label, damage, contact, check=check)
    if not rolls:
        raise Refusal("Nobody is left in this scene to attack. Press GM: End fight.")
    missed = [name for name, _, _, damage in rolls if not damage]
    told = [Missed(names=missed)] if missed else []
    return [*told, *events, FoeRolls(rolls=rolls), *fights.move_on(play)]


def friendly_fire(play: ArmiesPlay, attacker: str, victim: Survivor, roll: Roll) -> list[Event]:
    """The table has seen the hit, so its damage is read from a second one, as likely as that."""
    check = roll.check
    if check.grade != "critical":
        highest = min(max(check.target, check.face), MAX_RATING)
        check = check.showing(max(2, play.secret_dice.roll(highest)))
    damage = wounds.damage_of(check, roll.aim.weapon, victim.sheet.body, roll.aim.maximum)
    return blows.threaten(play, victim, attacker, damage, check=check)
