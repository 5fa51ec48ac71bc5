"""How checks read, alone and on a shared card."""

from typing import get_args

from bot.cards import Button, Card, Menu, Tone
from bot.deck import Deck
from bot.text import dotted, escape
from cogs.armies.cards.lines import against, face, shared, verdict
from cogs.armies.cards.sheets import notches
from rules.armies import groups, rolls
from rules.armies.game import UNKNOWN_ARMIES
from rules.armies.percentile import flip
from rules.armies.state import Aim, Answer, Group, Reaction

_DEEDS = {
    "attack": ("Attacks {}", "damage"),
    "dodge": ("Dodges: {}", "blow"),
    "aid": ("Tends {}", "wounds"),
    "search": ("Looks for a hideout", "hideout"),
    "work": ("Works on {}", "work"),
    "scavenge": ("Scavenges for {}", "scarcity"),
}


def register(deck: Deck) -> None:
    deck.add(rolled, asked)
    deck.follow(UNKNOWN_ARMIES, "state/rolls", rolls.status)
    deck.follow(UNKNOWN_ARMIES, "state/groups", groups.status)


def rolled(event: rolls.Rolled) -> Card:
    roll, check = event.roll, event.roll.check
    why = ["check", *_DEEDS.get(roll.aim.deed, ())[1:]]
    modifiers = [f"{escape(cause)} {points:+}" for cause, points in roll.modifiers.items()]
    lines = [
        _deed(roll.aim),
        f"{escape(roll.skill)} ({check.kind}) {against(check)}",
        dotted(*modifiers),
        f"{event.changed} a {face(event.first_face)}." if event.changed else "",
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
    rows: list[list[Button] | Menu] = []
    if not all(answers.values()):
        roll = shared("Roll", "answer", group.id, style="primary")
        rows.append([roll, shared("GM: roll the rest", "answer_all", group.id)])
    if group.meter and any(each and each.failed and not each.reaction for each in answers.values()):
        rows.append([shared(r.title(), "react", group.id, r) for r in get_args(Reaction)])
    return Card(
        title=_heading(group),
        lines=[*filter(None, [escape(group.cause)]), *(_line(event, key) for key in answers)],
        tone=Tone.WARNING if group.meter or group.flight else Tone.PLAIN,
        rows=rows,
        why=["stress" if group.meter else "scarcity" if group.flight else "check"],
    )


def _deed(aim: Aim) -> str:
    wording = _DEEDS[aim.deed][0] if aim.deed in _DEEDS else ""
    weapon = aim.weapon if aim.deed == "attack" else None
    return dotted(wording.format(escape(aim.name)).strip(), weapon)


def _outlook(event: rolls.Rolled) -> str:
    if event.roll.waiting:
        return "⏳ Nothing happens until you keep or change it."
    if event.offers.passions and event.offers.flip_passes:
        return f"Flip-flopped, it would be {face(flip(event.roll.check.face))}."
    return ""


def _offers(event: rolls.Rolled) -> list[list[Button] | Menu]:
    key, shown, offers = event.roll.id, event.roll.check.face, event.offers
    other = face(flip(shown))
    keep = shared(f"Keep {face(shown)}", "keep", key, style="primary")
    obsess = shared(f"⭐ Flip to {other}", "change", key, "obsession", "flip", style="primary")
    rerolls = [shared(f"{p.title()}: reroll", "change", key, p, "reroll") for p in offers.passions]
    flips = [shared(f"{p.title()}: flip", "change", key, p, "flip") for p in offers.passions]
    rows = [
        [*[keep] * event.roll.waiting, *[obsess] * offers.obsession],
        flips if offers.flip_passes and not offers.obsession else [],
        rerolls,
    ]
    return [row for row in rows if row]


def _heading(group: Group) -> str:
    if group.meter:
        return f"Stress: {group.meter.title()}, rank {group.rank}"
    if group.flight:
        return "Run! Speed and Mind, to grab what you can"
    return f"Everyone: {escape(group.tests[0])} ({group.kind})"


def _line(event: groups.Asked, key: str) -> str:
    name, answer = escape(event.names[key]), event.group.answers[key]
    if answer is None:
        return f"⏳ {name}"
    lead = f"{'❌' if answer.failed else '✅'} **{name}**"
    if event.group.meter:
        return dotted(lead, *_stressed(answer), notches(event.notches[key]))
    results = (f"{against(check)}, {verdict(check)}" for check in answer.checks)
    return dotted(lead, *results, "⭐ flip-flopped" if answer.flipped else None)


def _stressed(answer: Answer) -> list[str]:
    unrolled = "too broken to roll" if answer.failed else "too hardened to care"
    how = against(answer.checks[0]) if answer.checks else unrolled
    return [how, *([f"**{answer.reaction or 'must choose'}**"] if answer.failed else [])]
