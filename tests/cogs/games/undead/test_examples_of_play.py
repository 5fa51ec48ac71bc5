"""The book's three examples, with its pools and results."""

import pytest

from tests.support.games.undead import FIRST_DEFENSES, board
from tests.support.table import text

SIBLINGS = {
    "Blue Skull": ("Lich, skeletal, Dark Warding", "invoke, trick, command, scan, smash"),
    "Spindle": ("Lurker, amalgam, Venom", "skulk, horrify, finesse, scan, trick"),
    "Sir Lucious": ("Revenant, skeletal, Nemesis", "smash, command, invoke, scan, horrify"),
}


@pytest.fixture
async def table(empty_table):
    table = empty_table
    table.skull, table.spindle, table.lucious = table.volt, table.brick, table.seat("lucious")
    await table.gm.run("campaign start", game="undead")
    for seat, (name, answers) in zip(
        [table.skull, table.spindle, table.lucious], SIBLINGS.items(), strict=True
    ):
        await seat.submit(await seat.invoke("character create", paper=True), name, *answers, "", "")
    await table.gm.run("conquest setup", *FIRST_DEFENSES, theme="Doom", focus="corruption")
    await table.gm.run("conquest raid", domain="horde", plan="unleash", zombies=True)
    return table


async def finish_the_first_raid(table):
    await table.gm.run("conquest end", won=False)
    await table.gm.run("conquest aftermath", 6, 6, dice=2)


async def test_return_of_the_undead(table):
    skull, spindle, lucious = table.skull, table.spindle, table.lucious
    assert "dominant" in text(await lucious.run("undead zombie", 6, best="skulk"))
    assert "Agree with the GM" in text(await spindle.run("undead zombie", 4, best="horrify"))
    burned = await spindle.run("undead roll", 1, 3, action="horrify", position="dire")
    assert "destroyed. The next one rises on 2d" in text(burned)
    assert "it is dire" in text(await skull.run("undead zombie", 2, best="smash"))
    bursts = await skull.run("undead roll", 6, 2, action="smash")
    assert "They begin with 1 essence" in text(await skull.press(bursts, "Eat a brain"))
    await lucious.press(await lucious.run("undead roll", 3, 6, action="skulk"), "Eat a brain")
    summons = await skull.run("undead cast", 1, 2, 6, 4, using="resurrection")
    assert "tier 1 spell: success" in text(summons)
    assert "Spindle awakens" in text(await spindle.run("undead zombie", do="awaken"))
    sheets = [table.sheet(name) for name in SIBLINGS]
    assert [(s["zombie"], s["essence"], s["rot"]) for s in sheets] == [(None, 1, 1)] * 3


async def test_a_desperate_assault(table):
    gm, skull, spindle, lucious = table.gm, table.skull, table.spindle, table.lucious
    await finish_the_first_raid(table)
    await gm.run("conquest tide", domain="corruption", do="threaten", threat="Fire artillery")
    assert "An assault is coming" in text(await skull.run("conquest move", 2, move="sow"))
    for domain in ("horde", "horror"):
        await gm.run("conquest roll", 6, domain=domain)
    await skull.press(table.latest("Blue Skull: Sow"), "Shock Brains")
    await gm.press(board(table), "GM: End the phase")
    await gm.pick(await gm.press(board(table), "GM: Corruption raid…"), "Strike", 1)
    assert "Assault on Corruption" in text(board(table))

    using = "Essence, Dark Warding: reflect"
    warded = await skull.run("undead resist", 6, 1, 2, 3, action="invoke", using=using)
    assert "Invoke 3d · Essence +1d" in text(warded)
    assert "rebounds on its caster" in text(warded)

    await lucious.run("character set", name="essence", value="0")
    await gm.run("undead compel", impulse="reverie", character="Sir Lucious")
    lost = text(await lucious.run("undead roll", 5, 2, action="command"))
    assert "mixed" in lost
    assert "+1 essence" in lost
    await lucious.run("undead harm", kind="muscles")

    await gm.run("undead compel", impulse="hunger", character="Blue Skull")
    assert "failure" in text(await skull.run("undead roll", 2, action="smash"))
    await skull.run("undead harm", kind="muscles")
    await gm.run("undead compel", impulse="torment", character="Spindle")
    assert "success" in text(await spindle.run("undead roll", 6, 3, action="horrify"))
    shocks = [table.sheet(name)["shock"] for name in SIBLINGS]
    assert shocks == [["brains", "muscles"], [], ["muscles"]]


async def test_a_kingdom_in_ruin(table):
    gm, skull, spindle, lucious = table.gm, table.skull, table.spindle, table.lucious
    await finish_the_first_raid(table)
    for domain, dice in {"horde": [6], "horror": [6], "corruption": [6, 1]}.items():
        await gm.run("conquest roll", *dice, domain=domain)
    await gm.run("conquest next")
    await gm.run("conquest defense", domain="horde", do="remove", name="Mined")
    await gm.run("conquest defense", domain="horde", do="add", name="Shield wall")
    await gm.run("conquest raid", 4, 4, domain="corruption", plan="unleash")
    await skull.run("undead harm", kind="destroyed")
    await gm.run("conquest end", won=True)
    await lucious.pick(board(table), "Vile Menagerie")

    await gm.run("conquest aftermath", 4, 1, 4, dice=2, faction="horde")
    assert "Shield wall, 1 secret" in text(board(table))
    crept = await spindle.run("conquest move", 6, 1, 1, move="creep", choice="horde")
    assert "is out: Barges of crossbows" in text(crept)
    assert "Raise Blue Skull" in text(
        await skull.run("conquest move", 4, move="reflect", choice="ritual")
    )
    assert "loses Shield wall" in text(await lucious.run("conquest move", 6, 2, move="surge"))
    await spindle.press(board(table), "Roll Horror", 1, 1)
    await skull.press(board(table), "Roll Corruption", 5, 2, 1)
    await gm.press(board(table), "GM: End the phase", 6, 2)
    shown = text(board(table))
    assert "empowered\nAgainst The Toll Wardens\n🛡️ Barges of crossbows\n" in shown
    assert "Threatened: The court fool" in shown
    assert "The Well Sisters\n🛡️ Blessed wells, 1 secret" in shown
    await gm.run("conquest raid", 4, 4, domain="horror", plan="overrun")
    assert "tier 2 monster is here" in text(table.latest("Overrun"))
