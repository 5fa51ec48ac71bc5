from rules.games.undead.model.reports import Turned
from rules.games.undead.world.board import Board
from tests.support.games.undead import board, fronts, on_board, report, throw
from tests.support.meaning import event, line_with, showing
from tests.support.table import labels


async def raid(table, domain, *engagement, power, confronting=None):
    gm = table.gm
    await gm.pick(await gm.press(board(table), f"GM: {domain} raid…"), "Strike", *engagement)
    desk = await gm.press(board(table), "GM: Run the raid…")
    if confronting:
        await gm.pick(desk, confronting)
    await gm.press(desk, "They won")
    await table.volt.pick(board(table), power)


async def roll_domains(table, **dice):
    for domain, faces in dice.items():
        await table.brick.press(board(table), f"Roll {domain.title()}", *faces)
    await table.gm.press(board(table), "GM: End the phase")


async def test_from_the_first_brain_to_the_final_conquest_on_buttons_alone(table):
    gm, vesper, grist = table.gm, table.volt, table.brick
    await gm.pick(await gm.press(board(table), "GM: Horde raid…"), "Overrun, as zombies")
    for seat, name in [(vesper, "Vesper"), (grist, "Grist")]:
        await seat.pick(await seat.press(board(table), "Rise as a zombie…"), "Smash", 4)
        tray = await seat.pick(await seat.press(report(table, name), "Roll…"), "Smash 2d")
        await seat.press(tray, "Roll", 6, 1)
        smash = report(table, name, "Smash")
        assert throw(smash).result == "success"
        await seat.press(smash, "Eat a brain")
    desk = await gm.press(board(table), "GM: Run the raid…")
    await gm.pick(desk, "Mined causeways")
    await gm.pick(desk, "Spawning Pit")
    await gm.press(desk, "They won")
    await gm.press(board(table), "GM: Aftermath 1d", 2, 1, 1)
    aftermath = report(table, "Aftermath")
    assert (throw(aftermath).result, on_board(table).least_rot) == ("failure", 2)

    await gm.press(board(table), "GM: Threaten Horror", 1)
    await vesper.pick(await vesper.press(aftermath, "Advance…"), "Rise!")
    await vesper.press(await vesper.press(board(table), "My move…"), "Summon", 6, 1, 1)
    minions = await vesper.press(report(table, "Vesper", "Summon"), "Minions…")
    await vesper.fill(minions, "Raise a pack…", "Choir", "horrify")
    minions = await vesper.press(report(table, "Vesper", "minions"), "Minions…")
    await vesper.pick(await vesper.press(minions, "Choir…"), "Adept")
    await grist.press(await grist.press(board(table), "My move…"), "Surge", 6, 6, 1)
    await grist.press(board(table), "Free Horror")
    await roll_domains(table, horror=[6], corruption=[6])

    await gm.pick(await gm.press(board(table), "GM: Horror raid…"), "Terrorize", 4)
    await grist.pick(await grist.press(board(table), "Harm…"), "Destroyed")
    assert table.sheet("Grist")["fate"] == "destroyed"
    tray = await grist.press(report(table, "Grist"), "Death knell…")
    await grist.press(await grist.pick(tray, "Smash"), "Roll", 6, 1, 1, 1)
    await gm.press(await gm.press(board(table), "GM: Run the raid…"), "They won")
    await vesper.pick(board(table), "+1 rating")
    await gm.press(board(table), "GM: Aftermath 2d", 6, 1)
    await grist.pick(
        await grist.press(await grist.press(board(table), "My move…"), "Reflect"), "Zombie"
    )
    creep = await vesper.press(await vesper.press(board(table), "My move…"), "Creep")
    await vesper.pick(await vesper.pick(creep, "Corruption"), "Trick", 6, 1)
    await roll_domains(table, horde=[6, 1, 1], horror=[6, 1], corruption=[6])

    await raid(table, "Corruption", 4, power="Dramatic Entrance")
    assert (table.sheet("Grist")["fate"], table.sheet("Grist")["rot"]) == ("awake", 3)
    await gm.press(board(table), "GM: Aftermath 3d", 6, 1, 1, 1)
    threat = fronts(table)["corruption"].threat
    assert (threat.name, threat.tier) == ("Mother Ansgard", 3)
    await roll_domains(table, horde=[6, 1, 1], horror=[4, 1, 1], corruption=[6, 6])

    await raid(table, "Horde", 4, 1, 1, power="+1 rating")
    await gm.press(board(table), "GM: Aftermath 1d", 1)
    await gm.press(board(table), "GM: Threaten Horde", 1)
    await vesper.fill(board(table), "Dark plan…", "Ring the bell for ever")
    await roll_domains(table, horde=[6, 1], horror=[4, 1, 1], corruption=[6, 6])
    await gm.press(board(table), "GM: Final conquest", 6, 1, 4, 4, 1, 1)
    assert line_with(table.public()[-2], "Dramatic Entrance", 1)

    desk = await gm.press(board(table), "GM: Run the raid…")
    assert not {"Dominate Horror", "They won"} & {*labels(desk)}
    for defense in ("A ball every night", "Free bread", "Poppy"):
        await gm.pick(desk, defense)
    while "They won" not in labels(desk):
        await gm.press(desk, labels(desk)[0])
    await gm.press(desk, "They won")
    ending = event(showing(table.public(), Turned)[-1], Turned)
    assert (ending.notes, ending.grim) == (["Ring the bell for ever"], False)
    assert on_board(table).phase == "won"
    assert labels(board(table)) == ["Why?"]
    assert [table.sheet(name)["rot"] for name in ("Vesper", "Grist")] == [4, 4]
    assert len(showing(table.public(), Board)) == 1
