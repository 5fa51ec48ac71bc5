import json

import pytest

from rules.core.stored_files import MIB
from rules.record import notes
from rules.transfer import packed_files
from tests.support.meaning import assert_only_in, line_with, mentions, missing
from tests.support.pictures import BLUE, RED, colour_of, files_of, noise, picture
from tests.support.play import GM, Game
from tests.support.record import attached, delete, export, log
from tests.support.table import labels, text

LONG = " ".join(f"word{number}" for number in range(600))[: notes.TEXT_LENGTH]


async def titles(seat):
    return list(await seat.suggestions("note show", "note"))


async def erase(seat):
    await seat.press(await seat.press(await seat.run("privacy"), "Erase me…"), "Erase me")


async def test_a_note_is_written_in_a_form_read_edited_and_removed(table):
    volt, posted = table.volt, len(table.public())
    saved = await volt.submit(
        await volt.invoke("note add"), "Plan", "Dig.\r\n\r\n\r\n@everyone *run*"
    )
    card = await volt.press(saved, "Open")
    assert card.ephemeral
    assert "Dig.\n\n@\N{ZERO WIDTH SPACE}everyone \\*run\\*" in text(card)
    await volt.fill(card, "Edit…", "Better plan", LONG)
    await table.restart()
    card = await volt.run("note show", note="better")
    first = text(card)
    assert missing(first + text(await volt.press(card, "Next")), *LONG.split()) == []
    assert (
        "word7 "
        in attached(table, await volt.press(await volt.run("note list"), "Save as a file"))[
            1
        ].decode()
    )
    await volt.press(await volt.run("note remove", note="plan"), "Remove it")
    assert (await titles(volt), len(table.public())) == ([], posted)
    assert table.sql("SELECT * FROM journal WHERE instr(events || changes, 'word7')") == []


@pytest.mark.parametrize(
    ("author", "to", "readers", "sent_to"),
    [
        ("gm", "Nobody", ["gm"], []),
        ("gm", "The table", ["gm", "volt", "brick"], ["table"]),
        ("gm", "Volt", ["gm", "volt"], ["volt"]),
        ("volt", "Nobody", ["volt"], []),
        ("volt", "gms", ["gm", "volt"], ["gm"]),
        ("volt", "Brick", ["gm", "volt", "brick"], ["brick"]),
    ],
)
async def test_it_is_its_authors_until_shared(table, author, to, readers, sent_to):
    seats = {name: getattr(table, name) for name in ("gm", "volt", "brick")}
    await seats[author].run("note add", title="Letter", text="Flee tonight", file=picture())
    assert (await seats[author].run("note share", note="Letter", to=to)).ephemeral
    places = {"table": table.public(), **{name: seat.dms for name, seat in seats.items()}}
    got = {name: m for name, sent in places.items() for m in sent if "Flee tonight" in text(m)}
    assert list(got) == sent_to
    for message in got.values():
        assert colour_of(files_of(table, message)["picture.webp"]) == RED
    assert [name for name, seat in seats.items() if await titles(seat)] == readers
    for name, seat in seats.items():
        assert mentions(await seat.run("note show", note="Letter"), "Flee") == (name in readers)
        assert mentions(await seat.run("note search", words="flee"), "Letter") == (name in readers)


async def test_one_gms_own_note_is_not_anothers(table):
    await table.gm.run("campaign gms", add=table.brick.member)
    await table.gm.run("note add", title="Traitor", text="It is Brick")
    seen = [await table.brick.run("gm undo"), await log(table.brick, secrets=True)]
    seen += [
        (await export(table.brick))[1].decode(),
        await table.brick.run("note search", words="is"),
    ]
    assert_only_in((await export(table.gm))[1].decode(), "Traitor", hidden_from=seen)


async def test_a_reader_cannot_change_it_and_loses_it_when_it_is_taken_back(table):
    await table.gm.run("note add", title="Letter", text="Flee")
    await table.gm.pick(await table.gm.run("note show", note="Letter"), "Volt")
    await table.gm.run("note share", note="Letter", to="Brick")
    card = await table.volt.run("note show", note="Letter")
    assert not {"Edit…", "Remove…"} & set(labels(card))
    assert not mentions(card, "Brick")
    for command, options in [("edit", {"text": "Stay"}), ("share", {}), ("remove", {})]:
        assert "Only its author" in await table.volt.refused(
            f"note {command}", note="Letter", **options
        )
    [key] = (await table.volt.suggestions("note show", "note")).values()
    await table.gm.run("note share", note="Letter", to="Nobody")
    assert "isn't shared with you" in await table.volt.refused("note show", note=key)


