"""Declaring: the dials that a fighter has, turned by a board's buttons, a menu or a command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from rules import characters
from rules.events import Event, Receipt
from rules.model import Model
from rules.refusal import Refusal
from rules.superdead.combat import arms, board, duels, field, flow, movement
from rules.superdead.combat.fight import FULL_COVER, Fight, Fighter, Foe, Lunge, Move
from rules.superdead.items import BANDS
from rules.superdead.sheet import MAX_WOUNDS
from rules.superdead.state import SuperPlay
from rules.typed import choose, read_list, read_number

MOVES: dict[Move, str] = dict(
    zip(
        get_args(Move),
        [
            "Hold",
            "Advance",
            "Withdraw",
            "Reckless advance",
            "Reckless sprint away",
            "Take cover",
            "Suppressive fire",
            "Run from the horde",
        ],
        strict=True,
    )
)
_COVER = {
    0: "None",
    1: "Hard, +1",
    2: "Very hard, +2",
    4: "Extremely hard, +4",
    FULL_COVER: "Complete",
}
_SPREADS = {
    "one": "All on one zombie",
    "kills": "Split for the most kills",
    "all": "Spread over all",
}
_MOST_LUNGES = 50


@dataclass(frozen=True)
class Dial:
    options: Mapping[str, str]  # labels by value; empty when it takes a number
    current: Sequence[str]
    write: Callable[[Sequence[str]], None]
    several: bool = False


class Setting(Model):
    options: dict[str, str]
    current: list[str]
    several: bool


class Panel(Receipt):
    fight_id: str
    fighter_id: str
    name: str
    settings: dict[str, Setting]
    foe: bool
    hidden: bool
    page: int


def speaker(play: SuperPlay, fight: Fight, name: str | None = None) -> Fighter:
    """The hero named, or the caller's. With several in the fight, one who has yet to declare."""
    theirs = [
        h for h in board.awaited(play, fight) if characters.is_theirs(play, field.body(play, h))
    ]
    if (
        name is None
        and theirs
        and not any(h.id == getattr(characters.current(play), "id", None) for h in theirs)
    ):
        return theirs[0]
    hero = characters.acting(play, name)
    if hero.id not in fight.heroes:
        raise Refusal(f"{hero.name} isn't in this fight. A GM brings them in with /combat add.")
    return fight.heroes[hero.id]


def commanded(play: SuperPlay, fight: Fight, name: str) -> Fighter:
    """Anyone for a GM, and for a player, only their own hero."""
    if not play.by_gm:
        return speaker(
            play, fight, characters.by_id(play, name).name if name in fight.heroes else name
        )
    return field.find(play, fight, name)


def check_open(play: SuperPlay, fight: Fight, fighter: Fighter, serial: int | None = None) -> None:
    if serial not in (None, fight.serial):
        raise Refusal("That board is from an earlier phase. Use the latest, or /combat show.")
    if fight.showdown:
        raise Refusal("This is a showdown. Use its buttons, or /showdown act.")
    if fight.resolving:
        raise Refusal("This phase is being resolved. Answer its result card, or wait for the next.")
    if fighter not in board.called_on(play, fight):
        raise Refusal(
            f"{field.name_of(play, fighter)} has no part in this phase. Wait for the next."
        )


def declare(play: SuperPlay, fight: Fight, serial: int, choice: str) -> list[Event]:
    """One of the board's buttons. Pressing the same one twice changes nothing more."""
    fighter = speaker(play, fight)
    check_open(play, fight, fighter, serial)
    order = fighter.order
    if choice in MOVES:
        turn(play, fight, fighter, "move", [choice])
    elif choice == "surge":
        _wield_a_power(play, fight, fighter)
        order.surge = order.surge or 1
    elif choice == "stepwise":
        order.stepwise = True
    elif choice == "attack":
        order.surge = order.surge if not order.declared else 0
    order.passes, order.declared = choice == "pass", True
    return flow.conclude(play, fight, [])


