"""Starting and ending a fight, and bringing people into and out of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaigns import whereabouts
from rules.core.campaign import NOBODY
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.combat import muster
from rules.games.superdead.combat.battlefield import arrivals, board, positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Became
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.muster import MAX_FOES
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.heroes import npcs
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import RISEN, ZOMBIE_ATHLETICS, Extra, Fight, Fighter, Kind
from rules.games.superdead.model.npc import Side
from rules.games.superdead.model.ranges import USUAL_FEET
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.world import rest, time_passing

MAX_FIGHTS = 10


class FightEnded(Event, kind="superdead.FightEnded", record="story"):
    pinned: bool = True
    showdown: bool
    rounds: int
    bitten: list[str]


@dataclass(frozen=True)
class Cast:
    """Those whom a GM brings into a fight."""

    foes: Sequence[Extra] = ()
    hidden: Sequence[Extra] = ()
    allies: Sequence[Extra] = ()
    bystanders: Sequence[Extra] = ()
    rivals: Sequence[Hero] = ()  # heroes who are against the others
    feet: int = USUAL_FEET["close"]


def cast_of(
    play: SuperPlay,
    foes: str | None,
    feet: int = USUAL_FEET["close"],
    *,
    hidden: str | None = None,
    allies: str | None = None,
    bystanders: str | None = None,
) -> Cast:
    foes, rivals = muster.without_heroes(play, foes)
    cast = Cast(
        muster.read(play, foes, feet),
        muster.read(play, hidden, feet),
        muster.read(play, allies),
        muster.read(play, bystanders),
        rivals,
        feet,
    )
    if any(each.kind for each in [*cast.allies, *cast.bystanders]):
        raise Refusal("Zombies are nobody's friends. List them among the foes.")
    ids = [each.id for each in [*cast.foes, *cast.hidden, *cast.allies, *cast.bystanders]]
    if len(set(ids)) < len(ids):
        raise Refusal("One of your NPCs is listed twice. Put them on one side.")
    return cast


def occupied(play: SuperPlay) -> dict[str, int]:
    fights = play.state.fights.values()
    return {
        **rest.resting(play),
        **{key: each.channel_id for each in fights for key in each.heroes},
    }


def begin(play: SuperPlay) -> Fight:
    """With those in this scene."""
    if play.channel_id in play.state.fights:
        raise Refusal("A fight is under way here. Use /combat add, or /combat end first.")
    if len(play.state.fights) >= MAX_FIGHTS:
        raise Refusal(f"A campaign holds {MAX_FIGHTS} fights at once. End one with /combat end.")
    heroes = {hero.id: Fighter(id=hero.id) for hero in whereabouts.gather(play)}
    if not heroes:
        raise whereabouts.nobody("fight")
    play.state.heard.pop(play.channel_id, None)
    play.state.fights[play.channel_id] = fight = Fight(
        id=play.new_id(), channel_id=play.channel_id, heroes=heroes, time=play.state.time
    )
    return fight


def start(play: SuperPlay, cast: Cast) -> list[Event]:
    """Zombies that have just arrived are in it too."""
    fight = begin(play)
    arrivals.take_in(play, fight, cast.feet)
    events = _admit(play, fight, cast)
    if not (fight.foes or fight.hidden or cast.rivals):
        raise Refusal("There is nobody to fight. Name some foes, such as 2 criminals, 5 shamblers.")
    return opened(play, fight, events)


def opened(play: SuperPlay, fight: Fight, events: list[Event]) -> list[Event]:
    for ally in people.stand_ins(play):
        if not play.state.fight_with(ally.id):
            [extra] = muster.read(play, ally.name)
            enlist(play, fight, extra, "ally")
    woken = rest.wake_for_a_fight(play)
    return [*woken, *events, *board.views(play, fight, repost=True), board.screened(play, fight)]


def bring(play: SuperPlay, cast: Cast) -> list[Event]:
    """Into the fight here, or into a new one."""
    if play.channel_id not in play.state.fights and not cast.hidden:
        return start(play, cast)
    fight = positions.fight_here(play)
    return changed(play, fight, _admit(play, fight, cast))


def _admit(play: SuperPlay, fight: Fight, cast: Cast) -> list[Event]:
    coming = [*cast.foes, *cast.hidden, *cast.allies, *cast.bystanders]
    if len(fight.extras) + len(fight.hidden) + len(coming) > MAX_FOES:
        raise Refusal(f"A fight holds {MAX_FOES} foes. Remove the fallen with /combat remove.")
    if fight.showdown and any(each.kind for each in coming):
        raise Refusal("Zombies have no place in a showdown. End it, then use /combat start.")
    fight.hidden = {**fight.hidden, **{each.id: each for each in cast.hidden}}
    for rival in cast.rivals:
        _turn_on_the_rest(play, fight, rival, cast)
    for extra in cast.allies:
        enlist(play, fight, extra, "bystander" if extra.side == "bystander" else "ally")
    for extra in cast.bystanders:
        enlist(play, fight, extra, "bystander")
    named = [each for each in cast.foes if each.roster_key]
    if len(named) == 1 and not any(each.leader for each in [*fight.foes.values(), *cast.foes]):
        named[0].leader = True
    return [event for foe in cast.foes for event in enlist(play, fight, foe, "foe")]


def _turn_on_the_rest(play: SuperPlay, fight: Fight, rival: Hero, cast: Cast) -> None:
    if gone := conditions.departure(rival):
        raise Refusal(gone)
    if rival.id not in fight.heroes:
        _enter(play, fight, rival)
    loyal = [key for key in fight.heroes if all(key != each.id for each in cast.rivals)]
    if not loyal:
        raise Refusal("That leaves them nobody to fight. Name only one side among the foes.")
    fight.heroes[rival.id].turncoat = True
    fight.heroes[rival.id].at = max(fight.heroes[key].at for key in loyal) + cast.feet


def enlist(play: SuperPlay, fight: Fight, extra: Extra, side: Side) -> list[Event]:
    if extra.npc:
        extra.npc.side, extra.npc.met = side, True
        if side == "foe":
            extra.npc.player_id = NOBODY
    block = npcs.STAT_BLOCKS.get(extra.name)
    unique = extra.roster_key or (block and block.named)
    arrivals.enlist(play, fight, extra, lettered=bool(extra.npc and not unique))
    return arrivals.dread(play, extra)


def changed(play: SuperPlay, fight: Fight, events: list[Event]) -> list[Event]:
    """After a GM's change to the sides."""
    if fight.phase == "over" and Ground(play, fight).contested:
        fight.phase = "movement"
    return [*phases.conclude(play, fight, events), board.screened(play, fight)]


