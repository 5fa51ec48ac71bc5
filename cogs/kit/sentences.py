"""Telling a fight in words, a line a fighter. A phrase begins with its verb: "hits Brick"."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Sized

from bot.ui.markdown import counted, escape

Phrases = Mapping[str, Sequence[str]]  # by fighter

_NUMBERS = ["no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_VERB = re.compile(r"[a-z]+")
_IRREGULAR = {"is": "are", "has": "have", "carries": "carry"}
_NAMED = 3


def sentences(
    heroes: Phrases, others: Phrases, in_brief: Phrases, room: int, plural: Collection[str] = ()
) -> list[str]:
    """Heroes always have their say. Past `room` lines, the others are told in brief, then cut."""
    ours = [_line([name], phrases, plural) for name, phrases in heroes.items() if phrases]
    ours = ours if len(ours) < room else _shared(heroes, plural)
    room = max(1, room - len(ours))
    for phrases in (others, in_brief):
        if len(theirs := _shared(phrases, plural)) <= room:
            return [*ours, *theirs]
    return [*ours, *theirs[: room - 1], "… and more, under **Dice**"]


def in_words(count: int, noun: str, plural: str | None = None) -> str:
    digits = counted(count, noun, plural)
    return digits.replace(str(count), _NUMBERS[count], 1) if count < len(_NUMBERS) else digits


def times(things: Sized) -> str:
    """To follow a verb. Once goes without saying."""
    return {0: "", 1: "", 2: " twice"}.get(len(things), f" {in_words(len(things), 'time')}")


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _shared(fighters: Phrases, plural: Collection[str]) -> list[str]:
    """Those who did the same share a line. What is in bold matters most, and comes first."""
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, phrases in fighters.items():
        if phrases:
            alike[tuple(phrases)].append(name)
    ordered = sorted(alike, key=lambda phrases: "**" not in phrases[-1])
    return [_line(alike[phrases], phrases, plural) for phrases in ordered]


def _line(names: Sequence[str], phrases: Sequence[str], plural: Collection[str]) -> str:
    shown = names if len(names) <= _NAMED else names[: _NAMED - 1]
    who = [f"**{escape(name)}**" for name in shown]
    who += [f"{len(names) - len(shown)} others"] if len(shown) < len(names) else []
    if len(names) > 1 or names[0] in plural:
        phrases = [_VERB.sub(_for_several, phrase, count=1) for phrase in phrases]
    return f"{joined(who)} {joined(phrases)}"


def _for_several(verb: re.Match[str]) -> str:
    return _IRREGULAR.get(verb[0]) or re.sub(r"(?<=ss|sh|ch|go)es$|s$", "", verb[0])
