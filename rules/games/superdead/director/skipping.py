"""Leaving a scene behind after an X-card, at no price."""

from rules.campaigns import timers
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.director import view
from rules.games.superdead.director.acts import battles, omens, outcomes, party
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.shapes import Outcome, Scene
from rules.games.superdead.director.scenes import pages
from rules.games.superdead.model.state import SuperPlay


class SkipOffered(Event, kind="superdead.SkipOffered", record="none"):
    pass


class Skipped(Event, kind="superdead.Skipped", record="none"):
    pass


def skip(play: SuperPlay) -> list[Event]:
    """Its card loses its words, and nobody is named."""
    told, director = story(play), party.as_director(play)
    if not (told.skippable and play.campaign.paused):
        raise Refusal("The game has gone on since. /session xcard stops it again.")
    timers.freeze(play, frozen=False)
    omens.leave_behind(director)
    found, play.state.corpses = pages.at_hand(director), {}
    play.state.arrivals = {}
    if fight := battles.under_way(play):
        return [Skipped(), *battles.skip(director, fight)]
    if found is None or not party.heroes(play) or (past := _past(director, found[1])).to is None:
        return [Skipped()]
    if told.posted:
        told.posted.title, told.posted.text, told.posted.chosen = "✖️", [], "Skipped"
    free = Outcome(marks=past.marks, place=past.place, to=past.to)
    return [Skipped(), *outcomes.apply(director, free)]


def _past(play: SuperPlay, scene: Scene) -> Outcome:
    if scene.skip or scene.obstacle:
        return scene.skip or scene.then
    return next(iter(view.choices(play, scene).values()))
