"""Text with no columns, as people type it or copy it from a PDF or a blog."""

import pytest

from tests.support.readings import drafted, offered, question, read, refusal

LOOT = "1d6 / 1-3 Dogs / 4-5 Gun / 6 Rope"
ROWS = [("1-3", "Dogs"), ("4-5", "Gun"), ("6", "Rope")]


@pytest.mark.parametrize(
    "form",
    [
        *["- {}: {}", "* {} {}", "• {}. {}", "•{} {}", "+ {}) {}", "- [ ] {} {}", "> {} {}"],
        *["**{}** {}", "**{}.** {}", "**{}**: {}", "- **{}** – {}", "**{} {}**", "__{}__ {}"],
        *["*{}* {}", "`{}` {}", "({}) {}", "[{}] {}", "[{}]: {}", "{{{}}} {}", "#{} {}"],
        *["{}.) {}", "{} = {}", "{}={}", "{} -> {}", "{} → {}", "{} => {}", "{} ..... {}"],
        *["{} — {}", "{}—{}", "{}{}", "{}\n{}", "{}\n\n{}\n", "{}\u00a0{}", "\u200b{} {}"],
        *["Roll {}: {}", "On a {}, {}", "### {}. {}", "<b>{}</b> {} ", "    {}    {}", "{}\t{}"],
        *["«{}» {}", '"{}" {}', "<{}> {}", "~~{}~~ {}", "【{}】{}"],
        *["{}. {}\n---", "│ {} │ {} │", "{} | {}", "{}\\. {}"],
    ],
)
def test_marks_around_the_numbers_change_nothing(form):
    assert read("\n".join(form.format(*row) for row in ROWS)) == LOOT


@pytest.mark.parametrize(
    "text",
    [
        "1..3 Dogs\n4~5 Gun\n6 Rope",
        "1--3 Dogs\n4 through 5 Gun\n6 Rope",
        "1, 2, 3: Dogs\n4 or 5: Gun\n6: Rope",
        "d6\n3 or less: Dogs\n4-5: Gun\n6 or more: Rope",
        "Roll 1d6\n≤3 Dogs\n4-5 Gun\n>5 Rope",
        "\uff11-\uff13 Dogs\n\uff14-\uff15 Gun\n\uff16 Rope",
        "6 Rope\n4-5 Gun\n1-3 Dogs",
        "20 things in the street\n1-3 Dogs\n4-5 Gun\n6 Rope",
        "Each hour, roll 1d20 for the weather.\n1-3 Dogs\n4-5 Gun\n6 Rope",
        "d6 Result\n1-3 Dogs\n\fd6 Result\n4-5 Gun\n6 Rope",
        "# Common\n1-3 Dogs\n4-5 Gun\n# Rare\n6 Rope",
        "Loot\n3x Dogs\n2x Gun\n1x Rope",
        "Weight Result\n3 Dogs\n2 Gun\n1 Rope",
    ],
)
def test_other_ways_to_give_the_odds(text):
    assert read(text) == LOOT


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1. Rain\n1. Fog\n1. Snow", "1d3 / 1 Rain / 2 Fog / 3 Snow"),
        ("⚀ Rain\n② Fog\n3️⃣ Snow", "1d3 / 1 Rain / 2 Fog / 3 Snow"),
        ("1 Rain\n2 Fog\n3 Snow", "1d3 / 1 Rain / 2 Fog / 3 Snow"),
        ("1 Dogs\n2 Rats", "1d2 / 1 Dogs / 2 Rats"),
        ("d3\n1 zombie\n2 dogs\n3 raiders", "1d3 / 1 zombie / 2 dogs / 3 raiders"),
        ("1 - Dogs\n2 - 3 rats", "1d2 / 1 Dogs / 2 3 rats"),
        ("1. **Toll**: 2d6*10 or 1d4*5\n2. Fog", "1d2 / 1 Toll: 2d6*10 or 1d4*5 / 2 Fog"),
        ("1: **Toll**\n2: <Name> waves", "1d2 / 1 **Toll** / 2 <Name> waves"),
        ("1 Dogs, angry\n2 Rope, 10", "1d2 / 1 Dogs, angry / 2 Rope, 10"),
        ("75% Rain\n25% Fog", "1d100 / 1-75 Rain / 76-100 Fog"),
        ("1,000 nails\n2,000 screws", "1d2 / 1 1,000 nails / 2 2,000 screws"),
        (
            "10-foot pole\n12:00 alarm\n+1 sword",
            "1d3 / 1 10-foot pole / 2 12:00 alarm / 3 +1 sword",
        ),
        ('"Go away."\n"Come in."', '1d2 / 1 "Go away." / 2 "Come in."'),
        ('"3 of us" left\nFog', '1d2 / 1 "3 of us" left / 2 Fog'),
        ("Room 1\nRoom 2", "1d2 / 1 Room 1 / 2 Room 2"),
        ("Dogs, angry\nCats, calm", "1d2 / 1 Dogs, angry / 2 Cats, calm"),
        ("Rain\n---\nFog\n---\nSnow", "1d3 / 1 Rain / 2 Fog / 3 Snow"),
        ("2d2\nRain\nFog\nSnow", "2d2 / 2 Rain / 3 Fog / 4 Snow"),
    ],
)
def test_rows_keep_their_words(text, rows):
    assert read(text) == rows


