"""Reading the sheets of an .xlsx workbook, each cell as it is shown."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from io import BytesIO
from typing import Any

from rules.core.parsing import one_line
from rules.core.refusal import Refusal
from rules.tables.formats.files import WAY_OUT
from rules.tables.source.records import Block, Record, check_size

MAX_UNPACKED = 2 * 1024 * 1024
_MAX_SPREAD = 2_000_000  # cells, with the empty ones, which a workbook skips and its reader doesn't
_MAX_TEXT = 256 * 1024  # a text is stored once, however many cells show it
_ONE_SHEET = "Copy the table into a workbook of its own, or save its sheet as CSV."

Place = tuple[str, int, int]  # sheet, row, column


def is_zipped(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets(data: bytes) -> list[Block]:
    try:
        _check_archive(data)
        cells = _filled_cells(data)
    except Refusal:
        raise
    except Exception:  # openpyxl names no error of its own for a damaged file
        raise Refusal(f"That workbook is damaged, so I can't open it. {WAY_OUT}") from None
    rows: dict[str, dict[int, dict[int, str]]] = {}
    for (sheet, row, column), text in cells.items():
        rows.setdefault(sheet, {}).setdefault(row, {})[column] = text
    return [_block(sheet, filled) for sheet, filled in rows.items()]


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal(
                f"That file is {_kind(archive.namelist())}, which I can't read. {WAY_OUT}"
            )
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise Refusal(f"That workbook unpacks to over {MAX_UNPACKED >> 20} MB. {_ONE_SHEET}")
        # Only these two are unpacked a piece at a time, so that a false size is found out early.
        usual = {part.compress_type for part in parts} <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
        if not usual or archive.testzip():
            raise zipfile.BadZipFile


def _kind(names: list[str]) -> str:
    if "word/document.xml" in names:
        return "a Word document"
    return "an OpenDocument file" if "content.xml" in names else "a zip archive"


def _filled_cells(data: bytes) -> dict[Place, str]:
    texts, formulas, room = {}, [], _MAX_TEXT
    for place, cell in _cells(data, worked_out=False):
        if cell.data_type == "f":
            formulas.append(place)
        elif cell.value is not None:
            room -= len(str(cell.value))
            if room < 0:
                raise Refusal(
                    f"That workbook holds over {_MAX_TEXT >> 10} KB of text. {_ONE_SHEET}"
                )
            texts[place] = _shown(cell)
    results = dict(_cells(data, worked_out=True)) if formulas else {}
    for place in formulas:
        cell = results[place]
        if cell.value is None and cell.data_type == "n":
            raise Refusal(
                f"Row {place[1]} has a formula that was never worked out. Open the workbook in a "
                "spreadsheet program, and save it again."
            )
        texts[place] = "" if cell.value is None else _shown(cell)
    return {place: text for place, text in texts.items() if text}


def _cells(data: bytes, *, worked_out: bool) -> Iterator[tuple[Place, Any]]:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    # Its warnings quote cells, and the host's log holds no game's secrets.
    warnings.filterwarnings("ignore", module="openpyxl")
    room = _MAX_SPREAD
    with closing(load_workbook(BytesIO(data), read_only=True, data_only=worked_out)) as book:
        visible: list[Any] = [each for each in book.worksheets if each.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs write a wrong size, which would cut it short
            for row in sheet.iter_rows():
                room -= len(row) + 1
                if room < 0:
                    raise Refusal(f"That workbook spreads over {_MAX_SPREAD:,} cells. {_ONE_SHEET}")
                for cell in row:
                    if cell is not EMPTY_CELL:
                        yield (sheet.title, cell.row, cell.column), cell


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return one_line(str(value))
    if "%" in cell.number_format:
        return f"{value * 100:.10g}%"
    # Percentile tables keep their 00 and 01 with a format.
    digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
    return f"{value:.15g}".zfill(digits)


def _block(sheet: str, rows: dict[int, dict[int, str]]) -> Block:
    columns = sorted({column for cells in rows.values() for column in cells})
    check_size(len(rows), len(columns))
    records = [
        Record(number, [cells.get(column, "") for column in columns])
        for number, cells in sorted(rows.items())
    ]
    return Block(records, title=one_line(sheet), columned=True)
