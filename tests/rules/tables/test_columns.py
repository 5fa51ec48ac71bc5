"""Spreadsheets' exports, and Markdown pages."""

import pytest

from tests.support.readings import drafted, offered, question, read, refusal

LOOT = "1d6 / 1-3 Dogs / 4-5 Gun / 6 Rope"
SKY = "1d4 / 1 Rain / 2 Fog / 3 Ice / 4 Sun"


@pytest.mark.parametrize(
    "text",
    [
        "From,To,Result\n1,3,Dogs\n4,5,Gun\n6,6,Rope",
        "Result;Min roll;Max roll\nDogs;1;3\nGun;4;5\nRope;6;",
        "To,Result,From\n3.0,Dogs,1.0\n5.0,Gun,4.0\n6.0,Rope,6.0",
        "| Loot | |\n|-|-|\n| 1-3: Dogs | 6: Rope |\n| 4-5: Gun | |",
        "1,3,Dogs\n4,5,Gun\n6,6,Rope",
        "1\t-\t3\tDogs\n4\t-\t5\tGun\n6\t\t\tRope",
        "Dogs,1-3\nGun,4-5\nRope,6",
        "Dogs,3x\nGun,2x\nRope,1x",
        "Wurf;Ergebnis\n1-3;Dogs\n4-5;Gun\n6;Rope",
        "id,range,text\n1,1-3,Dogs\n2,4-5,Gun\n3,6,Rope",
        "Chance,Result\n1-3,Dogs\n4-5,Gun\n6,Rope",
        "Item,Weight\nDogs,3\nGun,2\nRope,1",
        'Roll,Result\n"1, 2, 3",Dogs\n="4-5",Gun\n(6),Rope',
        "BookData,2031-02-03\nRoll,Result\n1-3,Dogs\nRoll,Result\n4-5,Gun\n6,Rope",
        "Roll,Result,Roll,Result\n1-3,Dogs,6,Rope\n4-5,Gun,,",
        "d6,1-3,4-5,6\nResult,Dogs,Gun,Rope",
        "1-3\t4-5\t6\nDogs\tGun\tRope",
        "| **d6** | **Loot** |\n|---|---|\n| **1-3** | Dogs |\n| **4-5** | Gun |\n| **6** | Rope |",
        "d6 | Result\n:-:|:--\n`1-3` | *Dogs*\n_4-5_ | [Gun](gun.md)\n<b>6</b> | Rope\n^tag",
        "| Roll | Loot |\n|-|-|\n| 1-3 | Dogs |\n| 4-5 | Gun |\n\n| 6 | Rope |",
        "| 1-3 | Dogs |\n|---|---|\n| 4-5 | Gun |\n| 6 | Rope |",
        "| | |\n|-|-|\n| 1&ndash;3 | Dogs |\n| 4-5 | Gun |\n| 6 | Rope |",
        "| d6 | Result |\n|---|\n| **1-3** | Dogs |\n| **4-5** | Gun |\n| **6** | Rope |",
        "> | d6 | Loot |\n> |--|--|\n> | 1-3 | Dogs |\n> | 4-5 | Gun |\n> | 6 | Rope |",
        "|d6|Loot|\n|-|-|\n|1-3|Dogs|\n\n## More\n\n|d6|Loot|\n|-|-|\n|4-5|Gun|\n|6|Rope|",
        (
            "---\ntags: d20\n---\n# Loot\nOn a 1 on 1d8, roll.\n\n|Roll|Loot|\n|-|-|\n|1-3|Dogs|\n"
            "|4-5|Gun|\n|6|Rope|\n\nHave fun.\n<!-- 7 Hat -->"
        ),
    ],
)
def test_every_layout_of_ranges_gives_the_same_table(text):
    assert read(text) == LOOT


