"""What each fighter will do if nothing is changed. The cards and the dice both ask here."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rules.games.superdead.combat.battlefield import positions, weapons
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.model.fight import FULL_COVER, Extra, Fighter, Move
from rules.games.superdead.model.items import FISTS
from rules.games.superdead.model.ranges import LIMITS

AWAY: tuple[Move, ...] = ("withdraw", "sprint", "run")


class Step(NamedTuple):
    move: Move
    toward: Fighter | None = None


class Intent(NamedTuple):
    arm: Arm
    targets: list[Fighter]


def step(ground: Ground, fighter: Fighter) -> Step:
    if not ground.can(fighter, "move") or not ground.enemies(fighter):
        return Step("hold")
    move = fighter.order.move or _usual_move(ground, fighter)
    if move in AWAY:
        return Step("run" if ground.hordes else "hold" if move == "run" else move)
    if move == "suppress" and not weapons.suppressor(ground.play, fighter):
        return Step("hold")
    if move in ("advance", "charge"):
        return Step(move, _pick(ground, fighter, ground.enemies(fighter))[0])
    return Step(move)


def intent(ground: Ground, fighter: Fighter, *, melee: bool) -> Intent | None:
    order = fighter.order
    if order.passes or not may_attack(ground, fighter, melee=melee):
        return None
    if order.attacks:
        return if_ordered(ground, fighter, melee=melee)
    arm = _usual_arm(ground, fighter, melee=melee)
    if arm is None:
        return None
    targets = in_sight(ground, fighter, arm, melee=melee)
    return _aimed(ground, fighter, arm, _within(LIMITS[arm.reach], fighter, targets))


def if_ordered(ground: Ground, fighter: Fighter, *, melee: bool) -> Intent | None:
    """What an order to attack would come to, at any range."""
    arm = weapons.chosen(ground.play, fighter, melee=melee)
    return _aimed(ground, fighter, arm, in_sight(ground, fighter, arm, melee=melee) if arm else [])


def may_attack(ground: Ground, fighter: Fighter, *, melee: bool) -> bool:
    engaged = bool(ground.engaged(fighter))
    placed = engaged if melee else not (engaged or fighter.fought or fighter.suppressing)
    return placed and ground.can(fighter, "attack")


def has_a_shot(ground: Ground, fighter: Fighter, *, in_range: bool) -> bool:
    if not may_attack(ground, fighter, melee=False):
        return False
    held = [arm for arm in weapons.usable(ground.play, fighter, melee=False) if not arm.harmless]
    return bool(fighter.order.attacks and if_ordered(ground, fighter, melee=False)) or any(
        not in_range or arm.reaches(positions.feet(fighter, target))
        for arm in held
        for target in in_sight(ground, fighter, arm, melee=False)[:1]
    )


def in_sight(ground: Ground, fighter: Fighter, arm: Arm, *, melee: bool) -> list[Fighter]:
    if melee:
        return ground.engaged(fighter)
    spared = [] if weapons.has_burst(ground.play, fighter, arm) else ground.hordes
    hordes = {each.id for each in spared}
    return [e for e in ground.enemies(fighter) if e.cover != FULL_COVER and e.id not in hordes]


def _usual_move(ground: Ground, fighter: Fighter) -> Move:
    """Everyone runs from a horde. An NPC closes in until what they attack with can reach."""
    if ground.hordes:
        return "run"
    if not (isinstance(fighter, Extra) and positions.is_screened(ground.play, fighter)):
        return "hold"
    engaged = ground.engaged(fighter)
    if fighter.side == "bystander":
        return "sprint" if engaged else "withdraw"
    arm = _usual_arm(ground, fighter, melee=False) or _usual_arm(ground, fighter, melee=True)
    if engaged or arm is None or arm.item is FISTS:
        return "hold"
    [target, *_] = _pick(ground, fighter, ground.enemies(fighter))
    comes_anyway = target.camp == "zombies"
    return "hold" if comes_anyway or arm.reaches(positions.feet(fighter, target)) else "advance"


def _usual_arm(ground: Ground, fighter: Fighter, *, melee: bool) -> Arm | None:
    play, order = ground.play, fighter.order
    held = weapons.usable(play, fighter, melee=melee)
    ordered = weapons.named(held, order.melee_with if melee else order.ranged_with)
    quiet = [arm for arm in held if arm.quiet]
    if not (isinstance(fighter, Extra) and positions.is_screened(play, fighter)):
        # The bot never makes a player's first attack, beyond defending them.
        lasts = [fighter.last_melee, fighter.last_ranged]
        again = filter(None, (weapons.named(held, n) for n in (lasts if melee else lasts[::-1])))
        defence = [ordered, *(arm for arm in quiet if arm.item)] if melee else []
        return next(filter(None, [*again, *defence]), None)
    if ordered or fighter.side == "bystander":
        return ordered or (next(iter(quiet), None) if melee else None)
    if fighter.side == "ally" and not ground.fight.gunfire:
        return next(iter(quiet), None)
    armed = [arm for arm in held if not arm.harmless]
    cornered = fighter.side == "ally" or any(e.camp == "zombies" for e in ground.engaged(fighter))
    return next((arm for arm in armed if cornered or arm.item is not FISTS), None)


def _aimed(
    ground: Ground, fighter: Fighter, arm: Arm | None, targets: Sequence[Fighter]
) -> Intent | None:
    if not (arm and targets):
        return None
    picked = _pick(ground, fighter, targets)
    return Intent(arm, picked if arm.power else picked[:1])


def _pick(ground: Ground, fighter: Fighter, targets: Sequence[Fighter]) -> list[Fighter]:
    """Those ordered, or else the nearest. Foes share out those who are about as near."""
    named = fighter.order.targets
    if named and (ordered := [each for each in targets if each.id in named]):
        return ordered
    if fighter.camp == "party":
        return [targets[0]]
    upon_them = [each for each in ground.engaged(fighter) if each.camp == "zombies"]
    wanted = upon_them or [each for each in targets if each.camp == "party"] or list(targets)
    nearest = _within(LIMITS[positions.distance(fighter, wanted[0])], fighter, wanted)
    return [nearest[list(ground.fight.foes).index(fighter.id) % len(nearest)]]


def _within(feet: float, fighter: Fighter, nearest_first: list[Fighter]) -> list[Fighter]:
    return nearest_first[: bisect(nearest_first, feet, key=partial(positions.feet, fighter))]
