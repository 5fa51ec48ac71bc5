"""Any table, written in any form and saved in any way, reads back with the same odds."""

import csv
import json
from io import StringIO
from itertools import pairwise, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.table import Row, Table, totals
from rules.tables.reading import write_rows
from tests.support.readings import drafted, workbook

TEXTS = [
    *["Dogs", "2d6 rats", "A van, locked", "Zoë's café", '"Go away," she says', "12 cans; 1 open"],
    *["[[Flaws]]", "50% off", "No", "A sign: 3 miles", "Tom & Jerry", "Rope. " * 166 + "Ends"],
]


@st.composite
def tables(draw):
    dice = draw(st.sampled_from(["1d4", "1d6", "1d20", "1d100", "2d6", "3d6", "d66"]))
    possible = totals(dice)
    cuts = draw(st.sets(st.integers(1, len(possible) - 1), min_size=1, max_size=8))
    rows = [
        Row(low=possible[start], high=possible[end - 1], text=draw(st.sampled_from(TEXTS)))
        for start, end in pairwise([0, *sorted(cuts), len(possible)])
    ]
    return Table(name="Streets", dice=dice, rows=rows)


def odds(table):
    """The text for each total, which says the odds too where the dice are the same."""
    return [table.row_for(total).text for total in totals(table.dice)]


def ranges(table):
    return [[table.dice, "Result"], *([row.span, row.text] for row in table.rows)]


def ranges_last(table):
    return [row[::-1] for row in ranges(table)]


def two_ends(table):
    return [["From", "To", "Result"], *([row.low, row.high, row.text] for row in table.rows)]


def two_up(table):
    header, *rows = ranges(table)
    half = (len(rows) + 1) // 2
    halves = zip_longest(rows[:half], rows[half:], fillvalue=["", ""])
    return [header * 2, *(left + right for left, right in halves)]


def faces(table, row):
    return sum(row.low <= total <= row.high for total in totals(table.dice))


def weights(table):
    return [["Result", "Weight"], *([row.text, faces(table, row)] for row in table.rows)]


def delimited(rows, **dialect):
    lines = []
    for row in rows:
        csv.writer(line := StringIO(), lineterminator="", **dialect).writerow(row)
        lines.append(line.getvalue())
    return lines


def markdown(rows):
    header, *body = (f"| **{row[0]}** | {' | '.join(map(str, row[1:]))} |" for row in rows)
    return [line.replace("****", "") for line in [header, "|---" * len(rows[0]) + "|", *body]]


def typed(form):
    return lambda table: [form.format(row.span, row.text) for row in table.rows]


def roll_table(table):
    formula = table.dice.replace("d66", "1d6*10+1d6")
    results = [{"range": [row.low, row.high], "text": row.text} for row in table.rows]
    return json.dumps({"formula": formula, "results": results}, indent=2)


LAYOUTS = st.sampled_from([ranges, ranges_last, two_ends, two_up, weights])
SHEETS = st.sampled_from(
    [
        *(lambda rows, mark=mark: delimited(rows, delimiter=mark) for mark in ",;\t|"),
        lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
        markdown,
    ]
)
LISTS = st.sampled_from(
    [
        *map(typed, ["{}: {}", "{}. {}", "- {}: {}", "**{}** {}", "({}) {}", "{}\t{}"]),
        lambda table: [f"{faces(table, row)}x {row.text}" for row in table.rows],
    ]
)


@st.composite
def saved(draw, lines, *, titles=("", "# My table", "My table")):
    title = draw(st.sampled_from(titles))
    lines = [*([title, ""] if title else []), *lines, *[""] * draw(st.integers(0, 2))]
    if draw(st.booleans()):
        lines.insert(draw(st.integers(0, len(lines))), "")
    text = draw(st.sampled_from(["\n", "\r\n", "\r"])).join(lines)
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))


def cased(rows, change):
    return [[change(cell) for cell in rows[0]], *rows[1:]]


def assert_same(table, source, *, weighed=False):
    again = drafted(source).table
    assert odds(again) == odds(table)
    assert weighed or again.dice == table.dice


@settings(max_examples=200)
@given(tables(), LAYOUTS, SHEETS, st.sampled_from([str, str.upper, str.lower]), st.data())
def test_in_columns(table, layout, sheet, case, data):
    source = data.draw(saved(sheet(cased(layout(table), case))))
    assert_same(table, source, weighed=layout is weights)


@given(tables(), LISTS, st.data())
def test_as_a_list(table, form, data):
    lines = form(table)
    weighed = lines[0].split()[0].endswith("x")
    source = data.draw(saved(lines, titles=("", "# My table", "Streets" if weighed else "Loot")))
    assert_same(table, source, weighed=weighed)


@settings(max_examples=20)
@given(tables(), LAYOUTS)
def test_in_a_workbook(table, layout):
    assert_same(table, workbook(Loot=layout(table)), weighed=layout is weights)


@pytest.mark.parametrize("form", [roll_table, write_rows])
@settings(max_examples=30)
@given(table=tables())
def test_from_foundry_or_the_form_that_edits_it(form, table):
    assert drafted(form(table)).table == table
