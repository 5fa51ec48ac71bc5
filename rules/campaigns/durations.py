"""Lengths of time, read and written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from rules.core.dice import Dice
from rules.core.likeness import fold
from rules.core.parsing import NUMBER_WORDS, one_line
from rules.core.refusal import Refusal
from rules.dice import roll

BEAT = timedelta(minutes=1)

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}
_SECONDS = {**_UNITS, "week": 7 * _UNITS["day"], "beat": BEAT.seconds}
_SHORT = {"week": "wk", "hour": "hr", "minute": "min", "second": "sec"}
_SPELLINGS = {
    spelling: unit
    for unit in _SECONDS
    for word in (unit, _SHORT.get(unit, unit))
    for spelling in (unit[0], word, f"{word}s")
}
_NEXT_SMALLER = {"hour": "minute", "minute": "second"}
_LONGEST = timedelta(days=10**6)

# Each is rewritten in turn, so that what is left is amounts and units.
_IDIOMS = [
    (re.compile(phrase), plainly)
    for phrase, plainly in [
        (r"^(?:in|for|after) | (?:from now|later)$|(?<=[a-z])\.$", ""),
        (r"\b(?:a )?half(?: of)?(?: an?)?[ -](?=[a-z])(?<!and a half )", "0.5 "),
        (r"\b(?:a )?quarter(?: of)?(?: an?)? (?=[a-z])", "0.25 "),
        (r"(\S+) ([a-z]+) and a half$", r"\1 and a half \2"),
        (r"\b([0-9]+):([0-5][0-9]):([0-5][0-9])$", r"\1h \2m \3s"),
        (r"\b([0-9]+):([0-5][0-9]) ?(?:h|hrs?|hours?)$", r"\1h \2m"),
        (r"\b([0-9]+):([0-5][0-9]) ?(?:m|mins?|minutes?)$", r"\1m \2s"),
    ]
]
_DIE = r"(?:[0-9]+ ?)?d(?:[0-9]+|%)(?:!|k[hl]?[0-9]+)?"
_OPERATOR = r"\)* ?[-+*x×/] ?\(*"
_ROLL = rf"\(*(?:[0-9]+{_OPERATOR})*{_DIE}(?:{_OPERATOR}(?:{_DIE}|[0-9]+))*\)*"
# At most two decimals, so that "1,000" is refused and never read as 1.
_NUMBER = r"[0-9]{1,7}(?:[.,][0-9]{1,2})?|\.[0-9]{1,2}"
_FRACTION = r"(?:[0-9]{1,7} )?[1-3]/[2-4]"
_WORD = rf"(?:{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})\b"
_PART = re.compile(
    rf"(?:(?P<roll>{_ROLL})|(?P<amount>{_FRACTION}|{_NUMBER}|{_WORD})(?P<half> and a half)?)"
    r"(?:[ -]?(?P<unit>[a-z]+)(?: ?[,+&] ?| )?(?:and )?|$)"
)
_CLOCK_FACE = re.compile(r"([0-9]+):([0-5][0-9])")
_DAYS_OR_DICE = re.compile(r"([0-9]+) ?d([0-9]+)([a-z]+)")
_DECIMAL_OR_MINUTES = re.compile(r"([0-9]+)[.,](15|30|45)")


class UnreadableTime(Refusal):
    """Nothing in the text is a time, as opposed to a time with something wrong."""


@dataclass(frozen=True)
class Length:
    time: timedelta
    in_beats: bool
    rolled: str  # what its dice came to, in words. Empty if it had none


def read_length(text: str, dice: Dice) -> Length:
    """Read `90s`, `1h30`, `half an hour`, `1d4 days`, `3 beats` or a bare number of minutes."""
    parts = [*_parts(text)]
    units = {unit for _, unit in parts}
    if "beat" in units and len(units) > 1:
        raise Refusal(f"“{text}” mixes beats with real time. Give one or the other.")
    seconds = Fraction()
    for part, unit in parts:
        amount = roll(dice, part["roll"], floor=0).total if part["roll"] else _amount(part)
        if unit == "beat" and amount % 1:
            raise Refusal("Beats come whole. Give a number such as 3 beats.")
        seconds += amount * _SECONDS[unit]
    if seconds > _LONGEST.total_seconds():
        raise Refusal(f"“{text}” is longer than any clock here runs. Give a shorter time.")
    time, in_beats = timedelta(seconds=round(seconds)), "beat" in units
    came_to = spell_beats(time) if in_beats else spell_duration(time)
    has_dice = any(part["roll"] for part, _ in parts)
    return Length(time, in_beats, f"{one_line(text)} came to {came_to}" if has_dice else "")


def read_minutes(text: str, dice: Dice) -> int:
    """For the clock in the story."""
    length = read_length(text, dice)
    if length.in_beats:
        raise Refusal("The story's clock doesn't count beats. Give a time such as 40m or 3h.")
    return length.time // timedelta(minutes=1)


def _parts(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each amount with its unit."""
    # Folding would turn 1½ into 11/2.
    typed = fold(re.sub("[¼½¾]", r" \g<0>", text)).replace("\N{FRACTION SLASH}", "/")
    for phrase, plainly in _IDIOMS:
        typed = phrase.sub(plainly, typed)
    if face := _CLOCK_FACE.fullmatch(typed):
        large, small = map(int, face.groups())
        raise _either(text, f"{large}h {small}m", f"{large}m {small}s")
    place, unit = 0, None
    while place < len(typed) or unit is None:
        part = _PART.match(typed, place)
        unit = part and _unit(text, part, after=unit)
        if not (part and unit):
            raise UnreadableTime(
                f"I can't read “{text}” as a time. Give units, as in 90s, 1h 30m or 1d4 days."
            )
        _check_one_reading(text, part, unit)
        yield part, unit
        place = part.end()


