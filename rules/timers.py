"""Table time: countdowns in real minutes, which stop while the game is paused."""

from datetime import datetime, timedelta
from typing import ClassVar, Literal

from pydantic import SerializeAsAny

from rules.campaign import Timer
from rules.durations import read_duration, spell_duration
from rules.events import Audience, Event, Secret
from rules.play import AnyPlay, Cue
from rules.refusal import Refusal
from rules.typed import choose, read_name

MAX_TIMERS = 25
LONGEST = timedelta(days=60)
LABEL_LENGTH = 80

Ending = Literal["ran out", "cancelled"]


class Countdown(Event):
    """Where a timer stands."""

    timer: Timer
    cue: SerializeAsAny[Cue]
    due_at: datetime
    ended: Ending | None = None


class TimeUp(Event):
    alert: bool = True
    label: str


class StillInbound(Secret):
    """Asks what becomes of the game's own timers, now that the story has moved on."""

    count: int
    channel_id: int | None  # None for every scene


class InboundSettled(Secret):
    quiet: bool = True
    choice: str


class Paused(Event):
    member_id: int


class Resumed(Event):
    pass


class Alarm(Cue):
    """A plain labelled timer. A secret one stays secret when it runs out."""

    kind: ClassVar[str] = "alarm"
    label: str

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        audience = Audience.GMS if timer.secret else Audience.TABLE
        return [TimeUp(audience=audience, channel_id=timer.channel_id, label=self.label)]


def cue_of(play: AnyPlay, timer: Timer) -> Cue:
    cues: list[type[Cue]] = [Alarm, *play.game.cues]
    return next(cue for cue in cues if cue.kind == timer.kind).model_validate(timer.cue)


def countdowns(
    play: AnyPlay, timer: Timer, *, quiet: bool = True, ended: Ending | None = None
) -> list[Event]:
    """The GMs' view of a timer, then the table's if it is open."""
    return [
        Countdown(
            audience=audience,
            channel_id=timer.channel_id,
            subject=f"timers/{timer.id}",
            quiet=quiet,
            timer=timer.model_copy(),
            cue=cue_of(play, timer),
            due_at=play.now + timer.left,
            ended=ended,
        )
        for audience in ([Audience.GMS] if timer.secret else [Audience.GMS, Audience.TABLE])
    ]


def pending(play: AnyPlay) -> list[Timer]:
    return sorted(play.campaign.timers.values(), key=lambda timer: (timer.left, timer.label))


def has_room(play: AnyPlay) -> bool:
    return len(play.campaign.timers) < MAX_TIMERS


def schedule(play: AnyPlay, label: str, left: timedelta, cue: Cue, *, secret: bool) -> list[Event]:
    if not has_room(play):
        raise Refusal(f"{MAX_TIMERS} timers are pending, the most allowed. Use /timer cancel.")
    timer = Timer(
        id=play.new_id(),
        channel_id=play.channel_id,
        label=label,
        secret=secret,
        left=_within_reach(left),
        frozen=play.campaign.paused,
        kind=cue.kind,
        cue=cue.model_dump(mode="json"),
    )
    play.campaign.timers[timer.id] = timer
    return countdowns(play, timer, quiet=False)


def start(play: AnyPlay, label: str, time: str, *, secret: bool) -> list[Event]:
    label = read_name(label, "label", LABEL_LENGTH)
    return schedule(play, label, read_duration(time), Alarm(label=label), secret=secret)


def by_id(play: AnyPlay, timer_id: str) -> Timer:
    if timer_id not in play.campaign.timers:
        raise Refusal("That timer has run out, or was cancelled or undone. See /timer list.")
    return play.campaign.timers[timer_id]


def find(play: AnyPlay, text: str) -> Timer:
    """A timer by the id that autocomplete fills in, or by its label."""
    if text in play.campaign.timers:
        return play.campaign.timers[text]
    return choose(text, pending(play), "timer", lambda timer: timer.label)


def change(play: AnyPlay, timer: Timer, time: str) -> list[Event]:
    """Set the time left, or move it with a leading + or -."""
    time = time.strip().replace("−", "-")
    if time.startswith("+"):
        left = max(timer.left, timedelta()) + read_duration(time[1:])
    elif time.startswith("-"):
        left = timer.left - read_duration(time[1:])
    else:
        left = read_duration(time)
    if left <= timedelta():
        return fire_now(play, timer)
    timer.left = _within_reach(left)
    return countdowns(play, timer)


def cancel(play: AnyPlay, timer: Timer) -> list[Event]:
    del play.campaign.timers[timer.id]
    return countdowns(play, timer, ended="cancelled")


def fire(play: AnyPlay, timer: Timer) -> list[Event]:
    cue = cue_of(play, timer)
    events = cue.fire(play, timer)
    timer.cue = cue.model_dump(mode="json")
    if timer.left > timedelta():
        return [*events, *countdowns(play, timer)]
    del play.campaign.timers[timer.id]
    return [*events, *countdowns(play, timer, ended="ran out")]


def fire_now(play: AnyPlay, timer: Timer) -> list[Event]:
    timer.left = timedelta()
    return fire(play, timer)


def inbound(play: AnyPlay, scene: int | None = None) -> list[Timer]:
    """The timers that the game set, in one channel's scene or in all of them."""
    games_own = [timer for timer in pending(play) if timer.kind != Alarm.kind]
    return [timer for timer in games_own if scene in (None, timer.channel_id)]


def ask_about_inbound(play: AnyPlay, scene: int | None = None) -> list[Event]:
    count = len(inbound(play, scene))
    return [StillInbound(count=count, channel_id=scene)] if count else []


def settle_inbound(play: AnyPlay, choice: str, scene: int | None) -> list[Event]:
    events: list[Event] = [InboundSettled(choice=choice)]
    for timer in inbound(play, scene) if choice != "keep" else []:
        events += fire_now(play, timer) if choice == "now" else cancel(play, timer)
    return events


def pause(play: AnyPlay) -> list[Event]:
    if play.campaign.paused:
        raise Refusal("The game is already paused. A GM continues it with /session resume.")
    _freeze(play, frozen=True)
    return [Paused(member_id=play.member_id)]


def resume(play: AnyPlay) -> list[Event]:
    if not play.campaign.paused:
        raise Refusal("The game isn't paused, so its timers are already running.")
    _freeze(play, frozen=False)
    return [Resumed()]


def _freeze(play: AnyPlay, *, frozen: bool) -> None:
    play.campaign.paused = frozen
    for timer in play.campaign.timers.values():
        timer.frozen = frozen
        timer.left = max(timer.left, timedelta())


def _within_reach(left: timedelta) -> timedelta:
    if not timedelta() < left <= LONGEST:
        raise Refusal(f"A timer runs for 1 second to {spell_duration(LONGEST)}. Pick such a time.")
    return left
