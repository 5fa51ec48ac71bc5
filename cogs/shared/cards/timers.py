"""The cards for timers."""

from bot.ui.cards import PLAY_BUTTON, Button, Card, Pings, Tone
from bot.ui.markdown import clip, counted, dotted, escape, relative
from bot.ui.registry import CardRegistry
from cogs.shared.cards import actions
from rules.campaigns import reminders, timers
from rules.core.campaign import is_waiting
from rules.core.events import Audience, Event
from rules.core.play import AnyPlay


def countdown(event: timers.Countdown, registry: CardRegistry) -> Card:
    """The cue's own card, with the time left and, for the GMs, the buttons."""
    card, timer = registry.draw(event.cue), event.timer
    # A cue's own buttons act on its timer.
    own = [
        b.model_copy(update={"args": timer.id})
        for row in card.rows
        if isinstance(row, list)
        for b in row
    ]
    rolled = [f"🎲 {escape(timer.rolled)}"] if timer.rolled else []
    card = card.but(lines=[*card.lines, *rolled], rows=[])
    if event.ended:
        return card.but(status=f"This timer {_ENDINGS[event.ended]}.", tone=Tone.SPENT)
    if timer.frozen:
        status = f"⏸️ {'Held' if event.cue.held else 'Frozen'} with {timers.spell_left(timer)} left"
    elif timer.beats:
        status = f"⏳ Due in {timers.spell_left(timer)}"
    else:
        status = f"⏳ Due {relative(event.due_at)}"
    if event.audience is Audience.TABLE:
        return card.but(status=status)
    buttons = [
        Button(label="Now", action=actions.TIMER_NOW, args=timer.id, style="primary"),
        Button(
            label="+2 beats" if timer.beats else "+2 min", action=actions.TIMER_DELAY, args=timer.id
        ),
        Button(label="Cancel", action=actions.TIMER_CANCEL, args=timer.id, style="danger"),
    ]
    if event.imminent:
        card = card.but(title=f"⚠️ About to arrive: {card.title}")
        buttons.insert(0, Button(label="Hold", action=actions.TIMER_HOLD, args=f"{timer.id},1"))
    if timer.beats and not timer.frozen:
        buttons.append(
            Button(label="Beat", action=actions.TIMER_BEAT, args=timer.id, keeps_card=True)
        )
    if is_waiting(timer.channel_id):
        status += ", until its scene resumes"
    elif event.cue.held:
        buttons.insert(0, Button(label="Release", action=actions.TIMER_HOLD, args=f"{timer.id},0"))
    elif timer.frozen:
        buttons.append(Button(label="Resume", action=actions.SESSION_RESUME, keeps_card=True))
    seen = "🔒 Secret" if timer.secret else "Open to the table"
    return card.but(
        status=dotted(status, seen), tone=Tone.SECRET, rows=[buttons, own] if own else [buttons]
    )


def pending(play: AnyPlay) -> dict[str, Event]:
    return {timer.id: timers.countdowns(play, timer)[0] for timer in timers.pending(play)}


def but_for_reminders(play: AnyPlay) -> dict[str, Event]:
    """The desk says who is awaited in a line of its own."""
    kept = {
        key for key, each in play.campaign.timers.items() if each.kind != reminders.Reminder.kind
    }
    return {key: each for key, each in pending(play).items() if key in kept}


_NAMES = 150
_ENDINGS = {"ran out": "ran out", "cancelled": "was cancelled"}


def status(play: AnyPlay, timer_id: str) -> list[Event]:
    timer = play.campaign.timers.get(timer_id)
    return timers.countdowns(play, timer) if timer else []


def alarm(cue: timers.Alarm) -> Card:
    return Card(title=f"Timer: {escape(cue.label)}")


def reminder(cue: reminders.Reminder) -> Card:
    return Card(
        title="The round resolves" if cue.next == "go on" else "Reminder for whoever is awaited"
    )


def called(event: reminders.Called) -> Card:
    return Card(
        title=f"⏳ {_waits_for(event.what, event.names)}", pings=Pings(members=event.members)
    )


def reminded(event: reminders.Reminded) -> Card:
    return Card(
        title=f"⏰ {_waits_for(event.what, event.names)}",
        lines=["The GM may go on without them."] if event.names and not event.no_gm else [],
        pings=Pings(members=event.members),
        rows=[[PLAY_BUTTON]],
    )


def silent(event: reminders.Silent) -> Card:
    return Card(
        title=f"🔇 {_waits_for(event.what, event.names)}",
        lines=[f"I have reminded them. You can go on without them, in <#{event.scene}>."],
        tone=Tone.SECRET,
    )


def answered(event: reminders.Answered) -> Card:
    return Card(
        title=f"✅ Everyone has answered {escape(event.what)}",
        lines=[f"{'It is your move' if event.gms_turn else 'The result is'} in <#{event.scene}>."],
        tone=Tone.SECRET,
    )


def _waits_for(what: str, names: list[str]) -> str:
    who = clip(", ".join(names), _NAMES) or "the GM"
    return escape(f"{what[:1].upper()}{what[1:]}: waiting for {who}")


def time_up(event: timers.TimeUp) -> Card:
    return Card(title=f"⏰ Time is up: {escape(event.label)}")


def paused(event: timers.Paused) -> Card:
    who = "Any player" if event.no_gm else "A GM"
    return Card(
        title="The game is paused",
        lines=[f"<@{event.member_id}> called a break. {who} continues with `/session resume`."],
        tone=Tone.SPENT,
    )


def paused_while_away(_event: timers.PausedWhileAway) -> Card:
    return Card(
        title="I am back, and the game is paused",
        lines=["Its timers froze when I was removed. `/session resume` restarts them."],
        tone=Tone.SPENT,
    )


def resumed(_event: timers.Resumed) -> Card:
    return Card(title="The game resumes", tone=Tone.GOOD, rows=[[PLAY_BUTTON]])


def still_inbound(event: timers.StillInbound) -> Card:
    labels = {"now": "Arrive now", "keep": "Keep", "drop": "Drop"}
    buttons = [
        Button(
            label=label,
            action=actions.TIMER_SETTLE,
            args=f"{choice},{event.channel_id or 0},{event.key}",
            keeps_card=True,
        )
        for choice, label in labels.items()
    ]
    return Card(
        title=f"Still on the way: {counted(event.count, 'group')}",
        lines=["Their timers keep running unless you say otherwise."],
        tone=Tone.SECRET,
        rows=[buttons],
    )


def inbound_settled(event: timers.InboundSettled) -> Card:
    titles = {
        "now": "They arrive now",
        "keep": "Their timers keep running",
        "drop": "They are dropped",
    }
    return Card(title=titles[event.choice], tone=Tone.SECRET)


def beat_passed(event: timers.BeatPassed) -> Card:
    lines = [f"{escape(label)}: {left} left" for label, left in event.left]
    return Card(
        title=f"{counted(event.count, 'beat')} passed",
        lines=lines or ["No timer here is counting beats."],
        tone=Tone.SECRET,
    )
