"""A fight's start and end, who is in it, and the passing of its turns."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.squad.combat import board
from rules.games.squad.harm import bites, wounds
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model import order
from rules.games.squad.model.ladder import Check, Throw, check, step, throw
from rules.games.squad.model.state import (
    MAX_BATTLES,
    MAX_ZOMBIES,
    Battle,
    Fighter,
    Npc,
    SquadPlay,
    Survivor,
    Zombie,
)

_ALERT = 4


class Appeared(Event, kind="squad.Appeared", record="headline"):
    name: str
    count: int
    distance: int


class Startled(Event, kind="squad.Startled"):
    """A surprise in a fight that is under way."""

    name: str
    alertness: Check


class Joined(Event, kind="squad.Joined"):
    name: str
    alertness: Check | None
    initiative: Throw


class Left(Event, kind="squad.LeftTheFight"):
    name: str


class Ended(Event, kind="squad.Ended", record="story"):
    pinned: bool = True  # it takes the board's place
    rounds: int
    treatments: list[wounds.Treatment]


def occupied(play: SquadPlay) -> dict[str, int]:
    return {key: each.channel_id for each in play.state.battles.values() for key in each.fighters}


def fight(
    play: SquadPlay,
    npc: Npc,
    count: int,
    *,
    surprise: bool | None,
    in_water: bool | None,
    distance: int = 0,
) -> list[Event]:
    """Start this channel's fight with these zombies, or add them to it."""
    digging = "digging" in npc.powers
    steps = -digging if (digging if surprise is None else surprise) else None
    if battle := play.state.battles.get(play.channel_id):
        met = _reinforce(play, battle, steps)
    else:
        battle, met = _start(play, steps)
    if in_water is not None:
        battle.in_water = in_water
    if len(battle.zombies) + count > MAX_ZOMBIES:
        raise Refusal(f"A fight holds {MAX_ZOMBIES} zombies at once. Send the rest in later.")
    for _ in range(count):
        spawn(play, battle, npc, alone=count == 1).distance = distance
    return [Appeared(name=npc.name, count=count, distance=distance), *met, *settle(play, battle)]


def spawn(play: SquadPlay, battle: Battle, npc: Npc, *, alone: bool = True) -> Zombie:
    zombie = Zombie(**npc.model_dump(), id=play.new_id(), hp=npc.max_hp)
    if not alone or fold(npc.name) in map(fold, names(play, battle).values()):
        zombie.number = battle.numbered = battle.numbered + 1
    battle.zombies[zombie.id] = zombie
    return zombie


def join(play: SquadPlay, survivor: Survivor) -> list[Event]:
    moves.make(play, survivor, Move.JOIN)
    battle = board.here(play)
    whereabouts.move(play, [survivor])
    return [_enter(play, battle, survivor, None), *settle(play, battle)]


def names(play: SquadPlay, battle: Battle) -> dict[str, str]:
    """Everyone in it, by id."""
    survivors = {key: characters.by_id(play, key).name for key in battle.fighters}
    return {**{key: zombie.label for key, zombie in battle.zombies.items()}, **survivors}


def remove(play: SquadPlay, name: str) -> list[Event]:
    battle = board.here(play)
    key, name = choose(name, list(names(play, battle).items()), "fighter", lambda pair: pair[1])
    battle.zombies.pop(key, None)
    withdraw(play, battle, key)
    return [Left(name=name), *settle(play, battle)]


def withdraw(play: SquadPlay, battle: Battle, survivor_id: str) -> None:
    if battle.fighters.pop(survivor_id, None):
        play.state.treated.pop(survivor_id, None)
    for zombie in battle.zombies.values():
        if zombie.prey_id == survivor_id:
            zombie.prey_id = None


def settle(play: SquadPlay, battle: Battle) -> list[Event]:
    """After anything happens: end the fight or the round if it is over, and move the board down."""
    if not (battle.zombies and order.present(play, battle)):
        return end(play, battle)
    battle.turn += 1
    hidden = [] if order.up(play, battle) else _next_round(play, battle)
    return [board.view(play, battle, repost=True), *hidden]


def go_on_without_the_gone(play: SquadPlay) -> list[Event]:
    """Whoever was last in the round may have gone off stage, by any road."""
    stalled = [
        e for e in play.state.battles.values() if order.present(play, e) and not order.up(play, e)
    ]
    return [event for battle in stalled for event in settle(play, battle)]


