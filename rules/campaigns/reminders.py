"""By post, one reminder for whoever a fight is waiting for. The game says who that is."""

from datetime import timedelta
from typing import ClassVar

from rules.campaigns import characters, timers
from rules.core.campaign import Timer
from rules.core.events import Event
from rules.core.play import AnyPlay, TimerEffect


class Reminded(Event, kind="Reminded", record="none"):
    alert: bool = True
    names: list[str]  # none when it waits for a GM
    members: list[int]


class Reminder(TimerEffect):
    kind: ClassVar[str] = "reminder"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        late = play.game.awaited(play)
        if late is None or not _wait(play):
            return []
        members = characters.players_of(late) or play.campaign.gms
        return [Reminded(names=[each.name for each in late], members=members)]


def restart(play: AnyPlay, channel_id: int) -> None:
    drop(play, channel_id)
    if (wait := _wait(play)) and timers.has_room(play):
        timers.schedule(play.at(channel_id), "Reminder", wait, Reminder(), secret=True)


def drop(play: AnyPlay, channel_id: int) -> None:
    for timer in timers.pending(play):
        if timer.kind == Reminder.kind and timer.channel_id == channel_id:
            del play.campaign.timers[timer.id]


def _wait(play: AnyPlay) -> timedelta:
    settings = play.campaign.settings
    return timedelta(hours=settings.reminder_hours if settings.by_post else 0)
