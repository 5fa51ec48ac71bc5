"""The cards for a hideout and what happens to it."""

from bot.ui.cards import Card, Rows, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.armies.cards import actions, extras
from cogs.games.armies.cards.lines import against, verdict
from cogs.kit.boards import reusable_button
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.state import MAX_FEATURES
from rules.games.armies.rolls.occasions import Occasion
from rules.games.armies.world import hideouts

_GAINS = {"defense": "It gains a key defense.", "weakness": "It gains a key weakness."}


def hideout_card(event: hideouts.HideoutShown) -> Card:
    hideout = event.hideout
    name = escape(hideout.name)
    if event.abandoned:
        return Card(title=f"🏚️ {name}: abandoned", tone=Tone.SPENT)
    unnamed = [f"{hideout.unnamed_weaknesses} to name"] if hideout.unnamed_weaknesses else []
    listed = {
        "Defenses": hideout.defenses,
        "Escape handles": [f"{hideout.handles} (each cancels a blow)" if hideout.handles else "0"],
        "Weaknesses": [*hideout.weaknesses, *unnamed],
        "Outside": event.outside,
        "Worked today": event.worked,
    }
    rating = f"{'rating' if hideout.before_siege is None else 'worn down from'} {hideout.rating}"
    return Card(
        title=f"🏚️ {name}: {'fallen' if hideout.fallen else rating}",
        lines=[f"**{what}:** {escape(', '.join(each))}" for what, each in listed.items() if each],
        status=dotted(f"Day {hideout.day}", "⚠️ **It can't hold**" if hideout.doomed else None),
        tone=Tone.BAD if hideout.fallen or hideout.doomed else Tone.PLAIN,
        rows=_controls(event),
        why=["hideout", "work", "siege"],
    )


def found(event: hideouts.Found) -> Card:
    return Card(
        title=f"A hideout: {escape(event.name)}",
        lines=[
            "Name its key defenses, or keep them unnamed as escape handles, to cancel a blow later."
        ],
        tone=Tone.GOOD,
    )


def worked(event: hideouts.Worked) -> Card:
    return Card(
        title=f"{escape(event.name)}: {event.change:+}, now {event.rating}",
        lines=[_GAINS[event.gained]] if event.gained else [],
        tone=Tone.BAD if event.change < 0 else Tone.GOOD,
    )


def day_passed(event: hideouts.DayPassed) -> Card:
    return Card(title=f"Day {event.day} dawns")


def intruded(event: hideouts.Intruded) -> Card:
    name = escape(event.name)
    return Card(
        title=f"An intruder gets into {name}" if event.got_in else f"{name} keeps an intruder out",
        tone=Tone.BAD if event.got_in else Tone.GOOD,
        why=["hideout"],
    )


def intruder_rolled(event: hideouts.IntruderRolled) -> Card:
    title = f"The intruder: {verdict(event.check)}"
    return Card(title=title, lines=[against(event.check)], tone=Tone.SECRET)


def fell(event: hideouts.Fell) -> Card:
    return Card(
        title=f"💥 {escape(event.name)} falls",
        lines=["The dead are inside. Its escape handles are all that it has left to give."],
        tone=Tone.BAD,
    )


def _controls(event: hideouts.HideoutShown) -> Rows:
    hideout, key = event.hideout, event.hideout.id
    abandon = reusable_button("GM: Abandon", actions.ABANDON, key)
    if hideout.fallen:
        return [[abandon]]
    working = [
        reusable_button("Work", actions.WORK, key, "", style="primary"),
        *([reusable_button("Lead all", actions.WORK, key, "all")] if event.has_crew else []),
        extras.add_button(Occasion("walls", key)),
    ]
    doors = {
        Move.GO_OUT: reusable_button("Go out", actions.MOVE, key, "outside"),
        Move.GO_IN: reusable_button("Go in", actions.MOVE, key, "inside"),
    }
    left = {
        "defense": hideout.handles and len(hideout.defenses) < MAX_FEATURES,
        "weakness": hideout.unnamed_weaknesses and len(hideout.weaknesses) < MAX_FEATURES,
    }
    dawn = reusable_button("GM: Next day", actions.DAY, key, hideout.day)
    rows = [
        [
            *(working if Move.WORK in event.moves else []),
            *(button for move, button in doors.items() if move in event.moves),
        ],
        [
            reusable_button(f"Name a {kind}", actions.ASK_FEATURE, key, kind)
            for kind in left
            if left[kind]
        ],
        [dawn, abandon] if event.at_peace else [abandon],
    ]
    return [row for row in rows if row]
