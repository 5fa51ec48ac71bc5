"""The cards for checks, alone and on a shared card."""

from typing import get_args

from bot.ui.cards import MAX_ROWS, Card, Menu, Option, Rows, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.armies.cards import actions, extras
from cogs.games.armies.cards.lines import against, counting, face, verdict
from cogs.games.armies.cards.sheets import notches
from cogs.kit.boards import reusable_button
from rules.games.armies.model.percentile import flip
from rules.games.armies.model.state import Aim, Answer, Group, Reaction, Survivor
from rules.games.armies.rolls import groups, passions, rolls
from rules.games.armies.rolls.occasions import Occasion

_ONCE = "Each passion works once a session."
_DEEDS = {
    "attack": ("Attacks {}", "damage"),
    "dodge": ("Dodges: {}", "blow"),
    "aid": ("Tends {}", "wounds"),
    "search": ("Looks for a hideout", "hideout"),
    "work": ("Works on {}", "work"),
    "scavenge": ("Scavenges for {}", "scarcity"),
    "run": ("Runs from a {}", "run"),
    "door": ("Runs through a {} for the door", "run"),
}
_LACKING = {
    "check": "**There is no {} left.** The GM says what this can still do.",
    "attack": "**Click.** The gun is empty, and is swung as a club.",
    "aid": "**No dressings are left,** so it can do only half as much.",
}


def rolled(event: rolls.Rolled) -> Card:
    roll, check = event.roll, event.roll.check
    why = ["check", *_DEEDS.get(roll.aim.deed, ())[1:], *(["empty"] if roll.aim.lacking else [])]
    lines = [
        _LACKING.get(roll.aim.deed, "").format(roll.aim.lacking) if roll.aim.lacking else "",
        _deed(roll.aim),
        f"{escape(roll.skill)}, a {check.kind} check",
        against(check),
        *counting(roll.modifiers),
        event.changed,
    ]
    return Card(
        title=f"{escape(event.name)}: {verdict(check)}",
        lines=[line for line in lines if line],
        status=_outlook(event),
        tone=Tone.GOOD if check.passed else Tone.BAD,
        rows=_offers(event),
        why=[*why, *(["flip"] if event.offers or event.changed else [])],
    )


def asked(event: groups.Asked) -> Card:
    group, answers = event.group, event.group.answers
    rows: Rows = []
    if not all(answers.values()):
        roll = reusable_button("Roll", actions.ANSWER, group.id, style="primary")
        rest = reusable_button("GM: roll the rest", actions.ANSWER_ALL, group.id)
        rows.append([roll, extras.add_button(Occasion("group", group.id)), rest])
    if group.meter and any(each and each.failed and not each.reaction for each in answers.values()):
        rows.append(
            [reusable_button(r.title(), actions.REACT, group.id, r) for r in get_args(Reaction)]
        )
    if event.passions:
        rows.append([reusable_button("Use a passion…", actions.ASK_PASSION, group.id)])
    return Card(
        title=_heading(group),
        lines=[*filter(None, [escape(group.cause)]), *(_line(event, key) for key in answers)],
        tone=Tone.WARNING if group.meter or group.flight else Tone.PLAIN,
        rows=rows,
        why=[
            "stress" if group.meter else "scarcity" if group.flight else "check",
            *["flip"] * event.passions,
        ],
    )


def passion_picker(group_id: str, offered: list[tuple[Survivor, list[passions.Chance]]]) -> Card:
    menus: Rows = [
        Menu(
            placeholder=f"{survivor.name}'s passions…",
            action=actions.PASSION,
            args=f"{group_id},{survivor.id}",
            options=[_chance(survivor, each) for each in chances],
        )
        for survivor, chances in offered[:MAX_ROWS]
    ]
    return Card(title="Which passion does this stir?", lines=[_ONCE], rows=menus)


