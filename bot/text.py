"""Small pieces of Discord markdown."""

import re
from collections.abc import Iterable
from datetime import datetime

from discord.utils import format_dt

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]")
_PIPS = 10


def escape(text: str) -> str:
    """Users' text, shown as typed: no formatting, masked links or mentions."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\N{ZERO WIDTH SPACE}")


def unescape(text: str) -> str:
    """For menus and buttons, which show no markdown."""
    return re.sub(r"\\(.)", r"\1", text)


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def pips(value: int, length: int = _PIPS) -> str:
    filled = min(value, length)
    return f"{'▰' * filled}{'▱' * (length - filled)} **{value}**"


def members(ids: Iterable[int]) -> str:
    return ", ".join(f"<@{member_id}>" for member_id in ids)


def relative(moment: datetime) -> str:
    """Each reader's app counts this down by itself."""
    return format_dt(moment, "R")
