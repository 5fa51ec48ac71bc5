"""The survivor builder: one question a card."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.games.squad.cards import actions
from rules.core.parsing import NAME_LENGTH
from rules.games.squad.heroes import creation
from rules.games.squad.heroes.creation import ABILITY_DICE, STUFF_DICE
from rules.games.squad.model.book import ABILITIES, BOOK, KINDS

_NAME = Question("Name", length=NAME_LENGTH)
_USES = {
    "survival": "fighting and nerve",
    "health": "HP, and resisting bites",
    "intellect": "knowing and fixing things",
    "persona": "winning people over",
    "weapon": "its die is your damage",
    "armour": "its die comes off each hit",
    "medicine": "its die restores HP",
    "other": "whatever the GM allows",
}

PAPER_FORM = Form(
    "A survivor from paper",
    actions.PAPER,
    [
        _NAME,
        Question("Survival, Health, Intellect, Persona", "d10 d8 d6 d4"),
        Question("Your d10 Stuff, and its kind", "Shotgun, weapon"),
        Question("Your d6 Stuff, and its kind", "Biker leathers, armour"),
    ],
)


def drafted(event: creation.Drafted) -> Card:
    picks = [*event.abilities, *event.kinds]
    dice = [*ABILITY_DICE, *STUFF_DICE]
    options: list[str] = [ability for ability in ABILITIES if ability not in picks]
    if options:
        question = f"Which ability gets the d{dice[len(picks)]}?"
    elif len(picks) < len(dice):
        question, options = f"What kind of Stuff is your d{dice[len(picks)]}?", [*KINDS]
    else:
        question = "All that is left is names."
    buttons = [
        Button(label=option.title(), action=actions.PICK, args=",".join([*picks, option]))
        for option in options
    ] or [Button(label="Finish", action=actions.ASK_NAMES, args=",".join(picks), style="primary")]
    # These picks live on the card alone, so starting over leaves it be.
    again = [[Button(label="Start over", action=actions.PICK, keeps_card=True)]] if picks else []
    return Card(
        title="A new survivor",
        lines=[
            *(f"✅ {pick.title()} **d{die}**" for pick, die in zip(picks, dice, strict=False)),
            f"**{question}**",
            *(f"{option.title()}: {_USES[option]}" for option in options),
        ],
        rows=[buttons, *again],
        why=["survivor"],
    )


def name_form(draft: creation.Drafted) -> Form:
    items = [
        Question(f"Your d{die} Stuff ({kind})", BOOK.stuff.get(kind, ["Rope"])[0], NAME_LENGTH)
        for kind, die in zip(draft.kinds, STUFF_DICE, strict=True)
    ]
    picks = ",".join([*draft.abilities, *draft.kinds])
    return Form("A new survivor", actions.FINISH, [_NAME, *items], picks)


def made(event: creation.Made) -> Card:
    return Card(
        title=f"{escape(event.name)} is ready",
        lines=["`/character show` has the sheet, with a button for each ability."],
        tone=Tone.GOOD,
    )
