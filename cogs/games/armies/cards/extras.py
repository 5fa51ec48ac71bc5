"""Adding a relationship, a shift or anything else to a roll that is made from a card."""

from bot.ui.cards import Button, Card, Menu, Option, Rows, Style
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.games.armies.cards import actions
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.state import Survivor
from rules.games.armies.rolls.occasions import Occasion

LABELS = {
    Move.ATTACK: "Attack",
    Move.THIN: "Attack",
    Move.AID: "First aid",
    Move.INITIATIVE: "Initiative",
    Move.RUN: "Run",
    Move.DOOR: "Run for the door",
    Move.DODGE: "Dodge",
    Move.COVER: "Use the walls",
    Move.ANSWER: "Roll",
    Move.WORK: "Work",
    Move.CHECK: "Check",
}
# A form's boxes, in order. The relationship is first in each, so a menu's pick is a short answer.
_USUAL = ("feeling", "shift")
_BOXES = {
    Move.ATTACK: (*_USUAL, "target", "weapon", "skill"),
    Move.THIN: (*_USUAL, "weapon", "skill"),
    Move.AID: (*_USUAL, "target", "skill"),
    Move.RUN: (*_USUAL, "skill"),
    Move.DOOR: (*_USUAL, "skill"),
    Move.WORK: (*_USUAL, "crew", "skill"),
    Move.CHECK: (*_USUAL, "skill", "kind", "minimum"),
}
_NEEDS_A_FORM = (Move.AID, Move.CHECK)  # for its patient, or its skill
_VALUE = 100


def boxes(move: Move) -> tuple[str, ...]:
    return _BOXES.get(move, _USUAL)


def add_button(occasion: Occasion) -> Button:
    return reusable_button("Add to a roll…", actions.ADD, _args(occasion), keep=True)


def roll_button(occasion: Occasion, move: Move, *, primary: bool = False) -> Button:
    style: Style = "primary" if primary else "secondary"
    return reusable_button(LABELS[move], actions.ROLL, _args(occasion), "", move, style=style)


def first_aid(occasion: Occasion, patients: dict[str, str], healer_id: str = "") -> Rows:
    options = [Option(label=name, value=key) for key, name in patients.items()]
    return reusable_menu("First aid for…", actions.TEND, options, _args(occasion), healer_id)


def picker(occasion: Occasion, survivor: Survivor, rolls: list[Move]) -> Card | Form:
    """Straight to the form when there is nothing to pick."""
    options = [
        Option(label=f"{each.label} +{each.points}", value=each.label[:_VALUE])
        for each in survivor.sheet.feelings
    ]
    args = {move: f"{_args(occasion)},{survivor.id},{move}" for move in rolls}
    menus: Rows = [
        Menu(
            placeholder=f"{LABELS[move]}, with a relationship…",
            action=actions.ROLL,
            args=args[move],
            options=options,
        )
        for move in rolls
        if options and move not in _NEEDS_A_FORM
    ]
    if not (menus or rolls[1:]):
        return form(occasion, survivor, rolls[0])
    forms = [reusable_button(f"{LABELS[m]}…", actions.ASK_EXTRAS, args[m]) for m in rolls]
    quick = ["Pick a relationship to roll with it at once."] if menus else []
    return Card(
        title=f"What does {escape(survivor.name)} add?",
        lines=[*quick, "A button asks for a shift and whatever else that roll can take."],
        rows=[*menus, forms],
        why=["feeling"],
    )


def form(occasion: Occasion, survivor: Survivor, move: Move) -> Form:
    sheet, checking = survivor.sheet, move is Move.CHECK
    felt = ", ".join(dict.fromkeys(each.about for each in sheet.feelings))
    asked = {
        "feeling": ("Relationship: whom it is about, or its name", felt or "You have none yet"),
        "shift": ("Shift", "Such as -20"),
        "target": ("Patient", "Yourself") if move is Move.AID else ("Target", "The first foe"),
        "weapon": ("Weapon, and any top damage", f"Your {sheet.weapon}, or such as: rifle 60"),
        "skill": (
            "Skill",
            "Notice, or one you lack: Juggling (Speed)" if checking else "The usual",
        ),
        "crew": ("Whom you lead", "Names, or all"),
        "kind": ("Minor, significant or major", "Significant"),
        "minimum": ("The least roll that passes", "Any"),
    }
    questions = [
        Question(asked[box][0], asked[box][1][:_VALUE], required=checking and box == "skill")
        for box in boxes(move)
    ]
    args = f"{_args(occasion)},{survivor.id},{move}"
    return Form(f"{LABELS[move]}: {survivor.name}", actions.ROLL, questions, args)


def _args(occasion: Occasion) -> str:
    return f"{occasion.source},{occasion.key},{occasion.count}"
