"""By post, one reminder for whoever a fight is waiting for."""

from datetime import timedelta
from typing import ClassVar

from rules import timers
from rules.campaign import Timer
from rules.events import Event
from rules.play import AnyPlay, Cue
from rules.squad import board
from rules.squad.state import Battle, SquadPlay


class Reminded(Event):
    alert: bool = True
    name: str | None  # None on the zombies' turn
    members: list[int]


class Reminder(Cue):
    kind: ClassVar[str] = "reminder"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        battle = play.state.battles.get(timer.channel_id)
        if not (battle and _wait(play)):
            return []
        survivor = board.survivor_up(play, battle)
        name = survivor.name if survivor else None
        return [Reminded(name=name, members=board.players_of(play, survivor))]


def restart(play: SquadPlay, battle: Battle) -> None:
    drop(play, battle)
    if (wait := _wait(play)) and timers.has_room(play):
        timers.schedule(play.at(battle.channel_id), "Reminder", wait, Reminder(), secret=True)


def drop(play: SquadPlay, battle: Battle) -> None:
    for timer in timers.pending(play):
        if timer.kind == Reminder.kind and timer.channel_id == battle.channel_id:
            del play.campaign.timers[timer.id]


def _wait(play: SquadPlay) -> timedelta:
    settings = play.campaign.settings
    return timedelta(hours=settings.reminder_hours if settings.by_post else 0)