def _unit(text: str, part: re.Match[str], after: str | None) -> str | None:
    if part["unit"] and part["unit"] not in _SPELLINGS and part["amount"] not in NUMBER_WORDS:
        raise Refusal(
            f"I don't know “{part['unit']}” as a unit, in “{text}”. "
            "Give units from seconds to weeks, as in 90s, 1h 30m or 2 days."
        )
    if part["unit"]:
        return _SPELLINGS.get(part["unit"])
    if after is None:
        return None if part["amount"] in ("a", "an") else "minute"
    # The 30 of 1h30.
    return _NEXT_SMALLER.get(after) if re.fullmatch("[0-5]?[0-9]", part[0]) else None


def _check_one_reading(text: str, part: re.Match[str], unit: str) -> None:
    if unit in ("hour", "minute", "second") and (both := _DAYS_OR_DICE.match(part[0])):
        days, rest, short = both.groups()
        if part["roll"].endswith(rest) and short == part["unit"]:
            raise _either(text, f"{days}d {rest}{short}", f"{days}d{rest} {unit}s", "to roll it")
    if unit == "hour" and (both := _DECIMAL_OR_MINUTES.fullmatch(part["amount"] or "")):
        hours, rest = map(int, both.groups())
        raise _either(text, f"{hours}h {rest}m", f"{hours}h {rest * 60 // 100}m")


def _either(text: str, one: str, other: str, to_mean: str = "") -> Refusal:
    def spelled(form: str) -> str:
        parts = ((_amount(part), _SECONDS[unit]) for part, unit in _parts(form))
        return f"for {spell_duration(timedelta(seconds=int(sum(n * size for n, size in parts))))}"

    return Refusal(
        f"“{text}” can be read two ways. "
        f"Write “{one}” {spelled(one)}, or “{other}” {to_mean or spelled(other)}."
    )


def _amount(part: re.Match[str]) -> Fraction:
    pieces = part["amount"].replace(",", ".").split()
    whole = sum(Fraction(NUMBER_WORDS.get(piece, piece)) for piece in pieces)
    return whole + Fraction(bool(part["half"]), 2)


def spell_beats(length: timedelta) -> str:
    beats = length // BEAT
    return f"{beats} beat{'s' * (beats != 1)}"


def spell_duration(length: timedelta) -> str:
    seconds = max(0, round(length.total_seconds()))
    parts = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}{'s' if count > 1 else ''}")
    return " ".join(parts) or "0 seconds"


def spell_minutes(minutes: int) -> str:
    """In hours up to two days, as the books give their recovery times."""
    if minutes % 1440 and 1440 < minutes < 2880:
        hours, rest = divmod(minutes, 60)
        return f"{hours} hours {spell_minutes(rest) if rest else ''}".strip()
    return spell_duration(timedelta(minutes=minutes))
