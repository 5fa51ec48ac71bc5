"""Reading one line of text: its bullet, the key that leads it, and its words."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from rules.core.parsing import one_line
from rules.tables.source import keys, markdown
from rules.tables.source.keys import DASH, SERIES, SPAN, WEIGHT
from rules.tables.source.records import Line, Record

NOISE = re.compile(rf'sep=.|(?:{DASH}|[=_*|:,;"+\s\u2500-\u257f\u200b])*', re.IGNORECASE)
_BULLET = re.compile(
    rf"(?:(?:{DASH}|[*+]) (?:\[[ x]\] )?|[•◦▪■●○·‣►▸➢➤\uf0b7\uf0a7] ?|-(?=[0-9]+{DASH}[0-9]))"
)
_FORMATTED = re.compile(r"[*_`\\]|<[a-z]+>|#+ |[0-9]+[.)] |[0-9-]+\\[.)]|[^:]*\]\(")
_SIGN = rf"(?:{DASH}+|[-=]?>|[=|:→⇒·•│]|\.{{2,}}|…+)"
_LEAD = re.compile(
    r"(?P<before>(?:(?:on an?|roll(?: of| an?)?|result|no\.) )?[(\[{#|│*_`]* ?)"
    rf"(?P<key>{WEIGHT.pattern}|{SERIES.pattern}(?=[:)\]]|\. )|(?:[≤≥]|[<>]=?) ?[0-9]{{1,6}}"
    rf"|{SPAN.pattern})"
    r"(?![.,]000|\.[0-9]|:[0-9]{2}\b)"  # 1,000 gold, 1.5 miles and 12:00
    rf"(?:(?P<after>[)\]}}*_`]*(?:\.{{2,}}|\.\)|[.):,;|=→\]}}*_`])[*_`]* ?| {_SIGN} |{DASH} )"
    rf"| |$|{DASH}(?=[^\W\d])|(?=(?-i:[A-Z][a-z]|A )))(?P<text>.*)",
    re.IGNORECASE,
)
_ENCLOSED = re.compile(
    rf"^[^\w\s+$£€.#−-]{{1,3}}(?P<key>{SPAN.pattern})[^\w\s%,+-]{{1,3}}(?![0-9]) ?"
)  # by marks of any kind
_DASHED = re.compile(rf"(?P<key>[0-9]+) {DASH} (?P<text>.*)")
_PICTURED = re.compile("^(?:[①-⒛❶-➓⚀-⚅🔟]|[0-9]\ufe0f?\u20e3)")
_DISGUISED = re.compile("[\ufb00-\ufb06\uff10-\uff19]")  # a PDF's ligatures, and wide digits
_UNSEEN = re.compile("^[\u200b\u200e\u2060]+|\u00ad(?!$)")


def lines(records: Sequence[Record]) -> list[Line]:
    """Those that say something."""
    found: list[Line] = []
    for record in records:
        written = record.cells[0]
        if not NOISE.fullmatch(written) and (line := read(record.number, written)).whole:
            gap = bool(found) and found[-1].number < record.number - 1
            found.append(replace(line, after_gap=gap))
    return _undashed(found)


def read(number: int, written: str) -> Line:
    spaced = written.expandtabs(4)
    whole = one_line(_UNSEEN.sub("", _DISGUISED.sub(_undisguised, written)))
    bullet = _BULLET.match(whole)
    whole = whole[bullet.end() :] if bullet else whole
    # Only Markdown's own lists and marks are taken for Markdown. Other rows stay as typed.
    if bullet or _FORMATTED.match(whole):
        whole = markdown.plain(re.sub("^#+ ", "", whole))
    indent = len(spaced) - len(spaced.lstrip())
    line = Line(number, "", whole, whole, bulleted=bool(bullet), indent=indent)
    lead = _LEAD.fullmatch(_PICTURED.sub(_as_digits, whole))
    lead = lead or _LEAD.fullmatch(_ENCLOSED.sub(r"\g<key>) ", whole))
    if lead is None:
        return line
    marked = bool(lead["before"] or lead["after"] or re.match(r"\s*\S+\t", written))
    return replace(line, key=keys.tidy(lead["key"]), text=lead["text"].strip(), marked=marked)


def key_of(record: Record) -> str:
    """The key that it starts with, if any."""
    first = next((cell for cell in record.cells if cell), "")
    if len(record.cells) == 1:
        return read(record.number, first).key
    return key if keys.is_figure(key := keys.tidy(first)) else ""


def _undashed(found: list[Line]) -> list[Line]:
    """Under “1 - Dogs”, the line “2 - 3 rats” is the row for 2."""
    dashed = {line: match for line in found if (match := _DASHED.fullmatch(line.whole))}
    if not any(line.key == match["key"] for line, match in dashed.items()):
        return found
    return [
        replace(line, key=match["key"], text=match["text"], marked=True)
        if (match := dashed.get(line)) and not line.marked
        else line
        for line in found
    ]


def _undisguised(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _as_digits(match: re.Match[str]) -> str:
    sign = match[0][0]
    face = "⚀⚁⚂⚃⚄⚅".find(sign) + 1 or int(unicodedata.numeric(sign, 10))
    return f"{face})"
