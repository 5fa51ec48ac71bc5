"""The cards for the outbreak, tasks, harm and healing."""

from bot.ui.cards import Card, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.squad.cards import actions
from cogs.games.squad.cards.lines import against, hit_points, stopped, thrown
from cogs.kit.boards import reusable_button
from rules.games.squad.harm import wounds
from rules.games.squad.model.ladder import Check
from rules.games.squad.rolls import tasks
from rules.games.squad.world import origins


def outbreak(event: origins.Outbreak) -> Card:
    story = [f"**{escape(event.origin)}**", *filter(None, [event.blurb])]
    unknown = ["Nobody knows yet. A GM picks, writes or rolls it with `/squad origin`."]
    return Card(title="How it began", lines=story if event.origin else unknown)


def tried(event: tasks.Tried) -> Card:
    passed = event.check.passed
    steps = [
        f"{cause} {count:+} size{'s' * (abs(count) != 1)}" for cause, count in event.steps.items()
    ]
    return Card(
        title=f"{escape(event.name)} {'succeeds' if passed else 'fails'}",
        lines=[f"{escape(event.what)} {against(event.check)}"],
        status=dotted(f"Usually a d{event.base}", *steps) if steps else "",
        tone=Tone.GOOD if passed else Tone.BAD,
        why=["task", *(["vehicle"] if event.driving else [])],
    )


def asked(event: tasks.Asked) -> Card:
    group = event.group

    def line(name: str, die: int, check: Check | None) -> str:
        if check is None:
            return f"⏳ {name}: d{die}" + (", which can't reach it" if die < group.target else "")
        mark, word = ("✅", "pass") if check.passed else ("❌", "fail")
        usual = "" if check.die == die else f" (usually a d{die})"
        return f"{mark} {name}: {thrown(check)}, {word}{usual}"

    buttons = [
        reusable_button("Roll", actions.ANSWER, group.id, style="primary"),
        reusable_button("Roll with…", actions.ASK_STEPS, group.id),
        reusable_button("GM: roll the rest", actions.ANSWER_ALL, group.id),
    ]
    return Card(
        title=f"Everyone: {group.ability.title()} against {group.target}",
        lines=[line(escape(name), *result) for name, result in event.results.items()],
        rows=[buttons] if None in group.results.values() else [],
        why=["task"],
    )


def hurt(event: wounds.Hurt) -> Card:
    harm = event.harm
    verb = "is unharmed" if not harm.lost else "is bitten" if event.bitten else "is hurt"
    return Card(
        title=f"{escape(harm.victim.name)} {verb}",
        lines=[f"{harm.damage} damage", *stopped(harm)],
        status=dotted(f"Loses **{harm.lost}**" if harm.lost else None, hit_points(harm.victim)),
        tone=Tone.BAD if harm.lost else Tone.GOOD,
        why=["wounds", *(["bite"] if event.bitten else [])],
    )


def died(event: wounds.Died) -> Card:
    return Card(title=f"💀 {escape(event.name)} dies", tone=Tone.BAD)


def healed(event: wounds.Healed) -> Card:
    own = event.healer == event.patient.name
    return Card(
        title=escape(
            f"{event.healer} patches up {'their own wounds' if own else event.patient.name}"
        ),
        lines=[dotted(f"{escape(event.kit)} {thrown(event.roll)}", hit_points(event.patient))],
        tone=Tone.GOOD,
        why=["wounds"],
    )


def rested(event: wounds.Rested) -> Card:
    lines = [
        dotted(f"{escape(sleeper.name)}: Health {thrown(roll)}", hit_points(sleeper))
        for roll, sleeper in event.sleepers
    ]
    return Card(
        title="A night passes",
        lines=lines or ["Nobody had HP to recover."],
        tone=Tone.GOOD,
        why=["wounds"],
    )
