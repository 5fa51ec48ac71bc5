import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.tables.reading import read_file, read_table, write_rows

CLEAN = "1d6\n1-2: 2d6 dogs\n3: A van, locked\n4-6: Zoë"


def read(text):
    return write_rows(read_table("Streets", text).table)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "1-2 2d6 dogs\n3 A van, locked\n4-6 Zoë",
        "1–2. 2d6 dogs\r\n3) A van, locked\r\n\r\n4 to 6 - Zoë\r\n",
        "4-6 Zoë\r1 — 2 2d6 dogs\r03 A van, locked",
        '\ufeffRoll,Result\n1-2,2d6 dogs\n3,"A van, locked"\n4-6,Zoë\n,\n',
        "1-2, 2d6 dogs\n3, A van, locked\n4-6, Zoë",
        "sep=;\nMy streets;;\n;;\nD6;RESULT;\n1-2;2d6 dogs;\n3;A van, locked;\n4+;Zoë;",
        '\t\'1-2\t2d6 dogs\n\t3.0\t"A van,\nlocked"\n\t4-6\tZoë',
        'Result,Range\n2d6 dogs,1-2\n"A van, locked",3\nZoë,4-6',
        "| d6 | Result |\n|---|---|\n| 1-2 | 2d6 dogs |\n| 3 | A van, locked |\n| 4-6 | Zoë |",
        "Text;Weight\n2d6 dogs;2\nA van, locked;1\nZoë;3",
        "```csv\nText;Weight\n2d6 dogs;2\nA van, locked;1\nZoë;3\nTotal;6\n```",
        "2x 2d6 dogs\nA van, locked\nX3 Zoë",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    assert write_rows(read_file("Streets", saved.encode()).table) == CLEAN


@pytest.mark.parametrize(
    "saved",
    [
        "3 dogs\nA van, locked\nRain",
        'Result\n3 dogs\n"A van, locked"\nRain\n',
        "Streets\n\n- 3 dogs\n- A van, locked\n- Rain",
        "3 dogs;;\nA van, locked;;\n;;\nRain;;",
    ],
)
def test_a_plain_list_gives_each_line_one_face(saved):
    assert read(saved) == "1d3\n1: 3 dogs\n2: A van, locked\n3: Rain"


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2-6 a\n7-12 b", "2d6"),
        ("3-10 a\n11-18 b", "3d6"),
        ("01-50 a\n51-00 b", "1d100"),
        ("11-36 a\n41-66 b", "d66"),
        ("1-60 a\n61-66 b", "1d66"),
        ("2d10\n1-7 a\n8+ b", "2d10"),
    ],
)
def test_the_dice_come_from_the_heading_or_the_ranges(text, dice):
    assert read_table("Streets", text).table.dice == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 a\n\n5-6 b", "Row 3 has a gap before it: nothing covers 3-4"),
        ("2 a\n3-5 b", "Row 1 has a gap before it: nothing covers 1"),
        ("d8,Result\n1-2,a\n3-6,b", "Row 3 has a gap after it: nothing covers 7-8"),
        ("1-3 a\n3-6 b", r"Row 2 \(3-6\) overlaps row 1 \(1-3\)"),
        ("d4\n1-3 a\n4-6 b", "Row 3 .* beyond 1d4"),
        ("Roll,Result\n02-Jan,a\n3,b", "Row 2 has the date “02-jan”"),
        ("1;a\n2;b\n03.04.2031;c", "Row 3 has the date"),
        ("1/2/2031,a\n3/4/2031,b", "Row 1 has the date"),
        ("47850,a\n3,b", "Row 1 .* became a date"),
        ("1 a\n2 b\nc", "Row 3 .* no number"),
        ("1,a\n2,\n3,c", "Row 2 has no text"),
        ("1 a\n4-2 b", "Row 2 has the range 4-2"),
        ("1 a\n2+ b", "Row 2 .* has no end"),
        ("Weight,Text\n1,a\n0.5,b\n2,c", "Row 3 has the weight “0.5”"),
        ("Text,Weight\na,1\nb,", "Row 3 has no weight"),
        ("Text,Weight\na,3E+00", "Row 2 has the weight"),
        ("900x a\n900x b", "Row 2 takes the weights past"),
        ("a\nRoll twice", "Row 2 says to roll twice"),
        ("a\n" + "b" * 1001, "Row 2 is 1,001 characters"),
        ("a\n" * 201, "201 rows"),
        (" \n,,\n", "no rows"),
    ],
)
def test_a_fault_is_named_by_its_row(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


PIECES = [*'\n\n\n,;\t"|-+ x', "1", "2", "3-6", "00", "d6", "9d1", "dogs", "Weight", "roll twice"]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join))
def test_any_text_is_refused_or_makes_a_table_that_survives_editing(text):
    try:
        table = read_table("Streets", text).table
    except Refusal:
        return
    assert read_table("Streets", write_rows(table)).table == table


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Yes\nNo\nMaybe", "1d3\n1: Yes\n2: No\n3: Maybe"),
        ("Die\nRun\nDice", "1d3\n1: Die\n2: Run\n3: Dice"),
        ("Rope\nKnife\nText\nMap", "1d4\n1: Rope\n2: Knife\n3: Text\n4: Map"),
        ("3x Dogs\nA van\n12 zombies", "1d5\n1-3: Dogs\n4: A van\n5: 12 zombies"),
        ("3 x Dogs\n2 x Cats", "1d5\n1-3: Dogs\n4-5: Cats"),
        ("- 10 rounds\n- 3 cans\n- A map", "1d3\n1: 10 rounds\n2: 3 cans\n3: A map"),
        ("Result,Notes\nDogs,angry\nCats,calm", "1d2\n1: Dogs, angry\n2: Cats, calm"),
    ],
)
def test_a_row_is_never_taken_for_a_header_or_a_weight(text, rows):
    assert read(text) == rows
