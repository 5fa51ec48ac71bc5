"""The cards for wounds and infection: as numbers to the GMs, and as words to the table."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import counted, dotted, escape, pips
from cogs.games.armies.cards import actions
from cogs.games.armies.cards.lines import against, face, verdict
from rules.games.armies.combat import infection, wounds
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import DEADLY, ArmiesPlay, BodyRoll, Infection, Wound

_CONTACTS = {"bite": "Teeth found flesh: it is a bite.", "scratch": "Scratched, but not bitten."}


def hurt(event: wounds.Hurt) -> Card:
    dead = event.condition == "dead"
    return Card(
        title=f"{escape(event.name)} {'dies' if dead else f'is {event.condition}'}",
        lines=[_CONTACTS[event.contact]] if event.contact and not dead else [],
        tone=Tone.BAD,
        why=["wounds"],
    )


def healed(event: wounds.Healed) -> Card:
    lines = [f"{escape(name)} is {condition}." for name, condition in event.conditions.items()]
    return Card(title="Wounds mend", lines=lines, tone=Tone.GOOD, why=["wounds"])


def tally(event: wounds.Tally) -> Card:
    change = f" ({event.change:+})" if event.change else ""
    title = f"{escape(event.name)}: {event.left} of {event.body} wound points{change}"
    return Card(title=title, tone=Tone.SECRET)


def wounded(event: wounds.Wounded) -> Card:
    wound = event.wound
    title = f"{escape(event.name)}: {wound.left} of {wound.body} wound points"
    return Card(title=title, lines=[_blow(wound)], tone=Tone.SECRET)


def diagnosis(event: infection.Diagnosis) -> Card:
    name, illness, key = escape(event.name), event.infection, event.survivor_id
    history = [*map(_roll, illness.rolls), *_soul(illness)]
    if event.closed:
        return Card(title=f"{name}: {event.closed}", lines=history, tone=Tone.SPENT)
    buttons = [Button(label="Change", action=actions.ASK_NOTCHES, args=key)]
    if illness.soul:
        what = "rise" if illness.mourned else "die"
        label = f"Reveal: {event.name} {what}s"
        buttons.insert(0, Button(label=label, action=actions.REVEAL, args=f"{key},{what}"))
    elif illness.notches and event.alive:
        buttons.insert(0, Button(label="Scene check", action=actions.FESTER, args=key))
    return Card(
        title=f"{name}: {'doomed' if illness.soul else 'infected' if illness.notches else 'clean'}",
        lines=history,
        status=f"{pips(illness.notches, DEADLY)} of {DEADLY} notches",
        tone=Tone.SECRET,
        rows=[buttons],
        why=["infection"],
    )


def succumbed(event: infection.Succumbed) -> Card:
    return Card(
        title=f"{escape(event.name)} dies",
        lines=["The fever peaks, and the breathing stops."],
        tone=Tone.BAD,
        why=["infection"],
    )


def rose(event: infection.Rose) -> Card:
    return Card(
        title=f"🧟 {escape(event.name)} rises",
        lines=["The eyes open, with nobody behind them."],
        tone=Tone.BAD,
    )


def points(play: ArmiesPlay) -> dict[str, Card]:
    return {each.id: tally(wounds.tally(play, each)) for each in wounds.wounded(play)}


def _roll(roll: BodyRoll) -> str:
    notches = f"**+{counted(roll.notches, 'notch', 'notches')}**" if roll.notches else None
    shift = BOOK.exposures.get(roll.cause)
    body = f"{infection.SHIFT_A_NOTCH} a notch" if shift is None else f"{shift:+}"
    lead = dotted(f"{escape(roll.cause).capitalize()}: {verdict(roll.check)}", notches)
    rolled = f"{lead}\n↳ {against(roll.check)} (Body {body})"
    if (wound := roll.wound) is None:
        return rolled
    return f"{rolled}\n↳ {_blow(wound)}\n↳ That left **{wound.left}** of {wound.body} wound points"


def _blow(wound: Wound) -> str:
    rolled = f"🎲 **{face(wound.check.face)}**" if wound.check else None
    return dotted(f"{escape(wound.source)}: **{wound.damage}** damage", rolled)


def _soul(illness: Infection) -> list[str]:
    if illness.soul is None:
        return []
    rises = "at once" if illness.soul.passed else "when you choose"
    return [f"**Dies, and rises {rises}**", f"↳ {against(illness.soul)} (Soul)"]