def join(play: SuperPlay, fight: Fight, hero: Hero) -> list[Event]:
    _enter(play, fight, hero)
    return changed(play, fight, [])


def _enter(play: SuperPlay, fight: Fight, hero: Hero) -> None:
    """Beside whoever is hindmost."""
    if play.state.fight_with(hero.id):
        raise Refusal(f"{hero.name} is in a fight already. Use /combat remove there first.")
    whereabouts.move(play, [hero])
    rear = min(Ground(play, fight).party, key=lambda each: each.at, default=None)
    fight.heroes[hero.id] = Fighter(id=hero.id, at=rear.at if rear else 0)
    for horde in fight.foes.values():
        if rear and rear.id in horde.ranges:
            horde.ranges[hero.id] = horde.ranges[rear.id]


def reveal(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    foe = positions.find(play, fight, name)
    if foe.id not in fight.hidden:
        raise Refusal("They are in plain sight already.")
    return changed(play, fight, enlist(play, fight, fight.hidden.pop(foe.id), "foe"))


def remove(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    fighter = positions.find(play, fight, name)
    if fight.hidden.pop(fighter.id, None):
        return [board.screened(play, fight)]
    report.note(fight, [Became(name=positions.name_of(play, fighter), state="gone")])
    return changed(play, fight, waiting.dismiss(play, fight, fighter))


def rise(play: SuperPlay, corpse_id: str, *, mutant: bool) -> list[Event]:
    """Where they stood, or with no fight there, among the living."""
    if (corpse := play.state.corpses.pop(corpse_id, None)) is None:
        raise Refusal("They have risen already, or too long ago. Use /zombie spawn.")
    fight = play.state.fight_with(corpse.fighter_id or "")
    fallen = fight and fight.fighter(corpse.fighter_id or "")
    play = play.at(fight.channel_id if fight else corpse.channel_id)
    risen = new_mutant(play, "shambler", corpse.powers, USUAL_FEET["immediate"])
    risen.name, risen.npc = corpse.name + RISEN, risen.npc if mutant else None
    fresh = play.channel_id not in play.state.fights
    fight = begin(play) if fresh else positions.fight_here(play)
    if fight.showdown:
        fight.showdown, fight.phase, fight.serial = None, "movement", fight.serial + 1
    events = waiting.dismiss(play, fight, fallen) if fallen else []
    arrivals.enlist(play, fight, risen)
    risen.at = fallen.at if fallen else risen.at
    report.note(fight, [Became(name=corpse.name, state="risen")])
    events = opened(play, fight, events) if fresh else changed(play, fight, events)
    for event in events:
        event.channel_id = event.channel_id or fight.channel_id
    return events


def new_mutant(play: SuperPlay, kind: Kind, powers: list[Power], feet: int) -> Extra:
    npc = npcs.from_stat_block(play, "Scientist", f"Mutant {kind}")
    npc.sheet.scores |= {"athletics": ZOMBIE_ATHLETICS[kind], "intelligence": 2}
    npc.sheet.powers = powers
    return Extra(id=play.new_id(), name=npc.name, npc=npc, kind=kind, at=feet)


def end(play: SuperPlay, fight: Fight) -> list[Event]:
    """For the heroes in its scene, being hurt and suppression pass. Its timers keep running."""
    play = play.at(fight.channel_id)
    heroes = [positions.body(play, hero) for hero in fight.heroes.values()]
    friends = [*fight.heroes.values(), *fight.allies.values()]
    bitten = [positions.name_of(play, each) for each in friends if each.bitten]
    events = [event for each in friends for event in waiting.excuse(play, fight, each.id)]
    fight.lunges, fight.engulfed, fight.wild_surges = {}, [], []
    results = [
        e.model_copy(update={"feat": None, "unnamed_injuries": {}})
        for e in board.views(play, fight)[:-1]
    ]
    for extra in fight.extras:
        waiting.dismiss(play, fight, extra)
    del play.state.fights[fight.channel_id]
    play.state.heard.pop(fight.channel_id, None)
    play.state.echoes.pop(fight.channel_id, None)
    subject = f"state/fights/{fight.channel_id}"
    ended = FightEnded(
        subject=subject, showdown=fight.showdown is not None, rounds=fight.round, bitten=bitten
    )
    escaped = [hero for hero in whereabouts.here(play) if hero.id not in fight.heroes]
    rested = time_passing.let_rest([*heroes, *escaped])
    events = [*results, ended, *rested, *events, *arrivals.announce_again(play)]
    for event in events:
        event.channel_id = fight.channel_id
    return events


def end_scene(play: SuperPlay) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    for key in arrivals.waiting(play):
        del play.state.arrivals[key]
    return [*(end(play, fight) if fight else []), *time_passing.end_scene(play)]
