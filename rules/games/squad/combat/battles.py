"""A fight's start and end, who is in it, and the passing of its turns."""

from rules.campaigns import characters, reminders, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.squad.combat import board
from rules.games.squad.harm import bites, wounds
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


class Joined(Event, kind="squad.Joined"):
    name: str
    alertness: Check | None
    initiative: Throw


class Left(Event, kind="squad.LeftTheFight"):
    name: str


class Ended(Event, kind="squad.Ended"):
    pinned: bool = True  # it takes the board's place
    rounds: int
    patients: list[wounds.Patient]


def occupied(play: SquadPlay) -> dict[str, int]:
    return {key: each.channel_id for each in play.state.battles.values() for key in each.fighters}


def fight(
    play: SquadPlay, npc: Npc, count: int, *, surprise: bool | None, in_water: bool | None
) -> list[Event]:
    """Start this channel's fight with these zombies, or add them to it."""
    battle = play.state.battles.get(play.channel_id)
    joined: list[Event] = []
    if battle is None:
        digging = "digging" in npc.powers
        steps = -digging if (digging if surprise is None else surprise) else None
        battle, joined = _start(play, steps)
    elif surprise:
        raise Refusal("Surprise is rolled only as a fight starts. Use /gm ask for a later scare.")
    if in_water is not None:
        battle.in_water = in_water
    if len(battle.zombies) + count > MAX_ZOMBIES:
        raise Refusal(f"A fight holds {MAX_ZOMBIES} zombies at once. Send the rest in later.")
    for _ in range(count):
        spawn(play, battle, npc, alone=count == 1)
    return [Appeared(name=npc.name, count=count), *joined, *settle(play, battle)]


def spawn(play: SquadPlay, battle: Battle, npc: Npc, *, alone: bool = True) -> None:
    zombie = Zombie(**npc.model_dump(), id=play.new_id(), hp=npc.max_hp)
    if not alone or fold(npc.name) in map(fold, names(play, battle).values()):
        zombie.number = battle.numbered = battle.numbered + 1
    battle.zombies[zombie.id] = zombie


def join(play: SquadPlay, survivor: Survivor) -> list[Event]:
    battle = board.here(play)
    if play.state.battle_with(survivor.id):
        raise Refusal(f"{survivor.name} is in a fight already. See /squad board in its channel.")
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


def spend_turn(play: SquadPlay, battle: Battle, survivor: Survivor) -> Fighter:
    if survivor.id not in battle.fighters:
        raise Refusal(f"{survivor.name} isn't in this fight. Use /squad join.")
    if (whose := board.survivor_up(play, battle)) is not survivor:
        play.bar(f"{whose.name + ' is' if whose else 'The zombies are'} next, not {survivor.name}.")
    battle.fighters[survivor.id].acted = True
    return battle.fighters[survivor.id]


def settle(play: SquadPlay, battle: Battle) -> list[Event]:
    """After anything happens: end the fight or the round if it is over, and move the board down."""
    if not (battle.zombies and board.present(play, battle)):
        return end(play, battle)
    battle.turn += 1
    reminders.restart(play, battle.channel_id)
    hidden = [] if board.up(play, battle) else _next_round(play, battle)
    return [board.view(play, battle, repost=True), *hidden]


def go_on_without_the_gone(play: SquadPlay) -> list[Event]:
    """Whoever was last in the round may have gone off stage, by any road."""
    stalled = [
        e for e in play.state.battles.values() if board.present(play, e) and not board.up(play, e)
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
    reminders.drop(play, battle.channel_id)
    party = board.present(play, battle)
    ended = Ended(
        subject=board.subject(battle),
        channel_id=battle.channel_id,
        rounds=battle.round,
        patients=wounds.patients(party, party),
    )
    return [ended, *hidden]


def end_scene(play: SquadPlay) -> list[Event]:
    battle = play.state.battles.get(play.channel_id)
    return end(play, battle) if battle else []


def _start(play: SquadPlay, surprise_steps: int | None) -> tuple[Battle, list[Event]]:
    if not (party := whereabouts.gather(play)):
        raise whereabouts.nobody("fight")
    if len(play.state.battles) >= MAX_BATTLES:
        raise Refusal(f"A campaign holds {MAX_BATTLES} fights. Use /squad end on one first.")
    battle = Battle(id=play.new_id(), channel_id=play.channel_id)
    play.state.battles[play.channel_id] = battle
    return battle, [_enter(play, battle, each, surprise_steps) for each in party]


def _enter(play: SquadPlay, battle: Battle, survivor: Survivor, steps: int | None) -> Joined:
    die = survivor.sheet.survival
    alertness = None if steps is None else check(play.dice, step(die, steps), _ALERT)
    initiative = throw(play.dice, die)
    battle.fighters[survivor.id] = Fighter(
        id=survivor.id,
        initiative=initiative.face,
        surprised=bool(alertness and not alertness.passed),
    )
    return Joined(name=survivor.name, alertness=alertness, initiative=initiative)


def _next_round(play: SquadPlay, battle: Battle) -> list[Event]:
    battle.round += 1
    for fighter in battle.fighters.values():
        fighter.acted = fighter.surprised = False
    for zombie in battle.zombies.values():
        zombie.acted = False
    return bites.count_down(play, battle)
