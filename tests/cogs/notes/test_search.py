import pytest

from db.queries.search import matches, words_in
from tests.support.meaning import line_with, mentions, missing
from tests.support.pictures import RED, colour_of, files_of, picture
from tests.support.record import export, kick_off, log
from tests.support.table import labels, text
from tests.support.twins import play_twins


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("CAFE", [0]),
        ("zomb renee", [0]),
        ("Renée’s", [0]),
        ("мост", [1]),
        ("किताब", [1]),
        ('"mill" OR NOT* (title:x', []),
        ("。", []),
        ("mill, 12!", [1]),
    ],
)
def test_words_are_found_by_their_beginnings_whatever_their_case_or_accents(question, found):
    texts = [("Renée’s café", "Zombies inside"), ("The mill", "Мосты 12 किताब")]
    assert list(matches(words_in(question), texts, 10)) == found


async def test_notes_come_first_then_the_record_from_its_end_in_pages(table):
    for number in range(5):
        await kick_off(table.gm) if number % 2 else None
        await table.gm.run("gm scene", name=f"Mill {number}")
        await table.volt.run("note add", title=f"Note {number}", text="Of the *mill*")
    await table.gm.run("gm scene", name="Mill undone")
    await table.gm.undo()
    card = await table.volt.run("note search", words="mill")
    words = text(card)
    places = [words.index(each) for each in ["Note 0", "Note 4", "Mill 4", "Mill 3"]]
    assert (places, "undone" in words) == (sorted(places), False)
    assert line_with(card, "Mill 4", "session 2")
    last = await table.volt.press(card, "Next")
    assert (mentions(last, "Mill 0"), "Next" in labels(last)) == (True, False)
    assert "Type a word" in await table.volt.refused("note search", words="?!")


async def test_a_secret_changes_no_result_count_or_order(tmp_path):
    async def game(table, secrets):
        await table.gm.run("gm scene", name="The old mill")
        for number in range(9):
            await table.volt.run("note add", title=f"N{number}", text="old " * number + "mill")
            if number < secrets:
                await table.gm.run("note add", title=f"A{number}", text="old old", file=picture())
                await table.gm.run("note share", note=f"A{number}", to="The GMs")
                await table.gm.run("map add", name=f"Mill {number}", note="An old mill")
                await table.gm.run("plot clue", text="The mill is old " * 30)
                await table.gm.run("timer start", label="Old mill", time="9h")
        for seat in (table.volt, table.gm):
            await seat.run("note search", words="old mill")
            await seat.run("note list")
            await seat.run("note show", note="A0")
            await seat.suggestions("note show", "note")
        await table.volt.press(await table.volt.run("note search", words="old mill"), "Next")
        await table.volt.run("note add", title="A0", file=picture())
        await table.volt.run("campaign log")

    await play_twins(tmp_path, game, 0, 2)


async def add(seat, message):
    return (await seat.right_click(message, "Add to the record")).response


async def test_any_message_can_be_added_to_the_record(table):
    words = f"I bar the *door*, <@{table.brick.id}>. " + "And wait. " * 50 + "Then dawn."
    said = await table.volt.member.send(table.channel, words, attachments=[picture()])
    card = await add(table.brick, said)
    assert (card.ephemeral, table.pinged(card)) == (False, set())
    assert colour_of(*files_of(table, await table.gm.press(card, "Open")).values()) == RED
    moved = table.gm.at(table.guild.create_text_channel("moved"))
    await moved.run("campaign import", file=await export(table.gm))
    for seat in (table.volt, moved):
        record = await log(seat)
        assert missing(record, "**Volt**", "\\*door\\*, Brick.", "Then dawn.") == []
        assert str(table.brick.id) not in record
    assert mentions(await table.volt.run("note search", words="dawn"), "Volt")
    await table.gm.undo()
    assert "dawn" not in await log(table.volt)


async def test_a_private_card_or_a_stranger_adds_nothing(table):
    secret, before = await table.gm.run("gm screen"), table.journal_length()
    assert "Only you" in text(await add(table.gm, secret))
    assert "players and GMs" in text(await add(table.seat("stranger"), table.public()[0]))
    assert table.journal_length() == before
