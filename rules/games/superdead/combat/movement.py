"""The movement phase: moves, suppressive fire, the chase, and opportunity fire."""

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.combat import blows
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.events import Moved, Tried
from rules.games.superdead.combat.battlefield.noise import overheard
from rules.games.superdead.heroes import ammunition
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model.book import Attribute
from rules.games.superdead.model.fight import Fight, Fighter, Foe, Move
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.difficulty import Source
from rules.games.superdead.rolls.saves import Saved, hero_save

_AWAY = ("withdraw", "sprint")


def resolve(play: SuperPlay, fight: Fight) -> list[Event]:
    """The heroes move, then the other living, then the zombies follow."""
    events: list[Event] = []
    people = [foe for foe in positions.standing(fight) if not foe.kind]
    for fighter in [*positions.active(play, fight), *people]:
        _check_pin(play, fight, fighter)
        if not fighter.netted:
            events += _move(play, fight, fighter, planned(play, fight, fighter))
    for foe in positions.standing(fight):
        if foe.held:
            foe.held -= 1
        elif foe.is_horde:
            _gain_on_the_still(play, fight, foe)
        elif foe.kind and not foe.netted:
            _hunt(play, fight, foe)
    return events


def planned(play: SuperPlay, fight: Fight, fighter: Fighter) -> Move:
    """With no order, heroes hold or run from a horde, and foes with nothing to shoot close in."""
    if not isinstance(fighter, Foe):
        move = fighter.order.move or "run"
        return "hold" if move == "run" and not positions.hordes(fight) else move
    arm = weapons.chosen(play, fighter, melee=True)
    closes = arm is not None and not arm.ranged and not positions.engaged(play, fight, fighter)
    return fighter.order.move or ("advance" if closes else "hold")


def save(play: SuperPlay, fighter: Fighter, attribute: Attribute, *extra: Source) -> Saved:
    roller = play.behind_the_screen() if isinstance(fighter, Foe) else play
    sources = [*extra, *blows.circumstances(fighter)]
    return hero_save(roller, positions.body(play, fighter), attribute, sources=sources)


def tell(fight: Fight, fighter: Fighter, tested: Tried) -> None:
    if isinstance(fighter, Foe):
        report.note_secretly(fight, [tested])
        tested = tested.model_copy(update={"saves": []})
    report.note(fight, [tested])


def expose(play: SuperPlay, fight: Fight, target: Fighter) -> list[Event]:
    """Someone has stepped into view. Foes fire at once, and heroes are offered the shot."""
    if isinstance(target, Foe):
        target.exposed = True
        return []
    shooters = [
        foe for foe in positions.standing(fight) if free_targets(play, fight, foe, [target])
    ]
    if not shooters:
        raise Refusal("No foe has a free shot at them this round.")
    events: list[Event] = []
    for shooter in shooters:
        if target in positions.present(play, fight):
            events += _free_shot(play, fight, shooter, target)
    return events


def take_free_shot(play: SuperPlay, fight: Fight, shooter: Fighter) -> list[Event]:
    exposed = [foe for foe in positions.standing(fight) if foe.exposed]
    targets = free_targets(play, fight, shooter, exposed)
    if not targets:
        raise Refusal(
            "You have no free shot left: it takes a ranged attack, and one for each target."
        )
    targets.sort(key=lambda target: target.id not in shooter.order.targets)
    return _free_shot(play, fight, shooter, targets[0])


def free_targets(
    play: SuperPlay, fight: Fight, shooter: Fighter, exposed: list[Foe] | list[Fighter]
) -> list[Fighter]:
    arm = weapons.chosen(play, shooter, melee=False)
    if arm is None or shooter.netted or positions.engaged(play, fight, shooter):
        return []
    hordes = [] if arm.area else positions.hordes(fight)
    return [each for each in exposed if each.id not in shooter.free_shots and each not in hordes]


def _free_shot(play: SuperPlay, fight: Fight, shooter: Fighter, target: Fighter) -> list[Event]:
    arm = weapons.chosen(play, shooter, melee=False)
    assert arm is not None
    shooter.free_shots, target.cover = [*shooter.free_shots, target.id], 0
    hits, events = blows.attack(play, fight, shooter, arm, [target])
    events += blows.land(play, fight, hits)
    if isinstance(target, Foe) and (target.kind or not target.standing):
        return events
    saved, outcome = save(play, target, "courage"), "carries on"
    if hits or not saved.save.passed:
        outcome, target.order.move, target.cover = "retreats into cover", "hold", 1
    if hits and not saved.save.passed:
        outcome, target.pinned_by, target.pinned_in = "is pinned", shooter.id, fight.round
    name = positions.name_of(play, target)
    tell(fight, target, Tried(name=name, purpose="nerve", outcome=outcome, saves=[saved]))
    return events


def _move(play: SuperPlay, fight: Fight, fighter: Fighter, move: Move) -> list[Event]:
    name = positions.name_of(play, fighter)
    if move == "hold":
        return []
    if move == "run":
        return _run(play, fight, fighter)
    if move == "suppress":
        return _suppress(play, fight, fighter)
    moved = Moved(name=name, move=move)
    if move == "cover":
        fighter.cover = max(fighter.cover, 1)
    elif move in _AWAY:
        for enemy in positions.engaged(play, fight, fighter):
            if not (isinstance(enemy, Foe) and enemy.is_horde):
                positions.set_distance(fighter, enemy, "close")
        if fight.round > fighter.pinned_in:
            fighter.pinned_by = None
    elif not _dares(play, fight, fighter) or not _approach(play, fight, fighter, moved):
        return []
    fighter.reckless = move in ("charge", "sprint")
    fighter.cover = fighter.cover if move == "cover" else 0
    return report.note(fight, [moved])


