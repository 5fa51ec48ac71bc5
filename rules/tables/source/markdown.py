"""Markdown's headings, tables and lists, and its words without their formatting."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal

from rules.core.parsing import one_line
from rules.tables.source.records import Record

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BLOCK_MARK = re.compile(r"^[ \t]*(?:#+ |[-=|: ]{3,}$)", re.MULTILINE)
_INLINE_MARK = re.compile(r"[*_`\\&<]|\]\(")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")  # as in 2d6*10, which is no emphasis
_TAG = re.compile(
    r"</?(?:(?P<breaks>br|p|div|li|[uo]l)|a|b|i|u|em|strong|span|su[bp]|small|code|font|img)\b|<!--",
    re.IGNORECASE,
)
_UNDER_A_HEADER = re.compile(r"[|:\s]*-[-|:\s]*")
_HEADER_LINES = 2  # with its rule
_LIST_NESTING = 100
_MARK_NESTING = 6
_PIPE = re.compile(r"(?<!\\)\|")
_MOST_MARKS = 100  # in one row. More is no formatting, and would keep the parser for long


@dataclass(frozen=True)
class Piece:
    kind: Literal["heading", "table", "list"]
    start: int  # lines count from 0, and the end is left out
    end: int
    text: str = ""
    records: Sequence[Record] = ()


def pieces(lines: Sequence[str]) -> list[Piece]:
    """In the order of the page. Text with no heading or table has none."""
    text = "\n".join(lines)
    if not _BLOCK_MARK.search(text):
        return []
    tokens, found = _parser(blocks=True).parse(text), []
    for place, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "table_open":
            records = list(_rows(tokens, place, lines))
            records += _stragglers(lines, max(records[-1].number, start + _HEADER_LINES))
            end = max(records[-1].number, start + _HEADER_LINES)
            found.append(Piece("table", start, end, records=records))
        elif token.type == "heading_open" and not token.level and "\t" not in lines[start]:
            found.append(Piece("heading", start, end, plain(tokens[place + 1].content)))
        elif token.type.endswith("list_open") and not token.level:
            found.append(Piece("list", start, end))
    return found


def plain(text: str) -> str:
    if not 0 < len(_INLINE_MARK.findall(text)) <= _MOST_MARKS or text.count("[") > _MOST_MARKS:
        return one_line(text)
    [inline] = _parser(blocks=False).parseInline(_TIMES.sub(r"\\*", text))
    return one_line("".join(map(_words, inline.children or [])))


@cache
def _parser(*, blocks: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    if not blocks:
        return MarkdownIt(options_update={"maxNesting": _MARK_NESTING})
    # Pasted tables are often indented, or inside a <div>, and are tables all the same.
    parser = MarkdownIt(options_update={"maxNesting": _LIST_NESTING}).enable("table")
    return parser.disable(["code", "html_block", "reference", "inline"])


def _rows(tokens: Sequence["Token"], start: int, lines: Sequence[str]) -> Iterator[Record]:
    number, cells = 0, list[str]()
    for place in range(start, len(tokens)):
        token = tokens[place]
        if token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(token.content)
        elif token.type == "tr_close" and "|" in lines[number - 1]:
            # Markdown drops the cells that have no header, and they are the author's words.
            extra = [cell for cell in _cells(lines[number - 1])[len(cells) :] if cell.strip()]
            yield Record(number, [plain(cell) for cell in [*cells, *extra]])
        elif token.type in {"tr_close", "table_close"}:
            return


def _stragglers(lines: Sequence[str], start: int) -> Iterator[Record]:
    """An empty line ends a table for Markdown, though its author went on with more rows."""
    for place in range(start, len(lines)):
        line, below = lines[place].strip(), "".join(lines[place + 1 : place + 2])
        if line and (not line.startswith("|") or _UNDER_A_HEADER.fullmatch(below)):
            return
        if line:
            yield Record(place + 1, [plain(cell) for cell in _cells(line)])


def _cells(line: str) -> list[str]:
    return _PIPE.split(line.strip().removeprefix("|"))


def _words(token: "Token") -> str:
    if token.type == "html_inline" and (tag := _TAG.match(token.content)):
        return " " if tag["breaks"] else ""
    if token.type == "code_inline":
        return token.content.removeprefix("dice:").strip()  # as Obsidian marks a roll
    return "" if token.type == "image" else token.content
