"""What a survivor may do now. Every command, sheet and board asks here, and nowhere else."""

from collections.abc import Callable, Iterator
from enum import StrEnum

from rules.campaigns import whereabouts
from rules.core.refusal import Barred, Refusal
from rules.games.squad.heroes import npcs
from rules.games.squad.model import order
from rules.games.squad.model.ladder import step
from rules.games.squad.model.sheet import Stuff
from rules.games.squad.model.state import MAX_OPENINGS, Battle, SquadPlay, Survivor, Zombie

_MOVE = 4
_SWIM = 2


class Move(StrEnum):
    TASK = "task"  # alone, or on a card that the party shares
    ATTACK = "attack"
    OPENING = "opening"
    FALL_BACK = "fall back"
    RUN = "run"
    PASS = "pass"
    TREAT = "treat"
    JOIN = "join"
    RIDE = "ride"
    DRIVE = "drive"
    TAKE = "take"
    DROP = "drop"
    RAISE = "raise"


# Each gives what stands in the way: a `Barred` if a GM may allow it all the same.
Need = Callable[[SquadPlay, Survivor], Iterator[Refusal]]

_EFFORTLESS = (Move.TAKE, Move.RAISE)


def open_to(play: SquadPlay, survivor: Survivor) -> list[Move]:
    """In this scene, and only those that have something to work on."""
    battle = play.state.battle_with(survivor.id)
    useful = {
        Move.ATTACK: bool(battle and targets(battle, survivor)),
        Move.TREAT: bool(treatments(play, survivor)),
        Move.RIDE: bool(play.state.vehicles),
        Move.DROP: bool(survivor.sheet.stuff),
    }
    return [move for move in Move if useful.get(move, True) and may(play, survivor, move)]


def may(play: SquadPlay, survivor: Survivor, move: Move) -> bool:
    return not any(_obstacles(play, survivor, move))


def is_fit(survivor: Survivor, move: Move) -> bool:
    """As far as their own sheet decides it."""
    return not any(_unfit(survivor, move))


def require(play: SquadPlay, survivor: Survivor, move: Move) -> None:
    found = list(_obstacles(play, survivor, move))
    if final := next((each for each in found if not isinstance(each, Barred)), None):
        raise final
    for each in found:
        play.bar(str(each))


def make(play: SquadPlay, survivor: Survivor, move: Move) -> None:
    """Require it, and use up the turn that it takes."""
    require(play, survivor, move)
    if _their_turn in _NEEDS.get(move, ()) and (battle := play.state.battle_with(survivor.id)):
        battle.fighters[survivor.id].acted = True


def attack_die(battle: Battle, survivor: Survivor, *, headshot: bool = False) -> int:
    return step(survivor.sheet.survival, battle.openings - headshot)


def targets(battle: Battle, survivor: Survivor, *, headshot: bool = False) -> list[Zombie]:
    """Those that their die can hit, with any that is on them first."""
    die = attack_die(battle, survivor, headshot=headshot)
    found = (each for each in battle.zombies.values() if each.class_number <= die)
    return sorted(found, key=lambda each: (each.prey_id != survivor.id, each.distance))


def pace(battle: Battle) -> int:
    """A survivor's Move."""
    return _SWIM if battle.in_water else _MOVE


def hunters(battle: Battle, survivor: Survivor) -> list[Zombie]:
    return [each for each in battle.zombies.values() if each.prey_id == survivor.id]


def is_within_reach(play: SquadPlay, healer: Survivor, patient: Survivor) -> bool:
    """In one scene, and both in its fight or neither."""
    where, fight_of = whereabouts.scenes(play), play.state.battle_with
    together = healer is patient or where[patient.id] == play.channel_id
    return together and fight_of(healer.id) is fight_of(patient.id)


def unused_kits(play: SquadPlay, healer: Survivor, patient: Survivor) -> list[Stuff]:
    """The best first."""
    used = play.state.treated.get(patient.id, [])
    kits = (each for each in healer.sheet.stuff if each.kind == "medicine")
    return sorted((e for e in kits if (healer.id, e.name) not in used), key=lambda e: -e.die)


