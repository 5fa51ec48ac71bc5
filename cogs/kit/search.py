"""Finding the texts that answer a question, when it is asked in everyday words."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from rules.core.books import read_data
from rules.core.likeness import fold

Terms = tuple[str, ...]
Weights = Mapping[str, float]

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(
    r"(?<=\w{3})(?:ism|ing|ion|ity|ment|ed|ly|(?<!u)s|e|(?<=\w{4})[yi])$|(?<=\w\w(\w))\1$"
)
_CONTRACTION = re.compile(r"n't\b|'\w{1,2}\b")
_MOST_WORDS = 8
_LONGEST_PHRASE = 3
_SHORTEST_TYPO = 4
_IN_A_TITLE = 2
_USUAL_LENGTH = 50  # of a body, in words
_VAGUE = 0.3
_A_SYNONYM, _A_SLIP, _A_BEGINNING = 0.7, 0.6, 0.5


class _Everyday(NamedTuple):
    filler: set[str]
    vague: set[str]
    synonyms: dict[Terms, Terms]


def rank(question: str, texts: Sequence[tuple[str, str]]) -> list[int]:
    """The places of those that bear on it, the best first. Each is a title and a body."""
    documents = [_weights(*each) for each in texts]
    known: set[str] = set().union(*documents)
    totals: dict[int, float] = defaultdict(float)
    met: dict[int, float] = defaultdict(float)
    for readings in _readings(question, known):
        fits = {
            place: max(each[term] * readings[term] for term in shared)
            for place, each in enumerate(documents)
            if (shared := readings.keys() & each.keys())
        }
        rarity = log(1 + len(documents) / max(len(fits), 1))
        for place, fit in fits.items():
            met[place] += max(readings.values())
            totals[place] += fit * rarity
    # Meeting more of the question counts for more than meeting one word well.
    return sorted(sorted(met), key=lambda place: -totals[place] * met[place] ** 0.5)


def _readings(question: str, known: set[str]) -> list[Weights]:
    """For each word or idiom that matters, the terms that it may mean, and how surely."""
    filler, vague, synonyms = _everyday()
    rest = _terms(question)
    found: list[Weights] = []
    while rest and len(found) < _MOST_WORDS:
        size = next((n for n in range(_LONGEST_PHRASE, 1, -1) if rest[:n] in synonyms), 1)
        phrase, rest = rest[:size], rest[size:]
        term, readings = phrase[0], dict.fromkeys(synonyms.get(phrase, ()), _A_SYNONYM)
        if len(phrase) == 1 and term not in filler:
            if term not in known and not readings:
                readings = _guesses(term, known)
            readings[term] = 1
            if term in vague:
                readings = {each: fit * _VAGUE for each, fit in readings.items()}
        found += [readings] if readings else []
    return found


def _guesses(term: str, known: set[str]) -> dict[str, float]:
    """It may be half typed, or misspelt."""
    synonyms = _everyday().synonyms
    words = [each for each in {*known, *(key[0] for key in synonyms)} if each[0] == term[0]]
    guesses = {each: _A_BEGINNING for each in words if each.startswith(term)}
    if len(term) >= _SHORTEST_TYPO:
        swapped = [each for each in words if sorted(each) == sorted(term)]
        guesses |= dict.fromkeys(swapped or get_close_matches(term, words, 2, 0.8), _A_SLIP)
    meant = {
        m: fit * _A_SYNONYM for each, fit in guesses.items() for m in synonyms.get((each,), ())
    }
    return {**meant, **guesses}


@lru_cache(4096)
def _weights(title: str, body: str) -> Weights:
    """A word counts for most in a short title, and for a little more each time that it is used."""
    counts, titled = Counter(_terms(body)), set(_terms(title)) - _everyday().filler
    length = (1 + counts.total() / _USUAL_LENGTH) / 2
    weights = {term: 2 * count / (count + length) for term, count in counts.items()}
    for term in titled:
        weights[term] = _IN_A_TITLE + 1 / len(titled) + weights.get(term, 0) / 2
    return weights


def _terms(text: str) -> Terms:
    return tuple(map(_stem, _WORD.findall(_CONTRACTION.sub("", fold(text.replace("`", " "))))))


@lru_cache(8192)
def _stem(word: str) -> str:
    """The same for hide and hiding, or athletics and athleticism, though it may be no word."""
    while (shorter := _ENDING.sub("", word, count=1)) != word:
        word = shorter
    return word


@cache
def _everyday() -> _Everyday:
    listed = read_data(__package__, "search_words")
    synonyms: dict[Terms, Terms] = {}
    for ours, theirs in listed["synonyms"].items():
        for phrase in map(_terms, [*ours.split(), *theirs.split(",")]):
            synonyms[phrase] = (*synonyms.get(phrase, ()), *_terms(ours))
    return _Everyday({*_terms(listed["filler"])}, {*_terms(listed["vague"])}, synonyms)
