"""Rolling dice notation."""

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice.reading import read
from rules.dice.results import Rolled, Thrown
from rules.dice.terms import Expression


def roll(dice: Dice, text: str, *, explode: bool = False, floor: int | None = None) -> Rolled:
    """One roll, such as a weapon's "2d10-4" or a table's "1d10x4".

    `explode` makes every die explode on its top face, and no total falls below `floor`.
    """
    expressions = read(text, explode, floor)
    if len(expressions) > 1 or expressions[0].repeats > 1:
        raise Refusal("That is several rolls, and one is needed here. Give one, such as 2d10+2.")
    return _throw(dice, expressions[0])


def roll_all(dice: Dice, text: str) -> list[Rolled]:
    """Every roll of a command, with its repeats."""
    return [_throw(dice, each) for each in read(text) for _ in range(each.repeats)]


def _throw(dice: Dice, expression: Expression) -> Rolled:
    pools: list[Thrown] = []
    total, reading = expression.term.total(dice, pools), expression.reading
    if reading.floor is not None:
        total = max(total, reading.floor)
    return Rolled(reading, pools, total)
