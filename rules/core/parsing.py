"""Reading names, numbers and answers as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, TypeVar
from zlib import crc32

from pydantic import AfterValidator, Field

from rules.core.likeness import MAX_GUESSES, fold, guesses, key_in, key_of, same_name, slips
from rules.core.refusal import NearMiss, Refusal

T = TypeVar("T")

NAME_LENGTH = 50
NOTE_LENGTH = 150
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: count for count, word in enumerate(_COUNTING.split(), 1)} | {
    "a": 1,
    "an": 1,
    "dozen": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "forty-five": 45,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
}
_LISTED_OPTIONS = 15
# They reorder what follows them, so that one name can be made to look like another.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_QUOTED = re.compile('["“„](.+)["”“]')
_COUNTED = re.compile(
    rf"(?:(?P<count>[0-9]{{1,6}}|a dozen|{'|'.join(NUMBER_WORDS)}) ?[x×]? )?"
    r"(?P<name>.+?)(?: [x×] ?(?P<times>[0-9]{1,6}))?",
    re.IGNORECASE,
)
_YES = {"yes", "y", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}


def one_line(text: str) -> str:
    if text.isprintable():  # as nearly all is, and each sheet has hundreds
        return " ".join(text.split())
    text, unprintable = _DIRECTION_MARKS.sub("", text), ("Cc", "Cs")
    return " ".join(
        "".join(" " if unicodedata.category(c) in unprintable else c for c in text).split()
    )


@lru_cache(maxsize=1024)  # the same few names are on every sheet, hundreds of times
def _stored_name(text: str) -> str:
    text = one_line(text)
    if not (text[:1].isalnum() or key_of(text)):
        raise ValueError("it is blank")
    return text


# For stored text, which may come from a file as well as from a command.
Note = Annotated[str, Field(max_length=NOTE_LENGTH), AfterValidator(one_line)]
Id = Annotated[str, Field(pattern=r"^[a-z0-9]{1,16}$")]  # it travels in buttons
Name = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(_stored_name)]


def read_name(text: str, what: str = "name", limit: int = NAME_LENGTH) -> str:
    name = one_line(text)
    if not fold(name):
        raise Refusal(f"The {what} is blank. Type at least one letter.")
    if len(name) > limit:
        raise Refusal(f"The {what} is {len(name)} characters long. Keep it to {limit}.")
    return name


def read_note(text: str) -> str:
    return read_name(text, "text", NOTE_LENGTH)


def read_prose(text: str, limit: int) -> str:
    """Text that keeps its lines and paragraphs, and may be empty."""
    prose = re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.splitlines()))).strip()
    if len(prose) > limit:
        raise Refusal(f"The text is {len(prose):,} characters long. Keep it to {limit:,}.")
    return prose


def read_list(text: str) -> list[str]:
    if fold(text) in {"none", "-"}:
        return []
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def read_number(text: str, what: str, lowest: int, highest: int) -> int:
    digits = fold(text)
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
    found = same_name(text, partial, name) or partial
    if len(found) == 1:
        return found[0]
    names = [name(option) for option in found or options]
    if found:
        cause = f"“{text}” fits more than one {what}"
        if len(names) == len(set(map(key_of, names))) <= MAX_GUESSES:
            raise NearMiss(f"{cause}.", text, names)
        raise Refusal(f"{cause}: {_listed(names)}. Pick one from the list.")
    if likely := guesses(text, names):
        raise NearMiss(f"There is no {what} called “{text}”.", text, likely)
    raise Refusal(f"There is no {what} called “{text}”. {_way_out(names)}")


def known_or_own(
    text: str,
    known: Sequence[str],
    what: str,
    if_kept: str,
    guess: Callable[[str, Sequence[str]], list[str]] = guesses,
) -> str:
    """For a name that may be anything: a known one as it is spelled, or else the text.

    A near miss is asked about, unless it is in quotes. `if_kept` says what it would then be.
    """
    text = one_line(text)
    if found := same_name(text, known):
        return found[0]
    if not (likely := guess(text, known)):
        return text
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1]
    raise NearMiss(f"There is no {what} called “{text}”.", text, likely, if_kept)


def existing_or_new(text: str, existing: Sequence[str], what: str) -> str:
    """For a command that changes what has this name, or else makes it."""
    by_key = {key_of(name): name for name in existing}
    if same_name(text, existing):
        return by_key.get(key_in(by_key, text), text)
    return known_or_own(text, existing, what, "a new one", slips)


def choose_or_own(text: str, known: Sequence[str], what: str, if_kept: str) -> str:
    """As `choose`, but any name can be kept."""
    if matching(text, known):
        return choose(text, known, what)
    if quoted := _QUOTED.fullmatch(text):
        return read_name(quoted[1])
    likely, cause = guesses(text, known), f"There is no {what} called “{text}”."
    raise NearMiss(cause if likely else f"{cause} {_way_out(known)}", text, likely, if_kept)


def read_count(text: str) -> tuple[int, str]:
    """From “3 rations”, “two knives” or “rope x2”. With no number, there is one."""
    typed = _COUNTED.fullmatch(one_line(text))
    if typed is None:
        return 1, text
    count = fold(typed["count"] or typed["times"] or "1").removeprefix("a ")
    return NUMBER_WORDS.get(count) or int(count), typed["name"]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_LISTED_OPTIONS]) + (", …" if len(names) > _LISTED_OPTIONS else "")


def _way_out(names: Sequence[str]) -> str:
    return f"Choose from: {_listed(names)}." if names else "There are none yet."


def fingerprint(text: str) -> str:
    """A short stand-in for text that is too long for a button to carry."""
    return f"{crc32(text.encode()):08x}"
