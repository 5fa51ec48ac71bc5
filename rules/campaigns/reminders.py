"""Keeping play by post moving: whoever is awaited is called, reminded, then named to the GMs."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import ClassVar, Literal

from rules.campaigns import characters, timers
from rules.core.campaign import Timer
from rules.core.events import Event, Secret
from rules.core.play import AnyPlay, TimerEffect, Wait

# Before a round resolves by itself, for the last to declare to finish what they were choosing.
GRACE = timedelta(minutes=1)


class Called(Event, kind="Called", record="none"):
    """They are wanted on a card that could not ping them."""

    alert: bool = True
    asks: str  # the subject of that card
    what: str
    names: list[str]
    members: list[int]


class Reminded(Event, kind="Reminded", record="none"):
    alert: bool = True
    what: str
    names: list[str]  # none when it waits for a GM
    members: list[int]
    no_gm: bool = False


class Silent(Secret, kind="Silent", record="none"):
    what: str
    names: list[str]
    scene: int


class Answered(Secret, kind="Answered", record="none"):
    what: str
    scene: int
    gms_turn: bool


class Reminder(TimerEffect):
    """A scene has at most one."""

    kind: ClassVar[str] = "reminder"
    next: Literal["remind", "tell", "go on"] = "remind"

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        waits = [each for each in play.game.waits(play) if each.channel_id == play.channel_id]
        if self.next == "go on":
            return next(
                (each.go_on(play) for each in waits if each.go_on and _resolves(play, each)), []
            )
        if not (waits and _patience(play)):
            return []
        late = list({e.id: e for each in waits for e in each.characters}.values())
        what = " and ".join(dict.fromkeys(e.what for e in waits if e.characters or not late))
        names = [each.name for each in late]
        if self.next == "tell":
            return [Silent(what=what, names=names, scene=play.channel_id)] if late else []
        if late:
            self.next, timer.left = "tell", _patience(play)
        members = characters.players_of(late) or play.campaign.gms
        return [Reminded(what=what, names=names, members=members, no_gm=play.campaign.has_no_gm)]


def waiting(play: AnyPlay) -> dict[str, Wait]:
    """By subject. At a live table, people see for themselves whose turn it is."""
    by_post = play.campaign.settings.by_post
    return {each.subject: each for each in play.game.waits(play)} if by_post else {}


def follow(
    play: AnyPlay, before: Mapping[str, Wait], posted: Collection[str | None]
) -> list[Event]:
    """After an action, given what was waiting before it, and the subjects that it posted anew."""
    now, events, fresh = waiting(play), list[Event](), set[int]()
    for subject, wait in now.items():
        old = None if subject in posted else before.get(subject)
        known = {each.id for each in old.characters} if old else set()
        new = [each for each in wait.characters if each.id not in known]
        if members := [each for each in characters.players_of(new) if each != play.actor_id]:
            names = [each.name for each in new]
            events.append(
                Called(
                    channel_id=wait.channel_id,
                    asks=subject,
                    what=wait.what,
                    names=names,
                    members=members,
                )
            )
        if new or not (wait.characters or (old and not old.characters)):
            fresh.add(wait.channel_id)
    scenes = {each.channel_id for each in now.values()}
    for timer in timers.pending(play) if before or now else []:
        if timer.kind == Reminder.kind and (
            timer.channel_id in fresh or timer.channel_id not in scenes
        ):
            del play.campaign.timers[timer.id]
    for scene in fresh:
        _start(play.at(scene), [each for each in now.values() if each.channel_id == scene])
    return [*events, *_answered(play, before, now)]


def _start(play: AnyPlay, waits: Collection[Wait]) -> None:
    # Only after a person's action, so that a fight with nobody to ask can't run away by itself.
    resolves = play.actor_id is not None and any(_resolves(play, each) for each in waits)
    left = GRACE if resolves else _patience(play)
    if left and timers.has_room(play):
        cue = Reminder(next="go on" if resolves else "remind")
        timers.schedule(play, "Reminder", left, cue, secret=True)


def _answered(play: AnyPlay, before: Mapping[str, Wait], now: Mapping[str, Wait]) -> list[Event]:
    """For the GMs, once a player has given the last answer."""
    if play.by_gm or play.actor_id is None:
        return []
    done = (
        e
        for e in before.values()
        if e.characters and not (e.subject in now and now[e.subject].characters)
    )
    return [
        Answered(what=each.what, scene=each.channel_id, gms_turn=each.subject in now)
        for each in done
        if not (each.subject in now and _resolves(play, now[each.subject]))
    ]


def _resolves(play: AnyPlay, wait: Wait) -> bool:
    return bool(play.campaign.settings.auto_resolve and wait.go_on and not wait.characters)


def _patience(play: AnyPlay) -> timedelta:
    settings = play.campaign.settings
    return timedelta(hours=settings.reminder_hours if settings.by_post else 0)
