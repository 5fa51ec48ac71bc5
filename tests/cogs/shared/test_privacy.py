"""`/privacy`: a person erases themselves while the bot runs, and nobody else."""

import json

import pytest

from bot.ui.cards import Tone
from rules.dice.events import RolledOpenly
from tests.support.meaning import event, missing
from tests.support.record import attached, export, log
from tests.support.table import text

LONG_ROLL = "+".join(["1d1"] * 20) + " my own words"


async def erase(seat):
    asked = await seat.press(await seat.run("privacy"), "Erase me…")
    return await seat.press(asked, "Erase me")


def on_disk(table):
    return b"".join(each.read_bytes() for each in table.database.parent.iterdir())


async def imported(table, change=lambda document: document):
    """The campaign again in another channel, where an heir is its GM and holds everyone."""
    document = change(json.loads((await export(table.gm))[1]))
    heir = table.seat("heir").at(table.guild.create_text_channel("elsewhere"))
    await heir.run("campaign import", file=("game.json", json.dumps(document).encode()))
    return heir


async def test_it_says_what_is_stored_and_asks_before_it_erases(table):
    card = await table.volt.run("privacy")
    assert (card.ephemeral, "Your characters" in text(card)) == (True, True)
    assert "can't be undone" in text(await table.volt.press(card, "Erase me…"))
    await table.volt.press(card, "Keep everything")
    assert table.sheet("Volt")


async def test_a_player_is_erased_in_mid_fight_and_the_others_play_on(table):
    table.dice.free = True
    volt = table.volt
    await table.gm.run("gm whisper", character="Volt", text="Only for you")
    await volt.run("macro save", name="Mine", dice="1d6+1000")
    await volt.at(table.guild.create_text_channel("lobby")).run("roll", dice=LONG_ROLL)
    theirs = await table.brick.run("roll", dice=LONG_ROLL.replace("my own", "other"))
    await table.gm.run("combat start", foes="criminal")
    assert (await erase(volt)).embeds[0].colour.value == Tone.GOOD
    traces = [
        str(volt.id).encode(),
        volt.id.to_bytes(8),
        b"Only for you",
        b"+1000",
        b"my own words",
    ]
    assert [each for each in traces if each in on_disk(table)] == []
    assert missing(table.board, "Volt", "Brick") == ["Volt"]
    [again] = event(await table.brick.press(theirs, "Roll again"), RolledOpenly).result.rolls
    assert again.reading.comment == "other words"
    await table.brick.press(table.board, "Hold")
    assert "once in 10 minutes" in text(await erase(volt))


@pytest.mark.parametrize("file_says_whose", [True, False])
async def test_whispers_in_an_imported_record_go_with_their_reader(table, file_says_whose):
    def as_older_files_are(document):
        for passage in document["record"] if not file_says_whose else []:
            passage.pop("about", None)
        return document

    await table.brick.run("character set", name="name", value="Volt Junior")
    await table.gm.run("gm whisper", character="Volt", text="Elder")
    await table.gm.run("gm whisper", character="Volt Junior", text="Younger")
    if file_says_whose:
        await table.volt.run("character set", name="name", value="Spark")
    heir = await imported(table, as_older_files_are)
    hero = "Spark" if file_says_whose else "Volt"
    await heir.run("character lend", character=hero, to=table.volt.member, for_good=True)
    await erase(table.volt)
    record = await log(heir, secrets=True)
    assert ("Elder" in record, "Younger" in record) == (False, True)
    assert b"Elder" not in on_disk(table)


@pytest.mark.parametrize("alone", [True, False])
async def test_an_importer_takes_their_own_character_and_leaves_the_party(table, alone):
    table.dice.free = True
    heir = await imported(table)
    await heir.run("character random", name="Own")
    await heir.run(
        "character import",
        name="Twin",
        file=attached(table, await table.volt.run("character export")),
    )
    if not alone:
        await heir.run("campaign gms", add=table.gm.member, remove=heir.member)
    await erase(heir)
    party = table.sql("SELECT name, owner_id FROM character WHERE campaign_id = 2 ORDER BY name")
    assert party == [("Brick", 0), ("Twin", 0), ("Volt", 0)]
    listed = await table.volt.at(heir.channel).run("character list")
    assert missing(listed, "Volt", "heir") == ["heir"]


async def test_an_npc_whose_name_is_a_typed_id_stays(table):
    def with_a_typed_id(document):
        key = next(key for key, each in document["characters"].items() if each["name"] == "Volt")
        return json.loads(json.dumps(document).replace(key, "boss"))

    await table.gm.run("gm npc", name="Boss", like="criminal")
    heir = await imported(table, with_a_typed_id)
    await heir.run("character lend", character="Volt", to=table.volt.member, for_good=True)
    await erase(table.volt)
    assert "Boss" in text(await heir.run("gm npc"))
    assert missing(await heir.run("character list"), "Volt", "Brick") == ["Volt"]
