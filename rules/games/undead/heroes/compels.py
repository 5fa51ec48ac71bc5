"""Impulses that the GM presses, and other small decisions that a card asks for."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.games.undead.heroes import allowed, vitals
from rules.games.undead.model.book import Attribute, Impulse, Step
from rules.games.undead.model.reports import Narrated, for_anyone
from rules.games.undead.model.state import Awakened, UndeadPlay

_ANSWERS: tuple[Step, ...] = ("act", "refuse")


def open_to_compels(play: UndeadPlay) -> list[Awakened]:
    return [each for each in vitals.nearby(play) if allowed.may(each, "be compelled")]


def compel(
    play: UndeadPlay, who: Awakened | None, impulse: Impulse, urge: str | None = None
) -> list[Event]:
    """With nobody named, everyone in the scene."""
    gripped = [allowed.check(play, who, "be compelled")] if who else open_to_compels(play)
    if not gripped:
        raise whereabouts.nobody("be compelled")
    for each in gripped:
        each.sheet.compel = impulse
    names = ", ".join(each.name for each in gripped)
    open_steps = [step for step in _ANSWERS if any(allowed.may(each, step) for each in gripped)]
    return [
        Narrated(
            title=f"{impulse.title()} grips {who.name if who else 'everyone here'}",
            verdict=urge or "",
            waiting=[f"{names}: your next action obeys it, and earns essence."],
            offers=allowed.offers(who, *_ANSWERS) if who else for_anyone(*open_steps),
            pings=characters.players_of(gripped),
            why=["compel"],
        )
    ]


def refuse(play: UndeadPlay, who: Awakened) -> list[Event]:
    allowed.check(play, who, "refuse").sheet.compel = None
    notes = vitals.take_stress(who, 1)
    return [Narrated(title=f"{who.name} masters the impulse", notes=notes, why=["compel"])]


def pay_in_essence(play: UndeadPlay, who: Awakened) -> list[Event]:
    allowed.check(play, who, "pay").sheet.cost_owed -= 1
    return [Narrated(title=f"{who.name} pays the cost", notes=vitals.spend_essence(play, who, 1))]


def brace(play: UndeadPlay, who: Awakened, attribute: Attribute) -> list[Event]:
    allowed.check(play, who, "brace").sheet.braced = attribute
    return [Narrated(title=f"{who.name} will start the raid with {attribute.title()} shocked")]


def recover(play: UndeadPlay, name: str | None) -> list[Event]:
    """Out of turn, when the story allows it."""
    rested = [characters.find(play, name)] if name else whereabouts.reached(play)
    for each in rested:
        vitals.recover(each)
    names = ", ".join(each.name for each in rested)
    mended = f"{names}: stress, shock and exposure are gone. Supply and defenses are back."
    notes = [mended if rested else "Nobody is in this scene."]
    return [Narrated(title="Recovery", notes=notes, why=["recovery"])]
