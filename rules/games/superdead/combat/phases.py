"""The round, from one phase to the next. It stops only to wait for a person."""

from rules.campaigns import characters, reminders, timers
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.combat import blows, duels, melee, movement
from rules.games.superdead.combat.attacks import roll_damage
from rules.games.superdead.combat.battlefield import (
    arrivals,
    board,
    positions,
    report,
    standing_orders,
    waiting,
    weapons,
)
from rules.games.superdead.combat.battlefield.events import Attacked, Became, Began
from rules.games.superdead.harm import bites, death, wounds
from rules.games.superdead.heroes.powers import find_power
from rules.games.superdead.model.fight import EXCHANGES, Blow, Fight, Fighter, Order, Phase
from rules.games.superdead.model.state import Hit, SuperPlay
from rules.games.superdead.world import time_passing

_ROUND: tuple[Phase, ...] = ("movement", "melee", "shooting", "super")


def resolve(play: SuperPlay, fight: Fight, tick: int | None = None) -> list[Event]:
    """The GM's press: roll the phase, or go on without whoever it is waiting for."""
    if tick not in (None, fight.tick):
        raise Refusal(
            "That press was for an earlier moment, so I did nothing. Use the latest board."
        )
    if fight.showdown:
        raise Refusal("A showdown has turns and no phases. Use /showdown next.")
    if fight.engulfed:
        raise Refusal("First confirm or overrule the devouring, on the result card.")
    if fight.phase == "over" and not (positions.standing(fight) and positions.present(play, fight)):
        raise Refusal("Nobody is left to fight. End it, or bring in more with /combat add.")
    fight.tick += 1
    serial = fight.serial
    events = [*force(play, fight), *press_on(play, fight)]
    return [*conclude(play, fight, events, serial), board.screened(play, fight)]


def next_phase(play: SuperPlay, fight: Fight) -> list[Event]:
    """Movement is resolved as usual. Any later phase is passed over with no attacks."""
    if fight.phase in ("melee", "shooting", "super") and not fight.engulfed:
        fight.resolving, fight.exchange = True, EXCHANGES
    return resolve(play, fight)


def at_mark(fight: Fight, mark: str) -> Fight:
    if mark != fight.mark:
        raise Refusal(
            "The fight moved on as you pressed, so I did nothing. Look at the card again."
        )
    return fight


def press_on(play: SuperPlay, fight: Fight) -> list[Event]:
    """Close the declarations, if they are open, and go as far as nobody is needed."""
    events = [] if fight.resolving else _step(play, fight)
    return [*events, *_run_on(play, fight)]


def conclude(
    play: SuperPlay, fight: Fight, events: list[Event], serial: int | None = None
) -> list[Event]:
    """Carry on as far as nobody is needed, then redraw. Every change to a fight ends here."""
    serial = fight.serial if serial is None else serial
    events = bites.latest_word([*events, *_run_on(play, fight)])
    if fight.serial != serial:
        reminders.restart(play, fight.channel_id)
    # An arrival may have drawn the board already, and only its last state should be sent.
    drawn = [event for event in events if isinstance(event, board.Board | board.Report)]
    rest = [event for event in events if not any(event is each for each in drawn)]
    alerts = [event for event in rest if event.alert]
    *results, shown = board.views(play, fight, repost=fight.serial != serial)
    return [*results, *alerts, *(event for event in rest if not event.alert), shown]


def force(play: SuperPlay, fight: Fight) -> list[Event]:
    """Settle what is awaited on standing orders. A hit that they can't meet gets its own card."""
    events: list[Event] = []
    fight.wild_surges = []
    for fighter in waiting.deciding(play, fight):
        hero = positions.body(play, fighter)
        events += melee.dodge(play, fight, fighter)
        while fighter.id in fight.duel_losses:
            duels.give_up_rank(play, fight, fighter, None)
        for hit in [hit for hit in wounds.waiting_for(play, hero) if hit.in_fight]:
            if (defence := standing_orders.defence(hero, hit, forced=True)) is None:
                events += wounds.set_aside(play, hero, hit)
            else:
                del play.state.hits[hit.id]
                events += report.note(fight, wounds.land(play, hero, hit, defence))
    return events


