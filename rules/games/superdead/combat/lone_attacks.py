"""`/attack`: a declaration in a fight, and outside one, a roll by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.core.events import Audience, Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.combat import orders
from rules.games.superdead.combat.battlefield import board, fighter_settings, positions, weapons
from rules.games.superdead.combat.battlefield.events import Attacked
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.tactics import Intent
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.combat.rounds import blows, lunges, phases
from rules.games.superdead.combat.rounds.attacks import (
    THRESHOLDS,
    Attack,
    roll_attack,
    without_dice,
)
from rules.games.superdead.harm import bites, damage, wounds
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import KINDS, Extra, Fight, Fighter
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.ranges import USUAL_FEET
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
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
    stunt: str | None = None


class LoneAttack(Event, kind="superdead.LoneAttack"):
    attacked: Attacked
    wounds: int
    kills: bool | None  # None unless it was at a zombie
    popped: bool = False
    foe: str | None = None  # who was against the party, if anyone was


def attack(play: SuperPlay, wish: Wish, character: str | None) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    if fight is None:
        hero = able(play, character, "attack")
        if play.state.fight_with(hero.id):
            raise Refusal(f"{hero.name} is in a fight in another scene. Attack there.")
        return _alone(play, hero, wish)
    fighter = orders.commanded(play, fight, character) if character else orders.speaker(play, fight)
    if fighter.id in fight.hidden or positions.sheet_of(play, fighter) is None:
        raise Refusal("Hidden foes and plain zombies take no orders to attack. Name someone else.")
    if wish.now and not play.by_gm:
        raise Refusal("Attacks in a fight land together. Only a GM can make one land at once.")
    conditions.check(play, positions.body(play, fighter), "free shot" if wish.now else "attack")
    named = [positions.find(play, fight, name) for name in read_list(wish.target or "")]
    _allow_feuds(Ground(play, fight), fighter, named)
    play.claimed.append(fighter.id)
    order = fighter.order
    order.pressed, order.surge, order.aim = None, wish.surge, wish.aim or order.aim
    order.difficulty, order.ruled = wish.difficulty, play.by_gm and bool(wish.difficulty)
    order.stunt = wish.stunt and read_name(wish.stunt, "stunt")
    if wish.now:
        return _at_once(play, fight, fighter, named, wish)
    if wish.band:
        raise Refusal("In a fight I know the range. Leave that option out.")
    order.passes, order.attacks = False, True
    if wish.arm:
        _arm(play, positions.body(play, fighter), wish, melee=fight.phase == "melee")
        fighter_settings.turn(play, fight, fighter, "with", [wish.arm])
    if named:
        order.targets = [each.id for each in named]
    if not positions.is_screened(play, fighter):
        orders.check_open(play, fight, fighter)
        order.declared = True
    return phases.conclude(play, fight, [])


def _allow_feuds(ground: Ground, fighter: Fighter, targets: Sequence[Fighter]) -> None:
    for target in targets:
        name = positions.name_of(ground.play, target)
        if target is fighter or target not in ground.everyone:
            raise Refusal("Name a target who is still standing, and isn't the attacker.")
        if target not in ground.enemies(fighter):
            ground.play.bar(f"{name} is on the same side.")
            fighter.rivals = [*fighter.rivals, target.id]


def _at_once(
    play: SuperPlay, fight: Fight, fighter: Fighter, named: list[Fighter], wish: Wish
) -> list[Event]:
    """Out of turn, on the GM's word."""
    if not (targets := named or Ground(play, fight).enemies(fighter)[:1]):
        raise Refusal("Name a target who is still standing on the other side.")
    if wish.band and isinstance(targets[0], Extra) and targets[0].is_horde:
        targets[0].ranges[fighter.id] = wish.band
    elif wish.band and positions.distance(fighter, targets[0]) != wish.band:
        positions.put_at(fighter, targets[0], USUAL_FEET[wish.band])
    melee = positions.distance(fighter, targets[0]) == "immediate"
    arm = _arm(play, positions.body(play, fighter), wish, melee=melee)
    intent = Intent(arm, targets if arm.power else targets[:1])
    hits, events = blows.attack(Ground(play, fight), fighter, intent)
    events = phases.conclude(play, fight, [*events, *blows.land(play, fight, hits)])
    return [*events, board.screened(play, fight)]


