"""What can be set for a fighter: their orders, and a GM's rulings on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from rules.core.parsing import choose, read_list, read_number
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.events import Lunged
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.model.fight import FULL_COVER, Extra, Fight, Fighter, Lunge, Move
from rules.games.superdead.model.items import BANDS
from rules.games.superdead.model.npc import MAX_NPC_WOUNDS, SIDES
from rules.games.superdead.model.ranges import MAX_FEET, USUAL_FEET, band_at
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import conditions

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
_NO_STUNT, _NEW_STUNT = "No stunt", "A new trick"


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
    ground = Ground(play, fight)
    found = {} if positions.sheet_of(play, fighter) is None else _orders(ground, fighter)
    return {**found, **(_rulings(ground, fighter) if play.by_gm else {})}


def _orders(ground: Ground, fighter: Fighter) -> dict[str, Dial]:
    play, fight, order, enemies = ground.play, ground.fight, fighter.order, ground.enemies(fighter)
    sheet, screened = positions.body(play, fighter).sheet, positions.is_screened(play, fighter)
    moves = {
        str(move): label
        for move, label in MOVES.items()
        if (move != "suppress" or weapons.suppressor(play, fighter))
        and (move != "run" or ground.hordes)
    }

    def move(picked: Sequence[str]) -> None:
        if fighter.id not in fight.hidden:
            conditions.check(play, positions.body(play, fighter), "move")
        _dial(order, "move", moves).write(picked)
        order.stands = False

    def aim_at(keys: Sequence[str]) -> None:
        order.targets, order.attacks = list(keys), not order.passes

    def hold_fire(picked: Sequence[str]) -> None:
        order.passes = picked[0] == "True"
        order.attacks = not order.passes

    def stunt(names: Sequence[str]) -> None:
        order.stunt = None if names[0] == _NO_STUNT else names[0]
        order.attacks = not order.passes

    stunts = {name: name for name in [_NO_STUNT, *sheet.stunts, *sheet.stunts_tried, _NEW_STUNT]}
    found = {
        "move": Dial(moves, [str(order.move)], move) if fight.phase == "movement" else None,
        "with": _weapon_dial(play, fight, fighter),
        "target": Dial(
            {each.id: positions.name_of(play, each) for each in enemies},
            order.targets,
            aim_at,
            several=True,
        ),
        "surge": _dial(
            order, "surge", {0: "No surge", 1: "1 die, for 1 stress", 2: "2 dice, for 3 stress"}
        ),
        "aim": _dial(order, "aim", {"head": "At the head", "body": "At the body"}),
        "spread": _dial(order, "spread", _SPREADS),
        "stunt": Dial(stunts, [order.stunt or _NO_STUNT], stunt),
        "attacks": Dial(
            {"False": "Attacks", "True": "Doesn't attack"}, [str(order.passes)], hold_fire
        ),
    }
    zombies = any(each.camp == "zombies" for each in enemies)
    unwanted = {
        "aim": not zombies,
        "spread": not (zombies and sheet.powers),
        "surge": not sheet.powers,
        "stunt": not sheet.powers,
        "attacks": not (screened or play.campaign.settings.by_post),
    }
    return {n: dial for n, dial in found.items() if dial and dial.options and not unwanted.get(n)}


def _weapon_dial(play: SuperPlay, fight: Fight, fighter: Fighter) -> Dial:
    order, duelling = fighter.order, fight.phase == "super"
    melee = fight.phase != "shooting"
    held = {
        arm.name: arm
        for arm in weapons.usable(play, fighter, melee=True)
        if (arm.power if duelling else melee or arm.ranged or (arm.power and order.stunt))
    }

    def write(names: Sequence[str]) -> None:
        arm = held[names[0]]
        order.attacks = not order.passes
        if duelling:
            order.duel_with = arm.name
            return
        if fight.phase != "melee" and (arm.ranged or (arm.power and order.stunt)):
            order.ranged_with = arm.name
        if fight.phase != "shooting":
            order.melee_with = arm.name

    chosen = order.duel_with if duelling else order.melee_with if melee else order.ranged_with
    return Dial({name: name for name in held}, [chosen] if chosen else [], write)


def _rulings(ground: Ground, fighter: Fighter) -> dict[str, Dial]:
    """What only a GM sets."""
    play, fight = ground.play, ground.fight

    def move_to(bands: Sequence[str]) -> None:
        place(ground, fighter, USUAL_FEET[choose(bands[0], BANDS, "range")])

    def feet(typed: Sequence[str]) -> None:
        place(ground, fighter, read_number(typed[0], "feet", -MAX_FEET, MAX_FEET))

    def lunges(count: int) -> None:
        kept: list[Lunge] = [each for each in fight.lunges.pop(fighter.id, []) if each == "pop"]
        kept.extend("bite" for _ in range(count))
        if kept:
            fight.lunges[fighter.id] = kept
        if count:
            report.note(fight, [Lunged(counts={positions.name_of(play, fighter): count})])

    found = {
        "range": Dial(
            {band: f"{band.title()}, {at} ft" for band, at in USUAL_FEET.items()}, [], move_to
        ),
        "feet": Dial({}, [], feet),
        "cover": _dial(fighter, "cover", _COVER),
    }
    if fighter.camp != "zombies" and fighter.id not in fight.hidden:
        found["bites"] = _number("bites", _MOST_LUNGES, lunges)
    return {
        **found,
        **(_on_an_extra(fighter) if isinstance(fighter, Extra) else _on_a_hero(ground, fighter)),
    }


def place(ground: Ground, fighter: Fighter, gap: int) -> None:
    """A foe so far from the party, and behind it if negative. Anyone else, from their enemies."""
    if fighter.id in ground.fight.hidden:
        fighter.at = gap
    elif fighter.camp != "party":
        fighter.at = ground.beyond_the_party(gap)
        if isinstance(fighter, Extra) and fighter.ranges:
            fighter.ranges = dict.fromkeys(fighter.ranges, band_at(abs(gap)))
    else:
        for horde in ground.hordes:
            horde.ranges[fighter.id] = band_at(abs(gap))
        for nearest in [each for each in ground.enemies(fighter) if not each.is_horde][:1]:
            positions.put_at(fighter, nearest, abs(gap))


def _on_a_hero(ground: Ground, fighter: Fighter) -> dict[str, Dial]:
    play, sheet = ground.play, positions.body(ground.play, fighter).sheet
    counts = {name: f"{name.capitalize()}, +1" for name in sheet.reminders}
    counts |= {conditions.BACKGROUND: "Background, −1"} if sheet.background else {}
    others = {
        each.id: positions.name_of(play, each) for each in ground.party if each is not fighter
    }

    def feud(keys: Sequence[str]) -> None:
        fighter.rivals = list(keys)
        for other in ground.party:
            if fighter.id in other.rivals and other.id not in keys:
                other.rivals.remove(fighter.id)

    rivals = [each.id for each in ground.enemies(fighter) if each.id in others]
    found = {
        "counts": Dial(
            counts,
            fighter.counted,
            lambda names: setattr(fighter, "counted", list(names)),
            several=True,
        ),
        "rivals": Dial(others, rivals, feud, several=True),
    }
    return {name: dial for name, dial in found.items() if dial.options}


def _on_an_extra(extra: Extra) -> dict[str, Dial]:
    found = {
        "obstacle": _dial(extra, "obstacle", {False: "No obstacle", True: "Behind an obstacle"})
    }
    if extra.kind or extra.npc is None:
        most = 1 if extra.npc else 10_000
        return {**found, "count": _number("count", most, lambda n: setattr(extra, "count", n))}
    npc = extra.npc

    def side(picked: Sequence[str]) -> None:
        extra.surrendered = picked[0] == "surrendered"
        npc.side = "foe" if extra.surrendered else choose(picked[0], SIDES, "side")

    sides = {name: name.title() for name in [*SIDES, "surrendered"]}
    return {
        "side": Dial(sides, ["surrendered" if extra.surrendered else npc.side], side),
        **found,
        "leader": _dial(extra, "leader", {False: "Not a leader", True: "Their leader"}),
        "wounds": _number("wounds", MAX_NPC_WOUNDS, npc.set_wounds),
    }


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
