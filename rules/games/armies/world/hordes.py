"""A horde that has arrived: its ten-minute steps, its siege and its losses."""

from datetime import timedelta
from typing import ClassVar, Literal

from rules.campaigns import characters, timers, whereabouts
from rules.core.campaign import Timer
from rules.core.events import Event, Overview
from rules.core.play import AnyPlay, TimerEffect
from rules.core.refusal import Refusal
from rules.games.armies.combat import blows
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import scenes
from rules.games.armies.model.book import Throng
from rules.games.armies.model.percentile import dice_sum, digit_sum
from rules.games.armies.model.state import MAX_SIZE, ArmiesPlay, Horde, Survivor
from rules.games.armies.world import hideouts

STEP = timedelta(minutes=10)
SOURCE = "The horde"

Ending = Literal["destroyed", "left behind"]
Siege = Literal["holding", "wearing down", "about to give way"]


class HordeShown(Event, kind="armies.HordeShown", record="none"):
    pinned: bool = True
    horde_id: str
    steps: int
    size: Throng
    drawn_by_blast: bool
    on_clock: bool
    siege: Siege | None  # of a hideout that stands
    caught: list[str]
    clear: list[str]
    acted: list[str]
    moves: list[Move]  # that somebody may make
    patients: dict[str, str]  # whom somebody could tend: names by id
    ended: Ending | None = None


class Rated(Overview, kind="armies.HordeRated", record="none"):
    rating: int
    walls: int | None


class Stepped(Event, kind="armies.HordeStepped"):
    minutes: int
    worn: bool | None  # the walls, if there are any
    grew: bool


class GrowthRolled(Overview, kind="armies.GrowthRolled"):
    """It is sent only when the clock took the step."""

    silent: bool = True
    roll: int
    blast: bool
    rating: int  # before it grew
    growth: int
    walls: tuple[int, int] | None  # before and after


class Thinned(Event, kind="armies.Thinned"):
    kills: int
    blast: bool


class GotAway(Event, kind="armies.GotAway"):
    name: str
    inside: bool  # the hideout, and not clear of the horde


class HordeEnded(Event, kind="armies.HordeEnded", record="headline"):
    how: Ending


class ClockStopped(Event, kind="armies.ClockStopped"):
    """A horde's clock has stopped, so that nobody is eaten for being away from the table."""

    alert: bool = True


class Onslaught(TimerEffect):
    """A horde's steps on table time."""

    kind: ClassVar[str] = "horde"
    inbound: ClassVar[bool] = True

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        """After an outage it takes one step, and not all that it missed."""
        if (horde := play.state.hordes.get(play.channel_id)) is None:
            return []
        blows_here = (e for e in play.state.blows.values() if e.channel_id == play.channel_id)
        if any(each.contact == "horde" for each in blows_here):
            return [ClockStopped(channel_id=play.channel_id)]
        timer.left = STEP
        return scenes.told_in(play.channel_id, step(play, horde, alert=True))


def here(play: ArmiesPlay) -> Horde:
    if play.channel_id not in play.state.hordes:
        raise Refusal("There is no horde here. A GM rolls for one with /armies noise.")
    return play.state.hordes[play.channel_id]


def on_board(play: ArmiesPlay, horde_id: str, steps: int) -> Horde:
    horde = scenes.by_id(play.state.hordes, horde_id, "That horde is gone. Nothing was done.")
    if horde.steps != steps:
        raise Refusal("Those ten minutes have passed. Use the newest board, or /armies horde.")
    return horde


def gather(play: ArmiesPlay, rating: int) -> list[Event]:
    """It never refuses, since a timer may be the cause."""
    return amend(play, rating, None) if scenes.has_room(play, play.state.hordes) else []


def caught(play: ArmiesPlay, horde: Horde) -> list[Survivor]:
    play = play.at(horde.channel_id)
    return [each for each in whereabouts.here(play) if scenes.is_caught(play, each)]


def step(play: ArmiesPlay, horde: Horde, *, alert: bool = False) -> list[Event]:
    """The walls, then whoever is outside them, then growth."""
    landed = blows.land_waiting(play, by_horde=True)
    walls, fallen = _besiege(play, horde)
    threats = [
        event
        for survivor in caught(play, horde)
        for event in blows.threaten(play, survivor, SOURCE, horde.rating, "horde")
    ]
    roll, before, blast = play.secret_dice.roll(100), horde.rating, horde.drawn_by_blast
    growth = dice_sum(roll) if blast else digit_sum(before) if 2 * roll <= before else 0
    horde.rating, horde.drawn_by_blast = min(before + growth, MAX_SIZE), False
    horde.steps, horde.acted = horde.steps + 1, []
    worn = walls[1] < walls[0] if walls else None
    return [
        *landed,
        Stepped(alert=alert, minutes=10 * horde.steps, worn=worn, grew=bool(growth)),
        GrowthRolled(
            quiet=not alert, roll=roll, blast=blast, rating=before, growth=growth, walls=walls
        ),
        *fallen,
        *threats,
        shown(play, horde, quiet=False),
    ]


def step_now(play: ArmiesPlay, horde: Horde) -> list[Event]:
    for timer in timers_of(play, Onslaught):
        timer.left = STEP
    return step(play, horde)


