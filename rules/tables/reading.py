"""Reading what a GM pastes or uploads: as one table, a choice of readings, or a refusal."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.parsing import read_name
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.tables.drafts import NO_ROWS, Draft, draft
from rules.tables.formats import delimited, files, foundry, pages, workbook
from rules.tables.layouts import columns, lists, stacks
from rules.tables.source import keys
from rules.tables.source.records import Block, Layout

MAX_BYTES = 256 * 1024  # room for a full table of the longest rows


class Reading(Model):
    label: str
    draft: Draft


class Unclear(Refusal):
    """It can be read in more than one way, or only in an unlikely one, so the GM must choose."""

    def __init__(self, readings: Sequence[Reading], faults: Sequence[str]) -> None:
        super().__init__(" ".join([*faults, "Choose how to read it."]))
        self.readings = readings
        self.faults = faults  # of the readings that don't make a table


def read_file(name: str, data: bytes) -> Draft:
    if workbook.is_zipped(data):
        return _settle(read_name(name), workbook.sheets(data), [])
    text, encoding = files.decode(data)
    note = f"Read as {encoding} text. If a letter looks wrong, save the file as UTF-8."
    return read_table(name, text, [note] if encoding else [])


def read_table(name: str, text: str, notes: Sequence[str] = ()) -> Draft:
    name = read_name(name)
    text = re.sub("\r\n?|[\f\u2028\u2029]", "\n", text).replace("\ufeff", "")
    text = pages.seen(text).rstrip()
    if foundry.is_json(text):
        layout = foundry.layout(text)
        return draft(name, replace(layout, notes=[*notes, *layout.notes]))
    blocks = [
        block if block.columned else delimited.split(block) or block for block in pages.blocks(text)
    ]
    return _settle(name, blocks, notes)


def write_rows(table: Table) -> str:
    """In a form that reads back as the same table."""
    return "\n".join([table.dice, *(f"{row.span}: {row.text}" for row in table.rows)])


def _settle(name: str, blocks: Sequence[Block], notes: Sequence[str]) -> Draft:
    blocks = [part for block in blocks for part in stacks.apart(block)]
    named = [block for block in blocks if _is_called(block, name)]
    if len(named) == 1 and len(blocks) > 1:
        blocks, notes = named, [*notes, f"Of {len(blocks)} tables, I took the one with this name."]
    readings, faults = [], []
    for block in blocks:
        title = (block.title or f"From row {block.records[0].number}") if len(blocks) > 1 else ""
        for label, outcome in _outcomes(name, block, notes):
            about = ": ".join(filter(None, [title, label]))
            if isinstance(outcome, Draft):
                readings.append(Reading(label=about, draft=outcome))
            else:
                faults.append((about, outcome))
    if not readings:
        raise faults[0][1] if faults else Refusal(NO_ROWS)
    if len(readings) > 1 or faults:
        raise Unclear(readings, [_told(about, fault) for about, fault in faults])
    return readings[0].draft


def _outcomes(
    name: str, block: Block, notes: Sequence[str]
) -> Iterator[tuple[str, Draft | Refusal]]:
    """Each different table that the block may be, and each fault of a likely reading."""
    tables: list[Table] = []
    faults: list[str] = []
    for layout in _layouts(name, block):
        if layout.fallback and not faults:
            continue
        try:
            made = draft(name, replace(layout, notes=[*notes, *layout.notes]))
        except Refusal as fault:
            if not layout.fallback and str(fault) not in faults:
                faults.append(str(fault))
                yield layout.label, fault
            continue
        if made.table not in tables:
            tables.append(made.table)
            yield layout.label, made


def _layouts(name: str, block: Block) -> Iterator[Layout]:
    for layout in (columns if block.columned else lists).layouts(block, name):
        headings, left_out = [*block.above, *layout.headings], [*block.aside, *layout.left_out]
        yield replace(layout, headings=headings, left_out=left_out)
        if layout.odds == "faces":  # its heading's dice may not suit its rows
            undiced = replace(layout, headings=(), left_out=[*headings, *left_out])
            yield undiced.but("one face for each row", fallback=True)


def _is_called(block: Block, name: str) -> bool:
    title = fold(block.title)
    return fold(name) in {title, keys.DIE.sub("", title).strip(" ():-")}


def _told(label: str, fault: Refusal) -> str:
    return f"{label[0].upper()}{label[1:]}? {fault}" if label else str(fault)
