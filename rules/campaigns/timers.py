"""Table time: countdowns in real minutes or in beats, which stop while the game is paused."""

from datetime import datetime, timedelta
from math import ceil
from typing import ClassVar, Literal

from pydantic import SerializeAsAny

from rules.campaigns.durations import BEAT, Length, read_length, spell_beats, spell_duration
from rules.core.campaign import WARNING, Timer, is_waiting
from rules.core.events import Audience, Event, Secret, SecretReply
from rules.core.parsing import choose, fingerprint, read_name
from rules.core.play import AnyPlay, TimerEffect
from rules.core.refusal import Refusal

MAX_TIMERS = 25
LONGEST = timedelta(days=60)
LABEL_LENGTH = 80

Ending = Literal["ran out", "cancelled"]


class Countdown(Event, kind="Countdown"):
    """Where a timer stands."""

    ALWAYS_SENT = True

    timer: Timer
    cue: SerializeAsAny[TimerEffect]
    due_at: datetime
    ended: Ending | None = None

    @property
    def imminent(self) -> bool:
        running = not (self.timer.frozen or self.timer.beats or self.ended)
        return self.cue.inbound and running and self.timer.left <= WARNING


class TimeUp(Event, kind="TimeUp"):
    alert: bool = True
    label: str


class StillInbound(Secret, kind="StillInbound"):
    """Asks what becomes of the game's own timers, now that the story has moved on."""

    count: int
    key: str  # of the timers that it counted
    channel_id: int | None  # None for every scene


class InboundSettled(SecretReply, kind="InboundSettled"):
    choice: str


class BeatPassed(SecretReply, kind="BeatPassed"):
    count: int
    left: list[tuple[str, str]]


class Paused(Event, kind="Paused"):
    member_id: int
    no_gm: bool = False


class PausedWhileAway(Event, kind="PausedWhileAway", record="none"):
    """The bot is back in a server that had removed it."""


class Resumed(Event, kind="Resumed"):
    pass


class Alarm(TimerEffect):
    """A plain labelled timer. A secret one stays secret when it runs out."""

    kind: ClassVar[str] = "alarm"
    label: str

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        audience = Audience.GMS if timer.secret else Audience.TABLE
        return [TimeUp(audience=audience, channel_id=timer.channel_id, label=self.label)]


def effect_of(play: AnyPlay, timer: Timer) -> TimerEffect:
    timer_effects: list[type[TimerEffect]] = [Alarm, *play.game.timer_effects]
    return next(cue for cue in timer_effects if cue.kind == timer.kind).model_validate(timer.cue)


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
            cue=effect_of(play, timer),
            due_at=play.now + timer.left,
            ended=ended,
        )
        for audience in ([Audience.GMS] if timer.secret else [Audience.GMS, Audience.TABLE])
    ]


def pending(play: AnyPlay) -> list[Timer]:
    return sorted(play.campaign.timers.values(), key=lambda timer: (timer.left, timer.label))


def has_room(play: AnyPlay) -> bool:
    return len(play.campaign.timers) < MAX_TIMERS


def schedule(
    play: AnyPlay,
    label: str,
    left: timedelta,
    cue: TimerEffect,
    *,
    secret: bool,
    beats: bool = False,
    rolled: str = "",
) -> list[Event]:
    if not has_room(play):
        raise Refusal(f"{MAX_TIMERS} timers are pending, the most allowed. Use /timer cancel.")
    timer = Timer(
        id=play.new_id(),
        channel_id=play.channel_id,
        label=label,
        secret=secret,
        left=_within_reach(left),
        frozen=play.campaign.paused or is_waiting(play.channel_id),
        beats=beats or (cue.inbound and play.state.counts_beats),
        rolled=rolled,
        kind=cue.kind,
        cue=cue.model_dump(mode="json"),
    )
    play.campaign.timers[timer.id] = timer
    _arm(play, timer)
    return countdowns(play, timer, quiet=False)


def start(play: AnyPlay, label: str, time: str, *, secret: bool) -> list[Event]:
    label = read_name(label, "label", LABEL_LENGTH)
    length, cue = _read_time(play, time, secret=secret), Alarm(label=label)
    left, beats, rolled = length.time, length.in_beats, length.rolled
    if rolled and not left:  # refusing it would roll again, and change the odds
        left, beats = timedelta(seconds=1), False
    return schedule(play, label, left, cue, secret=secret, beats=beats, rolled=rolled)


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
    sign = time[:1] if time[:1] in "+-" else ""
    length = _read_time(play, time.removeprefix(sign), secret=timer.secret)
    if length.in_beats and not timer.beats:
        raise Refusal("That timer counts real time. Give a time such as 5m.")
    amount, timer.rolled = length.time, length.rolled
    left = {"": amount, "+": max(timer.left, timedelta()) + amount, "-": timer.left - amount}[sign]
    if left <= timedelta():
        return fire_now(play, timer)
    timer.left = _within_reach(whole_beats(left) if timer.beats else left)
    _arm(play, timer)
    return countdowns(play, timer)


def cancel(play: AnyPlay, timer: Timer) -> list[Event]:
    del play.campaign.timers[timer.id]
    return countdowns(play, timer, ended="cancelled")


