"""A written adventure, laid out for a GM to run."""

from rules.core.events import Event, Secret
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.director.content.library import ADVENTURES
from rules.games.superdead.director.scenes import adventure
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import generators
from rules.games.superdead.world.tables import SETTINGS

_TITLED = {each.title: each for each in ADVENTURES.values()}
OPENINGS = [*SETTINGS, *_TITLED]


class Prepared(Secret, kind="superdead.Prepared"):
    title: str
    places: list[str]
    people: dict[str, str]
    handouts: list[str]


def begin(play: SuperPlay, opening: str) -> list[Event]:
    """In a setting, or in an adventure."""
    if (written := _TITLED.get(choose(opening, OPENINGS, "setting"))) is None:
        return generators.open_setting(play, opening)
    if play.state.world.map.places:
        raise Refusal(
            "An adventure brings its own map, and this campaign has one. Clear it with "
            "/map remove, or start another campaign."
        )
    adventure.lay_out(play, written)
    first = next(iter(written.areas.values()))
    return [
        generators.SettingOpened(
            name=written.title, opening=first.text, start=next(iter(written.places))
        ),
        Prepared(
            title=written.title,
            places=list(written.places),
            people={each.name: each.text for each in written.people.values()},
            handouts=list(written.handouts),
        ),
    ]
