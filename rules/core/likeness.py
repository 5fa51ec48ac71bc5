"""When two names are the same name, and when one may have been meant for another."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeVar

T = TypeVar("T")
Words = tuple[str, ...]

MAX_GUESSES = 4

# Characters that show as nothing, though Unicode files them as marks, letters or symbols.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_KEYBOARD_MARKS = str.maketrans(
    {
        **dict.fromkeys("\u2018\u201a\u201b\u02bc\u02bb\u2032`", "'"),
        **dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"'),
        **dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-"),
    }
)
# Only on Latin and Greek letters. In other scripts a mark makes a different letter.
_ACCENTS = re.compile("(?<=[a-z\u03b1-\u03c9])[\u0300-\u036f]+")
_WHOLE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Cyrillic and Greek letters that are drawn as Latin ones are.
_LOOK_ALIKES = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0423\u0406\u0408\u0405"
    "\u0430\u0435\u043e\u0440\u0441\u0445\u0443\u0456\u0458\u0455\u04bb\u0501\u0433\u0442"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7"
    "\u03b1\u03b9\u03bd\u03bf\u03c1\u03c4",
    "ABEKMHOPCTXYIJSaeopcxyijshdrtABEZHIKMNOPTYXaivopt",
)
_WORD = re.compile(r"\w+")
_MARKER = re.compile(r"[0-9]+|\b(?:[a-z]|[ivx]+)$")
_NO_DESCRIPTION = {"of", "and", "with", "some", "several", "few", "many", "dozen"}
_CLOSE_ENOUGH = 0.8
_SHORTEST_TYPO = 4
_SHORTEST_WORD = 3


def key_of(name: str) -> str:
    """What a name is stored under. Campaigns and buttons hold these, so it must never change."""
    if not name.isascii():
        visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
        name = unicodedata.normalize("NFKC", visible).replace("’", "'")
    return " ".join(name.casefold().replace("_", " ").split())


def appearance(name: str) -> str:
    """The same for two names that a reader could not tell apart."""
    name = name.replace("\N{ACUTE ACCENT}", "'").replace("\N{BRAILLE PATTERN BLANK}", " ")
    return " ".join(_BLANKS.sub("", key_of(name)).translate(_KEYBOARD_MARKS).split())


def in_latin(name: str) -> str:
    """As a reader would take it, if some of its letters are another alphabet's."""
    return name.translate(_LOOK_ALIKES)


def fold(text: str) -> str:
    """The form in which typed text is compared: as on a plain keyboard, in lower case."""
    if text.isascii():
        return key_of(text).replace("`", "'")
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", appearance(text)))
    return unicodedata.normalize("NFC", bare).translate(_WHOLE_LETTERS)


def same_name(typed: str, options: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """Those that bear this name. Of Renee and Renée, each finds only herself."""
    wanted = fold(typed)
    found = [option for option in options if fold(name(option)) == wanted]
    for form in (appearance, key_of):
        if len(found) > 1:
            found = [option for option in found if form(name(option)) == form(typed)] or found
    return found


def key_in(keys: Iterable[str], name: str) -> str:
    """The key of whatever has this name, or else a new one. A typed accent makes a new name."""
    found = same_name(name, keys)
    if len(found) == 1 and appearance(name) in (appearance(found[0]), fold(found[0])):
        return found[0]
    return key_of(name)


def slips(typed: str, names: Iterable[str]) -> list[str]:
    """The names that this may be a part of, or a misspelling of, likeliest first."""
    start = fold(typed).strip('"') if len(typed) >= _SHORTEST_WORD else None

    def score(name: str) -> float:
        begins = _CLOSE_ENOUGH if start and fold(name).startswith(start) else 0
        return max(begins, _as_a_slip(_words(typed), _words(name)))

    return _likeliest({name: score(name) for name in names})


def guesses(typed: str, names: Iterable[str]) -> list[str]:
    """For a book's names: slips, and also everyday words and descriptions."""
    return _likeliest({name: _as_a_guess(_words(typed), _words(name)) for name in names})


def _likeliest(scores: dict[str, float]) -> list[str]:
    best = max(scores.values(), default=0)
    # A sure guess needs no long shots beside it.
    likely = [name for name, score in scores.items() if score and (best < 1 or score >= 1)]
    return sorted(likely, key=lambda name: -scores[name])[:MAX_GUESSES]


@lru_cache(1024)
def _words(name: str) -> Words:
    """In the singular, near enough."""
    words = _WORD.findall(fold(name))
    return tuple(word.removesuffix("s") if len(word) > _SHORTEST_WORD else word for word in words)


def _as_a_slip(typed: Words, name: Words) -> float:
    whole, known = "".join(typed), "".join(name)
    if whole == known:
        return 2 if whole else 0
    if len(whole) >= _SHORTEST_WORD and set(typed) <= set(name):
        return 1
    # Guard 2 is no slip for Guard 1.
    return (
        _spelling(whole, known)
        if _MARKER.findall(" ".join(typed)) == _MARKER.findall(" ".join(name))
        else 0
    )


def _as_a_guess(typed: Words, name: Words) -> float:
    everyday = _everyday().get(name, [])
    if any("".join(typed) == "".join(form) for form in everyday):
        return 1
    if _NO_DESCRIPTION.intersection(typed).difference(name):
        return 0
    # A rusty axe is an axe. An axe handle isn't, nor are a knife and an axe.
    ends_so = any(form and typed[-len(form) :] == form for form in [name, *everyday])
    described = _CLOSE_ENOUGH if ends_so else 0
    misspelled = (_spelling("".join(typed), "".join(form)) for form in everyday)
    return max(_as_a_slip(typed, name), described, *misspelled)


def _spelling(typed: str, name: str) -> float:
    if min(len(typed), len(name)) < _SHORTEST_TYPO or typed[0] != name[0]:
        return 0
    if sorted(typed) == sorted(name):
        return _CLOSE_ENOUGH
    compared = SequenceMatcher(None, typed, name)
    close = compared.real_quick_ratio() >= _CLOSE_ENOUGH and compared.ratio() >= _CLOSE_ENOUGH
    return compared.ratio() if close else 0


@cache
def _everyday() -> dict[Words, list[Words]]:
    listed = tomllib.loads((files(__package__) / "everyday_words.toml").read_text("utf-8"))
    return {_words(name): [*map(_words, words)] for name, words in listed.items()}
