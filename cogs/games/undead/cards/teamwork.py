"""The live cards for rolls that take more than one: a team's, and one that waits for an assist."""

from bot.ui.cards import Card, Pings, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.reports import thrown
from cogs.games.undead.cards.tray_picks import Tray
from cogs.kit.boards import reusable_button
from rules.games.undead.rolls import assists, teamwork


def gathered(event: teamwork.Gathered) -> Card:
    lines = [f"{escape(name)}: **{t.result}**\n↳ {thrown(t)}" for name, t in event.throws.items()]
    footing = dotted(
        f"{event.position.title()} position, {event.effect} effect",
        event.clock and f"⏳ {escape(event.clock)}",
    )
    tray = Tray("", "join", event.action, task=event.group_id)
    row = [
        reusable_button("Roll", actions.JOIN, event.group_id, style="primary"),
        reusable_button("Roll with…", actions.TRAY, f";{tray.packed()}", keep=True),
        reusable_button("That's everyone", actions.SETTLE, event.group_id),
    ]
    return Card(
        title=f"{'Together' if event.team else 'Everyone'}: {event.action.title()}",
        lines=[*([footing] if event.team else []), *(lines or ["Nobody has rolled yet."])],
        status="Whoever leads settles it with **That's everyone**."
        * (event.team and not event.closed),
        rows=[] if event.closed else [row],
        why=["team" if event.team else "action"],
    )


def help_asked(event: assists.HelpAsked) -> Card:
    asker, helper, key = escape(event.asker), escape(event.helper), event.assist_id
    title = f"{asker} asks {helper} for an assist"
    if event.outcome:
        return Card(title=title, lines=[escape(event.outcome)], tone=Tone.SPENT)
    answers = [
        reusable_button("Assist", actions.ASSIST, key, "agree", style="primary"),
        reusable_button("Stay out of it", actions.ASSIST, key, "decline"),
    ]
    alone = reusable_button("Roll alone", actions.ASSIST, key, "alone")
    stake = f"Helping adds effect, and {helper} shares any consequence."
    return Card(
        title=title,
        lines=[
            f"The roll: {event.roll}, in a **{event.position}** position.",
            f"{helper} isn't helping." if event.declined else stake,
        ],
        rows=[[alone] if event.declined else [*answers, alone]],
        tone=Tone.WARNING,
        why=["assist"],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def help_lapsed(_event: assists.HelpLapsed) -> Card:
    return Card(title="An assist", lines=["Play has moved on from that roll."], tone=Tone.SPENT)
