"""Damage on its way to a survivor, which a Dodge can halve and an escape handle can cancel."""

from collections.abc import Sequence
from typing import Literal

from rules.campaigns import characters, whereabouts
from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.games.armies.combat import infection, wounds
from rules.games.armies.model import scenes, state
from rules.games.armies.model.percentile import Check, against, digit_sum

BITTEN = 10  # the sum of a horde's damage

Ending = Literal["landed", "escaped"]


class Threatened(Event, kind="armies.Threatened"):
    blow_id: str
    name: str
    source: str
    by_horde: bool
    dodge: Literal["passed", "failed", "barred"] | None
    can_dodge: bool
    has_cover: bool
    has_handle: bool
    ended: Ending | None = None


class Escaped(Event, kind="armies.Escaped"):
    name: str
    handles: int  # left


class Missed(Event, kind="armies.Missed"):
    names: list[str]


class FoeRolls(Secret, kind="armies.FoeRolls"):
    rolls: list[tuple[str, str, Check, int]]  # the foe, its target, its roll and the damage


def threaten(
    play: state.ArmiesPlay,
    survivor: state.Survivor,
    source: str,
    damage: int,
    contact: Literal["horde", "bite", "scratch"] | None = None,
    *,
    dodgeable: bool = True,
) -> list[Event]:
    """It lands at once on someone who can do nothing about it."""
    blow = state.Blow(
        id=play.new_id(),
        channel_id=play.channel_id,
        survivor_id=survivor.id,
        source=source,
        damage=damage,
        contact=contact,
        dodge=None if dodgeable else "barred",
    )
    helpless = not ((dodgeable and survivor.sheet.awake) or has_handle(play, blow))
    if helpless or len(play.state.blows) >= state.MAX_BLOWS:
        return _harm(play, blow)
    play.state.blows[blow.id] = blow
    return [threatened(play, blow, quiet=False)]


def by_id(play: state.ArmiesPlay, blow_id: str) -> state.Blow:
    """For its victim's player, or a GM."""
    if blow_id not in play.state.blows:
        raise Refusal("That blow is settled already. Nothing was done.")
    blow = play.state.blows[blow_id]
    characters.acting_id(play, blow.survivor_id)
    return blow


def shelter(play: state.ArmiesPlay, blow: state.Blow) -> state.Hideout | None:
    """The hideout that its victim is in, standing or not."""
    hideout = play.state.hideouts.get(blow.channel_id)
    return hideout if hideout and blow.survivor_id not in hideout.outside else None


def has_handle(play: state.ArmiesPlay, blow: state.Blow) -> bool:
    hideout = shelter(play, blow)
    return bool(hideout and hideout.handles)


def dodged(play: state.ArmiesPlay, blow: state.Blow, *, passed: bool, final: bool) -> list[Event]:
    """It lands as soon as no choice is left."""
    blow.dodge = "passed" if passed else "failed"
    return land(play, blow) if final and not has_handle(play, blow) else []


def escape(play: state.ArmiesPlay, blow: state.Blow) -> list[Event]:
    hideout = shelter(play, blow)
    if not (hideout and hideout.handles):
        raise Refusal("No escape handle is within reach. Dodge, or take it.")
    hideout.handles -= 1
    name = characters.by_id(play, blow.survivor_id).name
    told = Escaped(channel_id=blow.channel_id, name=name, handles=hideout.handles)
    return [close(play, blow, "escaped"), told]


def land(play: state.ArmiesPlay, blow: state.Blow) -> list[Event]:
    return [close(play, blow, "landed"), *_harm(play.at(blow.channel_id), blow)]


def land_waiting(play: state.ArmiesPlay, *, by_horde: bool) -> list[Event]:
    """Time has moved on in this scene, and those who have not chosen take what was coming."""
    here = [each for each in play.state.blows.values() if each.channel_id == play.channel_id]
    due = [each for each in here if (each.contact == "horde") == by_horde]
    return [event for blow in due for event in land(play, blow)]


def close(play: state.ArmiesPlay, blow: state.Blow, how: Ending) -> Event:
    del play.state.blows[blow.id]
    return threatened(play, blow).model_copy(update={"ended": how})


def strike(
    play: state.ArmiesPlay,
    fight: state.Fight,
    foes: Sequence[state.Foe],
    target: state.Survivor | None,
) -> list[Event]:
    """Foes roll in secret, or their dice would give away the damage."""
    events: list[Event] = []
    rolls = []
    for foe in foes:
        prey = [target] if target else scenes.awake(play) or whereabouts.here(play)
        if not (prey := [each for each in prey if each.sheet.alive]):
            break
        victim = play.secret_dice.pick(prey) if prey[1:] else prey[0]
        check = against(play.secret_dice, foe.attack)
        damage = wounds.damage_of(check, foe.weapon, victim.sheet.body) if check.passed else 0
        rolls.append((foe.label, victim.name, check, damage))
        if foe.id not in fight.acted:
            fight.acted.append(foe.id)
        if damage:
            contact: Literal["bite", "scratch"] = "bite" if check.matched else "scratch"
            events += threaten(play, victim, foe.label, damage, contact if foe.zombie else None)
    if not rolls:
        raise Refusal("Nobody is left on stage to attack. Press GM: End fight.")
    missed = [name for name, _, _, damage in rolls if not damage]
    return [*([Missed(names=missed)] if missed else []), *events, FoeRolls(rolls=rolls)]


def strike_all(play: state.ArmiesPlay, fight: state.Fight) -> list[Event]:
    if not (foes := [each for each in fight.foes.values() if each.id not in fight.acted]):
        raise Refusal("Every foe has acted this round. Press GM: Next round.")
    return strike(play, fight, foes, None)


def threatened(play: state.ArmiesPlay, blow: state.Blow, *, quiet: bool = True) -> Threatened:
    survivor, hideout = characters.by_id(play, blow.survivor_id), shelter(play, blow)
    return Threatened(
        subject=f"state/blows/{blow.id}",
        channel_id=blow.channel_id,
        quiet=quiet,
        blow_id=blow.id,
        name=survivor.name,
        source=blow.source,
        by_horde=blow.contact == "horde",
        dodge=blow.dodge,
        can_dodge=blow.dodge is None and survivor.sheet.awake,
        has_cover=bool(hideout and not hideout.fallen),
        has_handle=has_handle(play, blow),
    )


def _harm(play: state.ArmiesPlay, blow: state.Blow) -> list[Event]:
    survivor = characters.by_id(play, blow.survivor_id)
    damage = blow.damage // 2 if blow.dodge == "passed" else blow.damage
    if not (survivor.sheet.alive and damage):
        return []
    mauling: Literal["bite", "scratch"] = "bite" if digit_sum(damage) >= BITTEN else "scratch"
    contact = mauling if blow.contact == "horde" else blow.contact
    events = wounds.hurt(play, survivor, damage, contact)
    if contact and survivor.sheet.alive:
        events += infection.expose(play, survivor, contact)
    return scenes.told_in(blow.channel_id, events)