def set_clock(play: ArmiesPlay, horde: Horde, *, running: bool) -> list[Event]:
    if running == horde.on_clock:
        raise Refusal(f"The horde's clock is {'running' if running else 'stopped'} already.")
    horde.on_clock = running
    if running:
        return timers.schedule(play, "The horde's next step", STEP, Onslaught(), secret=True)
    return [event for timer in timers_of(play, Onslaught) for event in timers.cancel(play, timer)]


def thin(play: ArmiesPlay, horde: Horde, kills: int, *, blast: bool = False) -> list[Event]:
    lost, odd = divmod(kills + horde.odd_kill, 2)
    horde.rating, horde.odd_kill = max(0, horde.rating - lost), bool(odd)
    horde.drawn_by_blast |= blast
    thinned = Thinned(kills=kills, blast=blast and horde.rating > 0)
    return [thinned, *([] if horde.rating else end(play, horde, "destroyed"))]


def count_kills(play: ArmiesPlay, horde: Horde, kills: int, *, blast: bool) -> list[Event]:
    """A GM's word, which is answered with what is left."""
    return [*thin(play, horde, kills, blast=blast), rated(play, horde)]


def get_away(play: ArmiesPlay, survivor: Survivor, *, inside: bool) -> list[Event]:
    if inside:
        hideout = hideouts.here(play)
        hideout.outside = [each for each in hideout.outside if each != survivor.id]
    else:
        here(play).clear.append(survivor.id)
    return [GotAway(name=survivor.name, inside=inside)]


def go_back(play: ArmiesPlay, survivor: Survivor) -> list[Event]:
    moves.make(play, survivor, Move.RETURN)
    horde = here(play)
    horde.clear = [each for each in horde.clear if each != survivor.id]
    return [shown(play, horde)]


def amend(play: ArmiesPlay, rating: int | None, name: str | None) -> list[Event]:
    """A GM's word. A rating starts a horde where there is none."""
    clock: list[Event] = []
    if rating and play.channel_id not in play.state.hordes:
        if not scenes.has_room(play, play.state.hordes):
            raise Refusal("Too many hordes are abroad. End one first.")
        whereabouts.gather(play)
        horde = Horde(id=play.new_id(), channel_id=play.channel_id, rating=rating)
        play.state.hordes[play.channel_id] = horde
        if play.state.house_rules.horde_steps == "clock" and timers.has_room(play):
            clock = set_clock(play, horde, running=True)
    horde = here(play)
    horde.rating = rating or horde.rating
    if name:
        horde.clear = sorted({*horde.clear} ^ {characters.find(play, name).id})
    told = [rated(play, horde)] if play.by_gm and (rating or name) else []
    return [*told, *clock, shown(play, horde, quiet=False)]


def end(play: ArmiesPlay, horde: Horde, how: Ending) -> list[Event]:
    """Blows that it has already struck still wait for their answer."""
    last = shown(play, horde).model_copy(update={"ended": how})
    del play.state.hordes[horde.channel_id]
    return [HordeEnded(channel_id=horde.channel_id, how=how), last]


def timers_of(play: ArmiesPlay, cue: type[TimerEffect]) -> list[Timer]:
    found = timers.pending(play)
    return [each for each in found if each.kind == cue.kind and each.channel_id == play.channel_id]


def rated(play: ArmiesPlay, horde: Horde) -> Rated:
    return Rated(rating=horde.rating, walls=_walls(play, horde))


def shown(play: ArmiesPlay, horde: Horde, *, quiet: bool = True) -> HordeShown:
    play = play.at(horde.channel_id)
    party, walls = whereabouts.here(play), _walls(play, horde)
    wounded = any(each.sheet.condition != "unhurt" for each in party)
    return HordeShown(
        subject=f"state/hordes/{horde.channel_id}",
        channel_id=horde.channel_id,
        quiet=quiet,
        horde_id=horde.id,
        steps=horde.steps,
        size=horde.size,
        drawn_by_blast=horde.drawn_by_blast,
        on_clock=horde.on_clock,
        siege=None if walls is None else _siege(horde.rating, walls),
        caught=[each.name for each in caught(play, horde)],
        clear=[each.name for each in party if each.id in horde.clear],
        acted=[each.name for each in party if each.id in horde.acted],
        moves=moves.offered(play, [Move.THIN, Move.RUN, Move.DOOR, Move.RETURN]),
        patients={e.id: e.name for e in moves.patients_of_anyone(play, party if wounded else [])},
    )


def _walls(play: ArmiesPlay, horde: Horde) -> int | None:
    hideout = play.state.hideouts.get(horde.channel_id)
    return hideout.rating if hideout and not hideout.fallen else None


def _siege(rating: int, walls: int) -> Siege:
    if rating <= walls:
        return "holding"
    return "about to give way" if rating > 2 * walls else "wearing down"


def _besiege(play: ArmiesPlay, horde: Horde) -> tuple[tuple[int, int] | None, list[Event]]:
    hideout = play.state.hideouts.get(horde.channel_id)
    if hideout is None or hideout.fallen:
        return None, []
    before = hideout.rating
    if horde.rating > before:
        hideout.before_siege = hideout.known_rating
        hideout.rating = max(0, before - digit_sum(horde.rating))
    fallen = hideouts.fall(hideout) if hideout.doomed or not hideout.rating else []
    return (before, hideout.rating), fallen
