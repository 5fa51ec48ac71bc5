import json

from rules.games.squad.rolls.tasks import Asked, Tried
from rules.games.squad.world.origins import Outbreak
from rules.games.squad.world.vehicles import Parked
from tests.support.games.squad import countdowns
from tests.support.meaning import card_of, event, line_with, mentions, shown
from tests.support.table import labels, text


async def test_each_game_points_to_its_own_commands(table):
    assert "Use /squad" in await table.volt.refused("zombie bite")
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other.run("campaign start")
    assert "plays Super Dead" in await other.refused("squad rest")


async def test_a_written_origin(table):
    assert event(await table.volt.run("squad origin"), Outbreak).origin == ""
    assert "GMs can" in await table.volt.refused("squad origin", origin="Bees")
    await table.gm.run("squad origin", origin="Bees")
    assert "Bees" in text(await table.volt.run("squad origin"))


async def test_a_survivor_from_paper(table):
    async def type_in(*answers):
        form = await table.volt.invoke("character create", paper=True)
        return text(await table.volt.submit(form, "Cy", *answers))

    assert "four dice" in await type_in("d4 d6", "Axe, weapon", "Coat, armour")
    assert "d7" in await type_in("d4 d6 d7 d8", "Axe, weapon", "Coat, armour")
    assert "after a comma" in await type_in("4 6 8 10", "Axe", "Coat, armour")
    assert mentions(await type_in("D4, 6, d8, d10", "Axe, weapon", "Coat, armo"), "Cy", 13)
    assert (table.sheet("Cy")["health"], table.sheet("Cy")["damage"]) == (6, 0)


async def test_tasks_xp_and_the_sheets_buttons(table):
    assert "can't reach 6" in await table.volt.refused(
        "squad task", ability="persona", difficulty="hard"
    )
    task = await table.volt.run("squad task", 6, ability="persona", difficulty="hard", steps=1)
    tried = event(task, Tried)
    assert (tried.name, tried.what, tried.check.passed) == ("Ada", "Persona", True)
    assert (tried.check.die, tried.check.face, tried.check.target) == (6, 6, 6)
    assert mentions(await table.volt.press(task, "Why?"), "d4", "d12")  # from our ruling
    await table.gm.run("gm xp", amount=300)
    sheet = await table.volt.run("character show")
    tried = event(await table.volt.press(sheet, "Health", 3), Tried)
    assert (tried.name, tried.check.passed) == ("Ada", False)
    await table.volt.press(sheet, "Raise Persona (300 XP)")
    assert (table.sheet("Ada")["persona"], table.sheet("Ada")["xp"]) == (6, 0)


async def test_a_group_task(table):
    await table.gm.run("gm ask", attribute="persona", difficulty="hard")
    asked = shown(table, Asked)
    assert (asked.results["Ada"], asked.group.target) == ((4, None), 6)
    await table.volt.press(card_of(table, Asked), "Roll", 4)
    assert "no survivor left" in text(await table.volt.press(card_of(table, Asked), "Roll"))
    await table.gm.press(card_of(table, Asked), "GM: roll the rest", 1)
    assert labels(card_of(table, Asked)) == ["Why?"]
    await table.gm.undo()
    assert shown(table, Asked).results["Bo"] == (4, None)


async def test_a_group_task_warns_of_a_die_that_is_too_small(table):
    await table.gm.run("gm ask", attribute="persona", difficulty="hard")
    assert "can't reach" in line_with(card_of(table, Asked), "Ada", "d4")


async def test_stuff_and_waking_a_friend(table):
    await table.volt.run("squad take", name="Torch", kind="weapon", die=6, deals="fire")
    await table.volt.run("squad drop", name="Shotgun")
    assert list(await table.volt.suggestions("squad attack", "with")) == ["Torch"]
    assert "from -10 to 15" in await table.brick.refused("character set", name="hp", value="16")
    await table.brick.run("character set", name="hp", value="-2")
    assert "out cold" in await table.brick.refused("squad task", ability="health")
    assert line_with(await table.volt.run("squad heal", 3, patient="Bo"), 1, 15)


async def test_only_a_gms_file_carries_the_infection(table):
    async def export(seat):
        answer = await seat.run("character export", character="Ada")
        stored = table.env.backend.get_message(answer.channel_id, answer.id)
        return table.env.backend.cdn.get(stored.attachments[0]["url"])

    await table.volt.run("squad hurt", 2, 7, damage=4, bite="weak")
    assert "secrets" not in json.loads(await export(table.volt))
    data = await export(table.gm)
    await table.gm.run("character import", file=("ada.json", data), name="Twin")
    assert table.sheet("Twin") == table.sheet("Ada")
    assert countdowns(table) == {"Ada": 7, "Twin": 7}
    assert line_with(await table.gm.run("squad infections"), "Twin", 7)
    bent = ("ada.json", data.replace(b'"health": 8', b'"health": 7'))
    assert "sheet.health" in await table.gm.refused("character import", file=bent, name="Odd")


async def test_a_vehicle_from_the_lot_to_the_ditch(table):
    assert "GMs can" in await table.volt.refused("squad vehicle", name="Bus")
    await table.gm.run("squad vehicle", like="Bus")
    bus = shown(table, Parked).vehicle
    assert (bus.name, bus.handling) == ("Bus", None)
    assert event(await table.volt.run("squad ride", vehicle="Bus"), Parked).aboard == ["Ada"]
    await table.gm.run("squad vehicle", name="Bus", handling=4, protection=8, weight=9000)
    drive = await table.volt.run("squad drive", 4)
    assert line_with(drive, "Bus", "Handling", "d4")
    assert event(drive, Tried).check.face == 4
    await table.gm.run("squad vehicle", name="Bus", damage=16)
    assert "wrecked" in await table.volt.refused("squad drive")
    assert shown(table, Parked).vehicle.damage == 16
    assert line_with(await table.brick.run("squad vehicle"), "Bus", 16)
    await table.gm.run("squad vehicle", name="Bus", remove=True)
    assert "on foot" in await table.volt.refused("squad drive")
