"""The round, from one phase to the next. It stops only to wait for a person."""

from rules.campaigns import timers
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import (
    arrivals,
    board,
    positions,
    report,
    waiting,
    weapons,
)
from rules.games.superdead.combat.battlefield.events import Began, Moved, Walked
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import duels, lunges, melee, morale, movement
from rules.games.superdead.harm import bites, standing_orders, wounds
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.model.fight import EXCHANGES, Extra, Fight, Fighter, Order, Phase
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.world import time_passing

_FOR_THE_ROUND = (
    *("reckless", "moved", "fought", "retreated", "treating", "acted_in"),
    *("suppressing", "under_fire", "exposed", "free_shots"),
)
LONGEST_WALK = 100  # rounds that one press passes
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
    if fight.phase == "over" and not Ground(play, fight).contested:
        more = "/combat reveal" if fight.hidden else "/combat add"
        raise Refusal(f"Nobody is left to fight. End it, or bring in more with {more}.")
    fight.tick += 1
    serial = fight.serial
    events = [*force(play, fight), *press_on(play, fight)]
    return [*conclude(play, fight, events, serial), board.screened(play, fight)]


def next_phase(play: SuperPlay, fight: Fight) -> list[Event]:
    """Movement is resolved as usual. Any later phase is passed over with no attacks."""
    if fight.phase in ("melee", "shooting", "super") and not fight.engulfed:
        fight.resolving, fight.exchange = True, EXCHANGES
    return resolve(play, fight)


def press_on(play: SuperPlay, fight: Fight) -> list[Event]:
    """Close the declarations, if they are open, and go as far as nobody is needed."""
    events = [] if fight.resolving else _step(play, fight)
    return [*events, *_run_on(play, fight)]


def conclude(
    play: SuperPlay, fight: Fight, events: list[Event], serial: int | None = None
) -> list[Event]:
    """Carry on as far as nobody is needed, then redraw. Every change to a fight ends here."""
    serial = fight.serial if serial is None else serial
    events = [*events, *_keep_up(play, fight), *_run_on(play, fight)]
    events = bites.latest_word([*events, *morale.test(play, fight)])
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
        events += lunges.dodge(play, fight, fighter)
        while fighter.id in fight.duel_losses:
            duels.give_up_rank(play, fight, fighter, None)
        for hit in [hit for hit in wounds.waiting_for(play, hero) if hit.in_fight]:
            if (defence := standing_orders.defence(hero, hit, forced=True)) is None:
                events += wounds.set_aside(play, hero, hit)
            else:
                del play.state.hits[hit.id]
                events += report.note(fight, wounds.land(play, hero, hit, defence))
    return events


def react(play: SuperPlay) -> list[Event]:
    """Anyone can die, turn, leave or change sides by any road, and a fight has to follow."""
    events: list[Event] = []
    for fight in play.state.fights.values():
        there = play.at(fight.channel_id)
        followed = [*_keep_up(there, fight), *morale.test(there, fight)]
        owing = {*(hero.id for hero in waiting.deciding(play, fight)), *fight.engulfed}
        heroes = (play.campaign.characters[key] for key in fight.heroes if key in owing)
        gone = [each.id for each in heroes if each.away or conditions.departure(each)]
        if gone or (fight.resolving and not _is_waiting(play, fight)):
            hits = [event for key in gone for event in waiting.excuse(play, fight, key)]
            followed = conclude(there, fight, [*followed, *hits])
        for event in followed:
            event.channel_id = event.channel_id or fight.channel_id
        events += followed
    return events


def _keep_up(play: SuperPlay, fight: Fight) -> list[Event]:
    """What must hold after any change to who is there, or to how many."""
    for extra in fight.extras:
        side, other = (
            (fight.foes, fight.allies) if extra.side == "foe" else (fight.allies, fight.foes)
        )
        if extra.id in other:
            side[extra.id] = other.pop(extra.id)
    if not any(each.is_horde or each.ranges for each in fight.foes.values()):
        return []
    positions.keep_hordes_in_bands(play, fight)
    return [event for group in fight.foes.values() for event in arrivals.dread(play, group)]


def _run_on(play: SuperPlay, fight: Fight) -> list[Event]:
    events = lunges.dodge_unasked(play, fight)
    while fight.resolving and not _is_waiting(play, fight):
        events += _carry_on(play, fight)
        events += lunges.dodge_unasked(play, fight)
    return events


def _is_waiting(play: SuperPlay, fight: Fight) -> bool:
    return bool(waiting.deciding(play, fight) or fight.wild_surges or fight.engulfed)


def _step(play: SuperPlay, fight: Fight) -> list[Event]:
    fight.resolving = True
    if fight.phase == "over":
        return []
    netted = melee.netted(play, fight)
    steps = {"movement": _move, "melee": melee.exchange, "shooting": melee.shoot}
    events = steps.get(fight.phase, duels.resolve)(play, fight)
    if fight.phase != "melee" or fight.exchange == 1:
        melee.struggle(play, fight, netted)
    return [*events, *_keep_up(play, fight)]


def _move(play: SuperPlay, fight: Fight) -> list[Event]:
    """Rounds in which nobody can do anything but walk pass together, on the same orders."""
    first, before = fight.round, _gaps(Ground(play, fight))
    events = movement.resolve(play, fight)
    while fight.round - first < LONGEST_WALK:
        ground = Ground(play, fight)
        if (gaps := _gaps(ground)) == before or not _only_walking(ground):
            break
        moves, before = [(each, each.order.move) for each in fight.fighters], gaps
        events += _end_round(play, fight)
        for fighter, move in moves:
            fighter.order.move = move
        fight.round += 1
        report.forget(fight, Moved, Walked)
        report.note(fight, [Walked(rounds=fight.round - first + 1)])
        fight.report_title = f"Rounds {first} to {fight.round}, movement"
        events += movement.resolve(play, fight)
    return events


