"""The cards for a session's kickoff and its close."""

from collections.abc import Mapping, Sequence

from bot.ui.cards import MAX_OPTIONS, PLAY_BUTTON, Button, Card, Menu, Option, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import clip, counted, escape, span
from cogs.shared.cards import actions
from rules.campaigns import sessions
from rules.campaigns.sessions import PART_LENGTH, Kickoff

_FORM_FIELDS = 5
_NAMES = 200


def drafted(event: sessions.KickoffDrafted) -> Card:
    kickoff, key = event.kickoff, event.key
    buttons = [
        Button(label="Post", action=actions.SESSION_POST, args=key, style="primary"),
        Button(label="Edit", action=actions.SESSION_EDIT, args=key),
    ]
    if event.has_stakes:
        label = "Reroll stakes" if kickoff.rolled else "Roll stakes"
        buttons.append(Button(label=label, action=actions.SESSION_STAKES, args=key))
    if kickoff.stakes:
        buttons.append(Button(label="No stakes", action=actions.SESSION_NO_STAKES, args=key))
    wait = counted(kickoff.beats, "beat") if kickoff.beats else "an hour"
    deadline = f" A need with a penalty gets {wait}." if kickoff.rolled else ""
    return Card(
        title=f"Session {kickoff.number}: your kickoff",
        lines=_lines(kickoff),
        status=f"\n*Only you see this. Posting it restarts any frozen timers.{deadline}*",
        tone=Tone.SECRET,
        rows=[buttons],
    )


def kickoff_form(kickoff: Kickoff, key: str) -> Form:
    questions = [
        Question(label, length=PART_LENGTH, required=False, answer=part, paragraph=True)
        for label, part in _parts(kickoff).items()
    ]
    return Form(f"Session {kickoff.number}", actions.SESSION_REWRITE, questions, key)


def started(event: sessions.SessionStarted) -> Card:
    if event.title:
        return Card(title=f"Session {event.number}: {escape(event.title)}", tone=Tone.GOOD)
    present = escape(clip(", ".join(event.present), _NAMES))
    return Card(
        title=f"Session {event.number} begins",
        lines=_lines(event.kickoff),
        status=f"**On stage:** {present}" if present else "",
        tone=Tone.GOOD,
        rows=[[PLAY_BUTTON]],
    )


def ended(_event: sessions.SessionEnded) -> Card:
    return Card(
        title="The session is over",
        lines=["Time stands still until the next one. `/session recap` tells the story."],
        tone=Tone.SPENT,
    )


def awards_offered(event: sessions.AwardsOffered) -> Card:
    options = [
        Option(label=deed, value=str(place), note=f"{span(low, high)} XP")
        for place, (deed, (low, high)) in enumerate(list(event.awards.items())[:MAX_OPTIONS])
    ]
    menu = Menu(
        placeholder="Award XP for…",
        action=actions.SESSION_DEEDS,
        options=options,
        picks=(1, _FORM_FIELDS),
    )
    return Card(
        title="Every timer is frozen",
        lines=[f"• {option.label}: {option.note}" for option in options],
        status="Pick what they earned XP for, or use `/gm xp`." if options else "",
        tone=Tone.SECRET,
        rows=[menu] if options else [],
    )


def awards_form(awards: Mapping[str, tuple[int, int]], places: Sequence[str]) -> Form:
    picked = [list(awards.items())[int(place)] for place in places]
    questions = [
        Question(f"{deed} ({span(low, high)})", length=10, required=False, answer=str(low))
        for deed, (low, high) in picked
    ]
    return Form("XP for everyone on stage", actions.SESSION_AWARD, questions, ",".join(places))


def _parts(kickoff: Kickoff) -> dict[str, str]:
    return {
        "Last time" if kickoff.number > 1 else "How you got here": kickoff.recap,
        "Where things stand": kickoff.situation,
        "Open hooks": kickoff.hooks,
        "At stake": kickoff.stakes,
    }


def _lines(kickoff: Kickoff) -> list[str]:
    parts = {label: part for label, part in _parts(kickoff).items() if part}
    return [
        line
        for label, part in parts.items()
        for line in [f"**{label}**", *escape(part).split("\n")]
    ]
