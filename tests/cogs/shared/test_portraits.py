import json
from io import BytesIO
from random import Random

import discord
import pytest
from PIL import Image

from cogs.kit.pictures import shrunk
from rules.core.refusal import Refusal
from rules.registry import GAMES
from tests.support.pictures import BLUE, RED, colour_of, picture, portrait_on, saved
from tests.support.record import attached, export
from tests.support.table import text
from tests.support.twins import play_twins


def stored(table):
    return table.sql("SELECT count(*) FROM file")[0][0]


async def test_a_portrait_shows_on_that_characters_sheet_and_rolls_alone(table):
    assert portrait_on(table, await table.volt.run("character portrait", picture=picture())) == RED
    await table.restart(minutes=60 * 24 * 30)
    assert portrait_on(table, await table.brick.run("character show", character="Volt")) == RED
    assert portrait_on(table, await table.volt.run("save", 3, attribute="courage")) == RED
    assert portrait_on(table, await table.volt.run("roll", 3, dice="1d6")) == RED
    assert portrait_on(table, await table.brick.run("save", 3, attribute="courage")) is None
    assert portrait_on(table, await table.gm.run("roll", 3, dice="1d6")) is None


@pytest.mark.parametrize(
    ("game", "command", "options"),
    [
        ("squad", "squad task", {"ability": "health"}),
        ("armies", "armies check", {"skill": "Body"}),
        ("undead", "undead roll", {"action": "smash"}),
    ],
)
async def test_it_shows_on_a_roll_in_every_game(table, monkeypatch, game, command, options):
    seat = table.volt.at(table.guild.create_text_channel(game))
    await table.gm.at(seat.channel).run("campaign start", game=GAMES[game].key)
    monkeypatch.setattr(table.dice, "randint", Random(1).randint)
    await seat.run("character random", name="Ash_Lee")
    await seat.run("character portrait", picture=picture())
    assert portrait_on(table, await seat.run(command, **options)) == RED


async def test_a_link_still_works_and_shows_on_rolls(table):
    await table.volt.run("character set", name="portrait", value="https://example.com/a.png")
    card = await table.volt.run("save", 3, attribute="courage")
    assert (card.embeds[0].thumbnail.url, card.attachments) == ("https://example.com/a.png", [])


async def test_a_retried_post_still_has_it(table):
    await table.volt.run("character portrait", picture=picture())
    table.fail(table.channel, 503)
    await table.gm.run("character import", file=await character(table), name="Twin")
    table.mend()
    await table.restart(minutes=1)
    assert portrait_on(table, table.latest("Twin joins")) == RED


