"""Damage on its way to a survivor, which a Dodge can halve and an escape handle can cancel."""

from typing import Literal

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.armies.combat import infection, wounds
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import scenes, state
from rules.games.armies.model.percentile import Check, digit_sum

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


def threaten(
    play: state.ArmiesPlay,
    survivor: state.Survivor,
    source: str,
    damage: int,
    contact: Literal["horde", "bite", "scratch"] | None = None,
    *,
    dodgeable: bool = True,
    check: Check | None = None,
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
        check=check,
    )
    helpless = not (can_dodge(play, blow) or has_handle(play, blow))
    if helpless or len(play.state.blows) >= state.MAX_BLOWS:
        return _harm(play, blow)
    play.state.blows[blow.id] = blow
    return [threatened(play, blow, quiet=False)]


def out_of_the_blue(
    play: state.ArmiesPlay,
    survivor: state.Survivor,
    damage: int,
    contact: Literal["bite", "scratch"] | None,
    *,
    dodgeable: bool,
) -> list[Event]:
    """A GM's own. It falls in the survivor's scene, unless that would take it out of private."""
    if play.channel_id not in play.campaign.private_threads:
        play = play.at(scenes.scene_of(play, survivor.id))
    return threaten(play, survivor, "A blow", damage, contact, dodgeable=dodgeable)


def by_id(play: state.ArmiesPlay, blow_id: str) -> state.Blow:
    """For its victim's player, or a GM."""
    if blow_id not in play.state.blows:
        raise Refusal("That blow is settled already. Nothing was done.")
    blow = play.state.blows[blow_id]
    if not play.by_gm:  # who may press on their screen, where the victim must not follow
        characters.acting_id(play, blow.survivor_id)
    return blow


def can_dodge(play: state.ArmiesPlay, blow: state.Blow, move: Move = Move.DODGE) -> bool:
    survivor = characters.by_id(play, blow.survivor_id)
    if move is Move.COVER and shelter(play, blow) is None:
        return False
    return blow.dodge is None and moves.may(play.at(blow.channel_id), survivor, move)


def shelter(play: state.ArmiesPlay, blow: state.Blow) -> state.Hideout | None:
    """The hideout that its victim is in, standing or not."""
    hideout = play.state.hideouts.get(blow.channel_id)
    if hideout is None or blow.survivor_id in hideout.outside:
        return None
    near = whereabouts.reached(play.at(blow.channel_id))
    return hideout if any(each.id == blow.survivor_id for each in near) else None


def has_handle(play: state.ArmiesPlay, blow: state.Blow) -> bool:
    hideout = shelter(play, blow)
    return bool(hideout and hideout.handles)


def dodged(play: state.ArmiesPlay, blow: state.Blow, *, passed: bool, final: bool) -> list[Event]:
    """It lands as soon as no choice is left."""
    blow.dodge = "passed" if passed else "failed"
    return land(play, blow) if final and not has_handle(play, blow) else []


def escape(play: state.ArmiesPlay, blow: state.Blow) -> list[Event]:
    survivor, hideout = characters.by_id(play, blow.survivor_id), shelter(play, blow)
    moves.require(play, survivor, Move.ESCAPE)
    if not (hideout and hideout.handles):
        raise Refusal("No escape handle is within reach. Dodge, or take it.")
    hideout.handles -= 1
    told = Escaped(channel_id=blow.channel_id, name=survivor.name, handles=hideout.handles)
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


def threatened(play: state.ArmiesPlay, blow: state.Blow, *, quiet: bool = True) -> Threatened:
    survivor = characters.by_id(play, blow.survivor_id)
    return Threatened(
        subject=f"state/blows/{blow.id}",
        channel_id=blow.channel_id,
        quiet=quiet,
        blow_id=blow.id,
        name=survivor.name,
        source=blow.source,
        by_horde=blow.contact == "horde",
        dodge=blow.dodge,
        can_dodge=can_dodge(play, blow),
        has_cover=can_dodge(play, blow, Move.COVER),
        has_handle=has_handle(play, blow),
    )


def _harm(play: state.ArmiesPlay, blow: state.Blow) -> list[Event]:
    survivor = characters.by_id(play, blow.survivor_id)
    damage = blow.damage // 2 if blow.dodge == "passed" else blow.damage
    if not (survivor.sheet.alive and damage):
        return []
    mauling: Literal["bite", "scratch"] = "bite" if digit_sum(damage) >= BITTEN else "scratch"
    contact = mauling if blow.contact == "horde" else blow.contact
    wound = wounds.hurt(play, survivor, damage, blow.source, blow.check)
    told = wounds.Hurt(name=survivor.name, condition=survivor.sheet.condition, contact=contact)
    told.channel_id = blow.channel_id
    if contact and survivor.sheet.alive:
        return [told, *infection.expose(play, survivor, contact, wound)]
    return [told, wounds.Wounded(name=survivor.name, wound=wound)]