def go_on_without_the_gone(play: SuperPlay) -> list[Event]:
    """A hero can die, turn or leave by any road, and no fight may be left waiting for them."""
    on_stage = {hero.id for hero in characters.on_stage(play)}
    events: list[Event] = []
    for fight in play.state.fights.values():
        owing = {*(hero.id for hero in waiting.deciding(play, fight)), *fight.engulfed}
        gone = [key for key in fight.heroes if key in owing - on_stage]
        if gone or (fight.resolving and not _is_waiting(play, fight)):
            hits = [event for key in gone for event in waiting.excuse(play, fight, key)]
            moved_on = conclude(play.at(fight.channel_id), fight, hits)
            for event in moved_on:
                event.channel_id = event.channel_id or fight.channel_id
            events += moved_on
    return events


def after_hit(play: SuperPlay, hit: Hit, events: list[Event]) -> list[Event]:
    """A hit that was dealt in a fight is settled on that fight's card."""
    fight = play.state.fight_with(hit.hero_id)
    if not (hit.in_fight and fight):
        return events
    own = [event for event in events if not isinstance(event, wounds.Struck)]
    return conclude(play.at(fight.channel_id), fight, report.note(fight, own))


def dodge(play: SuperPlay, fight: Fight) -> list[Event]:
    """For all of the presser's heroes."""
    theirs = [
        h
        for h in waiting.deciding(play, fight)
        if characters.is_theirs(play, positions.body(play, h))
    ]
    dodging = [hero for hero in theirs if hero.id in fight.lunges]
    if not dodging:
        raise Refusal(
            "Nothing is lunging at a hero of yours. A GM rolls for the absent with Go on."
        )
    return conclude(
        play, fight, [event for hero in dodging for event in melee.dodge(play, fight, hero)]
    )


def pay_for_duel(play: SuperPlay, fight: Fight, hero_id: str, power: str) -> list[Event]:
    characters.acting_id(play, hero_id)
    if hero_id not in fight.duel_losses:
        raise Refusal("That rank has been given up already.")
    duels.give_up_rank(play, fight, fight.heroes[hero_id], power)
    return conclude(play, fight, [])


def name_injury(play: SuperPlay, fight: Fight, hero_id: str) -> list[Event]:
    hero = characters.acting_id(play, hero_id)
    if not wounds.has_unnamed_injury(hero.sheet):
        raise Refusal(f"{hero.name} has no injury left to name. See /character show.")
    report.append(fight, wounds.name_injury(play, hero))
    return conclude(play, fight, [])


def rule_on_wild_surge(play: SuperPlay, fight: Fight, *, strikes: bool) -> list[Event]:
    if not fight.wild_surges:
        raise Refusal("That surge has been ruled on already.")
    surge, *fight.wild_surges = fight.wild_surges
    source, target = fight.fighter(surge.hero_id), fight.fighter(surge.target_id)
    if not (strikes and source and target):
        return conclude(play, fight, report.note(fight, [Became(name=surge.power, state="wild")]))
    hero, damage = positions.body(play, source), roll_damage(play, surge.damage)
    name = positions.name_of(play, target)
    report.note(
        fight, [Attacked(name=hero.name, arm=surge.power, targets=[name], hit=True, damage=damage)]
    )
    kills_by = weapons.Arm(power=find_power(hero, surge.power)).kills_by("body")
    blow = Blow(
        source=hero.name,
        target_id=target.id,
        shares=[damage.total],
        harm="powers",
        kills_by=kills_by,
    )
    return conclude(play, fight, blows.land(play, fight, [blow]))


def rule_on_devouring(play: SuperPlay, fight: Fight, *, devoured: bool) -> list[Event]:
    if not fight.engulfed:
        raise Refusal("That has been ruled on already.")
    events: list[Event] = []
    for hero in [play.campaign.characters[key] for key in fight.engulfed]:
        if devoured:
            events += death.perish(play, hero, "dead")
        else:
            for horde in positions.hordes(fight):
                horde.ranges[hero.id] = "close"
            report.note(fight, [Became(name=hero.name, state="spared")])
    fight.engulfed = []
    return conclude(play, fight, events)


def _run_on(play: SuperPlay, fight: Fight) -> list[Event]:
    events = _auto_dodge(play, fight)
    while fight.resolving and not _is_waiting(play, fight):
        events += _carry_on(play, fight)
        events += _auto_dodge(play, fight)
    return events


def _is_waiting(play: SuperPlay, fight: Fight) -> bool:
    return bool(waiting.deciding(play, fight) or fight.wild_surges or fight.engulfed)


