"""Encodings, workbooks, Foundry's exports, and the files that are refused as what they are."""

import json
import subprocess
import sys
import zipfile
from datetime import date
from io import BytesIO

import pytest

from rules.tables.formats.workbook import MAX_UNPACKED
from tests.support.readings import drafted, offered, read, refusal, workbook

CAFE = "1d6 / 1-2 Café ruins / 3-6 The mayor’s dog"
ROWS = [["Roll", "Result"], ["1-2", "Café ruins"], ["3-6", "The mayor’s dog"]]


def zipped(parts, source=None):
    file = BytesIO(source or b"")
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def roll_table(*results, formula="1d4", **fields):
    return json.dumps({"name": "Loot", "formula": formula, "results": results, **fields}, indent=2)


@pytest.mark.parametrize(
    ("encoding", "separator", "named"),
    [
        ("utf-8", ",", False),
        ("utf-8-sig", ";", False),
        ("utf-16", "\t", False),
        ("cp1252", ",", True),
        ("cp1252", "\t", True),
    ],
)
def test_each_way_that_excel_saves_text(encoding, separator, named):
    data = "\r\n".join(map(separator.join, ROWS)).encode(encoding)
    assert read(data) == CAFE
    assert any("Windows-1252" in note for note in drafted(data).notes) == named


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("row", ["Dogs 磊栗舅仓 rats", "Dogs \uf0b7 Rats", "Żółć ★★ 🐀"])
def test_unicode_is_never_taken_for_western_bytes(row, encoding):
    assert read(f"1: {row}".encode(encoding)) == f"1d1 / 1 {row}"


def shown_as(cells, number_format):
    def change(book):
        for (cell,) in book.worksheets[0][cells]:
            cell.number_format = number_format

    return change


def hide_the_last(book):
    book.worksheets[-1].sheet_state = "hidden"


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (lambda: workbook(Loot=ROWS), CAFE),
        (lambda: workbook(A=[], B=[["My loot"], [], *([None, *row] for row in ROWS)]), CAFE),
        (lambda: workbook(hide_the_last, A=ROWS, B=[["Old"]]), CAFE),
        (lambda: workbook(Notes=[["By Ann"]], Streets=ROWS), CAFE),
        (
            lambda: workbook(A=[[1, 2.0, "Rain"], [3, 3, "Fog\nbank"]]),
            "1d3 / 1-2 Rain / 3 Fog bank",
        ),
        (lambda: workbook(A=[["1-2 Rain"], ["3 Fog"]]), "1d3 / 1-2 Rain / 3 Fog"),
        (lambda: workbook(A=[["Rain, cold"], ["Fog"]]), "1d2 / 1 Rain, cold / 2 Fog"),
        (
            lambda: workbook(shown_as("A1:A2", "0%"), A=[[0.93, "Rain"], [0.07, "Fog"]]),
            "1d100 / 1-93 Rain / 94-100 Fog",
        ),
        (
            lambda: workbook(shown_as("A2:A2", "00"), A=[["01-99", "Rain"], [0, "Fog"]]),
            "1d100 / 1-99 Rain / 100 Fog",
        ),
    ],
)
def test_a_workbook_is_read_as_it_is_shown(data, rows):
    assert read(data()) == rows


def test_a_workbook_offers_each_sheet():
    assert offered(workbook(Loot=ROWS, Sky=[["Rain"], ["Fog"]])) == [CAFE, "1d2 / 1 Rain / 2 Fog"]


def far_cells(book):
    for row in range(1, 200):
        book.worksheets[0].cell(row, 16_000, "x")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: workbook(A=[[date(2031, 1, 2), "a"], [3, "b"]]), "Row 1 has the date"),
        (lambda: workbook(A=[[1, "a"], ["=A1+1", "b"]]), "Row 2 has a formula that was never"),
        (lambda: workbook(A=[]), "no rows"),
        (lambda: workbook(A=ROWS)[:-200], "workbook is damaged"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "workbook is damaged"),
        (lambda: zipped({"big": bytes(MAX_UNPACKED)}, workbook(A=ROWS)), "unpacks to over 2 MB"),
        (lambda: workbook(A=[["x" * 30_000]] * 10), "over 256 KB of text"),
        (lambda: workbook(A=[["x"] * 251]), "up to 250 columns"),
        (lambda: workbook(far_cells, A=[]), "over 2,000,000 cells"),
        (lambda: zipped({"word/document.xml": ""}), "a Word document"),
        (lambda: zipped({"content.xml": ""}), "an OpenDocument file"),
        (lambda: zipped({"loot.csv": "Rope"}), "a zip archive"),
    ],
)
def test_a_workbook_that_cannot_be_read_says_why(data, cause):
    assert cause in refusal(data())


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": 0, "text": "Dogs &amp; <b>r</b>ats<br>bite"}, "Dogs & rats bite"),
        ({"name": "", "description": "<p>Dogs</p><p>bite</p>"}, "Dogs bite"),
        ({"name": "Dogs", "description": "<p>They bite.</p>"}, "Dogs: They bite."),
        ({"text": "[[/r 2d6 # how many]]{some} dogs"}, "[[2d6]] dogs"),
        ({"text": "A @UUID[Compendium.x.Actor.a1]{dog} or @Item[Rope]"}, "A dog or Rope"),
        ({"text": "Flaws", "documentCollection": "RollTable"}, "[[Flaws]]"),
        ({"name": "Flaws", "documentUuid": "RollTable.a1"}, "[[Flaws]]"),
        ({"text": "Rope", "documentCollection": "Item"}, "Rope"),
    ],
)
def test_a_foundry_result_is_read_as_it_is_shown(result, text):
    saved = roll_table({"range": [3, 4], "text": "Gun"}, {"range": [1, 2], "weight": 9, **result})
    assert read(saved) == f"1d4 / 1-2 {text} / 3-4 Gun"


