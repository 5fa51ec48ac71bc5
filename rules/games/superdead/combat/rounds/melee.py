"""An exchange hand to hand, the shooting phase, and the struggle in a net."""

from collections.abc import Iterable

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, report, tactics
from rules.games.superdead.combat.battlefield.events import Became, Began, Tried
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import blows, lunges
from rules.games.superdead.model.fight import EXCHANGES, Blow, Extra, Fight, Fighter
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.saves import hero_save


def brawlers(ground: Ground) -> list[Fighter]:
    return [each for each in ground.everyone if ground.engaged(each)]


def anyone_shoots(ground: Ground) -> bool:
    if any(tactics.has_a_shot(ground, each, in_range=True) for each in ground.played):
        return True
    return any(tactics.intent(ground, each, melee=False) for each in ground.extras)


def exchange(play: SuperPlay, fight: Fight) -> list[Event]:
    fight.exchange += 1
    report.note(fight, [Began(heading=f"Exchange {fight.exchange}")])
    ground = Ground(play, fight)
    for fighter in brawlers(ground):
        fighter.fought = True
        if isinstance(fighter, Extra) and fighter.is_horde:
            fighter.engulfing = True
    late, fight.delayed = fight.delayed, []
    struck, events = _volley(ground, melee=True)
    events += blows.land(play, fight, [*late, *struck])
    ground = Ground(play, fight)
    for group in ground.zombies:
        if group.is_horde:
            _engulf(ground, group)
        for _ in range(0 if group.is_horde else _bites_due(group, fight.exchange)):
            events += lunges.lunge(ground, group)
    return events


def shoot(play: SuperPlay, fight: Fight) -> list[Event]:
    struck, events = _volley(Ground(play, fight), melee=False)
    return [*events, *blows.land(play, fight, struck)]


def netted(play: SuperPlay, fight: Fight) -> list[Fighter]:
    caught = [each for each in fight.fighters if each.netted]
    ground = Ground(play, fight) if caught else None
    return [e for e in caught if ground and e in ground.everyone and ground.can(e, "save")]


def struggle(play: SuperPlay, fight: Fight, caught: Iterable[Fighter]) -> None:
    """Whoever began a phase in a net has one try at getting out."""
    for fighter in caught:
        if fighter in netted(play, fight):
            hero = positions.body(play, fighter)
            saved = hero_save(play, hero, "athletics")
            fighter.netted = not saved.save.passed
            outcome = "is still tangled" if fighter.netted else "is free of the net"
            tried = Tried(name=hero.name, purpose="net", outcome=outcome, saves=[saved])
            report.tell(play, fight, fighter, tried)


def _bites_due(group: Extra, exchange: int) -> int:
    """An obstacle puts off a cricket's first bite, as it does anyone's first blow."""
    if group.kind != "cricket":
        return int(exchange == EXCHANGES)
    return {1: 0, 2: 2}.get(exchange, 1) if group.obstacle else 1


def _volley(ground: Ground, *, melee: bool) -> tuple[list[Blow], list[Event]]:
    """Everyone aims, then everyone rolls, and only then does anything land."""
    fight, first = ground.fight, melee and ground.fight.exchange == 1
    struck: list[Blow] = []
    events: list[Event] = []
    for fighter, intent in [(e, tactics.intent(ground, e, melee=melee)) for e in ground.everyone]:
        if intent is None or (first and intent.arm.trait == "chainsaw"):
            continue
        hits, rest = blows.attack(ground, fighter, intent)
        events += rest
        apart = any(isinstance(e, Extra) and e.obstacle for e in [fighter, *intent.targets])
        if hits and first and apart:
            fight.delayed = [*fight.delayed, *hits]
            report.note(
                fight, [Became(name=positions.name_of(ground.play, fighter), state="delayed")]
            )
        else:
            struck += hits
    return struck, events


def _engulf(ground: Ground, horde: Extra) -> None:
    fight = ground.fight
    if fight.exchange < EXCHANGES:
        return
    caught = [each for each in ground.engaged(horde) if each.id not in fight.engulfed]
    fight.engulfed = [*fight.engulfed, *(each.id for each in caught)]
    names = (positions.name_of(ground.play, each) for each in caught)
    report.note(fight, [Became(name=name, state="engulfed") for name in names])
