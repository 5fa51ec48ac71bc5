"""Small pieces of Discord markdown."""

import re
from collections.abc import Iterable
from datetime import datetime

from discord.utils import format_dt

from rules.core.campaign import is_waiting

# As Discord finds one, but for the marks at its end, which are more likely the sentence's.
_LINK = re.compile(r"""(https?://[^\s<>]*[^\s<>.,:;!?"'*_~`|\\\[\]()](?:\([^\s<>()]*\))?)""")
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]")
# Inside a link, these could still close markup around it, or ping.
_UNSAFE_IN_A_LINK = re.compile(r"[\\*`|\[\]]|@(?=everyone|here)")
_PIPS = 10


def escape(text: str) -> str:
    """Users' text, shown as typed: no formatting, masked links or mentions. Links stay whole."""
    if "://" not in text:
        return _escape_words(text)
    first, *rest = _LINK.split(text)
    parts = [_escape_words(first)]
    for link, words in zip(rest[::2], map(_escape_words, rest[1::2]), strict=True):
        # Discord would read a backslash in the same word as part of the link.
        gap = " " if re.match(r"\S*\\", words) else ""
        parts += [_UNSAFE_IN_A_LINK.sub(lambda mark: f"%{ord(mark[0]):X}", link), gap, words]
    return "".join(parts)


def with_emphasis(text: str) -> str:
    """As `escape`, but prose keeps its italics, bold, strikes, spoilers and quoted lines."""
    emphasised = re.sub(r"\\(.)", lambda mark: mark[mark[1] in "*_~|"], escape(text))
    return re.sub(r"^\\> ", "> ", emphasised, flags=re.MULTILINE)


def _escape_words(text: str) -> str:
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


def place(channel_id: int) -> str:
    return "a waiting scene" if is_waiting(channel_id) else f"<#{channel_id}>"


def relative(moment: datetime) -> str:
    """Each reader's app counts this down by itself."""
    return format_dt(moment, "R")