@pytest.mark.parametrize(
    "title", ["# Sky", "Sky\n===", "Sky:", "Sky (d3)", "Roll 1d3", "STREETS", "Sky\n\nResult"]
)
def test_a_plain_list_loses_its_title(title):
    assert read(f"{title}\nRain\nFog\nSnow") == "1d3 / 1 Rain / 2 Fog / 3 Snow"


STORY = "1d2 / 1 A pack of stray dogs fights over 12 abandoned bags. They won't go. / 2 Rats flee."


@pytest.mark.parametrize(
    "text",
    [
        "1 A pack of stray dogs fights over 12\nabandoned bags. They won't go.\n2 Rats ﬂee.",
        "1 A pack of stray dogs fights over\n12 abandoned bags. They won't go.\n2 Rats flee.",
        "1 A pack of stray dogs fights over 12 aban-\ndoned bags. They won't go.\n2 Rats flee.",
        "1 A pack of stray dogs fights over 12 aban\u00addoned bags.\nThey won't go.\n2 Rats flee.",
        "1 A pack of stray dogs fights\n\nover 12 abandoned bags. They won't go.\n\n2 Rats\nflee.",
        "1.\nA pack of stray dogs fights over 12 abandoned bags.\nThey won't go.\n2.\nRats flee.",
        "1. A pack\n   of stray dogs fights over 12 abandoned bags. They won't go.\n2. Rats flee.",
        "- A pack of stray dogs fights over\n  12 abandoned bags. They won't go.\n- Rats flee.",
    ],
)
def test_wrapped_rows_are_joined(text):
    assert read(text) == STORY


