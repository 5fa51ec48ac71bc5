"""The chance of a roll, from the sheet alone."""

from rules.games.armies.heroes import skills
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.rolls.rolls import flipped

_FACES = range(1, 101)


def chance_to_pass(sheet: Sheet, attempt: skills.Attempt) -> float:
    """With the obsession's flip-flop, which is free, and without a passion, which is not."""
    name, check = skills.prepare(sheet, attempt)
    obsessed, thrown = sheet.is_obsession(name), map(check.showing, _FACES)
    return sum(e.passed or (obsessed and flipped(e).passed) for e in thrown) / len(_FACES)
