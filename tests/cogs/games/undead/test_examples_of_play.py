"""The book's three examples, with its pools and results."""

import pytest

from rules.games.undead.model.book import TWISTS
from rules.games.undead.model.reports import Narrated, Turned
from tests.support.games.undead import FIRST_DEFENSES, board, fronts, on_board, report, throw
from tests.support.meaning import event, line_with, mentions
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


def defenses(table, domain):
    """The open ones on the board, and how many are secret."""
    front = fronts(table)[domain]
    return [name for name, _ in front.defenses], front.secrets


async def test_return_of_the_undead(table):
    skull, spindle, lucious = table.skull, table.spindle, table.lucious
    await lucious.run("undead zombie", 6, best="skulk")
    await spindle.run("undead zombie", 4, best="horrify")
    assert table.sheet("Sir Lucious")["zombie"]["position"] == "dominant"
    assert table.sheet("Spindle")["zombie"]["position"] == "default"
    burned = await spindle.run("undead roll", 1, 3, action="horrify", position="dire")
    zombie = table.sheet("Spindle")["zombie"]
    assert (zombie["best"], zombie["lost"]) == (None, 1)
    assert mentions(event(burned, Narrated).verdict, "2d")
    await skull.run("undead zombie", 2, best="smash")
    assert table.sheet("Blue Skull")["zombie"]["position"] == "dire"
    bursts = await skull.run("undead roll", 6, 2, action="smash")
    assert mentions(await skull.press(bursts, "Eat a brain"), "Blue Skull", 1)
    await lucious.press(await lucious.run("undead roll", 3, 6, action="skulk"), "Eat a brain")
    summons = await skull.run("undead cast", 1, 2, 6, 4, using="resurrection")
    assert throw(summons).result == "success"
    assert mentions(event(summons, Narrated).title, 1)  # the spell's tier
    assert mentions(event(await spindle.run("undead zombie", do="awaken"), Turned).title, "Spindle")
    sheets = [table.sheet(name) for name in SIBLINGS]
    assert [(s["zombie"], s["essence"], s["rot"]) for s in sheets] == [(None, 1, 1)] * 3


async def test_a_desperate_assault(table):
    gm, skull, spindle, lucious = table.gm, table.skull, table.spindle, table.lucious
    await finish_the_first_raid(table)
    await gm.run("conquest tide", domain="corruption", do="threaten", threat="Fire artillery")
    sown = await skull.run("conquest move", 2, move="sow")
    assert on_board(table).assault == "corruption"
    for domain in ("horde", "horror"):
        await gm.run("conquest roll", 6, domain=domain)
    await skull.press(sown, "Shock Brains")
    await gm.press(board(table), "GM: End the phase")
    await gm.pick(await gm.press(board(table), "GM: Corruption raid…"), "Strike", 1)
    assert (on_board(table).phase, on_board(table).assault) == ("raid", "corruption")

    using = "Essence, Dark Warding: reflect"
    warded = await skull.run(
        "undead resist", 6, 1, 2, 3, action="invoke", using=using, ally="everyone"
    )
    assert mentions(event(warded, Narrated).title, "Blue Skull", "everyone")
    assert throw(warded).sources == {"Invoke": 3, "Essence": 1}
    assert TWISTS["Dark Warding: reflect"].then in "".join(event(warded, Narrated).notes)

    await lucious.run("character set", name="essence", value="0")
    await gm.run("undead compel", impulse="reverie", character="Sir Lucious")
    lost = await lucious.run("undead roll", 5, 2, action="command")
    assert (throw(lost).result, table.sheet("Sir Lucious")["essence"]) == ("mixed", 1)
    assert line_with(lost, "Sir Lucious", "+1")
    await lucious.run("undead harm", kind="muscles")

    await gm.run("undead compel", impulse="hunger")
    assert [table.sheet(name)["compel"] for name in SIBLINGS] == ["hunger"] * 3
    assert throw(await skull.run("undead roll", 2, action="smash")).result == "failure"
    await skull.run("undead harm", kind="muscles")
    await gm.run("undead compel", impulse="torment", character="Spindle")
    assert throw(await spindle.run("undead roll", 6, 3, action="horrify")).result == "success"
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
    assert defenses(table, "horde") == (["Shield wall"], 1)
    crept = await spindle.run("conquest move", 6, 1, 1, move="creep", choice="horde")
    assert "Barges of crossbows" in "".join(event(crept, Narrated).notes)
    assert defenses(table, "horde") == (["Shield wall", "Barges of crossbows"], 0)
    assert "Raise Blue Skull" in text(
        await skull.run("conquest move", 4, move="reflect", choice="ritual")
    )
    surged = await lucious.run("conquest move", 6, 2, move="surge")
    await lucious.pick(await lucious.press(surged, "Pick the defense…"), "Shield wall")
    await spindle.press(board(table), "Roll Horror", 1, 1)
    await skull.press(board(table), "Roll Corruption", 5, 2, 1)
    await gm.press(board(table), "GM: End the phase", 6, 2)
    horde, horror, corruption = on_board(table).fronts
    assert (horde.faction, horde.empowered) == ("The Toll Wardens", True)
    assert defenses(table, "horde") == (["Barges of crossbows"], 0)
    assert horror.threat.name == "The court fool"
    assert corruption.faction == "The Well Sisters"
    assert defenses(table, "corruption") == (["Blessed wells"], 1)
    await gm.run("conquest raid", 4, 4, domain="horror", plan="overrun")
    assert line_with(report(table, "Overrun"), "Menagerie", 2)
