"""The forms that let a button add to a roll whatever its command can."""

from bot.ui.controls import Form, Question
from cogs.games.squad.cards import actions
from rules.games.squad.model.book import ABILITIES, BOOK
from rules.games.squad.model.state import Survivor
from rules.games.squad.rolls import tasks

_EXAMPLE = 100
_STEPS = Question("Dice up or down the ladder", "Such as 1 or -1", length=3, answer="0")


def attack(survivor: Survivor, args: str, *, headshots: bool) -> Form:
    held = [each.name for each in survivor.sheet.stuff if each.kind == "weapon"]
    weapons = ", ".join([*held, "or anything at hand" if held else "Anything at hand"])
    questions = [
        Question("Target", "The nearest that you can hit", required=False),
        Question("Weapon", weapons[:_EXAMPLE], required=False),
        Question("From more than five feet away?", length=5, answer="no"),
        *([Question("A head shot, one die lower?", length=5, answer="no")] if headshots else []),
    ]
    return Form(f"Attack: {survivor.name}", actions.ATTACK_WITH, questions, args)


def task(survivor: Survivor) -> Form:
    questions = [
        Question("Ability", ", ".join(ABILITIES)),
        Question("Difficulty", ", ".join(BOOK.difficulties), answer=tasks.USUAL),
        _STEPS,
    ]
    return Form(f"Task: {survivor.name}", actions.TASK_WITH, questions, survivor.id)


def steps(group_id: str) -> Form:
    return Form("Roll with a modifier", actions.ANSWER_WITH, [_STEPS], group_id)
