"""The oracle's answer."""

from bot.ui.cards import Card, Tone
from bot.ui.markdown import escape
from rules.dice.oracle import TARGETS, Answer, Foretold

_TWISTS: dict[Answer, str] = {
    "yes, and": "More so than you thought.",
    "yes, but": "There is a catch.",
    "no, but": "Something softens it.",
    "no, and": "It goes further than that.",
}


def foretold(event: Foretold) -> Card:
    twist = _TWISTS.get(event.answer)
    return Card(
        title=f"🔮 {event.answer.capitalize()}{'…' if twist else ''}",
        lines=[f"“{escape(event.question)}”", *([twist] if twist else [])],
        status=f"🎲 **{event.die}** vs {TARGETS[event.odds]} ({event.odds})",
        tone=Tone.GOOD if event.answer.startswith("yes") else Tone.BAD,
    )
