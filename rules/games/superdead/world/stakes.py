"""How a session opens: where things stand, and a need that won't wait."""

from datetime import timedelta
from math import ceil
from typing import Annotated, ClassVar, cast

from pydantic import AfterValidator, Field

from rules.campaigns import characters, timers
from rules.campaigns.durations import BEAT
from rules.campaigns.sessions import MAX_BEATS
from rules.core.books import read_book
from rules.core.campaign import Timer
from rules.core.events import Event, Secret
from rules.core.model import BookData
from rules.core.play import AnyPlay, TimerEffect
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.stress import strain
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.sheet import Need
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.world import safe_house

FIRST_HOUR = timedelta(hours=1)
ROLL_TWICE = 10


class Stake(BookData):
    name: str
    need: str
    stress: int = 0
    repeats: bool = False  # at half of the first wait
    lasting: str = ""  # it stays on a sheet, as one of its needs, until it is met


STAKES = read_book(__package__, "stakes", dict[str, Stake])
WORDING = {key: f"{s.name}. {s.need} {s.lasting}".strip() for key, s in STAKES.items()}


def _known(key: str) -> str:
    if key not in STAKES:
        raise ValueError(f"the stakes are {', '.join(STAKES)}")
    return key


class Deadline(TimerEffect):
    kind: ClassVar[str] = "stakes"
    stake: Annotated[str, AfterValidator(_known)]
    hero_id: str | None  # None for everyone on stage
    beats: int | None = Field(ge=1, le=MAX_BEATS)  # those that stand for the first hour

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        return [
            timers.TimeUp(channel_id=timer.channel_id, label=STAKES[self.stake].name),
            StakeDue(deadline=self, scene=timer.channel_id),
        ]


class StakeDue(Secret, kind="superdead.StakeDue"):
    """A need's deadline. The stress waits for the GM, who knows whether it was met."""

    deadline: Deadline
    scene: int


class StakeSettled(Event, kind="superdead.StakeSettled", record="headline"):
    stake: Stake
    met: bool


def situation(play: SuperPlay) -> list[str]:
    sentences, city = [f"It is {spell_time(play.state.time)}."], play.state.world.map
    if city.here:
        home = ", the safe house" if safe_house.is_here(play) else ""
        sentences.append(f"The party is at {city.places[city.here].name}{home}.")
    for hero in characters.on_stage(play):
        sheet = hero.sheet
        marks = {
            sheet.health: sheet.health != "healthy",
            "cracked": sheet.cracked,
            "bitten": sheet.bitten_at is not None,
        }
        if shown := [mark for mark, applies in marks.items() if applies]:
            sentences.append(f"{hero.name} is {' and '.join(shown)}.")
    return [
        *sentences,
        *(["A fight is under way."] if play.campaign.any_in_the_open(play.state.fights) else []),
    ]


def roll(play: SuperPlay) -> list[str]:
    """A 10 is two different stakes, and any further 10 is thrown again."""
    faces = [play.secret_dice.roll(10)]
    wanted = 2 if faces == [ROLL_TWICE] else 1
    while len(kept := [face for face in dict.fromkeys(faces) if face != ROLL_TWICE]) < wanted:
        faces.append(play.secret_dice.roll(10))
    return [list(STAKES)[face - 1] for face in kept]


def begin(play: SuperPlay, key: str, hero_id: str | None, beats: int | None) -> list[Event]:
    deadline = Deadline(stake=key, hero_id=hero_id, beats=beats)
    for hero in _needy(play, deadline) if STAKES[key].lasting else []:
        hero.sheet.needs = sorted({*hero.sheet.needs, cast("Need", key)})
    return _count_down(play, deadline, 1) if STAKES[key].stress else []


def settle(play: SuperPlay, deadline: Deadline, *, met: bool) -> list[Event]:
    stake = STAKES[deadline.stake]
    events: list[Event] = [StakeSettled(stake=stake, met=met)]
    if met:
        for hero in (e for e in characters.everyone(play) if deadline.hero_id in (None, e.id)):
            hero.sheet.needs = [need for need in hero.sheet.needs if need != deadline.stake]
        return events
    if not (heroes := _needy(play, deadline)):
        raise Refusal("Nobody with that need is on stage. Bring them back, or press Need met.")
    events += [event for hero in heroes for event in strain(play, hero, stake.stress)]
    return [*events, *(_count_down(play, deadline, 2) if stake.repeats else [])]


def _needy(play: SuperPlay, deadline: Deadline) -> list[Hero]:
    return [hero for hero in characters.on_stage(play) if deadline.hero_id in (None, hero.id)]


def _count_down(play: SuperPlay, deadline: Deadline, divisor: int) -> list[Event]:
    beats = deadline.beats
    left = ceil(beats / divisor) * BEAT if beats else FIRST_HOUR / divisor
    name = STAKES[deadline.stake].name
    return timers.schedule(play, name, left, deadline, secret=False, beats=bool(beats))
