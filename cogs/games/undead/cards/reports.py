"""The cards for rolls and what follows from them."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.tray import Tray
from cogs.kit.boards import reusable_button
from rules.games.undead.model.book import ATTRIBUTES
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated, Offer, SecretNote, Turned
from rules.games.undead.rolls import teamwork

_TONES = {"failure": Tone.BAD, "mixed": Tone.WARNING, "success": Tone.GOOD, "critical": Tone.GOOD}
_PICKERS = {
    "emerge": "Rise as a zombie…",
    "advance": "Advance…",
    "minions": "Minions…",
    "use": "Use…",
    "harm": "Harm…",
}
_AT_ONCE = {
    "perish": "Be destroyed",
    "feed": "Eat a brain",
    "leave": "Leave the stand-in",
    "refuse": "Refuse (1 stress)",
    "pay": "Pay essence instead",
}
_TRAYS = {
    "act": ("Roll…", "action"),
    "resist": ("Resist…", "resist"),
    "resist death": ("Resist death…", "death"),
    "knell": ("Death knell…", "knell"),
}


def thrown(throw: Throw) -> str:
    counted = (
        min(throw.faces[:2]) if throw.desperate and len(throw.faces) == 2 else max(throw.faces)
    )
    first = throw.faces.index(counted)
    faces = " ".join(
        f"**[{face}]**"
        if place == first or (face == counted and throw.result == "critical")
        else str(face)
        for place, face in enumerate(throw.faces)
    )
    (name, rating), *others = throw.sources.items()
    sources = [f"{name} {rating}d", *(f"{cause} {count:+}d" for cause, count in others)]
    return dotted(f"🎲 {faces}", *map(escape, sources), "worse of two" if throw.desperate else None)


def buttons(offer: Offer) -> list[Button]:
    step, who = offer.step, offer.character_id
    if step in _TRAYS:
        label, kind = _TRAYS[step]
        args = f";{Tray(who, kind, barred=offer.caused_by, body=offer.body).packed()}"
        return [reusable_button(label, actions.TRAY, args, keep=True)]
    if step in _PICKERS:
        args = f"{step},{who}"
        return [reusable_button(_PICKERS[step], actions.OFFER, args, keep=True)]
    if step == "brace":
        return [
            Button(label=f"Shock {each.title()}", action=actions.DO, args=f"brace,{who},{each}")
            for each in ATTRIBUTES
        ]
    return [Button(label=_AT_ONCE[step], action=actions.DO, args=f"{step},{who}")]


def told(event: Narrated) -> Card:
    row = [button for offer in event.offers for button in buttons(offer)]
    tone = _TONES[event.throws[0].result] if len(event.throws) == 1 else Tone.PLAIN
    return Card(
        title=escape(event.title),
        lines=[
            *filter(None, [escape(event.verdict)]),
            *map(thrown, event.throws),
            *map(escape, event.notes),
        ],
        tone=Tone.BAD if event.grim else tone,
        rows=[row] if row else [],
        why=event.why,
    )


def turned(event: Turned) -> Card:
    return told(event)


def confided(event: SecretNote) -> Card:
    return Card(title=event.title, lines=[*map(escape, event.notes)], tone=Tone.SECRET)


def gathered(event: teamwork.Gathered) -> Card:
    lines = [f"{escape(name)}: **{t.result}**\n↳ {thrown(t)}" for name, t in event.throws.items()]
    row = [
        reusable_button("Roll", actions.JOIN, event.group_id, style="primary"),
        reusable_button("That's everyone", actions.SETTLE, event.group_id),
    ]
    return Card(
        title=f"{'Together' if event.team else 'Everyone'}: {event.action.title()}",
        lines=lines or ["Nobody has rolled yet."],
        rows=[] if event.closed else [row],
        why=["team" if event.team else "action"],
    )