def settle_around(play: SquadPlay, survivor: Survivor) -> list[Event]:
    battle = play.state.battle_with(survivor.id)
    return settle(play, battle) if battle else []


def end(play: SquadPlay, battle: Battle) -> list[Event]:
    """Its last round counts, however short."""
    hidden = bites.count_down(play, battle)
    for survivor_id in battle.fighters:
        play.state.treated.pop(survivor_id, None)
    del play.state.battles[battle.channel_id]
    last = _ended(play.at(battle.channel_id), battle.round)
    if last.treatments:
        lulls = [*play.state.lulls.items(), (battle.channel_id, battle.round)]
        play.state.lulls = dict(lulls[-MAX_BATTLES:])
    return [last, *hidden]


def follow_the_healing(play: SquadPlay) -> list[Event]:
    """The card that ended a fight offers medicine for as long as there is some to give."""
    events: list[Event] = []
    for channel_id, rounds in list(play.state.lulls.items()):
        last = _ended(play.at(channel_id), rounds)
        if channel_id not in play.state.battles:  # an import may bring both to one channel
            events.append(last.model_copy(update={"quiet": True, "pinned": False}))
        if not last.treatments:
            del play.state.lulls[channel_id]
    return events


def end_scene(play: SquadPlay) -> list[Event]:
    battle = play.state.battles.get(play.channel_id)
    return end(play, battle) if battle else []


def _ended(play: SquadPlay, rounds: int) -> Ended:
    return Ended(
        subject=board.subject(play.channel_id),
        channel_id=play.channel_id,
        rounds=rounds,
        treatments=wounds.treatments(play, whereabouts.here(play)),
    )


def _start(play: SquadPlay, surprise_steps: int | None) -> tuple[Battle, list[Event]]:
    if not (party := whereabouts.gather(play)):
        raise whereabouts.nobody("fight")
    if len(play.state.battles) >= MAX_BATTLES:
        raise Refusal(f"A campaign holds {MAX_BATTLES} fights. Use /squad end on one first.")
    battle = Battle(id=play.new_id(), channel_id=play.channel_id)
    play.state.battles[play.channel_id] = battle
    play.state.lulls.pop(play.channel_id, None)
    return battle, [_enter(play, battle, each, surprise_steps) for each in party]


def _reinforce(play: SquadPlay, battle: Battle, surprise_steps: int | None) -> list[Event]:
    """Those in it may be surprised, and anyone else whom the GM names joins it."""
    events: list[Event] = []
    for survivor in order.present(play, battle):
        fighter = battle.fighters[survivor.id]
        if surprise_steps is not None and survivor.sheet.condition == "up" and not fighter.stunned:
            alertness = _stay_alert(play, survivor, surprise_steps)
            fighter.surprised = not alertness.passed
            events.append(Startled(name=survivor.name, alertness=alertness))
    named = [e for e in whereabouts.reached(play) if play.named and e.id not in battle.fighters]
    return [*events, *(_enter(play, battle, each, surprise_steps) for each in named)]


def _stay_alert(play: SquadPlay, survivor: Survivor, steps: int) -> Check:
    return check(play.dice, step(survivor.sheet.survival, steps), _ALERT)


def _enter(play: SquadPlay, battle: Battle, survivor: Survivor, steps: int | None) -> Joined:
    alertness = None if steps is None else _stay_alert(play, survivor, steps)
    initiative = throw(play.dice, survivor.sheet.survival)
    battle.fighters[survivor.id] = Fighter(
        id=survivor.id,
        initiative=initiative.face,
        surprised=bool(alertness and not alertness.passed),
    )
    return Joined(name=survivor.name, alertness=alertness, initiative=initiative)


def _next_round(play: SquadPlay, battle: Battle) -> list[Event]:
    battle.round += 1
    for fighter in battle.fighters.values():
        if not fighter.acted:  # or the turn that they must lose is still to come
            fighter.retching &= fighter.surprised  # each costs a turn of its own
            fighter.surprised = False
        fighter.acted = False
    for zombie in battle.zombies.values():
        zombie.acted = False
    return bites.count_down(play, battle)
