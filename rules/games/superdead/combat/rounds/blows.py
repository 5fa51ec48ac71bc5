"""One fighter's attack within a fight, and what it does when it lands."""

from collections.abc import Iterable, Sequence
from math import ceil

from rules.core.events import Event
from rules.core.shares import evenly
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.events import Attacked, Became, ZombiesHit
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.tactics import Intent
from rules.games.superdead.combat.rounds.attacks import (
    THRESHOLDS,
    Attack,
    power_damage,
    roll_attack,
    without_dice,
)
from rules.games.superdead.harm import standing_orders, wounds
from rules.games.superdead.harm.damage import wound_npc
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.heroes.powers import ControlLost
from rules.games.superdead.heroes.stress import Stressed
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model.fight import (
    RISEN,
    Blow,
    Extra,
    Fight,
    Fighter,
    KilledBy,
    WildSurge,
)
from rules.games.superdead.model.ranges import band_at
from rules.games.superdead.model.state import Hit, SuperPlay
from rules.games.superdead.rolls.difficulty import GmsWord, from_name, sources_of

AREA_FIRE_LIMIT = 50
DAMAGE_AN_AREA_KILL = 5


def attack(ground: Ground, fighter: Fighter, intent: Intent) -> tuple[list[Blow], list[Event]]:
    """Roll it and put it on the card. The blows are landed apart, since a step's land together."""
    play, fight, order, arm = ground.play, ground.fight, fighter.order, intent.arm
    hero, plan = positions.body(play, fighter), _plan(ground, fighter, intent)
    if arm.power and drawbacks.needs_readying(play, hero, arm.power):
        return [], report.note(fight, [drawbacks.ready(hero, arm.power)])
    attacked, rest = roll_attack(play, hero, plan)
    order.difficulty, order.ruled = None, False
    if arm.power:
        order.surge, order.stunt = 0, None
    if not (arm.stunt or arm.harmless):
        setattr(fighter, "last_melee" if plan.band == "immediate" else "last_ranged", arm.name)
    fight.gunfire |= arm.noise == "gunfire" and fighter.id in fight.heroes
    events = note_roll(ground, fighter, attacked, rest)
    if not attacked.hit:
        return [], events
    damage = attacked.damage.total if attacked.damage else 0
    kills_by = arm.kills_by("head" if plan.at_head else "body")
    # A precise power finds one head for each hit.
    most = max(1, attacked.used.roll.hits) if attacked.used and kills_by == "head" else None
    targets = intent.targets[:most]
    heads = evenly(most, len(targets)) if most else [None] * len(targets)
    blows = [
        Blow(
            source=attacked.name,
            arm=arm.name,
            target_id=each.id,
            shares=_spread(share, each, kills_by, order.spread if arm.power else "one", limit),
            harm=arm.harm,
            kills_by=kills_by,
            area=plan.rounds > 1,
            suppression=arm.item.suppression if arm.item else 0,
            net=arm.trait == "net",
        )
        for each, share, limit in zip(targets, evenly(damage, len(targets)), heads, strict=True)
    ]
    return blows, events


def _plan(ground: Ground, fighter: Fighter, intent: Intent) -> Attack:
    """Damage that is split is rolled for once, at the hardest range and cover among its targets."""
    (arm, targets), order = intent, fighter.order
    band = band_at(max(positions.feet(fighter, each) for each in targets))
    melee = band == "immediate"
    area = not melee and targets[0].is_horde
    situation = {
        "outnumbered": ground.outnumbering(fighter) if melee else 0,
        "cover": 0 if melee else min(max(each.cover for each in targets), 4),
        "pinned target": -2 * (not melee and all(each.pinned_by == fighter.id for each in targets)),
        "reckless target": -1 * all(each.reckless for each in targets),
    }
    at_zombies = any(each.camp == "zombies" for each in targets)
    return Attack(
        arm=arm,
        band=band,
        targets=[positions.name_of(ground.play, each) for each in targets],
        at_head=at_zombies and not area and arm.kills_by(order.aim) == "head",
        surge=order.surge if arm.power else 0,
        difficulty=GmsWord(order.difficulty) if order.ruled and order.difficulty else None,
        rounds=weapons.BURST if area else 1,
        sources=[*from_name(None if order.ruled else order.difficulty), *sources_of(situation)],
    )


def note_roll(
    ground: Ground, fighter: Fighter, attacked: Attacked, rest: Sequence[Event]
) -> list[Event]:
    """Put a roll and what followed from it on the result card, or behind the screen."""
    go_wild(ground, fighter, rest)
    if not positions.is_screened(ground.play, fighter):
        return report.note(ground.fight, [attacked, *rest])
    private = [event for event in rest if isinstance(event, Stressed | ControlLost)]
    report.note_secretly(ground.fight, [attacked, *private])
    shown = [without_dice(attacked)] if attacked.targets else []
    return report.note(ground.fight, [*shown, *(event for event in rest if event not in private)])


