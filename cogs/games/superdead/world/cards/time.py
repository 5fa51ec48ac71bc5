"""The cards for the game clock and rest."""

from collections.abc import Sequence

from bot.ui.cards import Button, ButtonAction, Card, Tone
from bot.ui.markdown import clip, counted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.rolls import save_lines
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.games.superdead.heroes.cards.stress import relieved
from cogs.kit.boards import reusable_button
from rules.campaigns import timers
from rules.campaigns.durations import spell_minutes
from rules.games.superdead.harm import turning
from rules.games.superdead.model.clock import is_dark, is_night, spell_time
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import rest, time_passing
from rules.games.superdead.world.time_passing import Due

_PASTIMES = {"sleep": "sleeps", "unwind": "unwinds", "unwind with a bond": "unwinds with a bond"}
_DUE = {
    "fever": "🩸 {name}'s fever starts",
    "peak": "🩸 {name}'s fever peaks",
    "break": "🩸 {name}'s fever breaks",
    "turning": "🧟 **{name} is due to turn**",
    "villain": "🦹 {detail}",
    "hunger": "🍞 the food runs out",
    "soak": "{name}'s {detail} returns",
    "lingering": "{name}'s {detail} heals",
}
_SHOWN_DUE = 15
_DETAIL = 100


def clock(play: SuperPlay) -> Card:
    scene = play.campaign.scenes.get(play.channel_id)
    night = is_night(play.state.time)
    differs = "" if is_dark(play) == night else f", which counts as {'day' if night else 'night'}"
    lines = [f"Scene: {escape(scene.name)}{differs}"] if scene else []
    lines += ["The heroes are resting."] if play.state.rests else []
    return Card(title=clock_reading(play.state.time), lines=lines)


def preview(
    play: SuperPlay, until: int, due: Sequence[Due], action: ButtonAction, args: str
) -> Card:
    """The same card whether or not anything is due, so a GM's pause gives nothing away."""
    now = play.state.time
    change = f"{spell_minutes(until - now)} on" if until > now else "Back"
    lines = _due_lines(due)
    if overdue := turning.overdue(play):
        lines.insert(0, f"🧟 **Already due to turn: {listed(overdue)}.** See `/gm screen`.")
    if play.state.arrivals:
        lines.append("🧟 Zombies have arrived, and stay until a fight, a flight or a new scene.")
    if inbound := len(timers.inbound(play)):
        lines.append(f"🔊 {counted(inbound, 'group')} of zombies still on the way.")
    return Card(
        title=f"{change}, to {spell_time(until)}?",
        lines=lines,
        status="Only you can see this, and nothing has changed yet.",
        tone=Tone.SECRET,
        rows=[_ways_on("Run through", action, args, until, due)],
    )


def time_passed(event: time_passing.TimePassed) -> Card:
    gone = event.time - event.before
    line = f"{spell_minutes(gone)} later." if gone > 0 else "The GM set the clock back."
    return Card(title=clock_reading(event.time), lines=[line])


def recovered(event: time_passing.Recovered) -> Card:
    name, lines = escape(event.name), []
    if event.powers:
        lines.append(f"⚡ {name} gets back soaked ranks of {listed(event.powers)}.")
    if event.injuries:
        lines.append(f"🩹 {name} is over {listed(event.injuries)}.")
    return Card(lines=lines, why=["soak"] if event.powers else ["treat"])


def breath_caught(event: time_passing.BreathCaught) -> Card:
    line = f"A moment to breathe. Light wounds and any daze pass for {listed(event.names)}."
    return Card(lines=[line], why=["damage"])


def resting(event: rest.Resting) -> Card:
    lines = [f"{escape(name)} {_PASTIMES[pastime]}" for name, pastime in event.pastimes.items()]
    lines += [] if event.safe else ["This is no safe place: sleep, but no relief."]
    if event.over:
        return Card(title="Rested", lines=lines, tone=Tone.SPENT)
    buttons = [
        reusable_button(pastime.capitalize(), actions.REST_SPEND, event.rest_id, pastime)
        for pastime in _PASTIMES
    ]
    return Card(title="Resting", lines=lines, rows=[buttons] if event.safe else [], why=["rest"])


def rest_planned(event: rest.RestPlanned) -> Card:
    if event.over:
        if (left := event.until - event.now) <= 0:
            return Card(title="The rest is over", tone=Tone.SPENT)
        args = f"{event.channel_id},{event.safe:d},{left}"
        return Card(
            title=f"Woken on {spell_time(event.now)}",
            lines=[f"Safe rest adds up if it resumes within {spell_minutes(rest.LONGEST_BREAK)}."],
            tone=Tone.SECRET,
            rows=[
                [
                    Button(
                        label=f"Resume: {spell_minutes(left)}",
                        action=actions.REST_RESUME,
                        args=args,
                    )
                ]
            ],
        )
    buttons = _ways_on("End the rest", actions.REST_END, event.rest_id, event.until, event.due)
    return Card(
        title=f"Resting until {spell_time(event.until)}",
        lines=_due_lines(event.due),
        status="The table doesn't know how long. End it once they have chosen.",
        tone=Tone.SECRET,
        rows=[
            buttons,
            [
                Button(label="Wake them…", action=actions.REST_ASK, args=event.rest_id),
                Button(label="Refresh", action=actions.REST_SHOW),
            ],
        ],
    )


def rest_ended(event: rest.RestEnded) -> Card:
    lines = ["🌙 It is dark." if event.night else "☀️ It is light."]
    lines += [f"That makes {counted(event.in_all, 'hour')} in all."] * (event.in_all > event.hours)
    lines += [] if event.restful else ["Relief takes 8 hours in a safe place."]
    title = f"{counted(event.hours, 'hour')} of rest" if event.hours else "Hardly any rest"
    return Card(title=title, lines=lines, why=["rest"])


def rested(event: rest.Rested) -> Card:
    eased = event.relieved.stress < event.relieved.before
    result = "and it helps a little" if eased else "and feels no different"
    result = "and it does them good" if event.saved.save.passed else result
    return Card(
        title=f"{escape(event.relieved.name)} {_PASTIMES[event.pastime]}, {result}",
        lines=[*save_lines(event.saved), *relieved(event.relieved).lines],
    )


def clock_reading(time: int) -> str:
    sign, light = ("🌙", "night") if is_night(time) else ("☀️", "daylight")
    return f"{sign} {spell_time(time).capitalize()}, {light}"


def _due_lines(due: Sequence[Due]) -> list[str]:
    """Secrets first, since they are what a skip must not pass unnoticed."""
    shown = sorted(due, key=lambda each: (each.what != "turning", not each.secret))[:_SHOWN_DUE]
    lines = [
        f"{spell_time(each.at).capitalize()}: "
        + _DUE[each.what].format(name=escape(each.name), detail=escape(clip(each.detail, _DETAIL)))
        for each in sorted(shown, key=lambda each: each.at)
    ]
    more = [f"… and {len(due) - len(shown)} more"] if len(due) > len(shown) else []
    return [*lines, *more] or ["Nothing falls due."]


def _ways_on(
    label: str, action: ButtonAction, args: str, until: int, due: Sequence[Due]
) -> list[Button]:
    turns_at = next((each.at for each in due if each.what == "turning"), until)
    stops = {
        turns_at: "Stop at the turning",
        due[0].at if due else until: "Stop at next event",
        until: label,
    }
    return [
        Button(
            label=text,
            action=action,
            args=f"{args},{at}",
            style="primary" if at == until else "secondary",
        )
        for at, text in sorted(stops.items())
    ]
