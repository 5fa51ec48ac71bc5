"""Saved rolls: what one may be called, how many a person keeps, and what may be added to one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.core.likeness import fold, same_name
from rules.core.parsing import NAME_LENGTH, read_name
from rules.core.refusal import Refusal
from rules.dice.events import Request
from rules.dice.parsing import split
from rules.dice.reading import MAX_ROLLS, read
from rules.dice.spelling import COMPARISON, EDGE, LABEL, LETTER, LONE_DICE, PLAIN, TERM, pattern
from rules.dice.terms import Expression

MAX_MACROS = 50

_BEFORE_A_NAME = pattern(rf"\s*(?:(?P<times>[0-9]+)(?:\s*#\s*|\s+))?(?P<edge>{EDGE}\s+)?")
_SCALES = rf"[*/]|x{TERM}|{COMPARISON}"
# Other words after a name might be the rest of another name, mistyped.
_AFTER_A_NAME = pattern(
    rf"(?:\s*(?:{LABEL}|\(?{EDGE}\)?))*+\s*(?:$|#|!\s|(?:[-+]|plus|minus){TERM}|(?P<all>{_SCALES}))"
)
_A_WORD = pattern(rf"(?!{LONE_DICE}){LETTER}")
_HAS_DICE = pattern(LONE_DICE)


class _Use(NamedTuple):
    """A saved roll as it was called for, such as "2 adv sword+1"."""

    name: str
    times: int
    edge: str  # before the name
    rest: str  # after it


def called(saved: Mapping[str, str], name: str) -> str | None:
    """The name as it was saved. `saved` holds each roll's text by its name."""
    return next(iter(same_name(name, saved)), None)


def check(saved: Mapping[str, str], name: str, text: str) -> str:
    """The name to save the roll under."""
    name = read_name(name)
    read(text)
    if _is_dice(name) or _is_dice(fold(name)):
        raise Refusal(f"“{name}” is a roll itself, so it can't name one. Start it with a word.")
    if called(saved, name) is None and len(saved) >= MAX_MACROS:
        raise Refusal(f"You can keep {MAX_MACROS} saved rolls. Remove one with /macro delete.")
    return name


def resolve(saved: Mapping[str, str], typed: str) -> Request:
    """What was typed, with each saved roll written out, so that anyone can roll it again."""
    typed = " ".join(typed.split())
    if name := called(saved, typed):
        _read_saved(saved, name)
        return Request(text=saved[name], name=name)
    names, parts = {fold(name): name for name in saved}, split(typed)
    uses = [_find(names, part) for part in parts]
    if not any(uses):
        return Request(text=typed)
    alone = uses[0] if len(uses) == 1 else None
    rolls: list[str] = []
    for part, use in zip(parts, uses, strict=True):
        rolls += _written_out(saved, use, titled=not alone) if use else map(_text, read(part))
    text = "; ".join(rolls)
    if len(split(text)) < len(rolls):
        raise Refusal("A roll without dice can't follow a saved roll. Make it by itself.")
    return Request(text=text, name=alone.name if alone else "")


def _is_dice(text: str) -> bool:
    """A name such as "big d6" reads as a label and a die, but it starts with a word."""
    try:
        first = read(text)[0]
    except Refusal:
        return False
    return not (first.reading.comment and _A_WORD.match(text))


def _read_saved(saved: Mapping[str, str], name: str) -> tuple[Expression, ...]:
    try:
        return read(saved[name])
    except Refusal as refusal:
        raise Refusal(f"Your saved roll “{name}” needs /macro save again. {refusal}") from None


def _find(names: Mapping[str, str], part: str) -> _Use | None:
    """The saved roll that one roll's text begins with. `names` holds each by its folded name."""
    plain = part.translate(PLAIN)
    before = _BEFORE_A_NAME.match(plain)
    if not (names and before):
        return None
    # A name may itself begin with a number, so the whole text is tried first.
    starts = [(0, 1, ""), (before.end(), int(before["times"] or 1), before["edge"] or "")]
    uses = [
        _Use(name, times, edge, rest)
        for start, times, edge in starts
        for name, rest in _names_at(names, part[start:].lstrip())
    ]
    for use in uses:
        if _AFTER_A_NAME.match(use.rest.translate(PLAIN)):
            return use
    if uses and not _HAS_DICE.search(plain):
        raise Refusal(
            f"I can't add “{uses[0].rest.strip()[:NAME_LENGTH]}” to your saved roll "
            f"“{uses[0].name}”. Follow it with a bonus, adv or dis, or put # before a comment."
        )
    return None


def _names_at(names: Mapping[str, str], text: str) -> Iterator[tuple[str, str]]:
    """Each name that the text begins with, longest first, and the rest of the text."""
    for end in range(min(len(text), NAME_LENGTH), 0, -1):
        mid_word = end < len(text) and text[end - 1 : end + 1].isalnum()
        if not mid_word and (name := names.get(fold(text[:end]))):
            yield name, text[end:]


def _written_out(saved: Mapping[str, str], use: _Use, *, titled: bool) -> list[str]:
    rolls, title = _read_saved(saved, use.name), use.name if titled else ""
    if not 1 <= use.times <= MAX_ROLLS:
        raise Refusal(
            f"A saved roll can't be made that often. Give a number from 1 to {MAX_ROLLS}."
        )
    if len(rolls) == 1:
        return [_text(_extended(rolls[0], use), use.times, title)]
    if use.edge or use.rest.strip()[:1] not in ("", "#"):
        raise Refusal(
            f"“{use.name}” is several rolls, and I can't tell which to change. Save each by itself."
        )
    return [_text(_extended(each, use), 1, title) for each in rolls] * use.times


def _extended(roll: Expression, use: _Use) -> Expression:
    """What is added goes after the arithmetic, and so before the test and the comment."""
    old, added = roll.written, _AFTER_A_NAME.match(use.rest.translate(PLAIN))
    # Doubling a sword doubles its bonus too.
    arithmetic = f"({old.arithmetic})" if added and added["all"] else old.arithmetic
    new = read(f"{old.edge} {use.edge} {arithmetic} {use.rest}".strip())[0]
    comment = ", ".join(filter(None, (roll.reading.comment, new.reading.comment)))
    written = replace(new.written, test=new.written.test or old.test)
    return Expression(new.term, replace(new.reading, comment=comment), roll.repeats, written)


def _text(roll: Expression, times: int = 1, title: str = "") -> str:
    repeats = roll.repeats * times
    text = f"{repeats}#{roll.written.notation}" if repeats > 1 else roll.written.notation
    # A semicolon might begin another roll.
    comment = ", ".join(filter(None, (title, roll.reading.comment))).replace(";", ",")
    return f"{text} # {comment}" if comment else text
