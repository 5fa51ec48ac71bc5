"""The infection meter. Nothing here reaches the table until a GM reveals a death."""

from typing import Literal

from rules.campaigns import characters, whereabouts
from rules.core.events import Event, Secret
from rules.core.likeness import fold
from rules.core.refusal import Refusal
from rules.games.armies.combat import fights
from rules.games.armies.heroes import npcs
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.percentile import Check, against
from rules.games.armies.model.state import (
    DEADLY,
    MAX_TESTS,
    ArmiesPlay,
    BodyRoll,
    Infection,
    Survivor,
    Wound,
)
from rules.kit.afflictions import Afflictions

SCENE_CHECK = "scene check"
SHIFT_A_NOTCH = -10


class Diagnosis(Secret, kind="armies.Diagnosis"):
    """Where an infection stands."""

    ALWAYS_SENT = True

    survivor_id: str
    name: str
    infection: Infection
    alive: bool
    closed: Literal["risen"] | None = None


class Succumbed(Event, kind="armies.Succumbed", record="headline"):
    name: str


class Rose(Event, kind="armies.Rose", record="headline"):
    name: str


def notches_for(check: Check) -> int:
    return 0 if check.passed else 4 if check.grade == "fumble" else 2 if check.matched else 1


def expose(
    play: ArmiesPlay, survivor: Survivor, exposure: str, wound: Wound | None = None
) -> list[Event]:
    """The GMs hear of the harmless ones too, and of the wound on the same card."""
    check = against(play.secret_dice, survivor.sheet.body + BOOK.exposures[exposure])
    roll = BodyRoll(cause=exposure, check=check, notches=notches_for(check), wound=wound)
    _record(play, survivor, roll)
    return [METERS.card(play, survivor.id, quiet=False)]


def festering(play: ArmiesPlay, among: list[Survivor]) -> list[Survivor]:
    return [each for each in among if each.sheet.alive and 0 < _notches(play, each) < DEADLY]


def check_scene(play: ArmiesPlay, survivor: Survivor | None) -> list[Event]:
    """For one survivor, or for everyone in this scene who has a notch."""
    if not (ill := festering(play, [survivor] if survivor else whereabouts.reached(play))):
        raise Refusal("A scene check is for the living with 1 to 4 notches. See /armies infection.")
    for each in ill:
        check = against(play.secret_dice, each.sheet.body + SHIFT_A_NOTCH * _notches(play, each))
        _record(play, each, BodyRoll(cause=SCENE_CHECK, check=check, notches=int(not check.passed)))
    # The fifth notch is sent afresh, so that its button is at hand, but with no sound to overhear.
    return [
        METERS.card(
            play, each.id, quiet=bool(survivor) or _notches(play, each) < DEADLY, silent=True
        )
        for each in ill
    ]


def set_notches(play: ArmiesPlay, survivor: Survivor, notches: int) -> list[Event]:
    infection = _open(play, survivor)
    infection.notches = notches
    if notches < DEADLY:
        infection.soul, infection.mourned = None, False
    elif infection.soul is None:
        infection.soul = against(play.secret_dice, survivor.sheet.soul)
    return [METERS.card(play, survivor.id)]


def reveal(play: ArmiesPlay, survivor: Survivor, *, rising: bool) -> list[Event]:
    """The death, and then the rising: at once if Soul passed, or else on a second press."""
    infection = play.state.infections.get(survivor.id)
    if not (infection and infection.soul) or infection.mourned != rising:
        raise Refusal(f"That card is out of date for {survivor.name}. See /armies infection.")
    scene = play.at(scenes.scene_of(play, survivor.id))
    events: list[Event] = []
    if not rising:
        events += [Succumbed(name=survivor.name)] if survivor.sheet.alive else []
        infection.mourned, survivor.sheet.condition = True, "dead"
        play.state.wounds[survivor.id] = survivor.sheet.body
    last = METERS.card(play, survivor.id)
    if rising or infection.soul.passed:
        last, survivor.sheet.condition = METERS.close(play, survivor.id, "risen"), "risen"
        risen = npcs.named(BOOK.foes[npcs.SHAMBLER], survivor.name)
        has_prey = scene.channel_id in play.state.fights or whereabouts.here(scene)
        events += [Rose(name=survivor.name), *(fights.bring(scene, risen, 1) if has_prey else [])]
    return scenes.told_in(scene.channel_id, [*events, last])


def _diagnosis(play: ArmiesPlay, key: str) -> Diagnosis:
    infection = play.state.infections.get(key) or Infection(channel_id=play.channel_id)
    survivor = characters.by_id(play, key)
    return Diagnosis(
        survivor_id=key, name=survivor.name, infection=infection, alive=survivor.sheet.alive
    )


def _notches(play: ArmiesPlay, survivor: Survivor) -> int:
    infection = play.state.infections.get(survivor.id)
    return infection.notches if infection else 0


def _open(play: ArmiesPlay, survivor: Survivor) -> Infection:
    return play.state.infections.setdefault(survivor.id, Infection(channel_id=play.channel_id))


def _record(play: ArmiesPlay, survivor: Survivor, roll: BodyRoll) -> None:
    infection = _open(play, survivor)
    infection.rolls = [*infection.rolls, roll][-MAX_TESTS:]
    set_notches(play, survivor, min(infection.notches + roll.notches, DEADLY))


METERS = Afflictions[Infection](
    field="infections",
    urgency=lambda play, key, each: (-each.notches, fold(characters.by_id(play, key).name)),
    diagnosis=_diagnosis,
)
