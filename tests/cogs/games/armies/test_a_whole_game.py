import json

from tests.support.record import export, log
from tests.support.table import labels, text


def said(table, words):
    return [each for each in table.public() if words in text(each)]


async def test_from_a_gunshot_to_a_fallen_hideout(table):
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("supplies start", scenario="action", nourishment=3, ammunition=3, gasoline=4)
    await ada.run("armies feel", feeling="steady hands", points=10, about="Bo")

    await bo.run("armies search", 34, name="The school")
    await bo.fill(table.latest("🏚️"), "Name a defense", "Barred windows")
    await ada.press(table.latest("🏚️"), "Lead all", 43)
    assert "against 50" in text(table.latest("Ada: strong success"))
    assert "rating 41\nDefenses: Barred windows\nEscape handles: 2" in text(table.latest("🏚️"))

    await ada.run("armies attack", 12, weapon="handgun")
    await gm.press(gm.dms[-1], "Roll for a horde", 71, 6)
    await table.wait(seconds=59)
    assert not said(table, "A horde is here")
    await table.wait(seconds=2)
    assert table.pinged(said(table, "A horde is here, rating 71")[0]) >= {ada.id, bo.id}
    assert "41, wearing down" in text(table.latest("Horde:"))

    await gm.press(table.latest("Horde:"), "GM: Ten minutes", 35, 4)
    assert "41 → 33" in text(table.latest("10 minutes in"))
    assert "71 → 79" in text(table.latest("10 minutes in"))
    assert "It can't hold" in text(table.latest("🏚️"))
    await table.restart(minutes=3)
    assert not said(table, "The school falls")
    await table.wait(seconds=61)
    assert said(table, "The school falls")
    assert "fallen" in text(table.latest("🏚️"))
    assert "In its reach: Ada, Bo" in text(table.latest("Horde:"))

    await gm.press(table.latest("Horde:"), "GM: Ten minutes", 90)
    await bo.press(table.latest("has Bo"), "Escape handle")
    await ada.press(table.latest("has Ada"), "Dodge", 20)
    assert labels(table.latest("has Ada")) == ["Escape handle", "Take it", "Why?"]
    await ada.press(table.latest("has Ada"), "Take it", 55)
    assert "it is a bite" in text(table.latest("Ada is badly hurt"))
    assert table.sheet("Bo")["condition"] == "unhurt"
    screen = text(await gm.run("gm screen"))
    assert "Ada: 21 of 60 wound points" in screen
    assert "Ada: infected · ▰▰▱▱▱ 2" in screen

    await gm.run("armies flee")
    await ada.press(table.latest("Run!"), "Roll", 10, 20)
    await bo.press(table.latest("Run!"), "Roll", 77, 20)
    rest = await gm.press(gm.dms[-1], "Ammunition")
    await gm.press(rest, "Medicine")
    assert "a crisis is due" in text(gm.dms[-1])
    assert "A last round" in text(await bo.run("supplies check", track="ammunition"))
    await bo.press(table.latest("Helplessness, rank 4"), "Roll", 90)
    await bo.press(table.latest("Helplessness, rank 4"), "Panic")
    assert table.sheet("Bo")["meters"] == {"helplessness": {"hardened": 0, "failed": 1}}

    await gm.run("armies fester", 41)
    await gm.run("armies expose", 88, 45, character="Ada", exposure="scratch")
    await gm.press(gm.dms[-1], "Reveal: Ada dies")
    assert "Ada rises" in text(table.latest("Ada dies"))
    assert "Ada" in text(table.board)
    record = await log(bo)
    assert "The school falls" in record
    assert "notch" not in record


async def test_a_campaign_moves_in_the_middle_of_a_siege(table):
    gm, ada = table.gm, table.volt
    await gm.run("supplies start", scenario="doomsday", nourishment=5, ammunition=4, gasoline=4)
    await gm.run("armies hideout", rating=30, handles=1)
    await ada.press(table.latest("🏚️"), "Go out")
    await gm.run("armies horde", 9, rating=64)
    await gm.press(table.latest("Horde:"), "GM: Start clock")
    await gm.run("armies hurt", character="Bo", damage=9, dodge=True)
    await gm.run("armies hurt", 99, character="Ada", damage=9, contact="bite")
    await gm.run("armies fight", count=2)
    await gm.run("gm ask", attribute="Notice")
    await gm.run("armies noise", 30, 2, 12)
    await ada.run("armies check", 90, skill="Notice")
    name, data = await export(gm)

    table.channel = table.guild.create_text_channel("elsewhere")
    heir = table.seat("heir")
    await heir.run("campaign import", file=(name, data))
    before, after = (json.loads(each) for each in [data, (await export(heir))[1]])
    assert {**after, "record": []} == {**before, "record": []}
    await gm.run("session pause")
    await heir.run("session resume")
    await heir.press(table.latest("catches Bo"), "Escape handle")
    await heir.press(table.latest("Ada: failure"), "Fear: reroll", 5)
    await heir.press(table.latest("Everyone: Notice"), "GM: roll the rest", 5, 6)
    await table.wait(minutes=9, seconds=1)
    assert "Shambler 4" in text(table.board)
    assert "fallen" in text(table.latest("🏚️"))

    before["state"]["wounds"] = {"nobody": 3}
    lost = heir.at(table.guild.create_text_channel("third"))
    broken = ("broken.json", json.dumps(before).encode())
    assert "no survivor “nobody”" in await lost.refused("campaign import", file=broken)