def call_super_phase(play: SuperPlay, fight: Fight) -> list[Event]:
    if not play.by_gm:
        speaker(play, fight)
    if fight.showdown or not duels.supers(play, fight):
        raise Refusal("A Super Phase takes an ordinary fight with a super on each side.")
    fight.super_phase = True
    return flow.conclude(play, fight, [])


def expose(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    target = field.find(play, fight, name)
    if (
        fight.showdown
        or fight.resolving
        or target not in [*field.present(play, fight), *field.standing(fight)]
    ):
        raise Refusal(
            "Opportunity fire takes a target in plain sight, while declarations are open."
        )
    events = flow.conclude(play, fight, movement.expose(play, fight, target))
    return [*events, board.screened(play, fight)]


def take_free_shot(play: SuperPlay, fight: Fight) -> list[Event]:
    shooter = speaker(play, fight)
    if fight.resolving or shooter not in field.active(play, fight):
        raise Refusal("The moment for that shot has passed.")
    return flow.conclude(play, fight, movement.take_free_shot(play, fight, shooter))


def turn(play: SuperPlay, fight: Fight, fighter: Fighter, name: str, values: Sequence[str]) -> None:
    """Set a dial, by the values that a menu gives or by what someone typed."""
    found = dials(play, fight, fighter)
    dial = found[choose(name, list(found), "setting")]
    if dial.options:
        typed = [
            part for value in values for part in (read_list(value) if dial.several else [value])
        ]
        values = [
            each
            if each in dial.options
            else choose(each, list(dial.options), name, dial.options.__getitem__)
            for each in typed
        ]
    dial.write(values)


def adjust(
    play: SuperPlay, fight: Fight, fighter: Fighter, name: str, values: Sequence[str], page: int = 0
) -> list[Event]:
    turn(play, fight, fighter, name, values)
    if not play.by_gm and not fight.resolving and fighter in board.called_on(play, fight):
        fighter.order.declared = True
    return [*flow.conclude(play, fight, []), panel(play, fight, fighter, page)]


def panel(play: SuperPlay, fight: Fight, fighter: Fighter, page: int = 0) -> Panel:
    settings = {
        name: Setting(options=dict(dial.options), current=list(dial.current), several=dial.several)
        for name, dial in dials(play, fight, fighter).items()
        if dial.options
    }
    return Panel(
        player_id=play.member_id,
        fight_id=fight.id,
        fighter_id=fighter.id,
        name=field.name_of(play, fighter),
        settings=settings,
        foe=isinstance(fighter, Foe),
        hidden=fighter.id in fight.hidden,
        page=page,
    )


def dials(play: SuperPlay, fight: Fight, fighter: Fighter) -> dict[str, Dial]:
    """The most wanted first, since a panel has room for only a few."""
    found = {} if field.sheet_of(play, fighter) is None else _orders(play, fight, fighter)
    return {**found, **(_rulings(play, fight, fighter) if play.by_gm else {})}


def _orders(play: SuperPlay, fight: Fight, fighter: Fighter) -> dict[str, Dial]:
    order, enemies = fighter.order, field.enemies(play, fight, fighter)
    moves = {
        str(move): label
        for move, label in MOVES.items()
        if (move != "suppress" or arms.suppressor(play, fighter))
        and (move != "run" or (field.hordes(fight) and not isinstance(fighter, Foe)))
    }
    targets = {each.id: field.name_of(play, each) for each in enemies}
    found = {
        "move": _dial(order, "move", moves) if fight.phase == "movement" else None,
        "with": _weapon_dial(play, fight, fighter),
        "target": Dial(
            targets, order.targets, lambda keys: setattr(order, "targets", list(keys)), several=True
        ),
        "surge": _dial(
            order, "surge", {0: "No surge", 1: "1 die, for 1 stress", 2: "2 dice, for 3 stress"}
        ),
        "aim": _dial(order, "aim", {"head": "At the head", "body": "At the body"}),
        "spread": _dial(order, "spread", _SPREADS),
    }
    zombies = any(isinstance(each, Foe) and each.kind for each in enemies)
    powers = bool(field.body(play, fighter).sheet.powers)
    unwanted = {"aim": not zombies, "spread": not (zombies and powers), "surge": not powers}
    return {n: dial for n, dial in found.items() if dial and dial.options and not unwanted.get(n)}


def _weapon_dial(play: SuperPlay, fight: Fight, fighter: Fighter) -> Dial:
    order, duelling = fighter.order, fight.phase == "super"
    melee = fight.phase != "shooting"
    held = {
        arm.name: arm
        for arm in arms.usable(play, fighter, melee=melee)
        if arm.power or not duelling
    }

    def write(names: Sequence[str]) -> None:
        arm = held[names[0]]
        if duelling:
            order.duel_with = arm.name
            return
        if fight.phase != "melee" and arm.ranged:
            order.ranged_with = arm.name
        if fight.phase != "shooting":
            order.melee_with = arm.name

    chosen = order.duel_with if duelling else order.melee_with if melee else order.ranged_with
    return Dial({name: name for name in held}, [chosen] if chosen else [], write)


def _rulings(play: SuperPlay, fight: Fight, fighter: Fighter) -> dict[str, Dial]:
    """What only a GM sets."""

    def move_to(bands: Sequence[str]) -> None:
        band = choose(bands[0], BANDS, "range")
        if isinstance(fighter, Foe):
            fighter.band, fighter.ranges = band, {}
        for foe in [] if isinstance(fighter, Foe) else fight.foes.values():
            foe.ranges[fighter.id] = band

    def lunges(count: int) -> None:
        kept: list[Lunge] = [each for each in fight.lunges.pop(fighter.id, []) if each == "pop"]
        kept.extend("bite" for _ in range(count))
        if kept:
            fight.lunges[fighter.id] = kept

    found = {
        "range": Dial({band: band.title() for band in BANDS}, [], move_to),
        "cover": _dial(fighter, "cover", _COVER),
    }
    if not isinstance(fighter, Foe):
        return {**found, "bites": _number("bites", _MOST_LUNGES, lunges)}
    found["obstacle"] = _dial(
        fighter, "obstacle", {False: "No obstacle", True: "Behind an obstacle"}
    )
    if fighter.kind:
        most = 1 if fighter.npc else 10_000
        return {**found, "count": _number("count", most, lambda n: setattr(fighter, "count", n))}
    return {**found, "wounds": _number("wounds", 99, lambda count: _set_wounds(fighter, count))}


def _set_wounds(foe: Foe, count: int) -> None:
    assert foe.npc is not None
    foe.wounds, foe.count = count, int(count < foe.npc.toughness)
    foe.npc.sheet.wounds = min(count, MAX_WOUNDS)


def _wield_a_power(play: SuperPlay, fight: Fight, fighter: Fighter) -> None:
    if fight.phase == "super":
        return
    melee = fight.phase == "melee"
    held = [arms.chosen(play, fighter, melee=melee), *arms.usable(play, fighter, melee=melee)]
    power = next((arm for arm in held if arm and arm.power), None)
    if power is None:
        raise Refusal("You have no power to surge in this phase. Attack with a weapon instead.")
    setattr(fighter.order, "melee_with" if melee else "ranged_with", power.name)


def _dial(holder: object, name: str, options: Mapping[Any, str]) -> Dial:
    values = {str(value): value for value in options}

    def write(picked: Sequence[str]) -> None:
        if picked[0] not in values:
            raise Refusal("That isn't possible just now. Pick something else.")
        setattr(holder, name, values[picked[0]])

    return Dial(
        {str(v): label for v, label in options.items()}, [str(getattr(holder, name))], write
    )


def _number(name: str, most: int, write: Callable[[int], None]) -> Dial:
    return Dial({}, [], lambda typed: write(read_number(typed[0], name, 0, most)))
