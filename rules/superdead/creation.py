"""Rolling up a hero."""

from rules.dice import Dice
from rules.superdead.book import ATTRIBUTES, BOOK
from rules.superdead.sheet import Power, Sheet


def random_sheet(dice: Dice) -> Sheet:
    scores = {attribute: dice.roll(6) + 2 for attribute in ATTRIBUTES}
    ranks = dice.pick(BOOK.packages)
    names = dice.pick_distinct(BOOK.powers, len(ranks))
    return Sheet(
        scores=scores,
        powers=[Power(name=name, base_rank=rank) for name, rank in zip(names, ranks, strict=True)],
        background=dice.pick(BOOK.backgrounds),
        flaws=dice.pick_distinct(BOOK.flaws, 2),
        relief=dice.pick(BOOK.reliefs),
    )