@pytest.mark.parametrize(
    "text",
    [
        "Roll,Result,Roll,Result\n1,Rain,3,Ice\n2,Fog,4,Sun",
        "d4,Sky,,d4,Sky\n1,Rain,,2,Fog\n3,Ice,,4,Sun",
        "1,Rain,3,Ice\n2,Fog,4,Sun",
        "Result,Roll,Result,Roll\nRain,1,Ice,3\nFog,2,Sun,4",
        "1,Rain,2,Fog,3,Ice,4,Sun",
        "Rain,1\nFog,2\nIce,3\nSun,4",
        "#,Sky\n1,Rain\n2,Fog\n3,Ice\n4,Sun",
        "| Sky |\n|---|\n| Rain |\n| Fog |\n| Ice |\n| Sun |",
        '"Rain"\n"Fog"\n"Ice"\n"Sun"',
        "# Sky\n\nRoll here.\n\n1. Rain\n2. Fog\n3. Ice\n4. Sun\n\nThat is all.",
        "# Sky\n\nPick one.\n\n- Rain\n- **Fog**\n- Ice\n- Sun\n\nThat is all.",
    ],
)
def test_every_layout_of_faces_gives_the_same_table(text):
    assert read(text) == SKY


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('|d2|Cry|\n|-|-|\n|1|"Go."|\n|2|"Come"|', '1d2 / 1 "Go." / 2 "Come"'),
        ('1\t"Go."\n2\t"Come," he says', '1d2 / 1 "Go." / 2 "Come," he says'),
        ('1,"""Go."""\n2,6" nails', '1d2 / 1 "Go." / 2 6" nails'),
        ("|d2|Loot|\n|-|-|\n|1|a \\| b<br>c|\n|2|[[Flaws]]|d|", "1d2 / 1 a | b c / 2 [[Flaws]], d"),
        ("1,1,000 nails\n2,Map", "1d2 / 1 1,000 nails / 2 Map"),
        ("Roll,Item,Weight\n1,Rope,10\n2,Map,1", "1d2 / 1 Rope, 10 / 2 Map, 1"),
        ("d2,Foe,Number\n1,Dogs,1-4\n2,Rats,2d6", "1d2 / 1 Dogs, 1-4 / 2 Rats, 2d6"),
        ("Item,Weight (lb)\nRope,10\nMap,1", "1d2 / 1 Rope, 10 / 2 Map, 1"),
        ("Name,Job,Age\nAnn,Nurse,34\nBob,Cop,51", "1d2 / 1 Ann, Nurse, 34 / 2 Bob, Cop, 51"),
        ("Dogs\t1d6\nRats\t2d4", "1d2 / 1 Dogs, 1d6 / 2 Rats, 2d4"),
        ("| Who | Job |\n|-|-|\n| Ann | Nurse |\n| Bob | Cop |", "1d2 / 1 Ann, Nurse / 2 Bob, Cop"),
    ],
)
def test_cells_keep_their_words(text, rows):
    assert read(text) == rows


SIX = range(1, 7)


