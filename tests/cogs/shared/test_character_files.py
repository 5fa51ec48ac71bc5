import json

import pytest

from rules.transfer.character_files import MAX_BYTES
from tests.support.meaning import line_with


async def export(table, seat, **options):
    [file] = (await seat.run("character export", **options)).attachments
    return file.filename, table.env.backend.cdn.get(file.url)


@pytest.fixture
async def elsewhere(table):
    channel = table.guild.create_text_channel("elsewhere")
    await table.gm.at(channel).run("campaign start")
    return channel


async def test_a_round_trip_is_equal(table, elsewhere):
    await table.volt.run("gear add", item="Handgun")
    await table.volt.run("stress bond", name="Zoë", story="«Twins»")
    await table.volt.run("damage", amount=15)
    await table.volt.run("power soak", power="Energy")
    await table.volt.run("zombie bite", 1)
    name, data = await export(table, table.volt)
    assert name == "volt.json"
    assert b"secrets" not in data
    await table.volt.at(elsewhere).run("character import", file=(name, data))
    assert await export(table, table.volt.at(elsewhere)) == (name, data)


async def test_a_gms_copy_carries_the_bite_onto_another_clock(table, elsewhere):
    await table.volt.run("zombie bite", 6, 4)
    file = await export(table, table.gm, character="Volt")
    assert file[0].startswith("SPOILER_")
    assert "GM's copy" in await table.volt.at(elsewhere).refused("character import", file=file)
    gm = table.gm.at(elsewhere)
    await gm.press(await gm.run("time set", day=9), "Run through")
    card = await gm.run("character import", file=file)
    assert card.ephemeral
    assert line_with(card, 9, "12:00")
    assert line_with(await gm.run("zombie infections"), "Volt", 8)


async def test_a_file_reads_the_same_however_it_was_saved(table):
    _, data = await export(table, table.volt)
    saved = data.decode().replace("\n", "\r\n")
    for encoding in ["utf-8-sig", "utf-16"]:
        await table.brick.run(
            "character import", file=("v.txt", saved.encode(encoding)), name=encoding
        )
        assert table.sheet(encoding) == table.sheet("Volt")


def changed(path, value):
    def change(document):
        *parents, key = path
        holder = document
        for parent in parents:
            holder = holder[parent]
        holder[key] = value
        return json.dumps(document).encode()

    return change


BAD_FILES = [
    (changed(["sheet", "scores", "courage"], 99), "sheet.scores.courage"),
    (changed(["sheet", "scores"], {"courage": 5}), "athletics is missing"),
    (changed(["sheet", "powers", 0, "base_rank"], "high"), "sheet.powers.0.base_rank"),
    (changed(["sheet", "strss"], 1), "sheet.strss"),
    (changed(["sheet", "gear"], [{"name": "Gun", "damage": "9999d9999"}]), "sheet.gear.0.damage"),
    (changed(["sheet", "flaws"], ["x" * 51]), "sheet.flaws.0"),
    (changed(["context", "time"], "noon"), "context.time"),
    (changed(["name"], " "), "name"),
    (changed(["portrait"], "file:///a.png"), "portrait"),
    (changed(["version"], 99), "newer release"),
    (changed(["game"], "chess"), "for chess"),
    (lambda _: b'{"format": "superdead-bot character",\n?', "line 2"),
    (lambda _: b'{"a": 1, "a": 2}', "twice"),
    (lambda _: b"[]", "isn't one of my exports"),
    (lambda _: b"[" * 100_000, "too deeply"),
    (lambda _: b'{"name": "Zo\xeb"}', "UTF-8"),
    (lambda _: b" " * (MAX_BYTES + 1), "up to 256 KB"),
]


async def test_a_bad_file_changes_nothing_and_names_its_fault(table):
    _, data = await export(table, table.volt)
    for damage, cause in BAD_FILES:
        file = ("volt.json", damage(json.loads(data)))
        said = await table.brick.refused("character import", file=file, name="New")
        assert cause in said.replace("\\", "")
