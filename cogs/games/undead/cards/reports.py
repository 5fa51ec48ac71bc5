"""The cards for rolls and what follows from them."""

from bot.ui.cards import Card, Pings, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions, offers
from cogs.kit.boards import reusable_button
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated, SecretNote, Turned

_TONES = {"failure": Tone.BAD, "mixed": Tone.WARNING, "success": Tone.GOOD, "critical": Tone.GOOD}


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


def told(event: Narrated) -> Card:
    buttons = offers.buttons(event.offers)
    if event.breach:
        buttons.append(reusable_button("Pick the defense…", actions.CONQUEST_BREACH, keep=True))
    tone = _TONES[event.throws[0].result] if len(event.throws) == 1 else Tone.PLAIN
    return Card(
        title=escape(event.title),
        lines=[
            *filter(None, [escape(event.verdict)]),
            *map(thrown, event.throws),
            *map(escape, event.notes),
            *(f"👉 {escape(line)}" for line in event.waiting),
        ],
        tone=Tone.BAD if event.grim else tone,
        rows=offers.in_rows(buttons),
        why=event.why,
        pings=Pings(members=event.pings) if event.pings else None,
    )


def turned(event: Turned) -> Card:
    return told(event)


def confided(event: SecretNote) -> Card:
    return Card(title=event.title, lines=[*map(escape, event.notes)], tone=Tone.SECRET)
