import pytest

from rules.core.table import MAX_ROW_TEXT
from rules.tables.collection import TableKept, TableRolled
from rules.tables.reading import MAX_BYTES
from tests.support.meaning import assert_only_in, event, line_with, mentions
from tests.support.readings import workbook
from tests.support.record import export
from tests.support.table import labels, options, text


async def paste(table, name, rows, **more):
    return await table.gm.submit(await table.gm.invoke("table add", name=name, **more), name, rows)


async def test_a_players_roll_is_public_and_shows_its_die(table):
    card = await table.volt.run("table roll", 4, name="flaws")
    assert not card.ephemeral
    assert event(card, TableRolled).result.texts == ["Clumsy"]
    assert mentions(card, "Clumsy")
    assert line_with(card, "Flaws", "1d20", 4)


async def test_a_gms_roll_is_private_until_shown(table):
    await paste(table, "Vibora's ambush", "1-5 1d4 @everyone **gunmen**\n6 Nobody")
    posted = len(table.public())
    card = await table.gm.run("table roll", 2, 3, name="vibora")
    assert card.ephemeral
    assert len(table.public()) == posted
    await table.restart(minutes=60)
    again = await table.gm.pick(await table.gm.run("gm screen"), "Vibora")
    await table.gm.press(again, "Show the table")
    shown = table.public()[-1]
    assert "3 (1d4) @\u200beveryone \\*\\*gunmen" in text(shown)
    assert_only_in(card, "Vibora", hidden_from=[shown])
    assert not table.pinged(shown)
    assert "pressed already" in text(await table.gm.press(card, "Show the table"))


async def test_a_gm_can_roll_in_the_open_with_physical_dice(table):
    answer = await table.gm.run("table roll", name="Skunk City", public=True, rolled="4")
    assert answer.ephemeral
    assert "Chicago" in text(table.public()[-1])


async def test_players_reach_a_table_only_while_it_is_shared(table):
    await paste(table, "Loot", "Beans\nBatteries")
    for name in ["Loot", "Encounters", "Fellsmore rumors"]:
        assert "no table called" in await table.volt.refused("table roll", name=name)
        assert not await table.volt.suggestions("table roll", "name", name)
        gms, players = [await seat.run("table list") for seat in (table.gm, table.volt)]
        assert_only_in(gms, name, hidden_from=[players])
    await table.gm.run("table share", name="loot")
    assert "Batteries" in text(await table.volt.run("table roll", 2, name="Loot"))
    await paste(table, "Loot", "The cure", replace=True)
    assert "no table called" in await table.volt.refused("table list", name="Loot")


async def test_a_faulty_paste_comes_back_to_be_mended(table):
    refusal = await paste(table, "Loot", "1-2 Beans\n4 Batteries")
    assert "Row 2 has a gap" in text(refusal)
    form = await table.gm.member.click(refusal, label="Mend it")
    assert "4 Batteries" in str(form.modal)
    saved = await table.gm.submit(form, "Loot", "1-3 Beans\n4 Batteries")
    assert event(saved, TableKept).table.name == "Loot"


async def test_an_upload_is_paged_kept_from_overwriting_and_undone(table):
    rows = "".join(f"{n};Thing {n}\r\n" for n in range(1, 26))
    file = ("loot.csv", f"My loot;\r\nRoll;Result\r\n{rows}".encode("utf-8-sig"))
    assert "Only this campaign's GMs" in await table.volt.refused("table add", name="L", file=file)
    card = await table.gm.run("table add", name="Loot", file=file)
    assert event(card, TableKept).headings == ["My loot", "Roll, Result"]
    assert mentions(card, "Roll, Result")
    assert "11 Thing 11" in text(await table.gm.press(card, "Next"))
    assert "set replace" in await table.gm.refused("table add", name="LOOT", file=file)
    await table.gm.run("table remove", name="Loot")
    assert not await table.gm.suggestions("table remove", "name")
    await table.gm.undo()
    assert labels(await table.gm.run("table list", name="Loot")) == ["Next"]


POUNDS = ("gear.csv", b"Item,Weight,Cost\nRope,10,1\n@everyone *Tent*,20,2")


async def test_a_doubtful_file_is_saved_only_as_the_gm_chooses(table):
    before = table.journal_length()
    card = await table.gm.run("table add", name="Gear", file=POUNDS)
    assert card.ephemeral
    assert table.journal_length() == before
    for facts in [("A", "Weight"), ("1d30", 2), ("1-10", "Rope, 1")]:
        assert line_with(card, *facts)
    assert "@\u200beveryone \\*Tent\\*, 20, 2" in text(card)
    assert labels(card) == ["Save A", "Save B"]
    await table.restart(minutes=60)
    assert event(await table.gm.press(card, "Save B"), TableKept).table.name == "Gear"
    assert "Rope, 10, 1" in text(await table.gm.run("table roll", 1, name="Gear"))
    await table.gm.undo()
    await table.gm.undo()
    assert not await table.gm.suggestions("table remove", "name")


