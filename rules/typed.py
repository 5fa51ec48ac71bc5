"""Reading names, numbers and answers as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rules.refusal import Refusal

T = TypeVar("T")

NAME_LENGTH = 50
_LISTED_OPTIONS = 15
_YES = {"yes", "y", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}


def fold(text: str) -> str:
    """The form in which two names count as the same."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    plain = unicodedata.normalize("NFKC", visible).casefold().replace("’", "'")
    return " ".join(plain.replace("_", " ").split())


def read_name(text: str, what: str = "name", limit: int = NAME_LENGTH) -> str:
    name = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
    if not fold(name):
        raise Refusal(f"The {what} is blank. Type at least one letter.")
    if len(name) > limit:
        raise Refusal(f"The {what} is {len(name)} characters long. Keep it to {limit}.")
    return name


def read_list(text: str) -> list[str]:
    if fold(text) in {"none", "-"}:
        return []
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def read_number(text: str, what: str, lowest: int, highest: int) -> int:
    digits = fold(text).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not lowest <= int(digits) <= highest:
        raise Refusal(
            f"“{text}” won't do for {what}. Give a whole number from {lowest} to {highest}."
        )
    return int(digits)


def read_yes_no(text: str, what: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise Refusal(f"“{text}” won't do for {what}. Answer yes or no.")
    return fold(text) in _YES


def matching(text: str, options: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """The options whose name holds the text: exact matches first, then those that start with it."""
    wanted = fold(text)
    found = [(fold(name(option)), option) for option in options]
    found = [pair for pair in found if wanted in pair[0]]
    found.sort(key=lambda pair: (pair[0] != wanted, not pair[0].startswith(wanted)))
    return [option for _, option in found]


def choose(text: str, options: Sequence[T], what: str, name: Callable[[T], str] = str) -> T:
    """The one option that the text names, in whole or in part."""
    partial = matching(text, options, name)
    found = [option for option in partial if fold(name(option)) == fold(text)] or partial
    if len(found) == 1:
        return found[0]
    names = [name(option) for option in found or options]
    listed = ", ".join(names[:_LISTED_OPTIONS]) + (", …" if len(names) > _LISTED_OPTIONS else "")
    if found:
        raise Refusal(f"“{text}” fits more than one {what}: {listed}. Pick one from the list.")
    way_out = f"Choose from: {listed}." if names else "There are none yet."
    raise Refusal(f"There is no {what} called “{text}”. {way_out}")
