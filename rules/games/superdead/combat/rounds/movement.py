"""The movement phase: the party moves, then the other living, and then the zombies follow."""

from typing import Literal

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import (
    arrivals,
    positions,
    report,
    tactics,
    waiting,
    weapons,
)
from rules.games.superdead.combat.battlefield.events import Became, Moved, Tried
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.tactics import Step
from rules.games.superdead.combat.rounds import chase, covering_fire
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.model.fight import Extra, Fight, Fighter, Move
from rules.games.superdead.model.ranges import CLOSE, IMMEDIATE, SPRINT, WALK, shifted
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.difficulty import Source
from rules.games.superdead.rolls.saves import hero_save

_LUNGE = SPRINT + IMMEDIATE  # how far someone with no ranged attack can reach in a round


def resolve(play: SuperPlay, fight: Fight) -> list[Event]:
    ground, events = Ground(play, fight), []
    for fighter in ground.people:
        _check_pin(ground, fighter)
    steps = {each.id: tactics.step(ground, each) for each in ground.people}
    outrun: set[str] = set()
    for camp in ("party", "foes"):
        ground = Ground(play, fight)
        for fighter in (each for each in ground.people if each.camp == camp):
            if steps[fighter.id].move == "run" and chase.run(ground, fighter):
                outrun.add(fighter.id)
            events += _move(ground, fighter, steps[fighter.id])
    ground = Ground(play, fight)
    for group in ground.zombies:
        if group.held:
            group.held -= 1
        elif group.is_horde:
            chase.gain_on(ground, group, [e for e in ground.people if steps[e.id].move != "run"])
        elif not group.netted:
            _hunt(ground, group)
    ground = Ground(play, fight)
    leaving = (each for each in ground.people if steps[each.id].move in tactics.AWAY)
    for fighter in [e for e in leaving if _is_clear(ground, e, past_hordes=e.id in outrun)]:
        state: Literal["escaped", "fled"] = "escaped" if fighter.camp == "party" else "fled"
        report.note(fight, [Became(name=positions.name_of(play, fighter), state=state)])
        events += waiting.dismiss(play, fight, fighter)
    return events


def _move(ground: Ground, fighter: Fighter, step: Step) -> list[Event]:
    play, fight, move = ground.play, ground.fight, step.move
    if move == "suppress":
        return covering_fire.suppress(ground, fighter)
    if move in ("hold", "cover"):
        return _stay(ground, fighter, move)
    moved = Moved(name=positions.name_of(play, fighter), move=move)
    speed = WALK if move in ("advance", "withdraw") else SPRINT
    if step.toward is None:
        if move == "run" and any(each.is_horde for each in ground.engaged(fighter)):
            return []
        moved.feet = ground.fall_back(fighter, speed)
        if fight.round > fighter.pinned_in:
            fighter.pinned_by = None
    elif _dares(ground, fighter):
        moved.toward = positions.name_of(play, step.toward)
        moved.feet = _close_in(fighter, step.toward, speed)
    else:
        return []
    fighter.reckless, fighter.moved, fighter.cover = move in ("charge", "sprint"), True, 0
    return [] if move == "run" else report.note(fight, [moved])


def _stay(ground: Ground, fighter: Fighter, move: Move) -> list[Event]:
    """Keeping still is time enough to switch a power on, or to charge it."""
    play, hero = ground.play, positions.body(ground.play, fighter)
    events: list[Event] = []
    if move == "cover":
        fighter.cover = max(fighter.cover, 1)
        events.append(Moved(name=hero.name, move=move))
    slow = [each for each in hero.sheet.powers if drawbacks.needs_readying(play, hero, each)]
    if slow and ground.can(fighter, "power"):
        readied: list[Event] = [drawbacks.ready(hero, power) for power in slow]
        events += [] if positions.is_screened(play, fighter) else readied
    return [*report.note(ground.fight, events), *chase.stand(ground, fighter)]


def _close_in(mover: Fighter, target: Fighter, speed: int) -> int:
    if isinstance(target, Extra) and mover.id in target.ranges:
        target.ranges[mover.id] = shifted(target.ranges[mover.id], -1)
    elif (gap := positions.feet(mover, target)) > IMMEDIATE:
        positions.put_at(mover, target, max(IMMEDIATE, gap - speed))
    return positions.feet(mover, target)


def _dares(ground: Ground, fighter: Fighter) -> bool:
    if fighter.pinned_by is None:
        return True
    hero = positions.body(ground.play, fighter)
    saved = hero_save(ground.play, hero, "courage", sources=[Source(name="pinned", modifier=2)])
    outcome = "breaks cover" if saved.save.passed else "stays pinned"
    tried = Tried(name=hero.name, purpose="advance", outcome=outcome, saves=[saved])
    report.tell(ground.play, ground.fight, fighter, tried)
    return saved.save.passed


def _check_pin(ground: Ground, fighter: Fighter) -> None:
    if fighter.pinned_by is None:
        return
    pinner = next((each for each in ground.everyone if each.id == fighter.pinned_by), None)
    if not (
        pinner
        and ground.can(pinner, "free shot")
        and weapons.chosen(ground.play, pinner, melee=False)
    ):
        fighter.pinned_by = None


def _hunt(ground: Ground, zombies: Extra) -> None:
    """They make for the nearest person, and split if two are as near in opposite directions."""
    prey = ground.enemies(zombies)
    if not prey or ground.engaged(zombies):
        return
    groups = [(zombies, prey[0])]
    opposite = next((each for each in prey if each.at == 2 * zombies.at - prey[0].at), None)
    if opposite and zombies.count > 1 and zombies.kind:
        half = arrivals.new_zombies(ground.play, zombies.kind, zombies.count // 2, 0)
        arrivals.enlist(ground.play, ground.fight, half)
        half.at, zombies.count = zombies.at, zombies.count - half.count
        groups.append((half, opposite))
    for group, target in groups:
        group.reckless = group.kind == "cricket"
        moved = Moved(
            name=group.name,
            move="charge" if group.reckless else "advance",
            toward=positions.name_of(ground.play, target),
            feet=_close_in(group, target, SPRINT if group.reckless else WALK),
            several=group.count > 1 or group.name.endswith("s"),
        )
        report.note(ground.fight, [moved])


def _is_clear(ground: Ground, fighter: Fighter, *, past_hordes: bool) -> bool:
    def threatens(enemy: Fighter) -> bool:
        gap = positions.feet(fighter, enemy)
        if enemy.is_horde:
            return not past_hordes
        guns = (arm for arm in weapons.usable(ground.play, enemy, melee=False) if not arm.harmless)
        limit = CLOSE if enemy.camp == "zombies" else _LUNGE
        return gap <= limit or any(arm.reaches(gap) for arm in guns)

    return not any(map(threatens, ground.enemies(fighter)))
