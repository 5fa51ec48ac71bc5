"""By post, one reminder a round for whoever a fight is waiting for."""

from datetime import timedelta
from typing import ClassVar

from rules import timers
from rules.armies import scenes
from rules.armies.state import ArmiesPlay, Fight, Survivor
from rules.campaign import Timer
from rules.events import Event
from rules.play import AnyPlay, Cue


class Reminded(Event):
    alert: bool = True
    names: list[str]  # none when it waits for a GM
    members: list[int]


class Reminder(Cue):
    kind: ClassVar[str] = "reminder"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        fight = play.state.fights.get(timer.channel_id)
        if not (fight and _wait(play)):
            return []
        late = _awaited(play, fight)
        members = players_of(late) or play.campaign.gms
        return [Reminded(names=[each.name for each in late], members=members)]


def restart(play: ArmiesPlay, fight: Fight) -> None:
    drop(play, fight)
    if (wait := _wait(play)) and timers.has_room(play):
        timers.schedule(play.at(fight.channel_id), "Reminder", wait, Reminder(), secret=True)


def drop(play: ArmiesPlay, fight: Fight) -> None:
    for timer in timers.pending(play):
        if timer.kind == Reminder.kind and timer.channel_id == fight.channel_id:
            del play.campaign.timers[timer.id]


def players_of(party: list[Survivor]) -> list[int]:
    return list(dict.fromkeys(each.borrower_id or each.owner_id for each in party))


def _awaited(play: ArmiesPlay, fight: Fight) -> list[Survivor]:
    """Those who have yet to act, to answer a blow or to keep a roll."""
    rolls = [each for each in play.state.rolls.values() if each.waiting]
    here = [e for e in rolls if e.channel_id == fight.channel_id]
    struck = [e for e in play.state.blows.values() if e.channel_id == fight.channel_id]
    owing = {each.survivor_id for each in here} | {each.survivor_id for each in struck}
    return [e for e in scenes.awake(play) if e.id in owing or e.id not in fight.acted]


def _wait(play: ArmiesPlay) -> timedelta:
    settings = play.campaign.settings
    return timedelta(hours=settings.reminder_hours if settings.by_post else 0)
