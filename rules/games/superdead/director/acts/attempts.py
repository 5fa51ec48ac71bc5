"""Getting past an obstacle: who can try what, with what chance, and the roll itself."""

from typing import get_args

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.refusal import Refusal
from rules.games.superdead.director.acts import outcomes, party, telling
from rules.games.superdead.director.content.library import LINES
from rules.games.superdead.director.content.shapes import Approach, Obstacle, Scene
from rules.games.superdead.heroes import drawbacks, odds, powers
from rules.games.superdead.heroes.powers import Effort, PowerUsed
from rules.games.superdead.model.book import ATTRIBUTES
from rules.games.superdead.model.sheet import Power, Use
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.difficulty import (
    DIFFICULTIES,
    Source,
    from_name,
    sources_of,
)
from rules.games.superdead.rolls.saves import Saved, hero_save

USES: tuple[Use, ...] = get_args(Use)
_IN_AN_ID = 36  # letters of a power's name, since a form's id carries it
# A setback is written for the careful way.
_FALLING_BACK = "That comes to nothing, so it has to be the slow way."
_BOOKS_USES = {fold(name): uses for name, uses in LINES.uses.items()}


class Attempted(Event, kind="superdead.Attempted"):
    name: str
    label: str
    saved: Saved | None = None
    used: PowerUsed | None = None
    needs: int = 0
    passed: bool = True


def uses(power: Power) -> list[Use]:
    return _BOOKS_USES.get(fold(power.name), power.uses)


def power_for(play: SuperPlay, hero: Hero, use: Use) -> Power | None:
    return next((each for each in powers.usable(play, hero) if use in uses(each)), None)


def chance(
    play: SuperPlay, hero: Hero, way: Approach, power: Power | None = None, surge: int = 0
) -> int:
    """In a hundred."""
    if way.save:
        return round(
            100 * odds.chance_to_pass(play, hero, way.save, None, _sources(play, hero, way))
        )
    if power is None:
        return 100
    hits = max(0, way.total - power.rank - drawbacks.build_up(play, hero, power))
    return round(100 * odds.chance_to_land(play, hero, surge, hits, from_name(way.difficulty)))


def improvised(
    play: SuperPlay, hero: Hero, obstacle: Obstacle
) -> dict[str, tuple[Approach, Power | None]]:
    """A way for each attribute and each power, a step harder than the careful one."""
    careful, steps = obstacle.careful, list(DIFFICULTIES)
    harder = steps[steps.index(careful.difficulty) + 1]
    own = {"label": "Something else", "save": None}
    way = careful.model_copy(update={**own, "difficulty": harder, "fits": []})
    ways: dict[str, tuple[Approach, Power | None]] = {
        name.title(): (way.model_copy(update={"save": name}), None) for name in ATTRIBUTES
    }
    return ways | {
        f"{each.name[:_IN_AN_ID]} {each.rank:+}": (way, each) for each in powers.usable(play, hero)
    }


def attempt(
    play: SuperPlay, scene: Scene, hero: Hero, way: Approach, power: Power | None, surge: int = 0
) -> list[Event]:
    """A failure takes as long, and gets through at the obstacle's price."""
    assert scene.obstacle is not None
    if way.use and power is None:
        raise Refusal(f"{hero.name} has no power that can do that. Pick another way.")
    tried = Attempted(name=hero.name, label=way.label)
    paid: list[Event] = []
    if way.save:
        tried.saved = hero_save(play, hero, way.save, sources=_sources(play, hero, way))
        tried.passed = tried.saved.save.passed
    elif power:
        effort = Effort(power.name, surge)
        tried.used, (_, *paid) = powers.exert(play, hero, effort, from_name(way.difficulty))
        roll, tried.needs = tried.used.roll, way.total
        tried.passed = roll.total >= way.total and not roll.out_of_control
        paid += telling.teach(play, "stress") if surge else []
    outcome = way if tried.passed else scene.obstacle.setback
    if not (tried.passed or way == scene.obstacle.careful or outcome.to):
        outcome = outcome.model_copy(update={"text": f"{_FALLING_BACK} {outcome.text}"})
    # All the time goes at once, so that a sign and its arrival never share a press.
    minutes = way.minutes + scene.then.minutes + (0 if tried.passed else outcome.minutes)
    events = [tried, *outcomes.apply(play, outcome.model_copy(update={"minutes": minutes}), hero)]
    then = scene.then.model_copy(update={"minutes": 0})
    return [*events, *paid, *(outcomes.apply(play, then) if outcome.to is None else [])]


def _sources(play: SuperPlay, hero: Hero, way: Approach) -> list[Source]:
    """A fitting background or skill eases it, as does the advice of someone rescued."""
    own = [each for each in way.fits if each in (hero.sheet.background, *hero.sheet.skills)]
    advice = [f"{e.name}'s advice" for e in party.rescued(play) if {*e.sheet.skills} & {*way.fits}]
    return [*from_name(way.difficulty), *sources_of(dict.fromkeys([*own, *advice][:1], -1))]
