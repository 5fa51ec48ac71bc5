"""One fighter's attack within a fight, and what it does when it lands."""

from collections.abc import Sequence
from math import ceil

from rules.core.events import Event
from rules.core.shares import evenly
from rules.games.superdead.combat.attacks import THRESHOLDS, Attack, power_damage, roll_attack
from rules.games.superdead.combat.battlefield import positions, report, standing_orders, weapons
from rules.games.superdead.combat.battlefield.events import Became, FoeHarmed, ZombiesHit
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.harm import defences, wounds
from rules.games.superdead.heroes.powers import ControlLost
from rules.games.superdead.heroes.stress import Stressed
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model.fight import Blow, Fight, Fighter, Foe, KilledBy, WildSurge
from rules.games.superdead.model.items import Harm
from rules.games.superdead.model.sheet import MAX_WOUNDS
from rules.games.superdead.model.state import Hit, SuperPlay
from rules.games.superdead.rolls.difficulty import Source

AREA_FIRE_LIMIT = 50
DAMAGE_AN_AREA_KILL = 5


def circumstances(fighter: Fighter) -> list[Source]:
    """What hinders all of a fighter's rolls this round."""
    if isinstance(fighter, Foe) and fighter.kind:
        return []
    return _sources({"reckless": 2 * fighter.reckless, "under fire": fighter.under_fire})


def attack(
    play: SuperPlay, fight: Fight, fighter: Fighter, arm: Arm, targets: Sequence[Fighter]
) -> tuple[list[Blow], list[Event]]:
    """Roll it and put it on the card. The blows are landed apart, since a step's land together."""
    order, target = fighter.order, targets[0]
    band = positions.distance(fighter, target)
    melee = band == "immediate"
    area = not melee and isinstance(target, Foe) and target.is_horde
    at_zombies = isinstance(target, Foe) and target.kind is not None
    situation = {
        "outnumbered": positions.outnumbering(play, fight, fighter) if melee else 0,
        "cover": 0 if melee else min(target.cover, 4),
        "pinned target": -2 * (not melee and target.pinned_by == fighter.id),
        "reckless target": -1 * target.reckless,
    }
    plan = Attack(
        arm=arm,
        band=band,
        targets=[positions.name_of(play, each) for each in targets],
        at_head=at_zombies and not area and arm.kills_by(order.aim) == "head",
        surge=order.surge if arm.power else 0,
        difficulty=order.difficulty,
        rounds=weapons.BURST if area else 1,
        sources=[*_sources(situation), *circumstances(fighter)],
    )
    attacked, rest = roll_attack(play, positions.body(play, fighter), plan)
    order.surge, order.difficulty = 0 if arm.power else order.surge, None
    for event in rest:
        if isinstance(event, ControlLost):
            _go_wild(play, fight, fighter, event)
    if isinstance(fighter, Foe):
        private = [event for event in rest if isinstance(event, Stressed | ControlLost)]
        report.note_secretly(fight, [attacked, *private])
        attacked = attacked.model_copy(update={"saved": None, "used": None})
        rest = [event for event in rest if event not in private]
    events = report.note(fight, [attacked, *rest])
    if not attacked.hit:
        return [], events
    damage = attacked.damage.total if attacked.damage else 0
    blows = [
        Blow(
            source=attacked.name,
            target_id=each.id,
            shares=_spread(share, each, arm, fighter),
            harm=arm.harm,
            kills_by=arm.kills_by("head" if plan.at_head else "body"),
            area=area,
            suppression=arm.item.suppression if arm.item else 0,
            net=arm.trait == "net",
        )
        for each, share in zip(targets, evenly(damage, len(targets)), strict=True)
    ]
    return blows, events


def land(play: SuperPlay, fight: Fight, blows: Sequence[Blow]) -> list[Event]:
    step, events = play.new_id(), []
    for blow in blows:
        target = fight.fighter(blow.target_id)
        if target is None or (isinstance(target, Foe) and not target.count):
            continue
        if isinstance(target, Foe) and target.kind:
            _hit_zombies(play, fight, target, blow)
        elif not blow.net:
            events += wound(
                play, fight, target, blow.source, blow.harm, step, damage=blow.shares[0]
            )
        _subdue(play, fight, target, blow)
    return events


def wound(
    play: SuperPlay,
    fight: Fight,
    target: Fighter,
    source: str,
    harm: Harm | None,
    step: str,
    *,
    damage: int | None = None,
    count: int = 0,
) -> list[Event]:
    hero = positions.body(play, target)
    hit = wounds.new_hit(play, hero, source, harm, damage=damage, wounds=count, step=step)
    if isinstance(target, Foe):
        _wound_foe(play, fight, target, hit)
        return []
    defence = standing_orders.defence(hero, hit, forced=play.campaign.settings.by_post)
    if defence is None:
        hit.in_fight = True
        play.state.hits[hit.id] = hit
        return []
    return report.note(fight, wounds.land(play, hero, hit, defence))


