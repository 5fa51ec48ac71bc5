"""What a GM does with zombies: spawning, merging, crushing and deterring them, and flight."""

from datetime import timedelta
from typing import Literal

from rules.campaigns import timers
from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.dice import Rolled, roll
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield import arrivals, positions
from rules.games.superdead.combat.battlefield.noise import Inbound
from rules.games.superdead.heroes import npcs
from rules.games.superdead.heroes.editing import read_powers
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.fight import HORDE, ZOMBIE_ATHLETICS, Arrival, Fight, Foe, Kind
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import SuperPlay

Deterrent = Literal["block", "trap", "lure"]
Flight = Literal["escape", "spotted", "run into"]

MAX_MUTANTS = 10
TRAPPED_ROUNDS = 999
_NEARLY_HERE = timedelta(minutes=2)
_MANY = 10


class Crushed(Event, kind="superdead.Crushed"):
    thing: str
    rolled: Rolled
    killed: int
    left: int | None  # None while they are a horde, or when no group was named


class Deterred(Event, kind="superdead.Deterred"):
    how: Deterrent
    names: list[str]
    rounds: int


class Fled(Event, kind="superdead.Fled"):
    """A flight's outcome. The dice beside it would give away what is coming."""

    outcome: Flight


class FleeRolled(Secret, kind="superdead.FleeRolled"):
    rolled: Rolled | None  # None with nothing coming
    modifiers: list[str]
    outcome: Flight
    horde: tuple[str, str] | None = None  # the fight and the horde that waits for the GM's word


def spawn(
    play: SuperPlay, count: int, kind: Kind, band: Band, powers: str | None, *, hide: bool
) -> list[Event]:
    if powers is None:
        return roster.bring(play, [arrivals.new_zombies(play, kind, count, band)], hide=hide)
    if count > MAX_MUTANTS:
        raise Refusal(f"Each mutant is a foe of its own. Spawn up to {MAX_MUTANTS} at a time.")
    mutants = []
    for _ in range(count):
        npc = npcs.from_stat_block(play, "Scientist", f"Mutant {kind}")
        npc.sheet.scores |= {"athletics": ZOMBIE_ATHLETICS[kind], "intelligence": 2}
        npc.sheet.powers = read_powers([], powers)
        mutants.append(Foe(id=play.new_id(), name=npc.name, npc=npc, kind=kind, band=band))
    return roster.bring(play, mutants, hide=hide)


def merge(play: SuperPlay, fight: Fight) -> list[Event]:
    """Groups are judged alone until the GM says that they have become one horde."""
    groups = sorted(
        (f for f in positions.standing(fight) if f.kind and not f.npc), key=lambda f: -f.count
    )
    if len(groups) < 2 or sum(group.count for group in groups) < HORDE:
        raise Refusal(f"It takes several groups, of {HORDE} between them, to make a horde.")
    horde, *others = groups
    for group in others:
        horde.count += group.count
        roster.dismiss(play, fight, group)
    return roster.changed(play, fight, arrivals.dread(play, horde))


def crush(play: SuperPlay, thing: str, target: str | None) -> list[Event]:
    """The group named or the largest, in a fight or just arrived. With none, only the roll."""
    fight = play.state.fights.get(play.channel_id)
    rolled = roll(play.dice, BOOK.crushes[thing].dice)
    arrived = arrivals.waiting(play)
    groups: list[Foe | Arrival] = [*(_groups(play, fight, target) if fight else arrived.values())]
    if not groups:
        return [Crushed(thing=thing, rolled=rolled, killed=rolled.total, left=None)]
    group = max(groups, key=lambda each: each.count)
    killed = min(rolled.total, group.count)
    left = group.count - killed
    events: list[Event] = [
        Crushed(thing=thing, rolled=rolled, killed=killed, left=left if left < HORDE else None)
    ]
    if fight or left:
        group.count = left
    else:
        del play.state.arrivals[next(key for key, each in arrived.items() if each is group)]
    return roster.changed(play, fight, events) if fight else events


def deter(play: SuperPlay, how: Deterrent, target: str | None, rounds: int) -> list[Event]:
    """A block holds them a while and a trap for good. A lure draws off any not yet engaged."""
    fight = positions.fight_here(play)
    groups = [
        g
        for g in _groups(play, fight, target)
        if how != "lure" or not positions.engaged(play, fight, g)
    ]
    if not groups:
        raise Refusal("No zombies can be deterred. Those with someone in reach ignore a lure.")
    deterred = Deterred(
        how=how, names=[positions.name_of(play, group) for group in groups], rounds=rounds
    )
    for group in groups:
        if how == "lure":
            roster.dismiss(play, fight, group)
            continue
        group.held = rounds if how == "block" else TRAPPED_ROUNDS
        for hero in positions.engaged(play, fight, group):
            group.ranges[hero.id] = "close"
    also = timers.ask_about_inbound(play, play.channel_id) if how == "lure" else []
    return [*roster.changed(play, fight, [deterred]), *also]


def still_here(play: SuperPlay) -> SuperPlay:
    """For an arrival's buttons, which mean nothing once it has been dealt with."""
    if not arrivals.waiting(play):
        raise Refusal("Those zombies have been dealt with. See /combat show or /timer list.")
    return play


def flee(play: SuperPlay, *, obvious: bool) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    coming = timers.inbound(play, play.channel_id)
    here = sum(each.count for each in arrivals.waiting(play).values())
    here += sum(foe.count for foe in positions.standing(fight) if foe.kind) if fight else 0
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
    fight.foes[foe_id].band, fight.foes[foe_id].ranges = "immediate", {}
    return roster.changed(play, fight, [])


def _caught(play: SuperPlay, secret: FleeRolled) -> list[Event]:
    """A horde stays at close range until the GM confirms that the heroes are in it."""
    fight = play.state.fights.get(play.channel_id)
    fresh = fight is None
    fight = fight or roster.begin(play)
    groups = arrivals.take_in(play, fight) or [foe for foe in positions.standing(fight) if foe.kind]
    if secret.outcome == "run into" and groups[0].is_horde:
        secret.horde = (fight.id, groups[0].id)
    elif secret.outcome == "run into":
        groups[0].band, groups[0].ranges = "immediate", {}
    *events, _ = roster.opened(play, fight, []) if fresh else roster.changed(play, fight, [])
    return events


def _groups(play: SuperPlay, fight: Fight, target: str | None) -> list[Foe]:
    groups = [foe for foe in positions.standing(fight) if foe.kind]
    if target is None:
        return groups
    if (named := positions.find(play, fight, target)) not in groups:
        raise Refusal("That isn't a group of zombies still standing. Name one from the list.")
    return [group for group in groups if group is named]
