"""Vehicles. The sources give few of their numbers, so a GM fills in the rest."""

from collections.abc import Mapping

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold, key_of
from rules.core.parsing import choose, existing_or_new, read_name
from rules.core.refusal import Refusal
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import BOOK, MAX_HP
from rules.games.squad.model.state import MAX_VEHICLES, SquadPlay, Survivor, Vehicle
from rules.games.squad.rolls import tasks


class Parked(Event, kind="squad.Parked"):
    vehicle: Vehicle
    aboard: list[str]
    removed: bool = False


def find(play: SquadPlay, name: str) -> Vehicle:
    return choose(name, list(play.state.vehicles.values()), "vehicle", lambda each: each.name)


def parked(play: SquadPlay, vehicle: Vehicle, *, removed: bool = False) -> Parked:
    aboard = [each.name for each in characters.everyone(play) if each.id in vehicle.aboard]
    return Parked(vehicle=vehicle, aboard=aboard, removed=removed)


def save(
    play: SquadPlay, name: str, like: str | None, numbers: Mapping[str, int | None], damage: int
) -> list[Event]:
    """Add one or change it. A new one named after one of the book's starts from its numbers."""
    garage = play.state.vehicles
    name = read_name(existing_or_new(name, [each.name for each in garage.values()], "vehicle"))
    key = key_of(name)
    if key not in garage:
        if len(garage) >= MAX_VEHICLES:
            raise Refusal(f"A campaign holds {MAX_VEHICLES} vehicles. Remove one first.")
        garage[key] = Vehicle(name=name)
        like = like or next((make for make in BOOK.vehicles if fold(make) == fold(name)), None)
    vehicle = garage[key]
    for field, value in [*(BOOK.vehicles[like] if like else ()), *numbers.items()]:
        if value is not None:
            setattr(vehicle, field, value)
    if damage and vehicle.protection is None:
        raise Refusal("Damage is measured against Protection. Give the protection option too.")
    vehicle.damage = max(0, min(vehicle.damage + damage, MAX_HP))
    return [parked(play, vehicle)]


def remove(play: SquadPlay, name: str) -> list[Event]:
    return [parked(play, play.state.vehicles.pop(key_of(find(play, name).name)), removed=True)]


def taken_away_by(play: SquadPlay, vehicle: Vehicle) -> Survivor | None:
    """One of its riders, if they are all in other scenes."""
    where = whereabouts.scenes(play)
    riders = [each for each in characters.on_stage(play) if each.id in vehicle.aboard]
    return riders[0] if riders and all(where[e.id] != play.channel_id for e in riders) else None


def ride(play: SquadPlay, survivor: Survivor, name: str | None) -> list[Event]:
    """Get in, or with no name, get out."""
    moves.make(play, survivor, Move.RIDE)
    old, new = play.state.vehicle_of(survivor.id), find(play, name) if name else None
    if old is new:
        place = f"in {old.name}. Leave out vehicle to get out" if old else "on foot. Name a vehicle"
        raise Refusal(f"{survivor.name} is already {place}.")
    if new and (rider := taken_away_by(play, new)):
        play.bar(f"{rider.name} has {new.name} in another scene. Get in there.")
    whereabouts.move(play, [survivor])
    if old:
        old.aboard.remove(survivor.id)
    if new:
        new.aboard.append(survivor.id)
    return [parked(play, each) for each in (new, old) if each]


def at_the_wheel(play: SquadPlay, driver: Survivor) -> tuple[Vehicle, int, int]:
    """For one who may drive: their vehicle, its Handling, and the steps that their skill adds."""
    vehicle = play.state.vehicle_of(driver.id)
    assert vehicle is not None
    assert vehicle.handling is not None
    optional = play.state.house_rules.skilled_drivers == "on"
    return vehicle, vehicle.handling, int(optional and driver.sheet.survival > vehicle.handling)


def drive(play: SquadPlay, driver: Survivor, difficulty: str, steps: int) -> list[Event]:
    moves.make(play, driver, Move.DRIVE)
    vehicle, handling, skill = at_the_wheel(play, driver)
    causes = {"skilled driver": skill, "modifier": steps}
    what = f"{vehicle.name}'s Handling"
    stunt = tasks.attempt(play, driver.name, what, handling, causes, difficulty)
    return [stunt.model_copy(update={"driving": True})]