def _approach(play: SuperPlay, fight: Fight, fighter: Fighter, moved: Moved) -> bool:
    enemies = positions.enemies(play, fight, fighter)
    if not enemies:
        return False
    place = list(fight.foes).index(fighter.id) if isinstance(fighter, Foe) else 0
    nearest = [
        e
        for e in enemies
        if positions.distance(fighter, e) == positions.distance(fighter, enemies[0])
    ]
    target = next(
        (e for e in enemies if e.id in fighter.order.targets), nearest[place % len(nearest)]
    )
    moved.toward = positions.name_of(play, target)
    if positions.distance(fighter, target) in ("close", "immediate"):
        positions.set_distance(fighter, target, "immediate")
        moved.band = "immediate"
    return True


def _dares(play: SuperPlay, fight: Fight, fighter: Fighter) -> bool:
    if fighter.pinned_by is None:
        return True
    saved = save(play, fighter, "courage", Source(name="pinned", modifier=2))
    outcome = "breaks cover" if saved.save.passed else "stays pinned"
    name = positions.name_of(play, fighter)
    tell(fight, fighter, Tried(name=name, purpose="advance", outcome=outcome, saves=[saved]))
    return saved.save.passed


def _check_pin(play: SuperPlay, fight: Fight, fighter: Fighter) -> None:
    pinner = fight.fighter(fighter.pinned_by or "")
    able = pinner in positions.standing(fight) or pinner in positions.active(play, fight)
    if not (pinner and able and weapons.usable(play, pinner, melee=False)):
        fighter.pinned_by = None


def _suppress(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Event]:
    """The area is those ordered as targets, or else every enemy."""
    arm = weapons.suppressor(play, fighter)
    if arm is None or arm.item is None:
        return []
    if not isinstance(fighter, Foe):
        ammunition.spend(play, positions.body(play, fighter), arm.item, weapons.BURST)
    enemies = positions.enemies(play, fight, fighter)
    for enemy in [each for each in enemies if each.id in fighter.order.targets] or enemies:
        enemy.under_fire = max(enemy.under_fire, weapons.SUPPRESSIVE[arm.trait or ""])
    fighter.suppressing = True
    moved = Moved(name=positions.name_of(play, fighter), move="suppress", gun=arm.name)
    return report.note(fight, [moved, *overheard(play, "gunfire")])


def _run(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Event]:
    hero, hordes = positions.body(play, fighter), positions.hordes(fight)
    if isinstance(fighter, Foe) or any(h.range_to(hero.id) == "immediate" for h in hordes):
        return []
    saves = [save(play, fighter, "athletics")]
    if not saves[0].save.passed:
        saves.append(save(play, fighter, "athletics"))
    steps = 1 if saves[0].save.passed else 0 if saves[1].save.passed else -1
    escapes = steps == 1 and all(horde.range_to(hero.id) == "far" for horde in hordes)
    chasing = [horde for horde in hordes if steps >= 0 or not horde.held]
    for horde in chasing:
        horde.ranges[hero.id] = positions.shifted(horde.range_to(hero.id), steps)
    band = positions.distance(
        fighter, next(e for e in positions.enemies(play, fight, fighter) if e in hordes)
    )
    verb = "gains" if steps > 0 else "falls back to" if steps and chasing else "stays at"
    outcome = "escapes" if escapes else f"{verb} {band} range"
    report.note(fight, [Tried(name=hero.name, purpose="run", outcome=outcome, saves=saves)])
    if escapes:
        del fight.heroes[hero.id]
    return report.note(fight, [take_stress(play, hero, 1)]) if steps < 0 and chasing else []


def _gain_on_the_still(play: SuperPlay, fight: Fight, horde: Foe) -> None:
    """A horde closes one band on whoever isn't running."""
    for fighter in positions.present(play, fight):
        can_run = fighter in positions.active(play, fight) and not fighter.netted
        if (can_run and planned(play, fight, fighter) == "run") or horde.range_to(
            fighter.id
        ) == "immediate":
            continue
        hero = positions.body(play, fighter)
        horde.ranges[hero.id] = band = positions.shifted(horde.range_to(hero.id), -1)
        moved = Moved(name="The horde", move="advance", toward=hero.name, band=band)
        report.note(fight, [moved, take_stress(play, hero, 1)])


def _hunt(play: SuperPlay, fight: Fight, zombies: Foe) -> None:
    """They make for the nearest of the living, and stay once they have anyone in reach."""
    fast = zombies.kind == "cricket"
    heroes = positions.enemies(play, fight, zombies)
    if not heroes or positions.engaged(play, fight, zombies):
        return
    nearest = zombies.range_to(heroes[0].id)
    prey = [hero for hero in heroes if zombies.range_to(hero.id) == nearest]
    caught = [hero for hero in prey if fast or not (hero.reckless and hero.order.move == "sprint")]
    for hero in caught:
        zombies.ranges[hero.id] = positions.shifted(nearest, -1)
    zombies.reckless = fast
    if caught:
        band = positions.shifted(nearest, -1)
        move: Move = "charge" if fast else "advance"
        several = zombies.npc is None
        report.note(fight, [Moved(name=zombies.name, move=move, band=band, several=several)])
