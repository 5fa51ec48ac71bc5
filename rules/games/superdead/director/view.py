"""The scene at hand as the table sees it: every way on, with its chance and its cost."""

from typing import Literal

from pydantic import Field

from rules.core.events import Event
from rules.core.model import Model
from rules.games.superdead.director.acts import attempts, outcomes, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.shapes import Approach, Choice, Scene
from rules.games.superdead.director.scenes import adventure, endings, pages
from rules.games.superdead.model.clock import is_dark
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.model.story import Posted

Way = Literal["careful", "power", "gear", "loud", "own", "vote"]
_SHOWN_HEROES = 8
_WORTH_SHOWING = 15  # a power's chance, in a hundred


class Chance(Model):
    name: str
    power: str = ""
    plain: int
    surged: int | None = None  # with one more die, where that would help

    @property
    def needs_a_surge(self) -> bool:
        return bool(self.power) and self.plain < _WORTH_SHOWING


class Offer(Model):
    key: str
    label: str
    way: Way
    asks: str = ""
    chances: list[Chance] = Field(default_factory=list)
    minutes: int
    costs: list[str]
    loud: bool
    grave: bool = False  # it ends a life, or the story
    aside: bool = False
    voters: list[str] = Field(default_factory=list)


class SceneShown(Event, kind="superdead.SceneShown"):
    pinned: bool = True
    serial: int
    title: str
    text: list[str]
    lesson: str
    offers: list[Offer]
    setback: list[str] | None  # what a failed roll costs. None with no obstacle
    alone: bool
    conditions: list[str]  # of the heroes who have any
    waiting_for: list[str]
    time: int
    dark: bool
    deadline: tuple[str, int] | None  # its name, and the minutes left


class SceneClosed(Event, kind="superdead.SceneClosed", record="story"):
    quiet: bool = True
    title: str
    text: list[str]
    chosen: str


def choices(play: SuperPlay, scene: Scene) -> dict[str, Choice]:
    """Those that are open, by the key that their buttons carry."""
    return {
        f"c{place}": choice
        for place, choice in enumerate(scene.choices)
        if endings.has_marks(play, choice.needs) and party.holds(play, choice.spend)
    }


def ways(play: SuperPlay, scene: Scene) -> dict[str, Approach]:
    """Likewise."""
    every = scene.obstacle.ways if scene.obstacle else []
    return {
        f"w{place}": way
        for place, way in enumerate(every)
        if party.holds(play, [way.gear] if way.gear else [])
        and not (
            way.use and not any(attempts.power_for(play, e, way.use) for e in party.heroes(play))
        )
    }


def yet_to_choose(play: SuperPlay, scene: Scene) -> list[Hero]:
    """The one whose choice it is, or once a vote has begun, those who haven't cast theirs."""
    present, votes = party.present(play), story(play).votes
    if only := {choice.only for choice in scene.choices} - {""}:
        return [hero for hero in present if hero.id in only]
    voted = {party.player_of(e) for e in present if any(e.id == vote.hero_id for vote in votes)}
    return [hero for hero in present if voted and party.player_of(hero) not in voted]


def redraw(play: SuperPlay) -> list[Event]:
    """A new scene gets a new card, and the last one loses its buttons."""
    told, found = story(play), pages.at_hand(play)
    fresh = not (found and told.posted and told.posted.page == found[0] and not told.posted.chosen)
    events = close(play) if fresh else []
    if found is None:
        return events
    told.serial += fresh
    shown = show(play, found[1])
    shown.quiet = not fresh
    told.posted = Posted(page=found[0], title=shown.title, text=shown.text)
    return [*events, shown]


def close(play: SuperPlay) -> list[Event]:
    told = story(play)
    posted, told.posted, told.votes = told.posted, None, []
    if posted is None:
        return []
    closed = SceneClosed(title=posted.title, text=posted.text, chosen=posted.chosen)
    closed.subject = f"story/{told.serial}"
    return [closed]


def show(play: SuperPlay, scene: Scene) -> SceneShown:
    told, obstacle, due = story(play), scene.obstacle, adventure.deadline(play)
    text = "\n".join(filter(None, [scene.text, obstacle.text if obstacle else ""]))
    setback = None
    if obstacle:
        lost = obstacle.setback.minutes
        setback = [*[f"{lost} more min"] * bool(lost), *outcomes.costs(play, obstacle.setback)]
    approaches = (_way(play, scene, key, way) for key, way in ways(play, scene).items())
    return SceneShown(
        subject=f"story/{told.serial}",
        serial=told.serial,
        title=scene.title,
        text=telling.worded(play, text).splitlines(),
        lesson=scene.lesson,
        offers=[
            *(each for each in approaches if each.way != "power" or each.chances),
            *(_choice(play, key, choice) for key, choice in choices(play, scene).items()),
        ],
        setback=setback,
        alone=len(party.heroes(play)) == 1,
        conditions=[*filter(None, map(_condition, party.heroes(play)[:_SHOWN_HEROES]))],
        waiting_for=[hero.name for hero in yet_to_choose(play, scene)],
        time=play.state.time,
        dark=is_dark(play),
        deadline=(due.name, due.at - play.state.time) if due else None,
    )


def _way(play: SuperPlay, scene: Scene, key: str, way: Approach) -> Offer:
    chances = []
    for hero in party.heroes(play)[:_SHOWN_HEROES]:
        if way.save:
            chances.append(Chance(name=hero.name, plain=attempts.chance(play, hero, way)))
        elif power := way.use and attempts.power_for(play, hero, way.use):
            plain, surged = (attempts.chance(play, hero, way, power, dice) for dice in (0, 1))
            helps = surged if surged > plain else None
            if max(plain, surged) >= _WORTH_SHOWING:
                chances.append(Chance(name=hero.name, power=power.name, plain=plain, surged=helps))
    return Offer(
        key=key,
        label=way.label,
        way="careful" if way.save else "power" if way.use else "gear" if way.gear else "loud",
        asks=way.save.title() if way.save else f"needs {way.total}" if way.use else way.gear or "",
        chances=chances,
        minutes=way.minutes + outcomes.minutes(play, scene.then),
        costs=outcomes.costs(play, way),
        loud=bool(way.noise),
    )


def _choice(play: SuperPlay, key: str, choice: Choice) -> Offer:
    voters = [vote.hero_id for vote in story(play).votes if vote.choice == key]
    return Offer(
        key=key,
        label=choice.label,
        way="own" if choice.own or choice.only else "vote",
        minutes=outcomes.minutes(play, choice),
        costs=[*outcomes.costs(play, choice), *filter(None, [choice.warns])],
        loud=bool(choice.noise),
        grave=choice.dies or any(page.startswith("end:") for page in choice.to or []),
        aside=choice.aside,
        voters=[hero.name for hero in party.heroes(play) if hero.id in voters],
    )


def _condition(hero: Hero) -> str:
    sheet = hero.sheet
    marks = {
        sheet.health: sheet.wounds,
        f"stress {sheet.stress}": sheet.stress,
        "cracked": sheet.cracked,
    }
    told = ", ".join(mark for mark, true in marks.items() if true)
    return told and f"{hero.name}: {told}"
