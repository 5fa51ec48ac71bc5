"""What the reader of random tables makes of some text or a file, in a form that is easy to read."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from rules.core.refusal import Refusal
from rules.tables.reading import Unclear, read_file, read_table


def drafted(source, name="Streets"):
    return (read_file if isinstance(source, bytes) else read_table)(name, source)


def spelled(table):
    return " / ".join([table.dice, *(f"{row.span} {row.text}" for row in table.rows)])


def read(source, name="Streets"):
    return spelled(drafted(source, name).table)


def question(source):
    with pytest.raises(Unclear) as unclear:
        drafted(source)
    return unclear.value


def offered(source):
    return [spelled(reading.draft.table) for reading in question(source).readings]


def refusal(source):
    """The words of a refusal that offers no reading."""
    with pytest.raises(Refusal) as refused:
        drafted(source)
    assert not isinstance(refused.value, Unclear)
    return str(refused.value)


def workbook(change=None, /, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file := BytesIO())
    return file.getvalue()