def _auto_dodge(play: SuperPlay, fight: Fight) -> list[Event]:
    events: list[Event] = []
    for fighter in waiting.deciding(play, fight):
        if (
            play.campaign.settings.by_post
            or positions.body(play, fighter).sheet.orders.dodge == "always"
        ):
            events += melee.dodge(play, fight, fighter)
    return events


def _step(play: SuperPlay, fight: Fight) -> list[Event]:
    fight.resolving = True
    if fight.phase == "over":
        return []
    netted = [each for each in [*fight.heroes.values(), *fight.foes.values()] if each.netted]
    steps = {"movement": movement.resolve, "melee": melee.exchange, "shooting": melee.shoot}
    events = steps.get(fight.phase, duels.resolve)(play, fight)
    if fight.phase != "melee" or fight.exchange == 1:
        melee.struggle(play, fight, netted)
    return events


def _carry_on(play: SuperPlay, fight: Fight) -> list[Event]:
    """The next exchange, or else the next phase that anyone has a part in."""
    by_post = play.campaign.settings.by_post
    fight.tick += 1
    if fight.phase == "melee" and fight.exchange < EXCHANGES and melee.brawlers(play, fight):
        if not by_post and any(hero.order.stepwise for hero in waiting.called_on(play, fight)):
            _reopen(fight)
            return []
        return _step(play, fight)
    ended = fight.phase
    for foe in fight.foes.values():
        foe.tally, foe.engulfing = {}, False
    fight.exchange, fight.delayed = 0, []
    events = timers.beat(play) if ended != "over" else []
    later = _ROUND[_ROUND.index(ended) + 1 :] if ended in _ROUND else ()
    phase = next((phase for phase in later if _has_a_part(play, fight, phase)), None)
    if phase is None:
        return [*events, *_next_round(play, fight, counts=ended != "over")]
    fight.phase = phase
    if by_post and not _needs_new_orders(play, fight):
        report.note(fight, [Began(heading=report.title(fight))] if phase != "melee" else [])
        report.widen(fight)
        return [*events, *_step(play, fight)]
    fight.serial += 1
    _reopen(fight, keep_orders=by_post)
    return events


def _has_a_part(play: SuperPlay, fight: Fight, phase: Phase) -> bool:
    if phase == "melee":
        return bool(melee.brawlers(play, fight))
    if phase == "shooting":
        return bool(melee.shooters(play, fight))
    return fight.super_phase and bool(duels.supers(play, fight))


def _needs_new_orders(play: SuperPlay, fight: Fight) -> bool:
    """By post, a hero is asked again only if what they chose to attack with is gone."""
    stuck = False
    for hero in waiting.called_on(play, fight) if fight.phase != "super" else []:
        in_melee = fight.phase == "melee"
        wanted = hero.order.melee_with if in_melee else hero.order.ranged_with
        held = [arm.name for arm in weapons.usable(play, hero, melee=in_melee)]
        if wanted and wanted not in held and not hero.order.passes:
            setattr(hero.order, "melee_with" if in_melee else "ranged_with", None)
            hero.order.declared, stuck = False, True
    return stuck


def _reopen(fight: Fight, *, keep_orders: bool = False) -> None:
    fight.resolving = False
    for hero in [] if keep_orders else fight.heroes.values():
        hero.order.declared = hero.order.passes = False


def _next_round(play: SuperPlay, fight: Fight, *, counts: bool) -> list[Event]:
    events = (
        report.note(fight, time_passing.move_clock(play, play.state.time + 1)) if counts else []
    )
    if play.state.house_rules.auto_noise == "per_round":
        play.state.heard.pop(fight.channel_id, None)
    for fighter in [*fight.heroes.values(), *fight.foes.values()]:
        _refresh(play, fighter)
    arrivals.take_in(play, fight)
    going = positions.standing(fight) and positions.present(play, fight)
    fight.phase, fight.super_phase = "movement" if going else "over", False
    fight.round, fight.serial = fight.round + bool(going), fight.serial + 1
    _reopen(fight)
    return events


def _refresh(play: SuperPlay, fighter: Fighter) -> None:
    fighter.reckless = fighter.fought = fighter.suppressing = fighter.exposed = False
    fighter.under_fire, fighter.free_shots = 0, []
    kept = {"melee_with", "ranged_with", "duel_with", "targets", "aim", "spread"}
    fighter.order = Order(**fighter.order.model_dump(include=kept))
    if sheet := positions.sheet_of(play, fighter):
        for item in sheet.gear:
            item.absorbed = 0
