"""Declaring, by a board's buttons, a panel or a command."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event, Receipt
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.superdead.combat import duels, movement, phases
from rules.games.superdead.combat.battlefield import board, positions, waiting, weapons
from rules.games.superdead.combat.battlefield.fighter_settings import MOVES, dials, turn
from rules.games.superdead.model.fight import Fight, Fighter, Foe
from rules.games.superdead.model.state import SuperPlay


class Setting(Model):
    options: dict[str, str]
    current: list[str]
    several: bool


class Panel(Receipt, kind="superdead.Panel"):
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
        h
        for h in waiting.awaited(play, fight)
        if characters.is_theirs(play, positions.body(play, h))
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
    return positions.find(play, fight, name)


def check_open(play: SuperPlay, fight: Fight, fighter: Fighter, serial: int | None = None) -> None:
    if serial not in (None, fight.serial):
        raise Refusal("That board is from an earlier phase. Use the latest, or /combat show.")
    if fight.showdown:
        raise Refusal("This is a showdown. Use its buttons, or /showdown act.")
    if fight.resolving:
        raise Refusal("This phase is being resolved. Answer its result card, or wait for the next.")
    if fighter not in waiting.called_on(play, fight):
        raise Refusal(
            f"{positions.name_of(play, fighter)} has no part in this phase. Wait for the next."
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
    elif choice == "attack" and order.pressed == "surge":
        order.surge = 0
    order.passes = order.passes if choice in MOVES else choice == "pass"
    order.pressed, order.declared = choice, True
    return phases.conclude(play, fight, [])


def call_super_phase(play: SuperPlay, fight: Fight) -> list[Event]:
    if not play.by_gm:
        speaker(play, fight)
    if fight.showdown or not duels.supers(play, fight):
        raise Refusal("A Super Phase takes an ordinary fight with a super on each side.")
    fight.super_phase = True
    return phases.conclude(play, fight, [])


def expose(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    target = positions.find(play, fight, name)
    if (
        fight.showdown
        or fight.resolving
        or target not in [*positions.present(play, fight), *positions.standing(fight)]
    ):
        raise Refusal(
            "Opportunity fire takes a target in plain sight, while declarations are open."
        )
    events = phases.conclude(play, fight, movement.expose(play, fight, target))
    return [*events, board.screened(play, fight)]


def take_free_shot(play: SuperPlay, fight: Fight) -> list[Event]:
    shooter = speaker(play, fight)
    if fight.resolving or shooter not in positions.active(play, fight):
        raise Refusal("The moment for that shot has passed.")
    return phases.conclude(play, fight, movement.take_free_shot(play, fight, shooter))


def adjust(
    play: SuperPlay, fight: Fight, fighter: Fighter, name: str, values: Sequence[str], page: int = 0
) -> list[Event]:
    turn(play, fight, fighter, name, values)
    fighter.order.pressed = None
    if fighter.id in fight.hidden:
        return [panel(play, fight, fighter, page)]
    if not play.by_gm and not fight.resolving and fighter in waiting.called_on(play, fight):
        fighter.order.declared = True
    return [*phases.conclude(play, fight, []), panel(play, fight, fighter, page)]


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
        name=positions.name_of(play, fighter),
        settings=settings,
        foe=isinstance(fighter, Foe),
        hidden=fighter.id in fight.hidden,
        page=page,
    )


def _wield_a_power(play: SuperPlay, fight: Fight, fighter: Fighter) -> None:
    if fight.phase == "super":
        return
    melee = fight.phase == "melee"
    held = [weapons.chosen(play, fighter, melee=melee), *weapons.usable(play, fighter, melee=melee)]
    power = next((arm for arm in held if arm and arm.power), None)
    if power is None:
        raise Refusal("You have no power to surge in this phase. Attack with a weapon instead.")
    setattr(fighter.order, "melee_with" if melee else "ranged_with", power.name)