async def test_a_private_threads_table_is_those_in_its_scene(table):
    aside = table.gm.at(await table.thread("aside", table.volt, private=True))
    await aside.run("gm scene", name="Cellar", who="Volt")
    await aside.run("note add", title="Scrawl", text="Behind you")
    await aside.run("note share", note="Scrawl")
    assert mentions(table.public(aside.channel)[-1], "Behind you")
    assert (await titles(table.volt), await titles(table.brick)) == (["Scrawl"], [])


async def test_undo_takes_back_a_gms_work_and_passes_over_a_players(table):
    gm = table.gm
    await gm.run("note add", title="Map", text="North", file=picture())
    await gm.run("note edit", note="Map", text="South")
    await gm.run("note share", note="Map")
    await gm.press(await gm.run("note remove", note="Map"), "Remove it")
    await table.volt.run("note add", title="Diary", text="Dear me")
    await gm.undo()
    assert await titles(table.volt) == ["Diary", "Map"]
    await gm.undo()
    assert await titles(table.volt) == ["Diary"]
    assert not any(each.attachments or mentions(each, "South") for each in table.public())
    await gm.undo()
    card = await gm.run("note show", note="Map")
    assert (mentions(card, "North"), list(files_of(table, card))) == (True, ["picture.webp"])
    await gm.undo()
    assert await titles(gm) == []


async def test_a_retried_handout_still_has_its_files(table):
    await table.gm.run("note add", file=("Old map (1).PNG", picture(BLUE)[1]))
    await table.gm.run("note edit", note="Old map", file=("Règles.pdf", b"%PDF-1.7"))
    await table.gm.run("note edit", note="Old map", file=("Old map (1).PNG", picture()[1]))
    table.fail(table.channel, 503)
    await table.gm.run("note share", note="Old map")
    table.mend()
    await table.restart(minutes=1)
    files = files_of(table, table.public()[-1])
    assert list(files) == ["Old-map-1.webp", "Règles.pdf", "Old-map-1-2.webp"]
    assert (colour_of(files["Old-map-1.webp"]), files["Règles.pdf"]) == (BLUE, b"%PDF-1.7")
    assert table.public()[-1].embeds[0].image.url.endswith("Old-map-1.webp")
    await table.gm.pick(await table.gm.run("note show", note="Old map"), "Règles")
    assert len((await table.gm.run("note show", note="Old map")).attachments) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_short_text_file_becomes_the_text(table, encoding):
    await table.gm.run(
        "note add", file=("the_café.TXT", "BMW, says Renée’s\r\ncafé\r\n".encode(encoding))
    )
    card = await table.gm.run("note show", note="the café")
    assert ("Renée’s\ncafé\n" in text(card), card.attachments) == (True, [])


async def test_the_limits_are_refused_and_removing_makes_room(table, monkeypatch):
    volt = table.volt
    assert "8,192 KB" in await volt.refused("note add", file=("a.pdf", bytes(8 * MIB + 1)))
    assert "empty" in await volt.refused("note add", file=("a.pdf", b""))
    await volt.run("note add", file=("big.pdf", bytes(6 * MIB)))
    assert "10 MiB" in await volt.refused("note add", file=("b.pdf", bytes(5 * MIB)))
    await volt.press(
        await volt.press(await volt.run("note show", note="big"), "Remove…"), "Remove it"
    )
    await volt.run("note add", file=("b.pdf", bytes(5 * MIB)))
    assert table.sql("SELECT size FROM file") == [(5 * MIB,)]
    for size in range(1, notes.MAX_FILES):
        await volt.run("note edit", note="b", file=("c.bin", bytes(size)))
    assert "5 files" in await volt.refused("note edit", note="b", file=("c.bin", b"x"))
    monkeypatch.setattr("bot.actions.stored_notes.MAX_A_PERSON", 1)
    assert "Make room" in await volt.refused("note add", text="One more")
    assert "players and GMs" in await table.seat("stranger").refused("note add", text="Hello")