def _wound_foe(play: SuperPlay, fight: Fight, foe: Foe, hit: Hit) -> None:
    """A foe uses all their armour, and soaks only what would put them down."""
    assert foe.npc is not None
    hero, sheet = positions.body(play, foe), foe.npc.sheet
    armoured = defences.armour_choices(sheet, hit)[0]
    needed = foe.wounds + armoured.wounds - foe.npc.toughness + 1
    can_stay_up = needed <= sum(power.rank for power in sheet.powers)
    defence = standing_orders.soaking(sheet, armoured, needed if can_stay_up else 0)
    wounded, *_ = wounds.land(play.behind_the_screen(), hero, hit, defence)
    assert isinstance(wounded, wounds.Wounded)
    foe.wounds += wounded.met.wounds
    sheet.wounds, sheet.dying = min(foe.wounds, MAX_WOUNDS), False
    play.state.brinks.pop(foe.id, None)
    if foe.wounds >= foe.npc.toughness:
        foe.count = 0
    harmed = FoeHarmed(name=foe.name, condition=positions.condition(foe))
    report.note(fight, [harmed])
    report.note_secretly(fight, [harmed.model_copy(update={"wounds": foe.wounds})])


def _hit_zombies(play: SuperPlay, fight: Fight, foe: Foe, blow: Blow) -> None:
    name, killed, popped = positions.name_of(play, foe), 0, 0
    if blow.area:
        killed = ceil(blow.shares[0] / DAMAGE_AN_AREA_KILL) if foe.count < AREA_FIRE_LIMIT else 0
    for share in [] if blow.area else blow.shares[: foe.count]:
        pops = foe.kind == "popper" and share > 0 and play.dice.roll(2) == 1
        popped += pops
        killed += _kills(play, foe, share, blow.kills_by, alone=len(blow.shares) == 1) or pops
    killed = min(killed, foe.count)
    for hero in positions.engaged(play, fight, foe) if popped else []:
        fight.lunges.setdefault(hero.id, []).extend("pop" for _ in range(popped))
    foe.count -= killed
    left = None if foe.is_horde else foe.count
    kills_by = "none" if blow.area else blow.kills_by
    report.note(
        fight, [ZombiesHit(name=name, killed=killed, left=left, kills_by=kills_by, popped=popped)]
    )


def _kills(play: SuperPlay, foe: Foe, damage: int, kills_by: KilledBy, *, alone: bool) -> bool:
    """Where damage adds up, it does so on one zombie at a time, and none spills over."""
    if kills_by == "none":
        return False
    if play.state.house_rules.zombie_tally == "single_hit" or kills_by == "head" or not alone:
        return damage >= THRESHOLDS[kills_by]
    foe.tally[kills_by] = foe.tally.get(kills_by, 0) + damage
    if foe.tally[kills_by] < THRESHOLDS[kills_by]:
        return False
    foe.tally = {}
    return True


def _subdue(play: SuperPlay, fight: Fight, target: Fighter, blow: Blow) -> None:
    sheet, name = positions.sheet_of(play, target), positions.name_of(play, target)
    if sheet is None or (isinstance(target, Foe) and not target.count):
        return
    if blow.suppression and sheet.powers and not (blow.net and target.netted):
        suppressed = suppress(positions.body(play, target), blow.suppression)
        if isinstance(target, Foe):
            report.note_secretly(fight, [suppressed])
            report.note(
                fight, [Became(name=name, state="unconscious" if sheet.incapacitated else "weaker")]
            )
        else:
            report.note(fight, [suppressed])
    if blow.net:
        target.netted = True
        report.note(fight, [Became(name=name, state="netted")])


def _spread(damage: int, target: Fighter, arm: Arm, fighter: Fighter) -> list[int]:
    kills_by, spread = arm.kills_by(fighter.order.aim), fighter.order.spread
    if not (arm.power and isinstance(target, Foe) and target.kind) or spread == "one":
        return [damage]
    if spread == "all":
        return evenly(damage, max(1, min(target.count, damage)))
    return evenly(damage, max(1, min(target.count, damage // THRESHOLDS.get(kills_by, damage + 1))))


def _go_wild(play: SuperPlay, fight: Fight, fighter: Fighter, lost: ControlLost) -> None:
    others = [
        each
        for each in [*positions.present(play, fight), *positions.standing(fight)]
        if each is not fighter
    ]
    if lost.wild_roll and lost.wild_roll.lands and others:
        surge = WildSurge(
            hero_id=fighter.id,
            power=lost.power,
            damage=power_damage(lost.wild_roll),
            target_id=play.dice.pick(others).id,
        )
        fight.wild_surges = [*fight.wild_surges, surge]


def _sources(modifiers: dict[str, int]) -> list[Source]:
    return [
        Source(name=name, modifier=modifier) for name, modifier in modifiers.items() if modifier
    ]