def test_a_nested_list_stays_in_its_row():
    assert read("1. A beast:\n    1. Dog\n    2. Cat\n2. Fog\n   - thick") == (
        "1d2 / 1 A beast: 1. Dog 2. Cat / 2 Fog; thick"
    )


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "1 zombie\n2 dogs\n3 raiders",
            ["1d3 / 1 zombie / 2 dogs / 3 raiders", "1d3 / 1 1 zombie / 2 2 dogs / 3 3 raiders"],
        ),
        ("1 ZOMBIE\n2 DOGS", ["1d2 / 1 ZOMBIE / 2 DOGS", "1d2 / 1 1 ZOMBIE / 2 2 DOGS"]),
        ("Rope\nMap\n1-2 rats", ["1d2 / 1-2 rats", "1d3 / 1 Rope / 2 Map / 3 1-2 rats"]),
        ("Sky\n\nRain\nFog", ["1d2 / 1 Rain / 2 Fog", "1d3 / 1 Sky / 2 Rain / 3 Fog"]),
        ("1d2 rats\nRain\nFog", ["1d2 / 1 Rain / 2 Fog", "1d3 / 1 1d2 rats / 2 Rain / 3 Fog"]),
        ("Sky\n2x Rain\n2x Fog", ["1d4 / 1-2 Rain / 3-4 Fog", "1d5 / 1 Sky / 2-3 Rain / 4-5 Fog"]),
        ("- 3x Rope\n- Map", ["1d4 / 1-3 Rope / 4 Map", "1d2 / 1 3x Rope / 2 Map"]),
        ("1 Rain\nRare\n2 Fog", ["1d2 / 1 Rain Rare / 2 Fog", "1d2 / 1 Rain / 2 Fog"]),
        ("1. Rain\n42\n2. Fog", ["1d2 / 1 Rain 42 / 2 Fog", "1d2 / 1 Rain / 2 Fog"]),
        ("1 Rain\n2 Fog\n\nBy Ann", ["1d2 / 1 Rain / 2 Fog By Ann", "1d2 / 1 Rain / 2 Fog"]),
        ("Rain (1-3)\nFog (4)", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 Rain (1-3) / 2 Fog (4)"]),
        ("1-3、Rain\n4、Fog", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 1-3、Rain / 2 4、Fog"]),
        ("1/2/3 Rain\n4 Fog", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 1/2/3 Rain / 2 4 Fog"]),
        (
            "2x A pack of stray dogs fights\nover a bag",
            [
                "1d2 / 1-2 A pack of stray dogs fights over a bag",
                "1d3 / 1-2 A pack of stray dogs fights / 3 over a bag",
            ],
        ),
        ("Rain x3\nFog x1", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 Rain x3 / 2 Fog x1"]),
        ("Rain^3\nFog", ["1d4 / 1-3 Rain / 4 Fog", "1d2 / 1 Rain^3 / 2 Fog"]),
        ("Rain, Fog, Ice", ["1d3 / 1 Rain / 2 Fog / 3 Ice", "1d1 / 1 Rain, Fog, Ice"]),
        ("1. Rain 2. Fog 3. Ice", ["1d3 / 1 Rain / 2 Fog / 3 Ice", "1d1 / 1 Rain 2. Fog 3. Ice"]),
        (
            "1 Rain 1-2 Cat\n2 Fog 3 Dog\n3 Ice 4 Rat",
            [
                "1d3 / 1 Rain / 2 Fog / 3 Ice",
                "1d4 / 1-2 Cat / 3 Dog / 4 Rat",
                "1d3 / 1 Rain 1-2 Cat / 2 Fog 3 Dog / 3 Ice 4 Rat",
            ],
        ),
        (
            "1 Rain   3 Ice\n2 Fog   4 Sun",
            ["1d4 / 1 Rain / 2 Fog / 3 Ice / 4 Sun", "1d2 / 1 Rain 3 Ice / 2 Fog 4 Sun"],
        ),
        ("Sky\n1 Rain\n2 Fog\nPets\n1 Cat\n2 Dog", ["1d2 / 1 Rain / 2 Fog", "1d2 / 1 Cat / 2 Dog"]),
        (
            "A pack of stray dogs fights\nover a bag.\nRats flee.",
            [
                "1d2 / 1 A pack of stray dogs fights over a bag. / 2 Rats flee.",
                "1d3 / 1 A pack of stray dogs fights / 2 over a bag. / 3 Rats flee.",
            ],
        ),
    ],
)
def test_two_plausible_readings_are_both_offered(text, readings):
    assert offered(text) == readings


@pytest.mark.parametrize(
    ("text", "fault", "reading"),
    [
        ("2 dogs\n5 raiders", "has a gap", "1d2 / 1 2 dogs / 2 5 raiders"),
        ("- 1-3 rats\n- 2-4 dogs", "overlaps row 1", "1d2 / 1 1-3 rats / 2 2-4 dogs"),
        ("50% off\nFog", "Row 2 has no weight", "1d2 / 1 50% off / 2 Fog"),
        ("50% Rain\n30% Fog", "add up to 80%", "1d2 / 1 50% Rain / 2 30% Fog"),
        ("d6\nRain\nFog", "names 1d6, which takes 6 rows", "1d2 / 1 Rain / 2 Fog"),
    ],
)
def test_an_unlikely_reading_is_offered_with_the_likely_ones_fault(text, fault, reading):
    assert fault in str(question(text))
    assert offered(text) == [reading]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("**1-2** Rain\n**5-6** Fog", "Row 2 has a gap before it"),
        ("1. Rain\nFog\n3. Ice", "Row 3 has a gap before it"),
        ("1-3 Rain\n4-8 Fog\n9-3 Ice", "Row 3 has the range 9-3"),
        ("1\n2\nRain\nFog", "Row 1 has no text"),
        ("2d6+1\n3-6 Rain\n7+ Fog", "Row 1 names 2d6+1"),
        ("d8 + d12\n2-10 Rain\n11-20 Fog", "Row 1 names d8 + d12"),
        ("1-2 Rain\n3x Fog", "Row 1 has the weight “1-2”"),
    ],
)
def test_numbered_text_with_a_fault_is_never_a_plain_list(text, cause):
    assert cause in refusal(text)


def test_what_is_left_out_is_named():
    assert drafted("# Sky\nBy Ann\nd4 Result\n1-3 Rain\n4 Fog").left_out == [
        "Sky",
        "By Ann",
        "d4 Result",
    ]
