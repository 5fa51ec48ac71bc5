"""Lengths of time, read and written."""

import re
from datetime import timedelta

from rules.refusal import Refusal
from rules.typed import fold

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}
_SPELLINGS = {
    spelling: _UNITS[unit]
    for unit, short in [("day", ""), ("hour", "hr"), ("minute", "min"), ("second", "sec")]
    for spelling in (unit[0], unit, f"{unit}s", *((short, f"{short}s") if short else ()))
}
# At most two decimals, so that "1,000" is refused and never read as 1.
_NUMBER = r"(?:[0-9]{1,7}(?:[.,][0-9]{1,2})?|\.[0-9]{1,2})"
_PART = re.compile(rf"({_NUMBER}) ?([a-z]+)(?:,? (?:and )?|,)?")


def read_duration(text: str) -> timedelta:
    """Read `90s`, `1h 30m`, `2 days` or a bare number of minutes."""
    typed = fold(text)
    if re.fullmatch(_NUMBER, typed):
        typed += "m"
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in _SPELLINGS for _, unit in parts):
        raise Refusal(f"I can't read “{text}” as a time. Give units, as in 90s, 5m, 1h 30m or 2d.")
    seconds = sum(float(number.replace(",", ".")) * _SPELLINGS[unit] for number, unit in parts)
    return timedelta(seconds=round(seconds))


def spell_duration(length: timedelta) -> str:
    seconds = max(0, round(length.total_seconds()))
    parts = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}{'s' if count > 1 else ''}")
    return " ".join(parts) or "0 seconds"


def read_minutes(text: str) -> int:
    return int(read_duration(text).total_seconds()) // 60


def spell_minutes(minutes: int) -> str:
    """In hours up to two days, as the books give their recovery times."""
    if minutes % 1440 and 1440 < minutes < 2880:
        hours, rest = divmod(minutes, 60)
        return f"{hours} hours {spell_minutes(rest) if rest else ''}".strip()
    return spell_duration(timedelta(minutes=minutes))
