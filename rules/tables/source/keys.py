"""Keys: the roll, range or weight that stands beside a row, and the headers that name them."""

import re
from collections.abc import Iterable
from itertools import pairwise

from rules.core.likeness import fold
from rules.core.table import D66, totals

Bounds = tuple[int, int]

DASH = r"[-\u2010-\u2015−]"
_NUMBER = "[0-9]{1,6}"
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
SPAN = re.compile(
    rf"(?P<low>{_NUMBER})(?:[.,]00?)?"
    rf"(?: ?(?:{DASH}{{1,2}}|to|through|thru|~|\.\.) ?(?P<high>{_NUMBER})"
    r"|(?P<up>\+| or (?:more|higher|above|over))|(?P<down> or (?:less|lower|below|under)))?"
)
SERIES = re.compile(rf"{_NUMBER}(?:(?:, ?|,? (?:or|and|&) ){_NUMBER}){{1,19}}")  # 1, 2 or 3
WEIGHT = re.compile(rf"{_NUMBER}(?:[.,][0-9]{{1,6}})? ?[x×%]|[x×] ?{_NUMBER}")
DATE = re.compile(
    rf"[0-9]{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+[0-9]{{2,4}})?|{_MONTH}[-./ ]+[0-9]{{1,2}}"
    r"|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}(?:[ t][0-9:]{4,8})?|[0-9]{1,2}/[0-9]{1,2}"
)
DIE = re.compile(
    r"(?<!\w)(?P<count>[1-9]?)d(?P<sides>[1-9][0-9]{0,3}|%)(?!\w)(?P<more> ?[+−-] ?d?[0-9]\w*)?"
)
ROLLS = re.compile(rf"(?:rolls?|rolled|ranges?|dice|die|{DIE.pattern})(?: results?)?")
SERIALS = re.compile(r"|#|n[or]?|num|number|id|index")
WEIGHTS = re.compile(r"weights?|weighting|chances?|odds|frequency|probability|percent(?:age)?|%")
WORDS = re.compile(
    r"(?:result|row|text|item|name|encounter|outcome|description|note)s?|entry|entries"
)
_MARKS = "'\u2018’\"“”=*_`()[]{}#.: "  # spreadsheets keep a range as text with '1-2 or ="1-2"
_COMPARED = re.compile(rf"(?P<sign>[<>≤≥])(?P<equal>=?) ?(?P<number>{_NUMBER})")
_FIGURE = re.compile(rf"(?:{DASH}|[0-9+.,/ <>?~%])+(?:e[+-]?[0-9]+)?")
_LONGEST = 40
_PERCENTILE = {"00": 100, "000": 1000}


def tidy(cell: str) -> str:
    """A cell without the marks around it, and with a range in a form that `SPAN` knows."""
    key = fold(cell[: 2 * _LONGEST]).strip(_MARKS)
    if compared := _COMPARED.fullmatch(key):
        number, strict = int(compared["number"]), compared["sign"] in "<>" and not compared["equal"]
        return f"{number - strict} or less" if compared["sign"] in "<≤" else f"{number + strict}+"
    if SERIES.fullmatch(key):
        numbers = re.findall("[0-9]+", key)
        if all(_face(later) == _face(earlier) + 1 for earlier, later in pairwise(numbers)):
            return f"{numbers[0]}-{numbers[-1]}"
    return key


def is_figure(key: str) -> bool:
    """Meant as a number, even if it won't do as one."""
    digits = any(char.isdigit() for char in key)
    return digits and any(form.fullmatch(key) for form in (SPAN, _FIGURE, WEIGHT, DATE))


def bounds(key: str) -> Bounds | None:
    """The open end of `10+` is left at 10, since only the dice can close it."""
    span = SPAN.fullmatch(key)
    if span is None:
        return None
    low, high = _face(span["low"]), _face(span["high"] or span["low"])
    return (min(1, low) if span["down"] else low), high


def spans(keys: Iterable[str]) -> list[Bounds]:
    return [span for key in keys if (span := bounds(key))]


def is_range(key: str) -> bool:
    span = SPAN.fullmatch(key)
    return bool(span and (span["high"] or span["up"] or span["down"]))


def after(total: int) -> set[int]:
    """What may come next: a d66 goes from 16 to 21."""
    return {total + 1, total + 5} if total % 10 == 6 and total in totals(D66) else {total + 1}


def ascend(found: Iterable[Bounds]) -> bool:
    return all(earlier[1] < later[0] for earlier, later in pairwise(found))


def tile(found: Iterable[Bounds]) -> bool:
    """Put in order, they leave no gap and don't overlap."""
    return all(later[0] in after(earlier[1]) for earlier, later in pairwise(sorted(found)))


def header_words(text: str) -> list[str]:
    return re.findall(r"d%|[#%]|\w+", fold(text[: 2 * _LONGEST]))


def is_header_word(word: str) -> bool:
    return any(form.fullmatch(word) for form in (ROLLS, SERIALS, WEIGHTS, WORDS))


def _face(digits: str) -> int:
    """Percentile dice show 100 as 00."""
    return _PERCENTILE.get(digits, int(digits))