async def test_a_card_goes_without_it_where_files_are_forbidden(table):
    overwrites = {table.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = table.guild.create_text_channel("bare", overwrites=overwrites)
    await table.volt.run("character portrait", picture=picture())
    file = await character(table)
    await table.gm.at(channel).run("campaign start")
    assert (
        portrait_on(table, await table.volt.at(channel).run("character import", file=file)) is None
    )
    table.fail(channel, 403, 50013, times=1)
    await table.gm.at(channel).run("character import", file=file, name="Twin")
    assert "Twin joins" in text(table.public(channel)[-1])
    assert portrait_on(table, table.public(channel)[-1]) is None


async def test_undo_brings_back_the_old_one_and_withdraws_the_new(table):
    await table.volt.run("character portrait", picture=picture())
    card = await table.volt.run("character portrait", picture=picture(BLUE))
    await table.gm.undo()
    assert portrait_on(table, await table.volt.run("character show")) == RED
    assert portrait_on(table, next(each for each in table.public() if each.id == card.id)) is None
    await table.brick.run("character portrait", picture=picture((0, 0, 0)))
    assert stored(table) == 2


async def character(table):
    return attached(table, await table.volt.run("character export"))


async def test_it_travels_with_a_character_and_with_a_campaign(table):
    await table.volt.run("character portrait", picture=picture())
    await table.gm.run("gm npc", name="Mara", like="Soldier")
    await table.gm.run("character portrait", picture=picture(BLUE), character="Mara")
    gm = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await gm.run("campaign import", file=await export(table.gm))
    assert portrait_on(table, await gm.run("character show", character="Volt")) == RED
    assert portrait_on(table, await gm.run("gm npc", name="Mara")) == BLUE
    seat = table.volt.at(table.guild.create_text_channel("third"))
    await table.gm.at(seat.channel).run("campaign start")
    assert (
        portrait_on(table, await seat.run("character import", file=await character(table))) == RED
    )


async def test_a_file_cannot_name_a_picture_that_it_does_not_hold(table):
    await table.volt.run("character portrait", picture=picture())
    name, data = await character(table)
    document = json.loads(data)
    [reference] = document["files"]
    for files, fault in [
        ({}, "isn't among"),
        ({reference: "AAAA"}, "changed"),
        ({reference: "é"}, "Base64"),
    ]:
        file = name, json.dumps({**document, "files": files}).encode()
        assert fault in await table.brick.refused("character import", file=file, name="Copy")
    assert "Upload" in await table.brick.refused("character set", name="portrait", value=reference)


async def test_only_its_player_or_a_gm_changes_it(table):
    await table.gm.run("gm npc", name="Mara", field="met", value="yes")
    for name, why in [("Volt", "isn't yours"), ("Mara", "Only a GM")]:
        assert why in await table.brick.refused(
            "character portrait", picture=picture(), character=name
        )
    assert "PNG" in await table.volt.refused("character portrait", picture=("a.png", b"<svg/>"))
    assert stored(table) == 0


async def test_an_erased_players_portraits_go_with_them(table):
    await table.volt.run("character portrait", picture=picture())
    await table.volt.run("character portrait", picture=picture((0, 0, 0)))
    await table.brick.run("character portrait", picture=picture(BLUE))
    await table.volt.press(
        await table.volt.press(await table.volt.run("privacy"), "Erase me…"), "Erase me"
    )
    assert [colour_of(data) for (data,) in table.sql("SELECT data FROM file")] == [BLUE]


async def test_the_table_learns_nothing_of_an_unmet_npcs_portrait(tmp_path):
    async def game(table, colour):
        await table.gm.run("gm npc", name="Mara", like="Soldier")
        if colour:
            await table.gm.run("character portrait", picture=picture(colour), character="Mara")
        await table.gm.run("save", 3, attribute="courage", character="Mara")
        await table.volt.run("character show", character="Mara")
        await table.volt.run("character portrait", picture=picture(), character="Mara")

    await play_twins(tmp_path, game, RED, None)


def sideways():
    image, tags = Image.new("RGB", (800, 400), RED), Image.Exif()
    tags[0x0112], tags[0x010F] = 6, "A phone"
    return saved(image, "JPEG", exif=tags)


@pytest.mark.parametrize(
    ("data", "size", "colour"),
    [
        (sideways(), (128, 256), RED),
        (saved(Image.new("RGB", (40, 30), RED), "GIF"), (40, 30), RED),
        (saved(Image.new("RGB", (512, 512), RED).convert("CMYK"), "JPEG"), (256, 256), RED),
        (saved(Image.new("I;16", (64, 64), 100 * 256)), (64, 64), (100, 100, 100)),
        (saved(Image.new("RGBA", (3000, 2), (*RED, 255)), "WEBP"), (256, 1), RED),
    ],
    ids=["sideways", "gif", "cmyk", "16 bits", "a strip"],
)
def test_a_picture_is_kept_small_upright_and_without_its_tags(data, size, colour):
    small = shrunk(data, 256)
    assert (Image.open(BytesIO(small)).size, colour_of(small)) == (size, colour)
    assert b"A phone" not in small


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (saved(Image.new("1", (6000, 6000))), "million pixels"),
        (picture()[1][:200], "damaged"),
        (b"", "PNG"),
    ],
    ids=["huge", "cut short", "empty"],
)
def test_a_picture_that_cannot_be_used_is_refused(data, why):
    with pytest.raises(Refusal, match=why):
        shrunk(data, 256)
