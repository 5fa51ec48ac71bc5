"""Turning a file's bytes into text, and naming the kinds of file that can't be read."""

import math
import re

from rules.core.refusal import Refusal

WAY_OUT = "Save it as CSV or .xlsx, or copy its rows and paste them."
_BINARY = {
    b"%PDF-": "a PDF",
    b"\xd0\xcf\x11\xe0": "an older Office file, or one with a password",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}
_MARKUP = {
    r"\A\s*\{\\rtf": "RTF",
    r"\A\s*<\?xml": "XML",
    r"^[ \t]*<(?:!doctype|html|body|table|t[rdh]|[uo]l|li|p)[ >]|^[^0-9\n<]*<br ?/?>.": "HTML",
    r"\A\s*<[a-z][\w:-]*[ >](?s:.*)</\w+>\Z": "HTML or XML",
    r"^[ \t]*\[(?:table|list|t[rd]|\*)[]=]": "BBCode",
    r"^[ \t]*\\(?:begin\{|item\b)": "LaTeX",
    r"^\{\|": "wiki markup",
    r'^[ \t]*"\w+": ?(?:[\[{]|.*,$)': "JSON among other text",
    r"^(?:[ \t]+|[ \t]*- )(?-i:weight|range|roll|text|result|value|min|max): ": "YAML",
    r"\A[^\n]{0,100}= ?[\[{]$|^(?-i:weight|range|text|rows|entries) ?= ?[\[\"0-9]": "code or TOML",
}


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its encoding unless that is Unicode."""
    from charset_normalizer import from_bytes

    for start, kind in _BINARY.items():
        if data.startswith(start):
            raise Refusal(f"That file is {kind}, which I can't read. {WAY_OUT}")
    # Left to judge by looks, it drops UTF-8 that mixes scripts or has a word processor's bullets.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None or "\0" in str(match):
        raise Refusal("That file isn't text that I know. Save it as CSV UTF-8, or paste its rows.")
    return str(match), "Western European (Windows-1252)" if match.encoding == "cp1252" else None


def refuse_markup(text: str) -> None:
    for sign, kind in _MARKUP.items():
        if re.search(sign, text.lstrip(), re.IGNORECASE | re.MULTILINE):
            raise Refusal(
                f"That looks like {kind}, which I can't read. Copy the rows as they are shown and "
                "paste them, or save them as CSV, such as “1-2,Stray dogs”."
            )
