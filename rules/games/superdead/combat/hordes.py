"""What a GM does with zombies: spawning, merging, crushing and deterring them, and flight."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from rules.campaigns import timers
from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.dice import Rolled, roll
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield import (
    arrivals,
    board,
    fighter_settings,
    positions,
    report,
    waiting,
)
from rules.games.superdead.combat.battlefield.events import Crushed, Deterred, Deterrent
from rules.games.superdead.combat.battlefield.noise import Inbound
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.roster import Cast
from rules.games.superdead.heroes.editing import read_powers
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.fight import HORDE, Arrival, Extra, Fight, Kind
from rules.games.superdead.model.ranges import USUAL_FEET, WALK
from rules.games.superdead.model.state import SuperPlay

Flight = Literal["escape", "spotted", "run into"]

MAX_MUTANTS = 10
TRAPPED_ROUNDS = 999
_NEARLY_HERE = timedelta(minutes=2)
_MANY = 10


class Fled(Event, kind="superdead.Fled"):
    """A flight's outcome. The dice beside it would give away what is coming."""

    outcome: Flight


class FleeRolled(Secret, kind="superdead.FleeRolled"):
    rolled: Rolled | None  # None with nothing coming
    modifiers: list[str]
    outcome: Flight
    horde: tuple[str, str] | None = None  # the fight and the horde that waits for the GM's word


def spawn(
    play: SuperPlay, count: int, kind: Kind, feet: int, powers: str | None, *, hide: bool
) -> list[Event]:
    if powers is None:
        zombies = [arrivals.new_zombies(play, kind, count, feet)]
    elif count > MAX_MUTANTS:
        raise Refusal(f"Each mutant is a foe of its own. Spawn up to {MAX_MUTANTS} at a time.")
    else:
        zombies = [
            roster.new_mutant(play, kind, read_powers([], powers), feet) for _ in range(count)
        ]
    return roster.bring(play, Cast(hidden=zombies) if hide else Cast(zombies))


def merge(play: SuperPlay, fight: Fight) -> list[Event]:
    """Groups are judged alone until the GM says that they have become one horde."""
    groups = sorted((f for f in Ground(play, fight).zombies if not f.npc), key=lambda f: -f.count)
    if len(groups) < 2 or sum(group.count for group in groups) < HORDE:
        raise Refusal(f"It takes several groups, of {HORDE} between them, to make a horde.")
    horde, *others = groups
    for group in others:
        horde.count += group.count
        waiting.dismiss(play, fight, group)
    return roster.changed(play, fight, [])


def crush(play: SuperPlay, thing: str, target: str | None) -> list[Event]:
    """The group named or the largest, in a fight or just arrived. With none, only the roll."""
    fight, crushed = play.state.fights.get(play.channel_id), _crush(play, thing, target)
    return roster.changed(play, fight, [crushed]) if fight else [crushed]


def _crush(play: SuperPlay, thing: str, target: str | None) -> Crushed:
    fight = play.state.fights.get(play.channel_id)
    rolled, arrived = roll(play.dice, BOOK.crushes[thing].dice), arrivals.waiting(play)
    fighting = _groups(play, fight, target) if fight else []
    groups: list[Extra | Arrival] = [*fighting, *([] if fight and target else arrived.values())]
    if not groups:
        return Crushed(thing=thing, rolled=rolled, killed=rolled.total, left=None)
    group = max(groups, key=lambda each: each.count)
    killed = min(rolled.total, group.count)
    left = group.count - killed
    if isinstance(group, Extra) or left:
        group.count = left
    else:
        del play.state.arrivals[next(key for key, each in arrived.items() if each is group)]
    return Crushed(thing=thing, rolled=rolled, killed=killed, left=left if left < HORDE else None)


def rule_on_feat(play: SuperPlay, fight: Fight, *, crushes: bool) -> list[Event]:
    """What the power on the result card did: it crushed them, or it holds them for a round."""
    ground = Ground(play, fight)
    if (feat := board.feat(ground, report.read(fight.report))) is None:
        raise Refusal("That has been ruled on already. Use /zombie crush or /zombie deter.")
    if crushes and feat.crushes_with:
        outcome: Event = _crush(play, feat.crushes_with, None)
    else:
        outcome = _hold_back(ground, "block", ground.hordes or ground.zombies, 1)
    report.append(fight, [outcome])
    return roster.changed(play, fight, [])