def fire(play: AnyPlay, timer: Timer) -> list[Event]:
    cue = effect_of(play, timer)
    events = cue.fire(play.at(timer.channel_id), timer)
    timer.cue = cue.model_dump(mode="json")
    if timer.left > timedelta():
        _arm(play, timer)
        return [*events, *countdowns(play, timer)]
    del play.campaign.timers[timer.id]
    return [*events, *countdowns(play, timer, ended="ran out")]


def warn(play: AnyPlay, timer: Timer) -> list[Event]:
    timer.cue = {**timer.cue, "warns": False}
    return countdowns(play, timer, quiet=False)[:1]


def hold(play: AnyPlay, timer: Timer, *, held: bool) -> list[Event]:
    timer.cue, timer.left = {**timer.cue, "held": held}, max(timer.left, timedelta())
    timer.frozen = _is_stopped(play, timer)
    return countdowns(play, timer)


def fire_now(play: AnyPlay, timer: Timer) -> list[Event]:
    timer.left = timedelta()
    return fire(play, timer)


def inbound(play: AnyPlay, scene: int | None = None) -> list[Timer]:
    """The timers that the game set, in one channel's scene or in all of them."""
    games_own = [timer for timer in pending(play) if effect_of(play, timer).inbound]
    return [timer for timer in games_own if scene in (None, timer.channel_id)]


def ask_about_inbound(play: AnyPlay, scene: int | None = None) -> list[Event]:
    coming = inbound(play, scene)
    return [StillInbound(count=len(coming), key=_key(coming), channel_id=scene)] if coming else []


def settle_inbound(play: AnyPlay, choice: str, scene: int | None, key: str) -> list[Event]:
    if key != _key(inbound(play, scene)):
        raise Refusal("What is on its way has changed since I asked. Use /timer list.")
    events: list[Event] = [InboundSettled(choice=choice)]
    for timer in inbound(play, scene) if choice != "keep" else []:
        events += fire_now(play, timer) if choice == "now" else cancel(play, timer)
    return events


def beat(play: AnyPlay, count: int = 1) -> list[Event]:
    """Move this scene's timers that count beats. A pause stops these too."""
    events: list[Event] = []
    for timer in pending(play):
        if timer.beats and not timer.frozen and timer.channel_id == play.channel_id:
            timer.left -= count * BEAT
            events += fire(play, timer) if timer.left <= timedelta() else []
    return events


def call_beat(play: AnyPlay, count: int) -> list[Event]:
    if play.campaign.paused:
        raise Refusal("The game is paused, and beats with it. Use /session resume first.")
    fired = beat(play, count)
    counting = [t for t in pending(play) if t.beats and t.channel_id == play.channel_id]
    return [BeatPassed(count=count, left=[(t.label, spell_left(t)) for t in counting]), *fired]


def retime(play: AnyPlay) -> None:
    """Move what is on its way onto the clock that the game now uses."""
    for timer in inbound(play):
        if timer.beats != play.state.counts_beats:
            timer.beats, timer.left = play.state.counts_beats, whole_beats(timer.left)


def spell_left(timer: Timer) -> str:
    return spell_beats(timer.left) if timer.beats else spell_duration(timer.left)


def pause(play: AnyPlay) -> list[Event]:
    if play.campaign.has_no_gm and play.actor_id not in play.campaign.seated:
        raise Refusal("Only this game's players can pause it. /session xcard is for anyone.")
    if play.campaign.paused:
        who = "Any player" if play.campaign.has_no_gm else "A GM"
        raise Refusal(f"The game is already paused. {who} continues it with /session resume.")
    freeze(play, frozen=True)
    return [Paused(member_id=play.member_id, no_gm=play.campaign.has_no_gm)]


def resume(play: AnyPlay) -> list[Event]:
    if not play.campaign.paused:
        raise Refusal("The game isn't paused, so its timers are already running.")
    freeze(play, frozen=False)
    return [Resumed()]


def freeze(play: AnyPlay, *, frozen: bool) -> None:
    """Those that are held, and a waiting scene's, stay frozen either way."""
    play.campaign.paused = frozen
    for timer in play.campaign.timers.values():
        timer.frozen = _is_stopped(play, timer)
        timer.left = max(timer.left, timedelta())


def _is_stopped(play: AnyPlay, timer: Timer) -> bool:
    return play.campaign.paused or is_waiting(timer.channel_id) or bool(timer.cue.get("held"))


def _arm(play: AnyPlay, timer: Timer) -> None:
    """What is on its way gives the GMs a warning, if there is time for one."""
    if effect_of(play, timer).inbound:
        timer.cue = {**timer.cue, "warns": bool(play.campaign.gms) and timer.left > WARNING}


def _within_reach(left: timedelta) -> timedelta:
    if not timedelta() < left <= LONGEST:
        raise Refusal(f"A timer runs for 1 second to {spell_duration(LONGEST)}. Pick such a time.")
    return left


def whole_beats(left: timedelta) -> timedelta:
    return max(1, ceil(left / BEAT)) * BEAT


def _read_time(play: AnyPlay, text: str, *, secret: bool) -> Length:
    return read_length(text, play.secret_dice if secret else play.dice)


def _key(some: list[Timer]) -> str:
    return fingerprint(str(sorted(timer.id for timer in some)))
