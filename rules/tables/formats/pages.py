"""Finding the blocks of a page that may be tables, among its headings and its prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.parsing import one_line
from rules.core.refusal import Refusal
from rules.core.table import MAX_ROWS
from rules.tables.formats.files import refuse_markup
from rules.tables.source import keys, leads, markdown
from rules.tables.source.markdown import Piece
from rules.tables.source.records import Block, Line, Record

MAX_LINES = 5000
_UNSEEN = re.compile(
    r"\A\s*---\n[\w-]+:(?s:.{0,4000}?)\n---$"  # front matter
    r"|^ *<!--(?s:.{0,1000}?)--> *$|^ *(?:```|~~~)+[\w-]* *$",
    re.MULTILINE,
)
_QUOTE = re.compile(r"^(?:> ?)+(?![0-9=])|^(?:> )+", re.MULTILINE)
_FEWEST_PLAIN = 3  # lines, for text beside a table to be a list of its own


def blocks(text: str) -> list[Block]:
    if text.count("\n") > MAX_LINES:
        raise Refusal(f"That has over {MAX_LINES:,} lines, and a table holds {MAX_ROWS} rows.")
    lines = text.split("\n")
    pieces = markdown.pieces(lines)
    if not any(piece.kind == "table" for piece in pieces):
        refuse_markup(text)
    pieces = _true_headings(pieces, lines)
    found = _rejoined(_sections(pieces, lines))
    if any(map(_has_form, found)):
        return _without_prose(found)
    if len(found) < 2:
        return found
    records = [record for block in found for record in block.records]
    titles = [line for block in found for line in block.above]
    return [Block(records, "All of it, as one list", aside=titles), *found]


def seen(text: str) -> str:
    """Without what a reader is never shown, and with every line where it was."""
    text = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
    return _QUOTE.sub("", text) if len(_QUOTE.findall(text)) > 1 else text


def _true_headings(pieces: Sequence[Piece], lines: Sequence[str]) -> list[Piece]:
    """Rules between rows make headings of them, and some authors write each row as a heading."""
    headings = [piece for piece in pieces if piece.kind == "heading"]
    underlined = [each for each in headings if each.end - each.start > 1]
    numbered = [each for each in headings if leads.read(0, each.text).marked]
    false = set()
    if any(each.end - each.start > 2 or _is_crowded(each, lines) for each in underlined):
        false |= set(underlined)
    others = {piece.kind for piece in pieces} - {"heading"}
    if len(numbered) > 1 and "table" not in others:
        starts = {each.start for each in numbered}
        rest = (line for place, line in enumerate(lines) if place not in starts)
        if not any(leads.read(0, line).marked for line in rest):
            return [each for each in headings if each not in false and each.start not in starts]
    return [each for each in pieces if each.kind != "heading" or each not in false]


def _is_crowded(heading: Piece, lines: Sequence[str]) -> bool:
    above = lines[heading.start - 1] if heading.start else ""
    return bool(above.strip() or leads.read(0, heading.text).marked)


def _sections(pieces: Sequence[Piece], lines: Sequence[str]) -> Iterator[Block]:
    """Each table, and each run of text between headings and tables."""
    start, heading = 0, list[Line]()
    list_ends: list[int] = []
    for piece in [*pieces, Piece("heading", len(lines), len(lines))]:
        if piece.kind == "list":
            list_ends.append(piece.end)
            continue
        title = heading[-1].text if heading else ""
        end = (
            _end_of_rows(lines, list_ends[-1], piece.start) if list_ends and title else piece.start
        )
        for first, last in [(start, end), (end, piece.start)]:
            records = [Record(place + 1, [lines[place]]) for place in range(first, last)]
            if leads.lines(records):
                yield Block(records, title, heading)
        if piece.kind == "table":
            yield Block(piece.records, title, heading, columned=True, headed=True)
        else:
            heading = [Line.plain(piece.start + 1, piece.text)]
        start, list_ends = piece.end, []


def _end_of_rows(lines: Sequence[str], list_end: int, end: int) -> int:
    """On a Markdown page, the paragraphs after a list are not part of it."""
    below = range(list_end, end)
    numbered = any(leads.read(0, lines[place]).key for place in below)
    return list_end if below and not numbered else end


def _rejoined(found: Iterator[Block]) -> list[Block]:
    """A table whose numbers carry on after a heading, or in a second table, is one table."""
    joined: list[Block] = []
    reached = None
    for block in found:
        spans = keys.spans(leads.key_of(record) for record in block.records)
        carries_on = reached and spans and spans[0][0] in keys.after(reached)
        if carries_on and (last := joined[-1]).columned == block.columned:
            headed = block.headed and not leads.key_of(block.records[0])
            records = [*last.records, *block.records[headed:]]
            joined[-1] = replace(last, records=records, aside=[*last.aside, *block.above])
        else:
            joined.append(block)
        reached = spans[-1][1] if spans else None
    return joined


def _has_form(block: Block) -> bool:
    if block.columned:
        return True
    return sum(bool(line.key or line.bulleted) for line in leads.lines(block.records)) > 1


def _without_prose(found: Sequence[Block]) -> list[Block]:
    formed = [_has_form(block) for block in found]
    headings = {tuple(block.above) for block, form in zip(found, formed, strict=True) if form}
    kept, prose = list[Block](), list[Line]()
    for block, form in zip(found, formed, strict=True):
        if form:
            before: list[Line | Record] = [*block.above, *(kept[-1].records[-1:] if kept else [])]
            start = max((each.number for each in before), default=0)
            introduction = [line for line in prose if line.number > start]
            kept.append(replace(block, above=[*block.above, *introduction]))
            continue
        lines = [Line.plain(each.number, one_line(each.cells[0])) for each in block.records]
        lines = [line for line in lines if line.text]
        if block.above and len(lines) >= _FEWEST_PLAIN and tuple(block.above) not in headings:
            kept.append(block)
        else:
            prose += [*block.above, *lines]
    return [replace(kept[0], aside=[*kept[0].aside, *prose])] if len(kept) == 1 else kept
