"""An exchange hand to hand, the shooting phase, and the bites that follow."""

from collections import Counter

from rules.core.events import Event
from rules.games.superdead.combat import blows, movement
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.events import Became, Began, Dodged, Lunged, Tried
from rules.games.superdead.harm import bites, defences
from rules.games.superdead.heroes import gear
from rules.games.superdead.model.fight import EXCHANGES, ZOMBIE_ATHLETICS, Blow, Fight, Fighter, Foe
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.difficulty import Source
from rules.games.superdead.rolls.saves import roll_save


def brawlers(play: SuperPlay, fight: Fight) -> list[Fighter]:
    everyone = [*positions.active(play, fight), *positions.standing(fight)]
    return [each for each in everyone if positions.engaged(play, fight, each)]


def shooters(play: SuperPlay, fight: Fight) -> list[Fighter]:
    everyone = [*positions.active(play, fight), *positions.standing(fight)]
    return [each for each in everyone if weapons.can_shoot(play, fight, each)]


def exchange(play: SuperPlay, fight: Fight) -> list[Event]:
    fight.exchange += 1
    report.note(fight, [Began(heading=f"Exchange {fight.exchange}")])
    fighters = brawlers(play, fight)
    for fighter in fighters:
        fighter.fought = True
        if isinstance(fighter, Foe) and fighter.is_horde:
            fighter.engulfing = True
    late, fight.delayed = fight.delayed, []
    struck, events = _volley(play, fight, fighters, melee=True)
    events += blows.land(play, fight, [*late, *struck])
    for foe in positions.standing(fight):
        if foe.is_horde:
            _engulf(play, fight, foe)
        elif foe.kind == "cricket" or (foe.kind and fight.exchange == EXCHANGES):
            events += _lunge(play, fight, foe)
    return events


def shoot(play: SuperPlay, fight: Fight) -> list[Event]:
    struck, events = _volley(play, fight, shooters(play, fight), melee=False)
    return [*events, *blows.land(play, fight, struck)]


def struggle(play: SuperPlay, fight: Fight, netted: list[Fighter]) -> None:
    """Whoever began the phase in a net has one try at getting out."""
    for fighter in [*positions.active(play, fight), *positions.standing(fight)]:
        if fighter in netted:
            saved = movement.save(play, fighter, "athletics")
            fighter.netted = not saved.save.passed
            outcome = "is still tangled" if fighter.netted else "is free of the net"
            name = positions.name_of(play, fighter)
            movement.tell(
                fight, fighter, Tried(name=name, purpose="net", outcome=outcome, saves=[saved])
            )


def dodge(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Event]:
    """All of one hero's saves against teeth and bursting poppers."""
    hero, events = positions.body(play, fighter), []
    for lunge in fight.lunges.pop(fighter.id, []):
        extra = [Source(name="popper", modifier=1)] if lunge == "pop" else []
        saved = movement.save(play, fighter, "athletics", *extra)
        dodged = Dodged(
            name=hero.name,
            popper=lunge == "pop",
            save=saved.save,
            by_zombie=False,
            difficulty=saved.difficulty,
        )
        events += _suffer(play, fight, hero, dodged, bitten=not saved.save.passed)
    return events


def _volley(
    play: SuperPlay, fight: Fight, fighters: list[Fighter], *, melee: bool
) -> tuple[list[Blow], list[Event]]:
    """Everyone rolls before anything lands."""
    struck: list[Blow] = []
    events: list[Event] = []
    for fighter in fighters:
        arm = weapons.chosen(play, fighter, melee=melee)
        warming_up = melee and fight.exchange == 1 and arm and arm.trait == "chainsaw"
        if arm is None or warming_up or fighter.netted or fighter.order.passes:
            continue
        if not (targets := weapons.targets(play, fight, fighter, arm, melee=melee)):
            continue
        hits, rest = blows.attack(play, fight, fighter, arm, targets)
        events += rest
        pair = [fighter, *targets]
        if (
            hits
            and melee
            and fight.exchange == 1
            and any(isinstance(f, Foe) and f.obstacle for f in pair)
        ):
            fight.delayed = [*fight.delayed, *hits]
            report.note(fight, [Became(name=positions.name_of(play, fighter), state="delayed")])
        else:
            struck += hits
    return struck, events


def _lunge(play: SuperPlay, fight: Fight, zombies: Foe) -> list[Event]:
    """Spread evenly, with the remainder at random."""
    heroes = positions.engaged(play, fight, zombies)
    if not heroes or zombies.netted or zombies.kind is None:
        return []
    each, spare = divmod(zombies.count, len(heroes))
    unlucky = play.dice.pick_distinct([hero.id for hero in heroes], spare)
    counts = Counter({hero.id: each + (hero.id in unlucky) for hero in heroes})
    named = {play.campaign.characters[key].name: count for key, count in (+counts).items()}
    report.note(fight, [Lunged(counts=named)])
    events: list[Event] = []
    for key in counts.elements():
        if play.state.house_rules.bite_roll == "defender":
            fight.lunges.setdefault(key, []).append("bite")
        else:
            hero, save = (
                play.campaign.characters[key],
                roll_save(play, ZOMBIE_ATHLETICS[zombies.kind]),
            )
            dodged = Dodged(name=hero.name, popper=False, save=save, by_zombie=True)
            events += _suffer(play, fight, hero, dodged, bitten=save.passed)
    return events


def _suffer(
    play: SuperPlay, fight: Fight, hero: Hero, dodged: Dodged, *, bitten: bool
) -> list[Event]:
    armour = defences.usable_armour(hero.sheet, "melee")
    guards = (
        play.state.house_rules.armor_stops_bites == "yes" and hero.sheet.orders.armour != "never"
    )
    if bitten and armour and guards and not dodged.popper:
        piece, bitten = hero.sheet.gear[armour[0]], False
        piece.absorbed += 1
        dodged.armour, dodged.durability = piece.name, play.dice.roll(piece.durability)
        if dodged.durability == 1:
            gear.unstow(hero.sheet, [piece])
    fight.heroes[hero.id].bitten |= bitten
    return report.note(
        fight, [dodged, *(bites.bite_victim(play, hero.name, hero) if bitten else [])]
    )


def _engulf(play: SuperPlay, fight: Fight, horde: Foe) -> None:
    if fight.exchange < EXCHANGES:
        return
    caught = [
        hero for hero in positions.engaged(play, fight, horde) if hero.id not in fight.engulfed
    ]
    fight.engulfed = [*fight.engulfed, *(hero.id for hero in caught)]
    report.note(
        fight, [Became(name=positions.name_of(play, hero), state="engulfed") for hero in caught]
    )