def _gaps(ground: Ground) -> dict[str, int]:
    return {
        e.id: positions.feet(e, nearest) for e in ground.party for nearest in ground.enemies(e)[:1]
    }


def _only_walking(ground: Ground) -> bool:
    play, fight = ground.play, ground.fight
    busy = any(
        each.netted
        or each.acted_in
        or each.treating
        or each.retreated
        or each.pinned_by
        or each.suppressing
        or each.order.attacks
        for each in ground.everyone
    )
    if busy or ground.hordes or arrivals.waiting(play) or not ground.contested:
        return False
    return not any(_has_a_part(play, fight, phase) for phase in _ROUND[1:])


def _carry_on(play: SuperPlay, fight: Fight) -> list[Event]:
    """The next exchange, or else the next phase that anyone has a part in."""
    by_post, ground = play.campaign.settings.by_post, Ground(play, fight)
    fight.tick += 1
    if fight.phase == "melee" and fight.exchange < EXCHANGES and melee.brawlers(ground):
        if not by_post and any(each.order.stepwise for each in waiting.called_on(ground)):
            _reopen(fight)
            return []
        return _step(play, fight)
    ended = fight.phase
    for foe in fight.foes.values():
        foe.tally, foe.engulfing = {}, False
    fight.exchange, fight.delayed = 0, []
    events = [*_keep_up(play, fight), *(timers.beat(play) if ended != "over" else [])]
    if (phase := _next_phase(play, fight, ended)) is None:
        return [*events, *_next_round(play, fight, counts=ended != "over")]
    fight.phase = phase
    if by_post and not _needs_new_orders(play, fight):
        report.note(fight, [Began(heading=report.title(fight))] if phase != "melee" else [])
        report.widen(fight)
        return [*events, *_step(play, fight)]
    fight.serial += 1
    _reopen(fight, keep_orders=by_post)
    return events


def _next_phase(play: SuperPlay, fight: Fight, ended: Phase) -> Phase | None:
    for phase in _ROUND[_ROUND.index(ended) + 1 :] if ended in _ROUND else ():
        if _has_a_part(play, fight, phase):
            return phase
        if phase != "super":  # it passes, but not for someone in a net
            melee.struggle(play, fight, melee.netted(play, fight))
    return None


def _has_a_part(play: SuperPlay, fight: Fight, phase: Phase) -> bool:
    """Asked as if it had begun, since an action spent on another phase doesn't count in it."""
    now, fight.phase = fight.phase, phase
    ground = Ground(play, fight)
    if phase == "melee":
        has = bool(melee.brawlers(ground))
    else:
        has = (
            melee.anyone_shoots(ground)
            if phase == "shooting"
            else fight.super_phase and bool(duels.supers(ground))
        )
    fight.phase = now
    return has


def _needs_new_orders(play: SuperPlay, fight: Fight) -> bool:
    """By post, a player is asked again only if what they chose to attack with is gone."""
    stuck = False
    for hero in waiting.called_on(Ground(play, fight)) if fight.phase != "super" else []:
        in_melee = fight.phase == "melee"
        wanted = hero.order.melee_with if in_melee else hero.order.ranged_with
        held = [
            arm.name for arm in weapons.usable(play, hero, melee=in_melee or bool(hero.order.stunt))
        ]
        if wanted and wanted not in held and not hero.order.passes:
            setattr(hero.order, "melee_with" if in_melee else "ranged_with", None)
            hero.order.declared, hero.order.attacks, stuck = False, False, True
    return stuck


def _reopen(fight: Fight, *, keep_orders: bool = False) -> None:
    fight.resolving = False
    for fighter in [] if keep_orders else fight.fighters:
        if fighter.order.declared or not isinstance(fighter, Extra):
            fighter.order.declared = fighter.order.passes = False


def _next_round(play: SuperPlay, fight: Fight, *, counts: bool) -> list[Event]:
    events = _end_round(play, fight) if counts else []
    arrivals.take_in(play, fight)
    going = Ground(play, fight).contested
    fight.phase, fight.super_phase = "movement" if going else "over", False
    fight.round, fight.serial = fight.round + going, fight.serial + 1
    _reopen(fight)
    return [*events, *_keep_up(play, fight)]


def _end_round(play: SuperPlay, fight: Fight) -> list[Event]:
    """It took a minute, which another fight may have put on the clock already."""
    fight.time = (play.state.time if fight.time is None else fight.time) + 1
    passed = time_passing.move_clock(play, fight.time) if fight.time > play.state.time else []
    if play.state.house_rules.auto_noise == "per_round":
        play.state.heard.pop(fight.channel_id, None)
    for fighter in fight.fighters:
        _refresh(play, fight, fighter)
    return report.note(fight, passed)


def _refresh(play: SuperPlay, fight: Fight, fighter: Fighter) -> None:
    fresh = Fighter(id=fighter.id)
    for name in _FOR_THE_ROUND:
        if getattr(fighter, name):
            setattr(fighter, name, getattr(fresh, name))
    kept = {"melee_with", "ranged_with", "duel_with", "targets", "aim", "spread"}
    fighter.order = Order(**fighter.order.model_dump(include=kept))
    if sheet := positions.sheet_of(play, fighter):
        drawbacks.end_round(sheet, fight.round)
        for item in sheet.gear:
            if item.absorbed:
                item.absorbed = 0
