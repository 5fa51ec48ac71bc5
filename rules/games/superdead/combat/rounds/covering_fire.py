"""Opportunity fire at whoever steps into view, and suppressive fire over an area."""

from collections.abc import Sequence

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.events import Moved, Tried
from rules.games.superdead.combat.battlefield.noise import overheard
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.tactics import Intent
from rules.games.superdead.combat.rounds import blows
from rules.games.superdead.heroes import ammunition
from rules.games.superdead.model.fight import Extra, Fight, Fighter
from rules.games.superdead.model.ranges import WALK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.saves import hero_save


def expose(play: SuperPlay, fight: Fight, target: Fighter) -> list[Event]:
    """Foes fire at once, and the players are offered the shot."""
    if target.camp != "party":
        target.exposed = True
        return []
    ground = Ground(play, fight)
    shooters = [each for each in ground.extras if _free_targets(ground, each, [target])]
    if not shooters:
        raise Refusal("No foe has a free shot at them this round.")
    events: list[Event] = []
    for shooter in shooters:
        if target in (ground := Ground(play, fight)).everyone:
            events += _free_shot(ground, shooter, target)
    return events


def take_free_shot(play: SuperPlay, fight: Fight, shooter: Fighter) -> list[Event]:
    ground = Ground(play, fight)
    conditions.check(play, positions.body(play, shooter), "free shot")
    if not (targets := _free_targets(ground, shooter, [e for e in ground.extras if e.exposed])):
        raise Refusal(
            "You have no free shot left: it takes a ranged attack, and one for each target."
        )
    targets.sort(key=lambda target: target.id not in shooter.order.targets)
    return _free_shot(ground, shooter, targets[0])


def suppress(ground: Ground, fighter: Fighter) -> list[Event]:
    """The area is those ordered as targets, or else every enemy."""
    play, arm = ground.play, weapons.suppressor(ground.play, fighter)
    assert arm is not None
    assert arm.item is not None
    ammunition.spend(play, positions.body(play, fighter), arm.item, weapons.BURST)
    enemies = ground.enemies(fighter)
    for enemy in [each for each in enemies if each.id in fighter.order.targets] or enemies:
        enemy.under_fire = max(enemy.under_fire, weapons.SUPPRESSIVE[arm.trait or ""])
    fighter.suppressing = True
    ground.fight.gunfire |= fighter.id in ground.fight.heroes
    moved = Moved(name=positions.name_of(play, fighter), move="suppress", gun=arm.name)
    return report.note(ground.fight, [moved, *overheard(play, "gunfire")])


def _free_targets(ground: Ground, shooter: Fighter, exposed: Sequence[Fighter]) -> list[Fighter]:
    arm = weapons.chosen(ground.play, shooter, melee=False)
    if arm is None or ground.engaged(shooter) or not ground.can(shooter, "free shot"):
        return []
    hostile = {each.id for each in ground.enemies(shooter)}.difference(shooter.free_shots)
    thins_hordes = weapons.has_burst(ground.play, shooter, arm)
    return [each for each in exposed if each.id in hostile and (thins_hordes or not each.is_horde)]


def _free_shot(ground: Ground, shooter: Fighter, target: Fighter) -> list[Event]:
    play, fight = ground.play, ground.fight
    arm = weapons.chosen(play, shooter, melee=False)
    assert arm is not None
    shooter.free_shots, target.cover = [*shooter.free_shots, target.id], 0
    hits, events = blows.attack(ground, shooter, Intent(arm, [target]))
    events += blows.land(play, fight, hits)
    if isinstance(target, Extra) and (target.kind or not target.standing):
        return events
    hero = positions.body(play, target)
    saved, outcome = hero_save(play, hero, "courage"), "carries on"
    if hits or not saved.save.passed:
        if ground.can(target, "move"):
            ground.fall_back(target, WALK)
        outcome, target.retreated, target.order.move, target.cover = (
            "retreats into cover",
            True,
            None,
            1,
        )
    if hits and not saved.save.passed:
        outcome, target.pinned_by, target.pinned_in = "is pinned", shooter.id, fight.round
    report.tell(
        play, fight, target, Tried(name=hero.name, purpose="nerve", outcome=outcome, saves=[saved])
    )
    return events