async def test_of_two_choices_at_once_only_one_is_saved(table):
    card = await table.gm.run("table add", name="Gear", file=POUNDS, replace=True)
    before = table.journal_length()
    async with table.all_at_once():
        for label in labels(card):
            await table.gm.member.click(card, label=label)
    assert table.journal_length() == before + 1


async def test_a_question_lapses_and_never_overwrites_unasked(table):
    card = await table.gm.run("table add", name="Gear", file=POUNDS)
    await paste(table, "Gear", "Map")
    assert "set replace" in text(await table.gm.press(card, "Save A"))
    await table.wait(minutes=25 * 60)
    assert "no longer have those rows" in text(await table.gm.press(card, "Save A"))


async def test_a_doubtful_paste_can_be_chosen_or_mended(table):
    card = await paste(table, "Foes", "2 dogs\n5 raiders")
    assert not await table.gm.suggestions("table remove", "name")
    assert "Row 2 has a gap" in text(card)
    assert labels(card) == ["Save A", "Mend it"]
    assert "5 raiders" in str((await table.gm.member.click(card, label="Mend it")).modal)
    rows = event(await table.gm.press(card, "Save A"), TableKept).table.rows
    assert [(row.span, row.text) for row in rows] == [("1", "2 dogs"), ("2", "5 raiders")]


async def test_a_page_of_many_tables_is_a_menu(table):
    page = "".join(f"# Street {n} {'x' * 200}\n1. {'Rain ' * 199}\n2. Fog {n}\n" for n in range(30))
    card = await table.gm.run("table add", name="Sky", file=("page.md", page.encode()))
    assert mentions(card, 30)
    assert len(options(card)) == 25
    assert "Fog 7" in text(await table.gm.pick(card, "Street 7"))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: "1-2,Café ruins\r\n3,The mayor’s dog".encode("cp1252"), "Windows-1252"),
        (lambda: workbook(Loot=[["1-2", "Café ruins"], [3, "Dog"]]), "1d3"),
        (
            lambda: '{"formula":"d2","results":[{"range":[1,2],"text":"Café ruins"}]}'.encode(),
            "1d2",
        ),
    ],
)
async def test_each_kind_of_file_is_saved(table, data, words):
    card = await table.gm.run("table add", name="Loot", file=("loot", data()))
    assert line_with(card, "1-2", "Café ruins")
    assert mentions(card, words)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"{\\rtf1 Rope}", "RTF"), (bytes(MAX_BYTES + 1), "up to 256 KB")],
    ids=["RTF", "too large"],
)
async def test_a_file_that_cannot_be_read_changes_nothing(table, data, cause):
    assert cause in await table.gm.refused("table add", name="Loot", file=("loot", data))


def longest(number, filler):
    return f"Start{number} ".ljust(MAX_ROW_TEXT - 5, filler) + f" End{number}"


async def upload(table, name, rows):
    numbered = "\n".join(f"{face}: {row}" for face, row in enumerate(rows, 1))
    return await table.gm.run("table add", name=name, file=("t.txt", numbered.encode()))


@pytest.mark.parametrize("filler", "x*")
async def test_the_longest_rows_are_paged_whole(table, filler):
    card = await upload(table, "Lore", [longest(n, filler) for n in range(7)])
    pages = [text(card)]
    while "Next" in labels(card):
        card = await table.gm.press(card, "Next")
        pages.append(text(card))
    assert all(f"End{n}" in "".join(pages) for n in range(7))
    assert "End3" in text(await table.gm.run("table roll", 4, name="Lore"))
    form = await table.gm.invoke("table add", name="Lore", replace=True)
    assert "don't fit here" in str(form.modal)


async def test_a_roll_of_many_long_rows_shows_each_and_the_dice(table):
    await upload(table, "Lore", [longest(0, "*")])
    rows = [f"Row{n} [[Lore]] [[Lore]] {'*' * 900}, and roll again" for n in range(2)]
    await upload(table, "Saga", [*rows, "Roll twice"])
    card = await table.gm.run("table roll", *[3, 1, 2, 1, 1, 1, 1] * 5, name="Saga")
    assert text(card).count("Start0") == 10
    assert line_with(card, "Saga", "1d3", 3)
    await table.gm.press(card, "Show the table")
    assert text(table.public()[-1]).count("Start0") == 10
    screen = await table.gm.run("gm screen")
    assert len(text(screen)) < MAX_ROW_TEXT
    assert mentions(await table.gm.pick(screen, "Saga"), "Start0")


async def test_the_longest_rows_travel_in_an_export(table):
    await upload(table, "Lore", [longest(0, "*")])
    _, data = await export(table.gm)
    gm = table.gm.at(table.guild.create_text_channel("second"))
    await gm.run("campaign import", file=("old.json", data))
    assert "End0" in text(await gm.run("table list", name="Lore"))
