"""Impulses that the GM presses, and other small decisions that a card asks for."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import vitals
from rules.games.undead.model.book import Attribute, Impulse
from rules.games.undead.model.reports import Narrated, offers
from rules.games.undead.model.state import Awakened, UndeadPlay


def compel(who: Awakened, impulse: Impulse, urge: str | None) -> list[Event]:
    if vitals.awake(who).sheet.compel == "outburst":
        raise Refusal(f"{who.name} has an outburst to play first. Compel them after it.")
    who.sheet.compel = impulse
    return [
        Narrated(
            title=f"{impulse.title()} grips {who.name}",
            notes=[*filter(None, [urge]), "Their next action obeys it, and earns essence."],
            offers=offers(who.id, "act", "refuse"),
            why=["compel"],
        )
    ]


def refuse(play: UndeadPlay, who: Awakened) -> list[Event]:
    if who.sheet.compel in (None, "outburst"):
        raise Refusal(f"{who.name} has no compel that can be refused. Play on with /undead roll.")
    who.sheet.compel = None
    notes = vitals.spend_stress(play, who, 1)
    return [Narrated(title=f"{who.name} masters the impulse", notes=notes, why=["compel"])]


def pay_in_essence(play: UndeadPlay, who: Awakened) -> list[Event]:
    if not who.sheet.cost_owed:
        raise Refusal(f"{who.name} owes no cost now, so there is nothing to pay.")
    who.sheet.cost_owed -= 1
    return [Narrated(title=f"{who.name} pays the cost", notes=vitals.spend_essence(play, who, 1))]


def brace(who: Awakened, attribute: Attribute) -> list[Event]:
    if not who.sheet.shock_owed or who.sheet.braced == attribute:
        raise Refusal(f"{who.name} has no shock left to place there. /character show has it all.")
    who.sheet.braced = attribute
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
