"""Telling the title and the header of an unnumbered list from its first rows."""

import re
from collections.abc import Sequence

from rules.core.likeness import fold
from rules.core.table import D66
from rules.tables.source import keys
from rules.tables.source.records import Line

_TOP = 2  # lines, or twice as many where an empty one sets the title off
_NAMES_DICE = re.compile(rf"(?:\(|^(?=roll ))(?:roll (?:an? )?)?{keys.DIE.pattern}\)?:?$")


def is_header(line: Line) -> bool:
    words = keys.header_words(line.whole)
    # "No", "Die" and "Dice" head columns, but alone they are as likely to be rows.
    named = any(keys.WORDS.fullmatch(word) or keys.DIE.fullmatch(word) for word in words)
    return named and not line.bulleted and all(map(keys.is_header_word, words))


def names_dice(line: Line) -> bool:
    """As “d6 Result” and “Weather (d6)” do, and “1d6 rats” doesn't."""
    words = keys.header_words(line.whole)
    header = is_header(line) and any(map(keys.ROLLS.fullmatch, words))
    return header or bool(_NAMES_DICE.search(fold(line.whole[-100:])))


def counts(lines: Sequence[Line], name: str) -> list[int]:
    """How many lines at the top are no rows. Two numbers, if it can't be told."""
    top = [
        place
        for place, line in enumerate(lines[: 2 * _TOP], 1)
        if is_header(line) and (place <= _TOP or any(n.after_gap for n in lines[:place]))
    ]
    if top:
        return [top[-1]]
    if len(lines) < 2:
        return [0]
    bullets = [place for place, line in enumerate(lines) if line.bulleted]
    if len(bullets) > 1 and len(bullets) >= bullets[0] > 0:
        return [bullets[0]]
    if _is_title(lines, name):
        return [1]
    gaps = [place for place, line in enumerate(lines) if line.after_gap]
    if len(gaps) == 1 and gaps[0] <= _TOP and len(lines) > gaps[0] + 1 and not bullets:
        return [gaps[0], 0]
    return [1, 0] if _counts_the_rest(lines) else [0]


def label(lines: Sequence[Line], count: int, possible: Sequence[int]) -> str:
    return f"{lines[0].quoted} is {'a heading' if count else 'a row'}" if possible[1:] else ""


def _is_title(lines: Sequence[Line], name: str) -> bool:
    first = fold(lines[0].whole)
    introduces = first.endswith(":") and not lines[1].whole.endswith(":")
    return first == fold(name) or introduces or (names_dice(lines[0]) and _counts_the_rest(lines))


def _counts_the_rest(lines: Sequence[Line]) -> bool:
    """As “d6 things in the van” does, above six lines."""
    die = keys.DIE.search(fold(lines[0].whole))
    if die is None or die["sides"] == "%":
        return False
    count, sides = int(die["count"] or 1), int(die["sides"])
    return len(lines) - 1 == (36 if die[0] == D66 else count * sides - count + 1)