@pytest.mark.parametrize(
    "lines",
    [
        [",1,2,3,4,5,6", *(",".join([f"{a}", *(f"r{a}{b}" for b in SIX)]) for a in SIX)],
        ["d6,d6,Result", *(f"{a},{b},r{a}{b}" for a in SIX for b in SIX)],
        [f"{a if b == 1 else ''},{b},r{a}{b}" for a in SIX for b in SIX],
        ["d66", *(f"r{a}{b}" for a in SIX for b in SIX)],
    ],
)
def test_every_layout_of_a_d66(lines):
    rows = (f"{a}{b} r{a}{b}" for a in SIX for b in SIX)
    assert read("\n".join(lines)) == " / ".join(["d66", *rows])


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "Name\tJob\nAnn\tNurse\nBob\tCop",
            ["1d2 / 1 Ann, Nurse / 2 Bob, Cop", "1d3 / 1 Name, Job / 2 Ann, Nurse / 3 Bob, Cop"],
        ),
        (
            "Item,Weight,Cost\nRope,10,1\nTent,20,2",
            ["1d30 / 1-10 Rope, 1 / 11-30 Tent, 2", "1d2 / 1 Rope, 10, 1 / 2 Tent, 20, 2"],
        ),
        ("#,Sky,Odds\n1,Rain,3\n2,Fog,1", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 Rain, 3 / 2 Fog, 1"]),
        ("Rain,3\nFog,1", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 Rain, 3 / 2 Fog, 1"]),
        (
            "Qty,Item\n1,Rope\n2,Maps",
            ["1d2 / 1 Rope / 2 Maps", "1d3 / 1 Rope / 2-3 Maps", "1d2 / 1 1, Rope / 2 2, Maps"],
        ),
        (
            "d2,Sky,d2,Pet\n1,Rain,1,Cat\n2,Fog,2,Dog",
            ["1d2 / 1 Rain / 2 Fog", "1d2 / 1 Cat / 2 Dog"],
        ),
        (
            "Day,Night,Foe\n1-3,1,Dogs\n4,-,Cops\n-,2-4,Bats",
            ["1d4 / 1-3 Dogs / 4 Cops", "1d4 / 1 Dogs / 2-4 Bats"],
        ),
        (
            "d2,1,2-3\n1,a,b\n2,c,d",
            ["1d6 / 1 a / 2-3 b / 4 c / 5-6 d", "1d2 / 1 a, b / 2 c, d"],
        ),
        ("1,Rain\n,cold\n2,Fog", ["1d2 / 1 Rain cold / 2 Fog", "1d2 / 1 Rain / 2 Fog"]),
        (
            "d2,Sky\n1,Rain\n2,Fog\n\nd2,Pet\n1,Cat\n2,Dog",
            ["1d2 / 1 Rain / 2 Fog", "1d2 / 1 Cat / 2 Dog"],
        ),
        (
            "# Sky\nRain\nFog\n# Pets\nCat",
            ["1d3 / 1 Rain / 2 Fog / 3 Cat", "1d2 / 1 Rain / 2 Fog", "1d1 / 1 Cat"],
        ),
    ],
)
def test_two_plausible_readings_are_both_offered(text, readings):
    assert offered(text) == readings


PAGE = "# Sky (d2)\n|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n# Pets\n1. Cat\n2. Dog\n# Bad\n1. a\n3. b"


def test_a_page_offers_each_table_and_says_which_have_faults():
    unclear = question(PAGE)
    assert [reading.label for reading in unclear.readings] == ["Sky (d2)", "Pets"]
    assert unclear.faults[0].startswith("Bad? Row 11 has a gap")


def test_the_name_picks_a_table_from_a_page():
    assert read(PAGE, "sky") == "1d2 / 1 Rain / 2 Fog"
    assert drafted(PAGE, "Pets").notes == ["Of 3 tables, I took the one with this name."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("|d6|Loot|\n|-|-|\n|**1-2**|Dogs|\n|**4-6**|Gun|", "Row 4 has a gap before it"),
        ("Roll,Result,Roll,Result\n1,a,4,c\n2,b,5,d", "Row 2 has a gap before it"),
        ("From,To,Result\n1,2,a\n4,6,b", "Row 3 has a gap before it"),
        ("From,To,Result\n1,2,a\n3e+00,6,b", "Row 3 (“3e+00-6, b”) has no number"),
        ("From,To,Result\n1e+00,2,a\n3e+00,6,b", "Row 2 (“1e+00-2, a”) has no number"),
        ("Roll,Result\n1,a\n2?,b", "Row 3 (“2?, b”) has no number"),
        ("Roll,Result\n1,a\n2,#REF!", "Row 3 has the error #REF!"),
        ("| d6 | Loot |\n|---|---|", "no rows"),
    ],
)
def test_columns_with_a_fault_are_never_a_plain_list(text, cause):
    assert cause in refusal(text)
