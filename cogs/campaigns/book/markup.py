"""A card's markdown as HTML. Only emphasis becomes a tag, and all else is text.

Discord's markdown is not CommonMark: it underlines, and has spoilers. And a parser of that takes
many times as long over a whole record.
"""

import re
from html import escape

_TOKEN = re.compile(
    r"\\(?P<escaped>.)|`(?P<code>[^`]+)`|(?P<link>https?://[^\s<>\\]*[^\s<>\\*_~|`])"
    r"|(?P<mark>\*\*|__|~~|\|\||\*|(?<![^\W_])_|_(?![^\W_]))"
)
_TAGS = {"**": "b", "*": "i", "_": "i", "__": "u", "~~": "s", "||": "mark"}
_FOCUSABLE = ' tabindex="0"'  # a spoiler shows while it has the focus


def inline(line: str) -> str:
    """A mark that nothing closes stays as it was typed."""
    line = line.replace("@\N{ZERO WIDTH SPACE}", "@")
    pieces: list[str] = []
    opened: dict[str, int] = {}  # where each open mark stands, outermost first
    done = 0
    for token in _TOKEN.finditer(line):
        pieces.append(escape(line[done : token.start()]))
        mark, done = token["mark"], token.end()
        if mark in opened and pieces[opened[mark] + 1 :] != [""]:
            pieces[opened[mark]] = f"<{_TAGS[mark]}{_FOCUSABLE * (mark == '||')}>"
            pieces.append(f"</{_TAGS[mark]}>")
            while opened.popitem()[0] != mark:
                continue
        elif mark:
            if not line[done : done + 1].isspace():
                opened.setdefault(mark, len(pieces))
            pieces.append(mark)
        else:
            words = escape(token["escaped"] or token["code"] or token["link"])
            pieces.append(f"<code>{words}</code>" if token["code"] else words)
    return "".join([*pieces, escape(line[done:])])


def paragraphs(text: str) -> str:
    blocks = ("<br>".join(map(_line, block.strip().splitlines())) for block in text.split("\n\n"))
    return "".join(f'<p dir="auto">{block}</p>' for block in blocks if block)


def plain_paragraphs(text: str) -> str:
    """For text that is no markdown, such as a note's."""
    blocks = (escape(block).replace("\n", "<br>") for block in text.split("\n\n") if block)
    return "".join(f'<p dir="auto">{block}</p>' for block in blocks)


def _line(line: str) -> str:
    return f"<q>{inline(line[2:])}</q>" if line.startswith("> ") else inline(line)