async def test_notes_travel_with_their_readers_and_large_files_come_apart(table, monkeypatch):
    monkeypatch.setattr(packed_files, "_BESIDE_THE_CAMPAIGN", 5000)
    await table.gm.run("note add", title="Letter", text=LONG, file=picture())
    await table.gm.run("note share", note="Letter", to="Volt")
    await table.gm.run("note add", title="Rules", file=("rules.pdf", noise(9000)))
    await table.brick.run("note add", title="Diary", file=("diary.pdf", b"Dear me"))
    result = await table.gm.invoke("campaign export")
    first, second = (attached(table, each) for each in [result.response, *result.followups])
    assert [len(json.loads(data)["files"]) for _, data in (first, second)] == [1, 1]
    gm = table.gm.at(table.guild.create_text_channel("elsewhere"))
    assert "first file first" in await gm.refused("campaign import", file=second)
    await gm.run("campaign import", file=first)
    assert any(mentions(each, "1 file") for each in table.messages(gm.channel))
    assert (await gm.run("note show", note="Rules")).attachments == []
    await gm.run("campaign import", file=second)
    assert await titles(gm) == ["Letter", "Rules"]
    assert files_of(table, await gm.run("note show", note="Rules")) == {"rules.pdf": noise(9000)}
    await gm.run("character lend", character="Volt", to=table.volt.member, for_good=True)
    card = await table.volt.at(gm.channel).run("note show", note="Letter")
    assert colour_of(files_of(table, card)["picture.webp"]) == RED
    await delete(gm)
    await delete(table.gm)
    assert table.sql("SELECT id FROM note UNION SELECT size FROM file") == []


async def test_erasure_takes_what_was_a_persons_own(table):
    for seat, name, colour in [(table.volt, "Diary", RED), (table.gm, "Map", BLUE)]:
        await seat.run("note add", title=name, file=picture(colour))
        await seat.run("note share", note=name, to="The GMs")
        await seat.run("note add", title="Mine", text=f"<@{seat.id}>")
        await erase(seat)
    assert table.sql("SELECT title, author_id FROM note") == [("Map", None)]
    assert [colour_of(data) for (data,) in table.sql("SELECT data FROM file")] == [BLUE]


def test_a_rule_can_prepare_a_handout_for_the_gms():
    play = Game().play(None, by=GM)
    key = notes.prepare(play, "The letter", "Flee", [("letter.pdf", b"%PDF")])
    note = notes.Note(**play.notes[key])
    assert (notes.may_edit(play, note), notes.may_read(Game().play(None), note)) == (True, False)
    assert play.uploads == {note.files[0].reference: b"%PDF"}


@pytest.mark.parametrize(
    ("command", "options", "title"),
    [
        ("gm npc", lambda words: {"name": "Mara", "field": "notes", "value": words}, "Mara"),
        ("map add", lambda words: {"name": "Mill", "note": words}, "Mill"),
    ],
)
async def test_an_npcs_or_a_places_text_is_a_note(table, command, options, title):
    gm = table.gm
    card = await gm.run(command, **options("Owes Volt"))
    assert line_with(await gm.run("note search", words="owes"), "Owes Volt")
    await gm.fill(await gm.press(card, "Note"), "Edit…", title, "Owes\nBrick")
    await gm.run("note edit", note=title, file=picture())
    card = await gm.run(command, **options(LONG[:3000]))
    assert missing(card, "word1", "word300") == ["word300"]
    whole = await gm.press(card, "Note")
    assert (mentions(whole, "word300"), len(whole.attachments)) == (True, 1)
    assert table.sql("SELECT id FROM campaign WHERE instr(state, 'word300')") == []
    await gm.undo()
    assert mentions(await gm.run("note show", note=title), "Owes\nBrick")
    assert (await titles(gm), await titles(table.volt)) == ([title], [])
    await gm.run(command, **options("none"))
    assert await titles(gm) == []


async def test_a_clue_is_revealed_by_either_command(table):
    gm = table.gm
    await gm.press(await gm.run("plot clue", text=LONG[:3000]), "Tell the table")
    assert mentions(await table.volt.press(table.public()[-1], "Read it all"), "word300")
    await gm.run("plot clue", text="A red glove")
    assert not mentions(await table.volt.run("note list"), "glove")
    await gm.run("note share", note="glove")
    assert mentions(await table.volt.run("plot show"), "glove")
    await gm.run("plot remove", entry="word1")
    assert await titles(table.volt) == ["Clue: A red glove"]


async def test_notes_of_one_title_are_told_apart_by_how_they_begin(table):
    for words in ("Take the bridge", "Wait for dawn"):
        await table.volt.run("note add", title="Plan", text=words)
    assert "2 notes are called “Plan”" in await table.volt.refused("note show", note="pla")
    offered = await table.volt.suggestions("note show", "note")
    [label] = [each for each in offered if "Wait for dawn" in each]
    for typed in (label, offered[label]):
        assert mentions(await table.volt.run("note show", note=typed), "Wait for dawn")
    listed = await table.volt.run("note list")
    assert mentions(await table.volt.pick(listed, "Plan · Take the bridge"), "Take the bridge")