@pytest.mark.parametrize(
    ("formula", "ranges", "rows"),
    [
        ("", [(1, 1), (1, 1)], "1d4 / 1-2 a / 3-4 b"),
        ("d2", [(1, 2), (1, 2)], "1d2 / 1-2 a; b"),
        ("2D6", [(2, 6), (7, 12)], "2d6 / 2-6 a / 7-12 b"),
        ("1d6 * 10 + 1d6", [(11, 36), (41, 66)], "d66 / 11-36 a / 41-66 b"),
        ("d66", [(1, 60), (61, 66)], "1d66 / 1-60 a / 61-66 b"),
    ],
)
def test_a_foundry_table_keeps_its_odds(formula, ranges, rows):
    results = ({"range": r, "text": t, "weight": 2} for r, t in zip(ranges, "ab", strict=True))
    assert read(roll_table(*results, formula=formula)) == rows


def test_a_foundry_table_may_be_pasted_in_a_fence():
    assert read(f"```json\n{roll_table({'range': [1, 4], 'text': 'a'})}\n```") == "1d4 / 1-4 a"


def test_a_foundry_deck_says_that_rows_can_come_again():
    saved = roll_table({"range": [1, 4], "text": "a"}, replacement=False)
    assert "can come again" in drafted(saved).notes[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (roll_table({"range": [1, 3], "text": "a"}), "Row 1 has a gap after it"),
        (roll_table({"range": [1, 4], "text": "a"}, formula="1d4+@luck"), "rolled on “1d4+@luck”"),
        (roll_table({"range": "all", "text": "a"}), "fault at results.0.range"),
        (roll_table({"range": [1, 4], "text": "a"})[:-9], "isn't valid JSON"),
        ('{"a":' * 40_000, "nests too deeply"),
        ('{\n"rows": ["Dogs", "Rats"]\n}', "JSON, but not a Foundry RollTable"),
        ('[\n"Dogs",\n"Rats"\n]', "JSON, but not a Foundry RollTable"),
        ('[[1, "Dogs"],\n[2, "Rats"]]', "JSON, but not a Foundry RollTable"),
        ('// Loot\n{\n"results": [\n1,\n2]}', "looks like JSON among other text"),
        ("<table>\n<tr><td>1</td><td>Dogs</td></tr>\n</table>", "looks like HTML"),
        ("Loot\n<ul>\n<li>Dogs\n<li>Rats", "looks like HTML"),
        ("Dogs<br>Rats", "looks like HTML"),
        ('<?xml version="1.0"?>\n<rows/>', "looks like XML"),
        ("{\\rtf1\\ansi\n1 Dogs\\par\n2 Rats\\par\n}", "looks like RTF"),
        ("[list]\n[*]Dogs\n[/list]", "looks like BBCode"),
        ("\\begin{tabular}{ll}\n1 & Dogs \\\\", "looks like LaTeX"),
        ('{| class="wikitable"\n| 1 || Dogs\n|}', "looks like wiki markup"),
        ("- text: Dogs\n  weight: 3", "looks like YAML"),
        ('loot = [\n"Dogs",\n]', "looks like code"),
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "an older Office file"),
        ("1 Rain\n2 Zoë".encode("utf-16-le"), "Save it as CSV UTF-8"),
        (b"", "no rows"),
        ("a,b,c,d,e\n" * 4001, "4,001 by 5 cells"),
        (b"a\n" * 5002, "over 5,000 lines"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_read_is_refused_as_what_it_is(source, cause):
    assert cause in refusal(source)


def test_the_readers_libraries_wait_until_they_are_needed():
    heavy = {"charset_normalizer", "markdown_it", "openpyxl"}
    script = f"import sys, rules.tables.reading; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
