"""The builder: one question a card, and then a form."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.pickers import ask, summarized
from rules.core.parsing import NAME_LENGTH, choose
from rules.games.undead.heroes import creation
from rules.games.undead.heroes.minions import USUAL
from rules.games.undead.model.book import BOOK, CALLINGS
from rules.games.undead.world.founding import NEEDS_THE_BOOK

_NAME = Question("Name", length=NAME_LENGTH)
_RANKED = "Five actions, for 3, 2, 2, 1 and 1 dots"
_GEAR = "Gear and anatomy, up to four"
_LIST = 300
_NOTES = {
    **{str(calling): outline.summary for calling, outline in BOOK.callings.items()},
    **{kind: f"Hurt by {bane}" for kind, bane in BOOK.types.items()},
}
_QUESTIONS = ["Which calling?", "Which type? You can rewrite it later.", "Which ability?"]

PAPER_FORM = Form(
    "One of the Awakened, from paper",
    actions.PAPER,
    [
        _NAME,
        Question("Calling, type and ability", "Lich, skeletal, Dark Warding"),
        Question(_RANKED, "invoke, trick, command, scan, skulk"),
        Question(_GEAR, length=_LIST, required=False),
        Question("Supplies and secretions, up to three", length=_LIST, required=False),
    ],
)


def drafted(event: creation.Drafted) -> Card:
    picks = event.picks
    borrowing = len(picks) == 2 and picks[0] == "Hivemind"
    question = (
        "Borrow an ability from which calling?" if borrowing else _QUESTIONS[min(len(picks), 2)]
    )
    notes = {name: _NOTES.get(name, summary) for name, summary in summarized(event.options).items()}
    card = ask(question, actions.PICK, ",".join(picks), notes)
    # These picks live on the card alone, so starting over leaves it be.
    again = [[Button(label="Start over", action=actions.PICK, keeps_card=True)]] if picks else []
    return card.but(
        lines=[f"✅ {pick.title()}" for pick in picks] or [NEEDS_THE_BOOK],
        rows=[*card.rows, *again],
        why=["awakened"],
    )


def name_form(picks: Sequence[str]) -> Form:
    outline = BOOK.callings[choose(picks[0], CALLINGS, "calling")]
    ranked = _RANKED if outline.spread else "Your first host's three actions, best first"
    questions = [
        _NAME,
        Question("Type", length=NAME_LENGTH, answer=picks[1]),
        Question(ranked, answer=", ".join(outline.spread or USUAL)),
        Question(_GEAR, length=_LIST, required=False, answer=", ".join(outline.gear)),
        Question("What that defends against", required=False, answer=outline.defense or ""),
    ]
    return Form(f"A new {picks[0]}", actions.FINISH, questions, f"{picks[0]},{picks[-1]}")


def made(event: creation.Made) -> Card:
    return Card(
        title=f"{escape(event.name)} is ready",
        lines=["`/character show` has the sheet, with buttons. `/character set` adds supplies."],
        tone=Tone.GOOD,
    )
