"""Real time with no GM: pausing an empty table, and going on without the silent."""

from datetime import timedelta
from typing import ClassVar

from rules.campaigns import characters, timers
from rules.core.campaign import Timer
from rules.core.events import Event
from rules.core.play import AnyPlay, TimerEffect, Wait
from rules.core.refusal import Refusal
from rules.games.superdead.director import view
from rules.games.superdead.director.acts import battles, party
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.scenes import pages
from rules.games.superdead.model.state import Hero, SuperPlay

IDLE = timedelta(minutes=10)
PATIENCE = timedelta(minutes=2)
_PATIENCE_BY_POST = 24  # hours, where the campaign sends no reminders


class Dozed(Event, kind="superdead.Dozed", record="none"):
    silent: bool = True


class Nudged(Event, kind="superdead.Nudged", record="none"):
    alert: bool = True
    wait: str
    names: list[str]
    members: list[int]


class WentOn(Event, kind="superdead.WentOn"):
    names: list[str]


class Idle(TimerEffect):
    kind: ClassVar[str] = "idle"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        if play.state.story is None:
            return []
        timers.freeze(play, frozen=True)
        story(play).dozing = True
        return [Dozed()]


class Patience(TimerEffect):
    kind: ClassVar[str] = "patience"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        if play.state.story is None or not (late := awaited(play)):
            return []
        story(play).overdue = True
        names, members = [hero.name for hero in late], characters.players_of(late)
        return [Nudged(wait=story(play).wait, names=names, members=members)]


TIMER_EFFECTS = [Idle, Patience]


def awaited(play: SuperPlay) -> list[Hero]:
    if fight := battles.under_way(play):
        return battles.awaited(play, fight)
    found = pages.at_hand(party.as_director(play))
    return view.yet_to_choose(play, found[1]) if found else []


def is_awaited(play: SuperPlay) -> bool:
    return play.actor_id in characters.players_of(awaited(play))


def waits(play: SuperPlay) -> list[Wait]:
    """The scene at hand, which anyone may answer until a vote has begun."""
    told = play.state.story
    if not (told and told.posted and not told.over and (present := party.present(play))):
        return []
    subject = f"story/{told.serial}"
    return [Wait("the choice", subject, play.campaign.channel_id, awaited(play) or present)]


def go_on(play: SuperPlay, wait: str) -> list[Event]:
    """Nobody waits for them again until they next act. Their heroes tag along."""
    told = story(play)
    if play.member_id not in play.campaign.seated:
        raise Refusal("Only this game's players can do that. Press Join first.")
    late = awaited(play)
    if is_awaited(play):
        raise Refusal("It's waiting for you. Make your choice on the newest card, or on /play.")
    if not (told.overdue and wait == told.wait and late):
        raise Refusal("The game isn't waiting for them any more. See the newest card, or /play.")
    told.silent += [hero.id for hero in late]
    return [WentOn(names=[hero.name for hero in late])]


def note_the_press(play: SuperPlay) -> None:
    """A player who does anything is here, and so the table isn't empty."""
    told = story(play)
    if play.actor_id not in play.campaign.seated:
        return
    if told.dozing:
        timers.freeze(play, frozen=False)
        told.dozing = False
    theirs = {e.id for e in play.campaign.characters.values() if characters.is_theirs(play, e)}
    told.silent = [key for key in told.silent if key not in theirs]
    live = not (play.campaign.settings.by_post or told.over)
    _set(party.as_director(play), Idle(), IDLE if live else None)


def mind_the_wait(play: SuperPlay) -> None:
    """The wait starts once someone is held up by someone else."""
    told, fight, settings = story(play), battles.under_way(play), play.campaign.settings
    late = characters.players_of(awaited(play))
    silent = characters.players_of(e for e in party.heroes(play) if e.id in told.silent)
    held_up = late and play.campaign.seated - {*late, *silent}
    moment = f"{fight.id}.{fight.serial}.{fight.tick}" if fight else str(told.serial)
    wait = f"{moment}.{settings.by_post:d}" if held_up else ""
    if wait != told.wait:
        by_post = timedelta(hours=settings.reminder_hours or _PATIENCE_BY_POST)
        _set(play, Patience(), (by_post if settings.by_post else PATIENCE) if wait else None)
        told.wait, told.overdue = wait, False


def wait_for_the_absent(play: SuperPlay) -> None:
    """With everyone away, nothing creeps up."""
    if not (play.campaign.paused or party.heroes(play)) and party.absent(play):
        timers.freeze(play, frozen=True)
        story(play).dozing = True


def _set(play: SuperPlay, cue: TimerEffect, left: timedelta | None) -> None:
    timer = next((each for each in play.campaign.timers.values() if each.kind == cue.kind), None)
    if timer and left:
        timer.left = left
    elif timer:
        del play.campaign.timers[timer.id]
    elif left:
        if not timers.has_room(play):  # the table's own clocks come before the last of the dead
            del play.campaign.timers[timers.inbound(play)[-1].id]
        timers.schedule(play, cue.kind.title(), left, cue, secret=True)
