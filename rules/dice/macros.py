"""Saved rolls: what one may be called, and how many a person keeps."""

from collections.abc import Mapping

from rules.dice.reading import read
from rules.refusal import Refusal
from rules.typed import fold, read_name

MAX_MACROS = 50


def called(saved: Mapping[str, str], name: str) -> str | None:
    """The name as it was saved. `saved` holds each roll's text by its name."""
    wanted = fold(name)
    return next((each for each in saved if fold(each) == wanted), None)


def check(saved: Mapping[str, str], name: str, text: str) -> str:
    """The name to save the roll under."""
    name = read_name(name)
    read(text)
    if _is_dice(name) or _is_dice(fold(name)):
        raise Refusal(f"“{name}” is a roll itself, so it can't name one. Start it with a word.")
    if called(saved, name) is None and len(saved) >= MAX_MACROS:
        raise Refusal(f"You can keep {MAX_MACROS} saved rolls. Remove one with /macro delete.")
    return name


def _is_dice(text: str) -> bool:
    try:
        read(text)
    except Refusal:
        return False
    return True
