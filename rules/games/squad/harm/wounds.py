"""Losing HP and getting them back."""

from collections.abc import Iterable

from rules.campaigns import whereabouts
from rules.core.events import Event
from rules.core.model import Model
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.squad.harm import bites
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.heroes.survivors import living
from rules.games.squad.model.book import MAX_HP, Rank
from rules.games.squad.model.ladder import Throw, throw
from rules.games.squad.model.sheet import Condition, Stuff
from rules.games.squad.model.state import MAX_TREATMENTS, SquadPlay, Survivor


class Vitals(Model):
    name: str
    hp: int
    max_hp: int
    condition: Condition


class Treatment(Model):
    """Medicine that could be used."""

    patient_id: str
    patient: Vitals
    kit: Stuff


class Harm(Model):
    """Damage taken. It is all that the table learns of a bite, whatever the secret dice."""

    damage: int
    stopped: list[tuple[str, Throw]]  # by a vehicle, then by armour
    wrecked: str | None
    lost: int
    victim: Vitals


class Hurt(Event, kind="squad.Hurt"):
    harm: Harm
    bitten: bool


class Died(Event, kind="squad.Died", record="headline"):
    name: str


class Healed(Event, kind="squad.Healed"):
    healer: str
    kit: str
    roll: Throw
    patient: Vitals


class Rested(Event, kind="squad.Rested"):
    sleepers: list[tuple[Throw, Vitals]]


def vitals(survivor: Survivor) -> Vitals:
    sheet = survivor.sheet
    return Vitals(name=survivor.name, hp=sheet.hp, max_hp=sheet.max_hp, condition=sheet.condition)


def suffer(play: SquadPlay, survivor: Survivor, damage: int, *, shielded: bool = True) -> Harm:
    sheet, vehicle = living(survivor).sheet, play.state.vehicle_of(survivor.id)
    lost, stopped, wrecked = damage, [], None
    if shielded and vehicle and vehicle.protection and not vehicle.wrecked:
        stopped.append((vehicle.name, roll := throw(play.dice, vehicle.protection)))
        vehicle.damage = min(vehicle.damage + min(roll.face, lost), MAX_HP)
        lost, wrecked = max(0, lost - roll.face), vehicle.name if vehicle.wrecked else None
    if shielded and lost and (armour := sheet.best("armour")):
        stopped.append((armour.name, roll := throw(play.dice, armour.die)))
        lost = max(0, lost - roll.face)
    sheet.set_hp(sheet.hp - lost)
    return Harm(damage=damage, stopped=stopped, wrecked=wrecked, lost=lost, victim=vitals(survivor))


def aftermath(play: SquadPlay, survivor: Survivor, harm: Harm, bite: Rank | None) -> list[Event]:
    """The secret side of harm done by a zombie. `bite` is its class, if it used its teeth."""
    survivor.sheet.bitten |= bool(bite and harm.lost)
    if not survivor.sheet.alive:
        return [bites.slay(play, survivor)]
    return [bites.expose(play, survivor, harm.lost, bite)] if bite and harm.lost else []


def deaths(harms: Iterable[Harm]) -> list[Event]:
    return [Died(name=harm.victim.name) for harm in harms if harm.victim.condition == "dead"]


def hurt(
    play: SquadPlay, survivor: Survivor, damage: int, bite: Rank | None, *, shielded: bool
) -> list[Event]:
    harm = suffer(play, survivor, damage, shielded=shielded)
    hidden = aftermath(play, survivor, harm, bite) if bite else []
    return [Hurt(harm=harm, bitten=bite is not None), *deaths([harm]), *hidden]


def kit_for(play: SquadPlay, healer: Survivor, patient: Survivor, kit_name: str | None) -> Stuff:
    """By name, or else the best that can still help."""
    kits = [item for item in healer.sheet.stuff if item.kind == "medicine"]
    if not kits:
        raise Refusal(f"{healer.name} has no medicine. Add some with /squad take.")
    if not living(patient).sheet.damage:
        raise Refusal(f"{patient.name} has all their HP. Treat someone else.")
    unused = moves.unused_kits(play, healer, patient)
    if kit_name:
        kit = choose(kit_name, kits, "medicine", lambda item: item.name)
    else:
        kit = unused[0] if unused else max(kits, key=lambda item: item.die)
    if kit not in unused:
        play.bar(f"{kit.name} has done all it can for {patient.name} until a fight ends.")
    return kit


def heal(play: SquadPlay, healer: Survivor, patient: Survivor, kit: Stuff) -> Healed:
    used = play.state.treated.get(patient.id, [])
    play.state.treated[patient.id] = [*used, (healer.id, kit.name)][-MAX_TREATMENTS:]
    roll = _recover(play, patient, kit.die)
    return Healed(healer=healer.name, kit=kit.name, roll=roll, patient=vitals(patient))


def treatments(play: SquadPlay, healers: Iterable[Survivor]) -> list[Treatment]:
    found = {
        (patient.id, kit.name): Treatment(patient_id=patient.id, patient=vitals(patient), kit=kit)
        for healer in healers
        if moves.may(play, healer, Move.TREAT)
        for patient, kit in moves.treatments(play, healer)
    }
    return sorted(found.values(), key=lambda each: each.patient.hp)


def rest(play: SquadPlay) -> list[Event]:
    """The infected sleep and heal like anyone else. A night outlasts any countdown."""
    if play.channel_id in play.state.battles:
        raise Refusal("Nobody can sleep through a fight. Use /squad end first.")
    resting = whereabouts.gather(play)
    if not resting:
        raise whereabouts.nobody("rest")
    sleepers = [
        (_recover(play, each, each.sheet.health), vitals(each))
        for each in resting
        if each.sheet.damage
    ]
    return [Rested(sleepers=sleepers), *bites.let_a_night_pass(play)]


def _recover(play: SquadPlay, survivor: Survivor, die: int) -> Throw:
    roll = throw(play.dice, die)
    survivor.sheet.set_hp(survivor.sheet.hp + roll.face)
    return roll
