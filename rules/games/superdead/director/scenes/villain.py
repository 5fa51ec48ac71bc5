"""The villain: a timeline that moves by the day, clues along the book's arc, and the showdown."""

from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.director.acts import outcomes, party, telling
from rules.games.superdead.director.acts.party import story, venture
from rules.games.superdead.director.content.library import VILLAINS
from rules.games.superdead.director.content.shapes import Choice, Foes, Outcome, Scene, Villain
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import places, plot, safe_house

DAYS_A_MOVE = 3
LAST_CLUE = max(plot.ARC)
_A_WALLS_WORTH = 3  # defences that cost the villain a wound


def at_large(play: SuperPlay) -> Villain:
    return VILLAINS[venture(play).setting]


def write_the_plot(play: SuperPlay) -> None:
    villain, tonight = at_large(play), play.state.time // DAY * DAY + 3 * HOUR
    for text in villain.points:
        plot.add_point(play, text, None)
    for number, text in enumerate([*(move.text for move in villain.moves), villain.siege], 1):
        plot.add_to_timeline(play, text, tonight + number * DAYS_A_MOVE * DAY)
    party.npc_for(play, villain)


def catch_up(play: SuperPlay) -> list[Event]:
    """What the clues add up to, and what the villain has done meanwhile."""
    villain, clues, events = at_large(play), venture(play).clues, list[Event]()
    moves = {move.text: move for move in villain.moves}
    for entry in plot.seen_by_caller(play).values():
        due = entry.session <= clues if entry.session else (entry.at or 0) <= play.state.time
        if entry.known or not due:
            continue
        entry.known = True
        if entry.kind == "point":
            title, recap = "🔎 You piece it together", f"They learned: “{entry.text}”"
            events.append(telling.Narrated(title=title, text=entry.text, recap=recap))
        elif move := moves.get(entry.text):
            events += [
                telling.Narrated(title="⏳ While you were busy", grim=True),
                *outcomes.apply(play, move),
            ]
        else:
            story(play).pages = ["siege:"]
    if clues >= LAST_CLUE and not _is_found(play):
        places.link(play, safe_house.name(play) or "", villain.lair, None)
        events += places.reveal(play, villain.lair)
    return events


def hunt(play: SuperPlay) -> list[Choice]:
    villain = at_large(play)
    if not _is_found(play):
        return []
    pages = ["away:", f"travel:{villain.lair}", "lair:"]
    return [Choice(label=f"Go after {villain.name}", warns="this ends it, either way", to=pages)]


def lair(play: SuperPlay, _key: str) -> Scene:
    villain = at_large(play)
    choices = [_face(play, "Finish it"), Choice(label="Not yet", to=["homeward:"])]
    return Scene(title=villain.lair, text=villain.text, choices=choices)


def siege(play: SuperPlay, _key: str) -> Scene:
    villain, wounds = at_large(play), venture(play).defences // _A_WALLS_WORTH
    walls = f"your defences deal {wounds} wound{'s' * (wounds > 1)} first"
    walls = walls if wounds else "your defences won't slow them"
    stand = Choice(
        label="Hold the door", warns=f"a showdown that ends the story, and {walls}", to=["breach:"]
    )
    flee = Choice(
        label="Run, and leave them all", warns="this ends the story", to=["end:abandoned"]
    )
    return Scene(
        title=f"{villain.name} is here",
        text=villain.siege,
        choices=[stand, flee],
        skip=Outcome(to=["end:won"]),
    )


def breach(play: SuperPlay, _key: str) -> list[Event]:
    """A villain who had time to finish is the tougher for it."""
    npc = party.npc_for(play, at_large(play))
    npc.toughness += 2
    npc.set_wounds(venture(play).defences // _A_WALLS_WORTH)
    story(play).pages = ["siege:"]
    return outcomes.apply(play, _face(play, ""))


def _is_found(play: SuperPlay) -> bool:
    return play.state.world.map.places[key_of(at_large(play).lair)].known


def _face(play: SuperPlay, label: str) -> Choice:
    foes = Foes(who=venture(play).setting, showdown=True, lost="end:lost", fled="end:abandoned")
    return Choice(label=label, fight=foes, to=["end:won"])