def deter(play: SuperPlay, how: Deterrent, target: str | None, rounds: int) -> list[Event]:
    """A block holds them a while and a trap for good. A lure draws off any not yet engaged."""
    fight = positions.fight_here(play)
    if target is None:
        arrivals.take_in(play, fight)
    ground = Ground(play, fight)
    groups = [g for g in _groups(play, fight, target) if how != "lure" or not ground.engaged(g)]
    if not groups:
        raise Refusal("No zombies can be deterred. Those with someone in reach ignore a lure.")
    deterred = _hold_back(ground, how, groups, rounds)
    also = timers.ask_about_inbound(play, play.channel_id) if how == "lure" else []
    return [*roster.changed(play, fight, [deterred]), *also]


def _hold_back(ground: Ground, how: Deterrent, groups: Sequence[Extra], rounds: int) -> Deterred:
    names = [positions.name_of(ground.play, group) for group in groups]
    for group in groups:
        if how == "lure":
            waiting.dismiss(ground.play, ground.fight, group)
            continue
        group.held = rounds if how == "block" else TRAPPED_ROUNDS
        if group.is_horde:
            group.ranges |= {each.id: "close" for each in ground.engaged(group)}
        elif ground.engaged(group):
            ground.fall_back(group, 2 * WALK + 1)
    return Deterred(how=how, names=names, rounds=rounds)


def still_here(play: SuperPlay) -> SuperPlay:
    """For an arrival's buttons, which mean nothing once it has been dealt with."""
    if not arrivals.waiting(play):
        raise Refusal("Those zombies have been dealt with. See /combat show or /timer list.")
    return play


def flee(play: SuperPlay, *, obvious: bool) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    coming = timers.inbound(play, play.channel_id)
    here = sum(each.count for each in arrivals.waiting(play).values())
    here += sum(each.count for each in Ground(play, fight).zombies) if fight else 0
    if not (coming or here):
        rolled, modifiers, total = None, [], 0
    else:
        timer_effects = [Inbound.model_validate(timer.cue) for timer in coming]
        count = here + sum(wave.count for cue in timer_effects for wave in cue.waves[cue.arrived :])
        applies = {
            "taking the obvious way": obvious,
            "zombies under 2 minutes off": here or coming[0].left < _NEARLY_HERE,
            f"{_MANY} or more zombies": count >= _MANY,
        }
        modifiers = [name for name, true in applies.items() if true]
        rolled = roll(play.secret_dice, play.state.house_rules.flee_dice)
        total = rolled.total + len(modifiers)
    outcome: Flight = "escape" if total <= 7 else "spotted" if total <= 9 else "run into"
    secret = FleeRolled(rolled=rolled, modifiers=modifiers, outcome=outcome)
    events: list[Event] = [Fled(channel_id=play.channel_id, outcome=outcome), secret]
    if outcome == "escape":
        dropped = [event for timer in coming for event in timers.cancel(play, timer)]
        return [*events, *roster.end_scene(play), *dropped]
    if not here:
        events += [
            e for e in timers.fire_now(play, coming[0]) if not isinstance(e, arrivals.Arrived)
        ]
    return [*events, *_caught(play, secret)]


def close_in(play: SuperPlay, fight: Fight, foe_id: str) -> list[Event]:
    if foe_id not in fight.foes:
        raise Refusal("That horde is no longer in the fight.")
    fighter_settings.place(Ground(play, fight), fight.foes[foe_id], USUAL_FEET["immediate"])
    return roster.changed(play, fight, [])


def _caught(play: SuperPlay, secret: FleeRolled) -> list[Event]:
    """A horde stays at close range until the GM confirms that the heroes are in it."""
    fight = play.state.fights.get(play.channel_id)
    fresh = fight is None
    fight = fight or roster.begin(play)
    groups = arrivals.take_in(play, fight) or Ground(play, fight).zombies
    if secret.outcome == "run into" and groups[0].is_horde:
        secret.horde = (fight.id, groups[0].id)
    elif secret.outcome == "run into":
        fighter_settings.place(Ground(play, fight), groups[0], USUAL_FEET["immediate"])
    *events, _ = roster.opened(play, fight, []) if fresh else roster.changed(play, fight, [])
    return events


def _groups(play: SuperPlay, fight: Fight, target: str | None) -> list[Extra]:
    groups = Ground(play, fight).zombies
    if target is None:
        return groups
    if (named := positions.find(play, fight, target)) not in groups:
        raise Refusal("That isn't a group of zombies still standing. Name one from the list.")
    return [group for group in groups if group is named]
