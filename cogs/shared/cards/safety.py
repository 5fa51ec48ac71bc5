"""The cards of the X-card, and of lines and veils."""

from bot.ui.cards import Button, Card, Menu, Option, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.shared.cards import actions
from rules.campaigns import safety
from rules.core.campaign import BOUNDARY_LENGTH, BoundaryKind
from rules.core.play import AnyPlay

_MEANS: dict[BoundaryKind, str] = {
    "line": "never in this game",
    "veil": "it can happen, but off screen",
}


def x_card_raised(_event: safety.XCardRaised) -> Card:
    read = Button(label="Lines and veils", action=actions.SAFETY_SHOW, prompt="")
    return Card(
        title="✖️ X-card: the game is paused",
        lines=[
            "Someone needs the story to leave what just happened. Skip it, change it or rewind.",
            "Nobody has to say who, or why. When all are ready, go on with `/session resume`.",
        ],
        rows=[[read]],
    )


def added(event: safety.BoundaryAdded) -> Card:
    kind = event.boundary.kind
    return Card(
        title=f"A new {kind}: {_MEANS[kind]}",
        lines=[escape(event.boundary.text)],
        status="`/session lines` has them all.",
    )


def removed(event: safety.BoundaryRemoved) -> Card:
    return Card(
        title=f"A {event.boundary.kind} is removed",
        lines=[escape(event.boundary.text)],
        status=f"<@{event.member_id}> removed it. Anyone can add it again with `/session lines`.",
        tone=Tone.SPENT,
    )


def listed(play: AnyPlay) -> Card:
    boundaries, lines = play.state.boundaries, []
    for kind, meaning in _MEANS.items():
        own = [f"• {escape(each.text)}" for each in boundaries if each.kind == kind]
        lines += [f"**{kind.title()}s:** {meaning}", *(own or ["None yet."])]
    add = [Button(label=f"Add a {kind}…", action=actions.SAFETY_ASK, args=kind) for kind in _MEANS]
    options = [Option(label=e.text, value=safety.key_for(e), note=e.kind) for e in boundaries]
    remove = Menu(placeholder="Remove one…", action=actions.SAFETY_REMOVE, options=options)
    return Card(
        title="Lines and veils",
        lines=lines,
        status="Nobody is told who adds one, and I keep no record of it.",
        rows=[add, remove] if options and play.by_gm else [add],
    )


def form(kind: BoundaryKind) -> Form:
    hint = "The table sees these words, but not your name"
    question = Question(_MEANS[kind].capitalize(), length=BOUNDARY_LENGTH, hint=hint)
    return Form(f"Add a {kind}", actions.SAFETY_ADD, [question], kind)
