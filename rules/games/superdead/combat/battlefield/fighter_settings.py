"""What can be set for a fighter: their orders, and a GM's rulings on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from rules.core.parsing import choose, read_list, read_number
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.events import Lunged
from rules.games.superdead.model.fight import FULL_COVER, Fight, Fighter, Foe, Lunge, Move
from rules.games.superdead.model.items import BANDS
from rules.games.superdead.model.sheet import MAX_WOUNDS
from rules.games.superdead.model.state import SuperPlay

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


def dials(play: SuperPlay, fight: Fight, fighter: Fighter) -> dict[str, Dial]:
    """The most wanted first, since a panel has room for only a few."""
    found = {} if positions.sheet_of(play, fighter) is None else _orders(play, fight, fighter)
    return {**found, **(_rulings(play, fight, fighter) if play.by_gm else {})}


def _orders(play: SuperPlay, fight: Fight, fighter: Fighter) -> dict[str, Dial]:
    order, enemies = fighter.order, positions.enemies(play, fight, fighter)
    moves = {
        str(move): label
        for move, label in MOVES.items()
        if (move != "suppress" or weapons.suppressor(play, fighter))
        and (move != "run" or (positions.hordes(fight) and not isinstance(fighter, Foe)))
    }
    targets = {each.id: positions.name_of(play, each) for each in enemies}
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
        "attacks": _dial(order, "passes", {False: "Attacks", True: "Doesn't attack"}),
    }
    zombies = any(isinstance(each, Foe) and each.kind for each in enemies)
    powers = bool(positions.body(play, fighter).sheet.powers)
    asked_later = not (isinstance(fighter, Foe) or play.campaign.settings.by_post)
    unwanted = {
        "aim": not zombies,
        "spread": not (zombies and powers),
        "surge": not powers,
        "attacks": asked_later,
    }
    return {n: dial for n, dial in found.items() if dial and dial.options and not unwanted.get(n)}


def _weapon_dial(play: SuperPlay, fight: Fight, fighter: Fighter) -> Dial:
    order, duelling = fighter.order, fight.phase == "super"
    melee = fight.phase != "shooting"
    held = {
        arm.name: arm
        for arm in weapons.usable(play, fighter, melee=melee)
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
        if count:
            report.note(fight, [Lunged(counts={positions.name_of(play, fighter): count})])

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
