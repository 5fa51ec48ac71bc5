"""A written adventure: its areas, its places and its deadline."""

from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.director.acts import omens, outcomes, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.library import ADVENTURES
from rules.games.superdead.director.content.shapes import Adventure, Choice, Deadline, Scene
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import MILE
from rules.games.superdead.world import places, time_passing


def lay_out(play: SuperPlay, adventure: Adventure) -> None:
    """Its places and people, hidden from the table, and its hour."""
    names = list(adventure.places)
    for before, (name, stop) in zip([None, *names], adventure.places.items(), strict=False):
        places.add(play, name, note=stop.note)
        if before:
            places.link(play, before, name, stop.minutes / MILE)
    places.arrive(play.state.world.map, key_of(names[0]))
    for person in adventure.people.values():
        party.npc_for(play, person)
    play.state.time = adventure.starts


def at_hand(play: SuperPlay) -> Adventure:
    return ADVENTURES[story(play).adventure or ""]


def area(play: SuperPlay, key: str) -> Scene:
    adventure = at_hand(play)
    scene = adventure.areas[key]
    if adventure.deadline.until in story(play).marks:  # it is too late to walk away
        return scene
    leave = Choice(label="Walk away…", aside=True, to=[f"leaving:{key}"])
    return scene.model_copy(update={"choices": [*scene.choices, leave]})


def leaving(play: SuperPlay, key: str) -> Scene:
    """So that no slip of the thumb ends a story."""
    scene, stay = at_hand(play).leaving, Choice(label="Keep going", to=[f"area:{key}"])
    return scene.model_copy(update={"choices": [stay, *scene.choices]})


def walk(play: SuperPlay, place: str) -> list[Event]:
    stop = at_hand(play).places[place]
    events = [*places.put_party(play, place), *telling.say(play, stop.text, recap=stop.recap)]
    return [
        *events,
        *time_passing.end_scene(play),
        *omens.spend(play, outcomes.walk_to(play, place)),
    ]


def deadline(play: SuperPlay) -> Deadline | None:
    """While it is running."""
    told = story(play)
    due = ADVENTURES[told.adventure].deadline if told.adventure and not told.over else None
    return due if due and due.until not in told.marks else None
