"""Parting tables that stand one under another, each with a title and numbers of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.tables.source import keys, leads
from rules.tables.source.records import Block, Record


def apart(block: Block) -> list[Block]:
    records = [record for record in block.records if _words(record)]
    cuts = [0, *_cuts(records)]
    if len(cuts) == 1:
        return [block] if records else []
    parts = [records[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
    first, *later = (replace(block, records=part, title=_title(part)) for part in parts)
    return [
        replace(first, title=first.title or block.title),
        *(replace(each, above=(), headed=False) for each in later),
    ]


def _cuts(records: Sequence[Record]) -> Iterator[int]:
    """Where the numbers start again, under a line that has none."""
    run: list[keys.Bounds] = []
    last = 0
    for place, record in enumerate(records):
        span = keys.bounds(leads.key_of(record))
        if span is None or record.cells[0].startswith(("  ", "\t")):
            continue
        titled = place > last + 1 and not _wraps(records[place - 1], record)
        again = len(run) > 1 and span[0] <= run[0][0] + 1 and span[0] < run[-1][0]
        if again and titled and keys.ascend(run):
            between = range(last + 1, place)
            gaps = (n for n in between if records[n].number > records[n - 1].number + 1)
            yield next(gaps, place - 1)
            run = []
        run.append(span)
        last = place


def _wraps(above: Record, record: Record) -> bool:
    """A sentence that runs on to a line that starts with a number."""
    line = leads.read(record.number, _words(record))
    return _words(above)[0].islower() and not line.marked and line.text[:1].islower()


def _title(records: Sequence[Record]) -> str:
    return "" if leads.key_of(records[0]) else leads.read(0, _words(records[0])).whole


def _words(record: Record) -> str:
    return ", ".join(cell for cell in record.cells if cell.strip())
