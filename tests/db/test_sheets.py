"""A sheet is read only when it is needed, and nothing can tell."""

from unittest.mock import patch

from db.queries.sheets import SheetText
from tests.support.record import export
from tests.support.table import text


async def test_a_roll_reads_only_its_own_sheet(table):
    await table.gm.run("gm ask", attribute="courage")
    read = []
    with patch.object(
        SheetText, "read", lambda text, own=SheetText.read: read.append(text) or own(text)
    ):
        await table.volt.run("power use", 1, 1, 1)
    assert {"Energy Control" in each.text for each in read} == {True}


async def test_an_unread_sheet_is_kept_exported_and_restored_whole(table):
    sheet = table.sheet("Brick")
    assert "Toughness" in text(await table.volt.run("character show", character="Brick"))
    await table.gm.run("character retire", character="Brick")
    assert b"Toughness" in (await export(table.gm))[1]
    await table.gm.run("character retire", character="Brick", erase=True)
    await table.gm.undo()
    assert table.sheet("Brick") == sheet
