from tests.support.games.squad import BO
from tests.support.table import labels, text


async def test_from_creation_to_a_turning(empty_table):
    table = empty_table
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("campaign start", game="squad")
    await gm.run("squad origin", 2, roll=True)
    assert "After the bomb" in text(table.latest("How it began"))

    card = await ada.press(table.latest("begins"), "Make a character")
    for pick in ["Survival", "Health", "Persona", "Weapon", "Medicine"]:
        card = await ada.press(card, pick)
    await ada.fill(card, "Finish", "Ada", "Shotgun", "Bandages")
    sheet = text(table.latest("Ada joins"))
    assert "Survival d10 · Health d8\nIntellect d4 · Persona d6\n14/14 HP" in sheet
    await bo.run("character random", *BO, name="Bo")

    await gm.run("squad fight", 9, 2, zombie="Typical", count=2)
    assert "Ada's turn" in text(table.board)
    hit = await ada.press(table.board, "Attack", 4, 6)
    assert "Ada hits Typical zombie 1" in text(hit)
    assert "falling apart" in text(table.board)

    await table.restart(minutes=30)
    await gm.press(table.board, "GM: Zombies' turn", 5, 4, 2, 1, 3)
    assert "bites Ada for 4" in text(table.latest("zombies attack"))
    assert "Health d8 🎲 2 against 4\n↳ Countdown d8 🎲 1" in text(gm.dms[-1])
    await bo.pick(table.board, "Typical zombie 2", 8, 10)
    assert "Bo: +10 XP" in text(table.latest("Bo destroys"))

    assert "Round 2" in text(table.board)
    await ada.run("squad heal", 3)
    await gm.press(table.board, "GM: Zombies' turn", 1)
    await bo.press(table.board, "Attack", 4, 4)
    assert "2 rounds" in text(table.latest("The fight is over"))
    assert not any("⚔️" in text(each) for each in table.public())
    assert "Due to turn" in text(gm.dms[-1])
    assert not any("countdown" in text(each).lower() for each in table.public())

    await gm.press(gm.dms[-1], "Reveal: Ada turns", 7)
    assert "Here they come: Ada" in text(table.latest("Ada turns"))
    assert "`4` 🧟 Ada" in text(table.board)
    assert "is turned" in await ada.refused("squad task", ability="persona")
    assert labels(await ada.run("character show")) == []