def treatments(play: SquadPlay, healer: Survivor) -> list[tuple[Survivor, Stuff]]:
    """Whom they could treat and with what, the worst hurt first."""
    hurt = (each for each in whereabouts.here(play) if each.sheet.damage)
    return [
        (patient, kit)
        for patient in sorted(hurt, key=lambda each: each.sheet.hp)
        for kit in unused_kits(play, healer, patient)
        if is_within_reach(play, healer, patient)
    ]


def _obstacles(play: SquadPlay, survivor: Survivor, move: Move) -> Iterator[Refusal]:
    yield from _unfit(survivor, move)
    for need in _NEEDS.get(move, ()):
        yield from need(play, survivor)


def _unfit(survivor: Survivor, move: Move) -> Iterator[Refusal]:
    name, sheet = survivor.name, survivor.sheet
    if move is Move.DROP:  # what the dead carried is for the living to take
        return
    if not sheet.alive:
        yield Refusal(
            f"{name} is {sheet.condition}. Play on with /character create, or mend a mistake with "
            "/character set."
        )
    elif move in _EFFORTLESS:
        return
    elif survivor.retired or survivor.away:
        yield Barred(f"{name} is off stage. Bring them back with /character first.")
    elif sheet.condition == "out cold":
        yield Barred(
            f"{name} is out cold until medicine or a night's rest brings them to 1 HP. Meanwhile, "
            "/character create gives you someone else to play."
        )


def _in_this_scene(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    battle = play.state.battle_with(survivor.id)
    if battle and battle.channel_id != play.channel_id:
        yield Refusal(f"{survivor.name} is in a fight in another scene. Act there, or run from it.")


def _a_fight(play: SquadPlay, _survivor: Survivor) -> Iterator[Refusal]:
    if play.channel_id not in play.state.battles:
        yield Refusal("There is no fight in this channel. A GM starts one with /squad fight.")


def _fighting(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    yield from _in_this_scene(play, survivor)
    yield from _a_fight(play, survivor)
    if play.state.battle_with(survivor.id) is None:
        yield Refusal(f"{survivor.name} isn't in this fight. Use /squad join.")


def _free(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    if play.state.battle_with(survivor.id):
        yield Refusal(f"{survivor.name} is in a fight already. See /squad board in its channel.")


def _their_turn(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    battle = play.state.battle_with(survivor.id)
    if battle and (up := order.survivor_up(play, battle)) is not survivor:
        who = f"{up.name} is" if up else "The zombies are"
        yield Barred(f"{who} next, not {survivor.name}. Wait for your turn.")


def _room_to_improve(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    battle = play.state.battle_with(survivor.id)
    if battle and battle.openings >= MAX_OPENINGS:
        yield Refusal("The next attack can't get any better. Make it.")


def _a_slow_hunter(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    if (battle := play.state.battle_with(survivor.id)) is None:
        return
    near = [each for each in hunters(battle, survivor) if each.distance <= npcs.pace(battle, each)]
    if not any(each.distance + pace(battle) > npcs.pace(battle, each) for each in near):
        yield Refusal(f"Nothing on {survivor.name} is slow enough to fall back from. Try Run.")


def _a_vehicle(play: SquadPlay, survivor: Survivor) -> Iterator[Refusal]:
    vehicle = play.state.vehicle_of(survivor.id)
    if vehicle is None:
        yield Refusal(f"{survivor.name} is on foot. Get in something with /squad ride.")
    elif vehicle.handling is None:
        yield Refusal(f"{vehicle.name} has no Handling die yet. A GM sets it with /squad vehicle.")
    elif vehicle.wrecked:
        yield Barred(f"{vehicle.name} is wrecked. A GM repairs it with /squad vehicle.")


_NEEDS: dict[Move, tuple[Need, ...]] = {
    Move.ATTACK: (_fighting, _their_turn),
    Move.OPENING: (_fighting, _room_to_improve, _their_turn),
    Move.FALL_BACK: (_fighting, _a_slow_hunter, _their_turn),
    Move.RUN: (_fighting, _their_turn),
    Move.PASS: (_fighting, _their_turn),
    Move.TREAT: (_in_this_scene, _their_turn),
    Move.JOIN: (_a_fight, _free),
    Move.RIDE: (_in_this_scene,),
    Move.DRIVE: (_a_vehicle,),
}