def _alone(play: SuperPlay, hero: Hero, wish: Wish) -> list[Event]:
    """At a person, at a zombie, or at anything else, whose fate is the GM's to tell."""
    name = read_name(wish.target, "target") if wish.target else None
    victim = people.called(play, name) if name else None
    if victim and play.state.fight_with(victim.id):
        play.bar(f"{victim.name} is in a fight in another scene. Join it first.")
    zombie = victim is None and any(word in fold(name or "") for word in ("zombie", *KINDS))
    arm = _arm(play, hero, wish, melee=wish.band == "immediate")
    band = wish.band or ("close" if arm.ranged else "immediate")
    kills_by = arm.kills_by(wish.aim)
    targets = [living(play, victim).name if victim else name] if name else []
    plan = Attack(arm, band, targets, zombie and kills_by == "head", wish.surge, wish.difficulty)
    attacked, rest = roll_attack(play, hero, plan)
    dealt = attacked.damage.total if attacked.damage else 0
    popped = zombie and "popper" in fold(name or "") and blows.does_pop(play, dealt)
    lone = LoneAttack(
        attacked=attacked,
        wounds=wounds.wounds_from(dealt, play.state.house_rules),
        kills=popped or dealt >= THRESHOLDS.get(kills_by, dealt + 1) if zombie else None,
        popped=popped,
        foe=_foe(play, hero, victim, name if zombie else None),
    )
    events = people.act(play, hero, lambda _: [lone, *rest])
    if people.is_screened(play, hero):
        seen = {"attacked": without_dice(attacked), "audience": Audience.TABLE, "quiet": False}
        events.insert(0, lone.model_copy(update=seen))
    people.meet(play, hero, *([victim] if victim else []))
    if popped and band == "immediate":
        dodged = lunges.try_to_dodge(play, hero, popper=True)
        events += people.act(play, hero, lambda _: [dodged])
        events += bites.bite_victim(play, hero.name, hero) if dodged.caught else []
    return [
        *events,
        *(_strike(play, hero, victim, arm, attacked) if victim and attacked.hit else []),
    ]


def _foe(play: SuperPlay, hero: Hero, victim: Hero | None, zombie: str | None) -> str | None:
    """A door is no foe, and nor is one of the party."""
    if victim is None:
        return zombie
    strangers = [each.name for each in (hero, victim) if each.id not in play.campaign.characters]
    return strangers[0] if len(strangers) == 1 else None


def _strike(play: SuperPlay, hero: Hero, victim: Hero, arm: Arm, attacked: Attacked) -> list[Event]:
    events: list[Event] = []
    if attacked.damage:
        events += damage.deal(play, victim, attacked.damage.total, arm.harm, hero.name, arm.name)
    if arm.item and arm.item.suppression and victim.sheet.powers:
        suppressed = suppress(victim, arm.item.suppression)
        events += people.act(play, victim, lambda _: [suppressed])
    return events


def _arm(play: SuperPlay, hero: Hero, wish: Wish, *, melee: bool) -> Arm:
    held = weapons.arms(play, hero)
    powered = bool(wish.surge or wish.stunt)
    if wish.arm:
        every = [
            *(Arm(item=i) for i in hero.sheet.gear if i.is_weapon),
            *map(Arm, hero.sheet.powers),
        ]
        spent = {each.name: each for each in every if not weapons.named(held, each.name)}
        arm = choose(wish.arm, [*held, *spent.values()], "weapon or power", lambda each: each.name)
    else:
        arm = min(
            held,
            key=lambda a: (powered and not a.power, a.harmless, a is held[-1], a.ranged == melee),
        )
    if powered and not arm.power:
        raise Refusal(
            f"Only a power can surge or do a stunt, and {arm.name} isn't one. Name a power."
        )
    if arm.power and (reason := drawbacks.obstacle(play, hero, arm.power)):
        play.bar(reason)
    if arm.harmless and not (wish.arm or wish.stunt):
        raise Refusal(f"{arm.name} is no weapon. Name it with the with option, or make it a stunt.")
    arm = replace(arm, stunt=wish.stunt and read_name(wish.stunt, "stunt"))
    if wish.band not in (None, "immediate") and not arm.ranged:
        play.bar(f"{arm.name} only reaches immediate range. Use something ranged.")
    return arm
