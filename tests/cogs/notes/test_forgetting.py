"""Words that are taken out of the record are in nothing that is made from it."""

import json

import pytest

from tests.support.pictures import picture
from tests.support.record import book, export, kick_off, log
from tests.support.table import text
from tests.support.voices import allow_the_bot, delete, edit, say, whole_database

WORD = "Regrettable"


async def places_with(word, gm):
    found = {
        "log": await log(gm, secrets=True),
        "book": await book(gm, secrets=True),
        "export": (await export(gm))[1].decode(),
        "recap": text(await gm.run("session recap", number=0)),
    }
    return {place for place, words in found.items() if word in words}


EVERYWHERE = {"log", "book", "export", "recap"}


async def erase(seat):
    await seat.press(await seat.press(await seat.run("privacy"), "Erase me…"), "Erase me")


async def remove(seat, title):
    await seat.press(await seat.run("note remove", note=title), "Remove it")


async def share(seat, **options):
    await seat.run("note add", title=WORD, text=f"{WORD} too")
    await seat.run("note share", note=WORD, **options)


async def add(seat, message):
    return (await seat.right_click(message, "Add to the record")).response


async def test_a_kickoff_keeps_no_copy_of_a_post(table):
    post = await say(table.volt, WORD)
    await kick_off(table.gm)
    assert await places_with(WORD, table.gm) == EVERYWHERE
    await delete(table.volt, post)
    assert WORD not in str(whole_database(table))


async def test_a_removed_note_leaves_the_record_until_the_removal_is_undone(table):
    await share(table.volt)
    await kick_off(table.gm)
    await remove(table.gm, WORD)
    assert await places_with(WORD, table.gm) == set()
    await table.gm.undo()
    assert await places_with(WORD, table.gm) == EVERYWHERE
    moved = table.gm.at(table.guild.create_text_channel("moved"))
    await moved.run("campaign import", file=await export(table.gm))
    assert await places_with(WORD, moved) == EVERYWHERE
    await remove(moved, WORD)
    assert await places_with(WORD, moved) == set()


@pytest.mark.parametrize("to", ["The table", "The GMs", "Brick"])
@pytest.mark.parametrize("remover", [None, "volt", "gm"])
async def test_an_erasure_leaves_nothing_of_a_shared_note(table, to, remover):
    await table.brick.run("note add", title="Kept", text="Innocent")
    await table.brick.run("note share", note="Kept")
    await share(table.volt, to=to)
    await kick_off(table.gm)
    if remover:
        await remove(getattr(table, remover), WORD)
    await erase(table.volt)
    assert WORD not in str(whole_database(table))
    assert "Innocent" in await log(table.gm)


async def test_an_added_message_goes_with_its_author_and_its_handout_too(table):
    await add(table.gm, await table.brick.member.send(table.channel, "Innocent"))
    await add(
        table.brick, await table.volt.member.send(table.channel, WORD, attachments=[picture()])
    )
    await kick_off(table.gm)
    assert await places_with(WORD, table.gm) == EVERYWHERE
    [kept] = [
        each for each in json.loads((await export(table.gm))[1])["record"] if WORD in str(each)
    ]
    assert kept["about"]
    await erase(table.volt)
    assert WORD not in str(whole_database(table))
    assert (table.sql("SELECT * FROM file"), "Innocent" in await log(table.gm)) == ([], True)


async def test_nothing_is_added_twice(table):
    allow_the_bot(table, manage_webhooks=True)
    message = await table.volt.member.send(table.channel, "Once", attachments=[picture()])
    await add(table.brick, message)
    await table.gm.undo()
    assert not (await add(table.brick, message)).ephemeral
    own = [await say(table.volt, "Hello"), await table.volt.run("roll", 3, dice="1d6")]
    before = table.journal_length()
    for each in [message, *own]:
        assert "already in the record" in text(await add(table.gm, each))
    assert table.journal_length() == before


@pytest.mark.parametrize("how", ["delete", "erase"])
async def test_an_edit_out_of_reach_is_told_to_its_author_and_the_gms(table, how):
    allow_the_bot(table, manage_webhooks=True)
    await say(table.volt, "First")
    allow_the_bot(table, manage_webhooks=False)
    await table.restart()
    post = table.public()[-1]
    for words in ("Second", WORD):
        assert "record only" in text(await edit(table.volt, post, words))
        assert words in text(table.gm.dms[-1])
    assert "Second" not in str(whole_database(table))
    await (delete(table.volt, post) if how == "delete" else erase(table.volt))
    assert WORD not in str(whole_database(table))
