"""The end, what was kept secret until then, and going on from it."""

from collections.abc import Sequence

from rules.campaigns import gm
from rules.core.events import Event
from rules.games.superdead.director.acts import omens, party
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.library import ADVENTURES, LINES, VILLAINS
from rules.games.superdead.director.content.shapes import Choice, Ending, Outcome, Scene
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.world.tables import SETTINGS


class TheEnd(Event, kind="superdead.TheEnd", record="headline"):
    name: str
    text: str
    recap: str
    rescue: bool
    living: list[str]
    fallen: list[str]


class Unveiled(Event, kind="superdead.Unveiled"):
    session: int
    secrets: list[str]


def has_marks(play: SuperPlay, needs: Sequence[str]) -> bool:
    marks = story(play).marks
    return all((need.removeprefix("!") in marks) != need.startswith("!") for need in needs)


def end(play: SuperPlay, key: str) -> list[Event]:
    told, ending = story(play), _ending(play, key)
    omens.leave_behind(play)
    play.state.arrivals, play.state.corpses = {}, {}
    told.over, told.pages = True, ["unveil:", "after:"]
    if told.venture:
        told.venture.at = None
    friends = [npc for npc in play.state.npcs.values() if npc.side != "foe"]
    everyone: list[Hero | Npc] = [*play.campaign.characters.values(), *friends]
    events = [
        TheEnd(
            subject=f"story/{told.serial}.end",
            name=ending.name,
            text=ending.text,
            recap=ending.recap,
            rescue=ending.rescue,
            living=[hero.name for hero in party.heroes(play)],
            fallen=[each.name for each in everyone if each.sheet.end],
        ),
    ]
    return [*events, *award(play, ending.deeds)]


def unveil(play: SuperPlay, _key: str) -> list[Event]:
    """A step of its own, so that every bite has run its course before it is told."""
    told = story(play)
    secrets, told.secrets = told.secrets, []
    return [Unveiled(subject=f"story/{told.serial}.secrets", session=told.session, secrets=secrets)]


def award(play: SuperPlay, deeds: Sequence[str]) -> list[Event]:
    """The low end of the book's range for each, then where everyone stands."""
    awards = [gm.award(play, None, deed, None) for deed in deeds if party.heroes(play)]
    return [*(events[0] for events in awards), *(awards[-1][1:] if awards else [])]


def after(play: SuperPlay, _key: str) -> Scene:
    return Scene(
        title="The road goes on",
        text="Somewhere there is a door that still locks, and people who need someone like you. "
        "Pick a town for the open campaign, whenever you are ready.",
        skip=Outcome(),
        choices=[
            Choice(
                label=name, warns=f"{setting.state}. {VILLAINS[name].home}", to=[f"settle:{name}"]
            )
            for name, setting in SETTINGS.items()
        ],
    )


def _ending(play: SuperPlay, key: str) -> Ending:
    told = story(play)
    if key in LINES.endings:
        return LINES.endings[key]
    if told.venture:
        villain = VILLAINS[told.venture.setting]
        if key == "won":
            return Ending(
                name=f"{villain.name} falls",
                text=villain.won,
                recap=f"They beat {villain.name}.",
                deeds=["Defeating a villain"],
            )
        return Ending(
            name=f"{villain.name} wins", text=villain.lost, recap=f"{villain.name} beat them."
        )
    endings = ADVENTURES[told.adventure or ""].endings
    return endings.get(key) or next(e for e in endings.values() if has_marks(play, e.needs))
