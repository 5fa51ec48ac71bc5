"""Declaring, by a board's buttons, a panel or a command."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event, Receipt
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import board, positions, waiting, weapons
from rules.games.superdead.combat.battlefield.fighter_settings import MOVES, dials, turn
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import covering_fire, duels, phases
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import Fight, Fighter
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import conditions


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
    """The one named, or the caller's. With several in the fight, one who has yet to declare."""
    if name is None:
        ground, current = Ground(play, fight), people.current(play)
        for pool in (waiting.awaited(ground), ground.played):
            theirs = [e for e in pool if characters.is_theirs(play, positions.body(play, e))]
            if current and any(each.id == current.id for each in theirs):
                break
            if theirs:
                return theirs[0]
    hero = people.acting(play, name)
    if (fighter := fight.fighter(hero.id)) is None:
        way_out = play.ask_a_gm("A GM brings them in with /combat add.")
        raise Refusal(f"{hero.name} isn't in this fight. {way_out}")
    return fighter


def commanded(play: SuperPlay, fight: Fight, name: str) -> Fighter:
    """Anyone for a GM, and for a player, only whom they play."""
    if play.by_gm:
        return positions.find(play, fight, name)
    fighter = fight.fighter(name)
    return speaker(play, fight, positions.name_of(play, fighter) if fighter else name)


def check_open(play: SuperPlay, fight: Fight, fighter: Fighter, serial: int | None = None) -> None:
    if serial not in (None, fight.serial):
        raise Refusal("That board is from an earlier phase. Use the latest, or /combat show.")
    if fight.showdown:
        raise Refusal("This is a showdown. Use its buttons, or /showdown act.")
    if fight.resolving:
        raise Refusal("This phase is being resolved. Answer its result card, or wait for the next.")
    if fighter not in waiting.called_on(Ground(play, fight)):
        hero = positions.body(play, fighter)
        reason = conditions.obstacle(play, hero, "move" if fight.phase == "movement" else "attack")
        raise Refusal(reason or f"{hero.name} has no part in this phase. Wait for the next.")


def declare(play: SuperPlay, fight: Fight, serial: int, choice: str) -> list[Event]:
    """One of the board's buttons. Pressing the same one twice changes nothing more."""
    fighter = speaker(play, fight)
    check_open(play, fight, fighter, serial)
    order = fighter.order
    if choice in MOVES:
        turn(play, fight, fighter, "move", [choice])
        order.stands = choice == "hold" and bool(Ground(play, fight).hordes)
    elif choice == "surge":
        _wield_a_power(play, fight, fighter)
        order.surge = order.surge or 1
    elif choice == "stepwise":
        order.stepwise = True
    elif choice == "attack" and order.pressed == "surge":
        order.surge = 0
    if choice not in MOVES:
        order.passes, order.attacks = choice == "pass", choice != "pass"
    order.pressed, order.declared = choice, True
    return phases.conclude(play, fight, [])


def call_super_phase(play: SuperPlay, fight: Fight) -> list[Event]:
    if not play.by_gm:
        speaker(play, fight)
    if fight.showdown or not duels.supers(Ground(play, fight)):
        raise Refusal("A Super Phase takes an ordinary fight with a super on each side.")
    fight.super_phase = True
    return phases.conclude(play, fight, [])


def expose(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    target = positions.find(play, fight, name)
    if fight.showdown or fight.resolving or target not in Ground(play, fight).everyone:
        raise Refusal(
            "Opportunity fire takes a target in plain sight, while declarations are open."
        )
    events = phases.conclude(play, fight, covering_fire.expose(play, fight, target))
    return [*events, board.screened(play, fight)]


def take_free_shot(play: SuperPlay, fight: Fight) -> list[Event]:
    shooter = speaker(play, fight)
    if fight.resolving or shooter not in Ground(play, fight).played:
        raise Refusal("The moment for that shot has passed.")
    return phases.conclude(play, fight, covering_fire.take_free_shot(play, fight, shooter))


def adjust(
    play: SuperPlay, fight: Fight, fighter: Fighter, name: str, values: Sequence[str], page: int = 0
) -> list[Event]:
    turn(play, fight, fighter, name, values)
    fighter.order.pressed = None
    if fighter.id in fight.hidden:
        return [panel(play, fight, fighter, page)]
    if not (play.by_gm or fight.resolving) and fighter in waiting.called_on(Ground(play, fight)):
        fighter.order.declared = True
    if fight.phase == "over" and Ground(play, fight).contested:
        fight.phase = "movement"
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
        foe=positions.is_screened(play, fighter),
        hidden=fighter.id in fight.hidden,
        page=page,
    )


def _wield_a_power(play: SuperPlay, fight: Fight, fighter: Fighter) -> None:
    if fight.phase == "super":
        return
    melee = fight.phase == "melee"
    held = [weapons.chosen(play, fighter, melee=melee), *weapons.usable(play, fighter, melee=melee)]
    power = next(
        (arm for arm in held if arm and arm.power and (arm is held[0] or not arm.harmless)), None
    )
    if power is None:
        raise Refusal("You have no power to surge in this phase. Attack with a weapon instead.")
    setattr(fighter.order, "melee_with" if melee else "ranged_with", power.name)
