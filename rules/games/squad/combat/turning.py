"""The end of a countdown. Only a GM makes it known."""

from rules.campaigns import whereabouts
from rules.core.events import Audience, Event
from rules.games.squad.combat import battles
from rules.games.squad.harm import bites
from rules.games.squad.heroes import npcs
from rules.games.squad.model.book import BOOK
from rules.games.squad.model.state import Bite, SquadPlay, Survivor

_RISEN = "Typical zombie"


class Turned(Event, kind="squad.Turned", record="headline"):
    name: str
    was_dead: bool
    bites: list[Bite]
    edited: bool


def turn(play: SquadPlay, survivor: Survivor) -> list[Event]:
    """They join the fight around them, or start one if anybody is left to attack."""
    infection = bites.infection_of(play, survivor)
    if infection.rounds != 0:
        play.bar(f"{survivor.name} isn't due to turn. Use /squad rounds, or Change on the bite.")
    battle = bites.battle_around(play, survivor.id)
    scene = play.at(whereabouts.scenes(play)[survivor.id])
    events = [
        Turned(
            name=survivor.name,
            was_dead=not survivor.sheet.alive,
            bites=infection.bites,
            edited=infection.edited,
        ),
        bites.BITES.close(play, survivor.id, "turned"),
    ]
    survivor.sheet.turned = True
    if battle:
        battles.withdraw(play, battle, survivor.id)
    if vehicle := play.state.vehicle_of(survivor.id):
        vehicle.aboard.remove(survivor.id)
    if battle or whereabouts.here(scene):
        risen = npcs.named(BOOK.zombies[_RISEN], survivor.name)
        events += battles.fight(scene, risen, 1, surprise=False, in_water=None)
    for event in events:
        if event.audience is Audience.TABLE:
            event.channel_id = scene.channel_id
    return events