def go_wild(ground: Ground, fighter: Fighter, events: Iterable[Event]) -> None:
    """A wild surge among these events picks its victim, and waits for the GM's word."""
    for lost in events:
        if not (isinstance(lost, ControlLost) and lost.wild_roll and lost.wild_roll.lands):
            continue
        if others := [each for each in ground.everyone if each is not fighter]:
            surge = WildSurge(
                hero_id=fighter.id,
                power=lost.power,
                damage=power_damage(lost.wild_roll),
                target_id=ground.play.dice.pick(others).id,
            )
            ground.fight.wild_surges = [*ground.fight.wild_surges, surge]


def land(play: SuperPlay, fight: Fight, blows: Sequence[Blow]) -> list[Event]:
    step, events = play.new_id(), []
    for blow in blows:
        target = fight.fighter(blow.target_id)
        if target is None or _is_finished(target):
            continue
        if isinstance(target, Extra) and target.kind:
            _hit_zombies(play, fight, target, blow)
        elif not blow.net:
            hero = positions.body(play, target)
            hit = wounds.new_hit(
                play, hero, blow.source, blow.harm, damage=blow.shares[0], step=step, arm=blow.arm
            )
            events += wound(play, fight, target, hit)
        _subdue(play, fight, target, blow)
    return events


def wound(play: SuperPlay, fight: Fight, target: Fighter, hit: Hit) -> list[Event]:
    hero = positions.body(play, target)
    if isinstance(target, Extra) and target.npc:
        seen, in_full = wound_npc(play, hero, target.npc, hit)
        report.note_secretly(fight, [in_full])
        return report.note(fight, [seen])
    defence = standing_orders.defence(hero, hit, by_post=play.campaign.settings.by_post)
    if defence is None:
        hit.in_fight = True
        play.state.hits[hit.id] = hit
        return []
    return report.note(fight, wounds.land(play, hero, hit, defence))


def _is_finished(fighter: Fighter) -> bool:
    if not isinstance(fighter, Extra):
        return False
    return not fighter.count or bool(fighter.npc and fighter.npc.fate != "alive")


def _hit_zombies(play: SuperPlay, fight: Fight, group: Extra, blow: Blow) -> None:
    name, killed, popped = positions.name_of(play, group), 0, 0
    if blow.area:
        killed = ceil(blow.shares[0] / DAMAGE_AN_AREA_KILL) if group.count < AREA_FIRE_LIMIT else 0
    for share in [] if blow.area else blow.shares[: group.count]:
        pops = group.kind == "popper" and does_pop(play, share)
        popped += pops
        killed += _kills(play, group, share, blow.kills_by, alone=len(blow.shares) == 1) or pops
    killed = min(killed, group.count)
    for victim in Ground(play, fight).engaged(group) if popped else []:
        fight.lunges.setdefault(victim.id, []).extend("pop" for _ in range(popped))
    group.count -= killed
    left = None if group.is_horde else group.count
    kills_by = "none" if blow.area else blow.kills_by
    hit = ZombiesHit(name=name, killed=killed, left=left, kills_by=kills_by, popped=popped)
    hit.by, hit.breed = blow.source, None if group.npc or name.endswith(RISEN) else group.kind
    report.note(fight, [hit])


def does_pop(play: SuperPlay, damage: int) -> bool:
    return damage > 0 and play.dice.roll(2) == 1


def _kills(play: SuperPlay, group: Extra, damage: int, kills_by: KilledBy, *, alone: bool) -> bool:
    """Where damage adds up, it does so on one zombie at a time, and none spills over."""
    if kills_by == "none":
        return False
    if play.state.house_rules.zombie_tally == "single_hit" or kills_by == "head" or not alone:
        return damage >= THRESHOLDS[kills_by]
    group.tally[kills_by] = group.tally.get(kills_by, 0) + damage
    if group.tally[kills_by] < THRESHOLDS[kills_by]:
        return False
    group.tally = {}
    return True


def _subdue(play: SuperPlay, fight: Fight, target: Fighter, blow: Blow) -> None:
    sheet, name = positions.sheet_of(play, target), positions.name_of(play, target)
    if sheet is None or _is_finished(target):
        return
    if blow.suppression and sheet.powers and not (blow.net and target.netted):
        suppressed = suppress(positions.body(play, target), blow.suppression)
        if positions.is_screened(play, target):
            report.note_secretly(fight, [suppressed])
            report.note(
                fight, [Became(name=name, state="unconscious" if sheet.incapacitated else "weaker")]
            )
        else:
            report.note(fight, [suppressed])
    if blow.net:
        target.netted = True
        report.note(fight, [Became(name=name, state="netted")])


def _spread(
    damage: int, target: Fighter, kills_by: KilledBy, spread: str, most: int | None
) -> list[int]:
    if target.camp != "zombies" or spread == "one":
        return [damage]
    worth = damage if spread == "all" else damage // THRESHOLDS.get(kills_by, damage + 1)
    return evenly(damage, max(1, min(target.heads, worth, most or worth)))
