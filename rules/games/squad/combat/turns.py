"""What a survivor can do with a turn, other than attack."""

from collections.abc import Callable

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.squad.combat import battles, odour
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import moves, npcs
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model import order
from rules.games.squad.model.ladder import Check, check
from rules.games.squad.model.state import MAX_DISTANCE, Battle, SquadPlay, Survivor

_CHASE = 3  # the target against a zombie that is just as fast


class Passed(Event, kind="squad.Passed"):
    name: str


class Opened(Event, kind="squad.Opened"):
    name: str
    steps: int


class FellBack(Event, kind="squad.FellBack"):
    name: str
    distances: dict[str, int]  # by zombie


class Escaped(Event, kind="squad.Escaped"):
    name: str
    vehicle: str | None
    chase: Check | None = None


class RunDown(Event, kind="squad.RunDown"):
    name: str
    zombie: str
    chase: Check


def whose_turn(play: SquadPlay, battle: Battle) -> Survivor:
    """For the board's buttons, which act for whoever is next."""
    if (survivor := order.survivor_up(play, battle)) is None:
        raise Refusal("No survivor is next. A GM moves the fight on with /squad next.")
    return characters.claim(play, survivor)


def medic(play: SquadPlay, patient: Survivor, kit: str) -> Survivor:
    """For a card that names no healer: whichever of the caller's survivors can give that."""

    def can_give(healer: Survivor) -> bool:
        able = moves.may(play, healer, Move.TREAT) and healer in whereabouts.here(play)
        offers = moves.treatments(play, healer) if able else []
        return any(each is patient and kit in ("", item.name) for each, item in offers)

    found, current = filter(can_give, characters.playable(play)), characters.current(play)
    healer = max(found, key=lambda each: each is current, default=None)
    return characters.claim(play, healer or characters.find(play, None))


def play_out(
    play: SquadPlay,
    battle: Battle,
    survivor: Survivor,
    deed: Callable[[], list[Event]],
    *others: Survivor,
) -> list[Event]:
    """Any turn: the stench on them or on those whom they go to, the deed, and the next turn."""
    smelled = odour.breathe(play, battle, survivor, odour.beside(battle, survivor, *others))
    done = [] if smelled and not smelled.check.passed else deed()
    return [*done[:1], *filter(None, [smelled]), *done[1:], *battles.settle(play, battle)]


def pass_turn(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
    moves.make(play, survivor, Move.PASS)
    return play_out(play, battle, survivor, lambda: [Passed(name=survivor.name)])


def make_an_opening(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
    """The next attack, by anyone, is a die higher. So no die is too small to be of use."""

    def deed() -> list[Event]:
        battle.openings += 1
        return [Opened(name=survivor.name, steps=battle.openings)]

    moves.make(play, survivor, Move.OPENING)
    return play_out(play, battle, survivor, deed)


def fall_back(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
    """They put their Move between themselves and each zombie that is on them."""

    def deed() -> list[Event]:
        for zombie in (hunters := moves.hunters(battle, survivor)):
            zombie.distance = min(zombie.distance + moves.pace(battle), MAX_DISTANCE)
        return [FellBack(name=survivor.name, distances={e.label: e.distance for e in hunters})]

    moves.make(play, survivor, Move.FALL_BACK)
    return play_out(play, battle, survivor, deed)


def run(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
    moves.make(play, survivor, Move.RUN)
    return play_out(play, battle, survivor, lambda: [_flee(play, battle, survivor)])


def treat(play: SquadPlay, healer: Survivor, patient: Survivor, kit: str | None) -> list[Event]:
    """In a fight it takes the healer's turn."""
    moves.make(play, healer, Move.TREAT)
    if not moves.is_within_reach(play, healer, patient):
        play.bar(
            f"{healer.name} can't get to {patient.name}. Both must be in this scene, and in its "
            "fight or out of it."
        )
    chosen = wounds.kit_for(play, healer, patient, kit)

    def deed() -> list[Event]:
        return [wounds.heal(play, healer, patient, chosen)]

    battle = play.state.battle_with(healer.id)
    return play_out(play, battle, healer, deed, patient) if battle else deed()


def _flee(play: SquadPlay, battle: Battle, survivor: Survivor) -> Event:
    """A zombie that can keep up makes it a chase, which the die's top face always wins."""
    vehicle, die = play.state.vehicle_of(survivor.id), survivor.sheet.health
    getaway = vehicle.name if vehicle and not vehicle.wrecked else None
    gains = {
        each.label: npcs.pace(battle, each) - each.distance - moves.pace(battle)
        for each in battle.zombies.values()
    }
    zombie, gain = max(gains.items(), key=lambda pair: pair[1], default=("", -1))
    chase = None if getaway or gain < 0 else check(play.dice, die, min(_CHASE + gain, die))
    if chase and not chase.passed:
        return RunDown(name=survivor.name, zombie=zombie, chase=chase)
    battles.withdraw(play, battle, survivor.id)
    return Escaped(name=survivor.name, vehicle=getaway, chase=chase)