def stirred(event: passions.Stirred) -> Card:
    return Card(
        title=f"{escape(event.name)} {'pulls through' if event.passed else 'still fails'}",
        lines=[escape(event.change)],
        tone=Tone.GOOD if event.passed else Tone.BAD,
        why=["flip"],
    )


def _chance(survivor: Survivor, chance: passions.Chance) -> Option:
    how = "flip" if chance.flips_to else "reroll"
    result = f" to {face(chance.flips_to)}" if chance.flips_to else ""
    return Option(
        label=f"{chance.passion.title()}: {how} {chance.test}{result}",
        value=f"{chance.place},{chance.passion},{how}",
        note=getattr(survivor.sheet, chance.passion),
    )


def _deed(aim: Aim) -> str:
    wording = _DEEDS[aim.deed][0] if aim.deed in _DEEDS else ""
    weapon = aim.weapon if aim.deed == "attack" and not aim.lacking else None
    return dotted(wording.format(escape(aim.name)).strip(), weapon)


def _outlook(event: rolls.Rolled) -> str:
    if event.roll.waiting:
        return "⏳ Nothing happens until you keep or change it."
    if not event.offers.passions:
        return ""
    flips = event.offers.flip_passes and not event.offers.obsession
    other = f", or flip it to {face(flip(event.roll.check.face))}" if flips else ""
    return f"*If this stirs a passion, reroll it{other}. {_ONCE}*"


def _offers(event: rolls.Rolled) -> Rows:
    key, shown, offers = event.roll.id, event.roll.check.face, event.offers
    other = face(flip(shown))
    keep = reusable_button(f"Keep {face(shown)}", actions.KEEP, key, style="primary")
    obsess = reusable_button(
        f"⭐ Flip to {other}", actions.CHANGE, key, "obsession", "flip", style="primary"
    )
    rerolls = [
        reusable_button(f"{p.title()}: reroll", actions.CHANGE, key, p, "reroll")
        for p in offers.passions
    ]
    flips = [
        reusable_button(f"{p.title()}: flip", actions.CHANGE, key, p, "flip")
        for p in offers.passions
    ]
    rows = [
        [*[keep] * event.roll.waiting, *[obsess] * offers.obsession],
        flips if offers.flip_passes and not offers.obsession else [],
        rerolls,
    ]
    return [row for row in rows if row]


def _heading(group: Group) -> str:
    if group.meter:
        rank = "" if group.rank_is_secret else f", rank {group.rank}"
        return f"Stress: {group.meter.title()}{rank}"
    if group.flight:
        return "Run! Speed and Mind, to grab what you can"
    return f"Everyone: {escape(group.tests[0])} ({group.kind})"


def _line(event: groups.Asked, key: str) -> str:
    name, answer = escape(event.names[key]), event.group.answers[key]
    if answer is None:
        return f"⏳ {name}"
    lead = f"{'❌' if answer.failed else '✅'} **{name}**"
    if event.group.meter:
        outcome, details = _stressed(answer)
        details.append(f"Notches: {notches(event.notches[key])}")
    elif event.group.flight:
        outcome = "drops something" if answer.failed else "loses nothing"
        details = [
            f"{test} {against(check)}, {verdict(check)}"
            for test, check in zip(event.group.tests, answer.checks, strict=False)
        ]
    else:
        outcome, details = ", ".join(map(verdict, answer.checks)), [*map(against, answer.checks)]
    details += counting(answer.modifiers)
    details += ["⭐ Obsession flipped it."] * answer.flipped + [*map(escape, answer.changes)]
    return "\n↳ ".join([f"{lead}: {outcome}", *details])


def _stressed(answer: Answer) -> tuple[str, list[str]]:
    unrolled = "Too broken to roll" if answer.failed else "Too hardened to care"
    how = f"Mind {against(answer.checks[0])}" if answer.checks else unrolled
    return f"**{answer.reaction or 'must choose below'}**" if answer.failed else "holds", [how]
