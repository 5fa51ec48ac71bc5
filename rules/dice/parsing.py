"""Matching text against the grammar, and saying where it goes wrong."""

import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from rules.refusal import Refusal

if TYPE_CHECKING:
    from lark import Lark, ParseTree

MAX_LENGTH = 500
_QUOTED = 20
_EXAMPLES = "Dice look like 3d10, 1d20+5 or 4d6kh3."


@cache
def parser() -> "Lark":
    """Built on first use, which is slow enough that the bot asks for it from a thread."""
    from lark import Lark, load_grammar

    grammar = files("rules.dice").joinpath("notation.lark").read_text(encoding="utf-8")
    built = Lark(grammar, parser="lalr")
    with suppress(AttributeError):  # lark keeps its parser of grammars, and we have no more
        vars(load_grammar._get_parser).clear()
    return built


def parse(text: str) -> "ParseTree":
    from lark import UnexpectedInput, UnexpectedToken

    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is {len(text)} characters long. Keep a roll to {MAX_LENGTH}.")
    if not text.strip():
        raise Refusal(f"There is nothing to roll. {_EXAMPLES}")
    try:
        return parser().parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise Refusal(_unfinished(text)) from None
        raise Refusal(_unreadable(text, error.pos_in_stream or 0)) from None


def _unfinished(text: str) -> str:
    if text.count("(") > text.count(")"):
        return "A bracket is never closed. Add the missing )."
    return f"The roll stops short after “{text.split()[-1][-_QUOTED:]}”. Finish it with a number."


def _unreadable(text: str, place: int) -> str:
    # The k of kj3 is an operator, but the whole word is what was mistyped.
    while place and text[place].isalpha() and text[place - 1].isalpha():
        place -= 1
    word = re.split(r"\s", text[place:])[0][:_QUOTED]
    before = text[:place].strip()
    if not before:
        return f"I can't read “{word}”. {_EXAMPLES}"
    before = before if len(before) <= _QUOTED else f"…{before[-_QUOTED:]}"
    return f"I can't read “{word}” after “{before}”. Correct it, or put # before a comment."
