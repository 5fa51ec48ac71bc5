"""A sheet is read only when it is needed, and nothing can tell."""

import json
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from db.queries.sheets import SheetText
from tests.support.pictures import BLUE, picture
from tests.support.record import export
from tests.support.table import text


@contextmanager
def sheets_read():
    read, own = [], SheetText.read
    with patch.object(SheetText, "read", lambda text: read.append(text) or own(text)):
        yield read


@pytest.mark.parametrize("invented", [False, True])
async def test_a_roll_reads_only_its_own_sheet(table, invented):
    if invented:
        await table.gm.run("gear invent", name="Lamp")
    await table.gm.run("gm ask", attribute="courage")
    with sheets_read() as read:
        await table.volt.run("power use", 1, 1, 1)
    assert {"Energy Control" in each.text for each in read} == {True}


async def test_a_note_reads_no_sheet_and_keeps_a_portrait(table):
    await table.brick.run("character portrait", picture=picture())
    with sheets_read() as read:
        await table.gm.run("note add", title="Ferry", file=picture(BLUE))
    assert (read, table.sql("SELECT count(*) FROM file")) == ([], [(2,)])


async def test_a_sheet_that_an_older_release_spelt_is_not_taken_for_changed(table):
    older = {name: value for name, value in table.sheet("Volt").items() if value != []}
    table.sql("UPDATE character SET sheet = ? WHERE name = 'Volt'", json.dumps(older))
    await table.volt.run("save", 4, attribute="athletics")
    assert table.sql("SELECT changes FROM journal ORDER BY id DESC LIMIT 1") == [("[]",)]


async def test_an_unread_sheet_is_kept_exported_and_restored_whole(table):
    sheet = table.sheet("Brick")
    assert "Toughness" in text(await table.volt.run("character show", character="Brick"))
    await table.gm.run("character retire", character="Brick")
    assert b"Toughness" in (await export(table.gm))[1]
    await table.gm.run("character retire", character="Brick", erase=True)
    await table.gm.undo()
    assert table.sheet("Brick") == sheet
