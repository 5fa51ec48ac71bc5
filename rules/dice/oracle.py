"""A yes-or-no question, put to a d10."""

from typing import Literal

from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.parsing import read_name

Likelihood = Literal["unlikely", "even", "likely"]
Answer = Literal["yes, and", "yes", "yes, but", "no, but", "no", "no, and"]
TARGETS: dict[Likelihood, int] = {"unlikely": 3, "even": 5, "likely": 7}
QUESTION_LENGTH = 200


class Foretold(Event, kind="Foretold"):
    question: str
    odds: Likelihood
    die: int
    answer: Answer


def ask(dice: Dice, question: str, odds: Likelihood) -> Foretold:
    question = read_name(question, "question", QUESTION_LENGTH)
    die, target = dice.roll(10), TARGETS[odds]
    edges: dict[int, Answer] = {
        1: "yes, and",
        target: "yes, but",
        target + 1: "no, but",
        10: "no, and",
    }
    answer = edges.get(die, "yes" if die <= target else "no")
    return Foretold(question=question, odds=odds, die=die, answer=answer)
