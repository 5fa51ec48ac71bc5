"""The answers that a result card waits for, from a player or a GM."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import arrivals, board, positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Attacked, Became
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.combat.rounds import blows, duels, lunges, morale, phases
from rules.games.superdead.combat.rounds.attacks import roll_damage
from rules.games.superdead.harm import death, wounds
from rules.games.superdead.heroes.powers import find_power
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import Blow, Extra, Fight
from rules.games.superdead.model.state import Hit, SuperPlay


def at_mark(fight: Fight, mark: str) -> Fight:
    if mark != fight.mark:
        raise Refusal(
            "The fight moved on as you pressed, so I did nothing. Look at the card again."
        )
    return fight


def after_hit(play: SuperPlay, hit: Hit, events: list[Event]) -> list[Event]:
    """A hit that was dealt in a fight is settled on that fight's card."""
    fight = play.state.fight_with(hit.hero_id)
    if not (hit.in_fight and fight):
        return events
    own = [event for event in events if not isinstance(event, wounds.Struck)]
    return phases.conclude(play.at(fight.channel_id), fight, report.note(fight, own))


def dodge(play: SuperPlay, fight: Fight) -> list[Event]:
    """For all of the presser's heroes."""
    theirs = [
        h
        for h in waiting.deciding(play, fight)
        if characters.is_theirs(play, positions.body(play, h))
    ]
    dodging = [hero for hero in theirs if hero.id in fight.lunges]
    if not dodging:
        way_out = play.ask_a_gm("A GM rolls for the absent with Go on.")
        raise Refusal(f"Nothing is lunging at a hero of yours. {way_out}")
    return phases.conclude(
        play, fight, [event for hero in dodging for event in lunges.dodge(play, fight, hero)]
    )


def pay_for_duel(play: SuperPlay, fight: Fight, hero_id: str, power: str) -> list[Event]:
    characters.acting_id(play, hero_id)
    if hero_id not in fight.duel_losses:
        raise Refusal("That rank has been given up already.")
    duels.give_up_rank(play, fight, fight.heroes[hero_id], power)
    return phases.conclude(play, fight, [])


def name_injury(play: SuperPlay, fight: Fight, hero_id: str) -> list[Event]:
    hero = characters.acting_id(play, hero_id)
    if not wounds.has_unnamed_injury(hero.sheet):
        raise Refusal(f"{hero.name} has no injury left to name. See /character show.")
    report.append(fight, wounds.name_injury(play, hero))
    return phases.conclude(play, fight, [])


def rule_on_wild_surge(play: SuperPlay, fight: Fight, *, strikes: bool) -> list[Event]:
    if not fight.wild_surges:
        raise Refusal("That surge has been ruled on already.")
    surge, *fight.wild_surges = fight.wild_surges
    source, target = fight.fighter(surge.hero_id), fight.fighter(surge.target_id)
    if not (strikes and source and target):
        return phases.conclude(
            play, fight, report.note(fight, [Became(name=surge.power, state="wild")])
        )
    hero, name = positions.body(play, source), positions.name_of(play, target)
    damage = roll_damage(people.roller(play, hero), surge.damage)
    attacked = Attacked(name=hero.name, arm=surge.power, targets=[name], hit=True, damage=damage)
    blows.note_roll(Ground(play, fight), source, attacked, [])
    blow = Blow(
        source=hero.name,
        arm=surge.power,
        target_id=target.id,
        shares=[damage.total],
        harm="powers",
        kills_by=Arm(power=find_power(hero, surge.power)).kills_by("body"),
    )
    return phases.conclude(play, fight, blows.land(play, fight, [blow]))


def rule_on_devouring(play: SuperPlay, fight: Fight, *, devoured: bool) -> list[Event]:
    if not fight.engulfed:
        raise Refusal("That has been ruled on already.")
    events: list[Event] = []
    for fighter in [each for each in fight.fighters if each.id in fight.engulfed]:
        hero = positions.body(play, fighter)
        if not devoured:
            for horde in Ground(play, fight).hordes:
                horde.ranges[hero.id] = "close"
            report.note(fight, [Became(name=hero.name, state="spared")])
        elif isinstance(fighter, Extra) and fighter.roster_key is None:
            hero.sheet.end = "dead"
            report.note(fight, [Became(name=hero.name, state="devoured")])
        else:
            events += death.perish(play, hero, "dead")
    fight.engulfed = []
    return phases.conclude(play, fight, events)


def rule_on_morale(play: SuperPlay, fight: Fight, *, breaks: bool) -> list[Event]:
    events = morale.rule_on(play, fight, breaks=breaks)
    if breaks and not (fight.resolving or Ground(play, fight).contested or arrivals.waiting(play)):
        fight.phase, fight.tick = "over", fight.tick + 1
    return [*phases.conclude(play, fight, events), board.screened(play, fight)]
