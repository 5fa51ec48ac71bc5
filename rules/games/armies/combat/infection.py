"""The infection meter. Nothing here reaches the table until a GM reveals a death."""

from typing import Literal

from rules.campaigns import characters
from rules.core.events import Event, Secret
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
)

SCENE_CHECK = "scene check"
SHIFT_A_NOTCH = -10


class Diagnosis(Secret, kind="armies.Diagnosis"):
    """Where an infection stands."""

    survivor_id: str
    name: str
    infection: Infection
    closed: Literal["risen"] | None = None


class Succumbed(Event, kind="armies.Succumbed", record="headline"):
    name: str


class Rose(Event, kind="armies.Rose", record="headline"):
    name: str


def notches_for(check: Check) -> int:
    return 0 if check.passed else 4 if check.grade == "fumble" else 2 if check.matched else 1


def expose(play: ArmiesPlay, survivor: Survivor, exposure: str) -> list[Event]:
    """The GMs hear of the harmless ones too."""
    check = against(play.secret_dice, survivor.sheet.body + BOOK.exposures[exposure])
    _record(play, survivor, BodyRoll(cause=exposure, check=check, notches=notches_for(check)))
    return [diagnose(play, survivor, quiet=False)]


def check_scene(play: ArmiesPlay, survivor: Survivor | None) -> list[Event]:
    """For one survivor, or for everyone on stage who has a notch."""
    candidates = [survivor] if survivor else characters.on_stage(play)
    ill = [each for each in candidates if each.sheet.alive and 0 < _notches(play, each) < DEADLY]
    if not ill:
        raise Refusal("A scene check is for the living with 1 to 4 notches. See /armies infection.")
    for each in ill:
        check = against(play.secret_dice, each.sheet.body + SHIFT_A_NOTCH * _notches(play, each))
        _record(play, each, BodyRoll(cause=SCENE_CHECK, check=check, notches=int(not check.passed)))
    # The fifth notch is sent afresh, so that its button is at hand, but with no sound to overhear.
    cards = (diagnose(play, e, quiet=bool(survivor) or _notches(play, e) < DEADLY) for e in ill)
    return [card.model_copy(update={"silent": True}) for card in cards]


def set_notches(play: ArmiesPlay, survivor: Survivor, notches: int) -> list[Event]:
    infection = _open(play, survivor)
    infection.notches = notches
    if notches < DEADLY:
        infection.soul, infection.mourned = None, False
    elif infection.soul is None:
        infection.soul = against(play.secret_dice, survivor.sheet.soul)
    return [diagnose(play, survivor)]


def reveal(play: ArmiesPlay, survivor: Survivor, *, rising: bool) -> list[Event]:
    """The death, and then the rising: at once if Soul passed, or else on a second press."""
    infection = play.state.infections.get(survivor.id)
    if not (infection and infection.soul) or infection.mourned != rising:
        raise Refusal(f"That card is out of date for {survivor.name}. See /armies infection.")
    scene = play.here_or(infection.channel_id)
    events: list[Event] = []
    if not rising:
        events += [Succumbed(name=survivor.name)] if survivor.sheet.alive else []
        infection.mourned, survivor.sheet.condition = True, "dead"
        play.state.wounds[survivor.id] = survivor.sheet.body
    last = diagnose(play, survivor)
    if rising or infection.soul.passed:
        last.closed, survivor.sheet.condition = "risen", "risen"
        del play.state.infections[survivor.id]
        risen = npcs.named(BOOK.foes[npcs.SHAMBLER], survivor.name)
        events += [Rose(name=survivor.name), *fights.bring(scene, risen, 1)]
    return scenes.told_in(scene.channel_id, [*events, last])


def victims(play: ArmiesPlay) -> list[Survivor]:
    """The worst first."""
    found = [each for each in characters.everyone(play) if each.id in play.state.infections]
    return sorted(found, key=lambda each: -_notches(play, each))


def diagnose(play: ArmiesPlay, survivor: Survivor, *, quiet: bool = True) -> Diagnosis:
    return Diagnosis(
        subject=f"state/infections/{survivor.id}",
        quiet=quiet,
        survivor_id=survivor.id,
        name=survivor.name,
        infection=play.state.infections.get(survivor.id) or Infection(channel_id=play.channel_id),
    )


def status(play: ArmiesPlay, survivor_id: str) -> list[Event]:
    return [diagnose(play, each) for each in victims(play) if each.id == survivor_id]


def _notches(play: ArmiesPlay, survivor: Survivor) -> int:
    infection = play.state.infections.get(survivor.id)
    return infection.notches if infection else 0


def _open(play: ArmiesPlay, survivor: Survivor) -> Infection:
    return play.state.infections.setdefault(survivor.id, Infection(channel_id=play.channel_id))


def _record(play: ArmiesPlay, survivor: Survivor, roll: BodyRoll) -> None:
    infection = _open(play, survivor)
    infection.rolls = [*infection.rolls, roll][-MAX_TESTS:]
    if not play.in_dm:
        infection.channel_id = play.channel_id
    set_notches(play, survivor, min(infection.notches + roll.notches, DEADLY))
