"""`/attack`: a declaration in a fight, and outside one, a roll by itself."""

from dataclasses import dataclass
from typing import Literal

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.combat import blows, orders, phases
from rules.games.superdead.combat.attacks import THRESHOLDS, Attack, roll_attack
from rules.games.superdead.combat.battlefield import board, fighter_settings, positions, weapons
from rules.games.superdead.combat.battlefield.events import Attacked
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model.fight import KINDS, Fight, Fighter
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.rollers import able, living


@dataclass(frozen=True)
class Wish:
    target: str | None = None
    arm: str | None = None
    surge: int = 0
    aim: Literal["head", "body"] | None = None
    band: Band | None = None
    difficulty: str | None = None
    now: bool = False


class LoneAttack(Event, kind="superdead.LoneAttack"):
    attacked: Attacked
    wounds: int
    kills: bool | None  # None unless it was at a zombie


def attack(play: SuperPlay, wish: Wish, character: str | None) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    if fight is None:
        return _alone(play, able(play, character), wish)
    fighter = orders.commanded(play, fight, character) if character else orders.speaker(play, fight)
    if fighter.id in fight.hidden or positions.sheet_of(play, fighter) is None:
        raise Refusal("Hidden foes and plain zombies take no orders to attack. Name someone else.")
    if wish.now:
        return _at_once(play, fight, fighter, wish)
    if fighter.id in fight.heroes:
        orders.check_open(play, fight, fighter)
    if wish.band:
        raise Refusal("In a fight I know the range. Leave that option out.")
    if wish.arm:
        fighter_settings.turn(play, fight, fighter, "with", [wish.arm])
    if wish.target:
        fighter_settings.turn(play, fight, fighter, "target", [wish.target])
    _order(fighter, wish)
    fighter.order.passes, fighter.order.declared = False, True
    return phases.conclude(play, fight, [])


def _at_once(play: SuperPlay, fight: Fight, fighter: Fighter, wish: Wish) -> list[Event]:
    """Out of turn, on the GM's word."""
    if not play.by_gm:
        raise Refusal("Attacks in a fight land together. Only a GM can make one land at once.")
    enemies = positions.enemies(play, fight, fighter)
    named = [positions.find(play, fight, name) for name in read_list(wish.target or "")]
    targets = named or enemies[:1]
    if not targets or any(target not in enemies for target in targets):
        raise Refusal("Name a target who is still standing on the other side.")
    if wish.band:
        positions.set_distance(fighter, targets[0], wish.band)
    melee = positions.distance(fighter, targets[0]) == "immediate"
    arm = _arm(play, positions.body(play, fighter), wish, melee=melee)
    _order(fighter, wish)
    hits, events = blows.attack(play, fight, fighter, arm, targets if arm.power else targets[:1])
    events = phases.conclude(play, fight, [*events, *blows.land(play, fight, hits)])
    return [*events, board.screened(play, fight)]


def _alone(play: SuperPlay, hero: Hero, wish: Wish) -> list[Event]:
    """At another hero, at a zombie, or at anything else, whose fate is the GM's to tell."""
    name = read_name(wish.target, "target") if wish.target else None
    victim = characters.called(play, name) if name else None
    zombie = victim is None and any(word in fold(name or "") for word in ("zombie", *KINDS))
    arm = _arm(play, hero, wish, melee=wish.band == "immediate")
    band = wish.band or ("close" if arm.ranged else "immediate")
    kills_by = arm.kills_by(wish.aim)
    targets = [living(play, victim).name if victim else name] if name else []
    plan = Attack(arm, band, targets, zombie and kills_by == "head", wish.surge, wish.difficulty)
    attacked, rest = roll_attack(play, hero, plan)
    damage = attacked.damage.total if attacked.damage else 0
    kills = damage >= THRESHOLDS.get(kills_by, damage + 1) if zombie else None
    wound_count = wounds.wounds_from(damage, play.state.house_rules)
    events = [LoneAttack(attacked=attacked, wounds=wound_count, kills=kills), *rest]
    if victim and attacked.damage:
        events += wounds.harm(play, victim, damage, arm.harm, hero.name)
    if victim and attacked.hit and arm.item and arm.item.suppression and victim.sheet.powers:
        events.append(suppress(victim, arm.item.suppression))
    return events


def _arm(play: SuperPlay, hero: Hero, wish: Wish, *, melee: bool) -> Arm:
    held = weapons.arms(play, hero)
    if wish.arm:
        empty = [
            Arm(item=i)
            for i in hero.sheet.gear
            if i.is_weapon and i.name not in (a.name for a in held)
        ]
        arm = choose(wish.arm, [*held, *empty], "weapon or power", lambda each: each.name)
    else:
        arm = min(
            held, key=lambda a: (bool(wish.surge) and not a.power, a is held[-1], a.ranged == melee)
        )
    if wish.surge and not arm.power:
        raise Refusal(f"Only a power can surge, and {arm.name} isn't one. Name a power instead.")
    if wish.band not in (None, "immediate") and not arm.ranged:
        play.bar(f"{arm.name} only reaches immediate range. Use something ranged.")
    return arm


def _order(fighter: Fighter, wish: Wish) -> None:
    order, fighter.order.pressed = fighter.order, None
    order.surge, order.difficulty, order.aim = wish.surge, wish.difficulty, wish.aim or order.aim
