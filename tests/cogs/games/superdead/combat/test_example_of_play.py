"""The library raid from the book, from the first sneak to the bite."""

from tests.support.table import text


async def test_the_example_of_play(empty_table):
    table = empty_table
    gm, emily, kyle = table.gm, table.volt, table.brick
    await gm.run("campaign start")
    switches = {"zombie_tally": "phase", "bite_seen_by": "gm_and_victim", "auto_noise": "manual"}
    for name, value in switches.items():
        await gm.run("campaign rules", name=name, value=value)
    for seat, name, powers in [
        (emily, "Emily", "Lightning +3, Teleport +2"),
        (kyle, "Max", "Mice +2, Mouse Form +1"),
    ]:
        await seat.submit(
            await seat.invoke("character create", paper=True), name, "5 5 5 5", powers, "", ""
        )
    await kyle.run("character set", name="Mice drawback", value="Build Up +1")
    await kyle.run("gear add", item="Baseball Bat")
    await emily.run("character set", name="Teleport attack", value="elemental melee")

    # The sneak, the garden, and the two guards at the door.
    assert "passes" in text(await emily.run("save", 3, attribute="intelligence"))
    assert "total 4" in text(await emily.run("power use", 7, 4, 2, power="Lightning"))
    await gm.run("combat start", foes="2 criminals")
    for guard in ["Criminal A", "Criminal B"]:
        await gm.run("combat opportunity", who=guard)
    await emily.press(table.board, "Opportunity fire", 8, 9, 4, 6, 8)
    assert "= 5\n↳ Damage 🎲 [6 8] = 14\nCriminal A is down" in text(table.results)
    await emily.press(table.board, "Opportunity fire", 2, 3, 1, 1)
    assert "Lightning at Criminal B: miss" in text(table.results)
    assert "total 4" in text(await kyle.run("power use", 6, 9, 8, power="Mice"))

    # She teleports in. The guard shoots her as he falls.
    await emily.press(table.board, "Advance")
    await gm.press(table.board, "GM: Next")
    await emily.run("attack", **{"with": "Teleport"})
    await gm.press(table.board, "GM: Resolve", 2, 2, 8, 10, 5, 3, 7, 10, 6)
    for words in ["[10💥 5] = 15", "Criminal B is down", "[7 10💥 6] − 2 = 21", "soak 4 wounds"]:
        assert words in text(table.results)
    await emily.pick(await emily.press(table.results, "Emily: Soak…"), "Lightning −1, Teleport −1")
    assert "Emily is hurt" in text(table.results)
    await gm.press(table.board, "GM: End fight")
    assert table.sheet("Emily")["wounds"] == 0

    # Noise, the mice, and the guard who goes through the window.
    secrets = {}
    for level, dice, count in [("gunfire", [10, 2], 12), ("shout", [10], 8), ("window", [3], 4)]:
        await gm.run("zombie noise", *dice, 10, level=level)
        secrets[count] = gm.dms[-1]
        assert f"{count} zombies" in text(secrets[count])
    totals = [
        text(await kyle.run("power use", 6, 9, 8, power="Mice")).split("\n")[0] for _ in range(5)
    ]
    assert totals[-1].endswith("total 8")
    attack = await kyle.run("attack", 3, 6, 8, 8, 4, 3, target="Guard", **{"with": "Mice"})
    assert "rank +5 = 7" in text(attack)
    assert "= 15\nThat is 3 wounds" in text(attack)

    # A dozen zombies downstairs: she stings them all, and everyone jumps.
    await gm.press(secrets[12], "Now")
    await gm.press(table.arrivals()[0], "GM: Fight")
    await emily.run("combat set", who="Emily", name="spread", value="all")
    await gm.run("attack", 4, 10, 9, 8, 7, character="Emily", now=True, **{"with": "Lightning"})
    assert "rank +2 = 4" in text(table.results)
    assert "none falls (it takes 15) · 12 left" in text(table.results)
    await gm.run("combat end")
    assert "total 4" in text(await emily.run("power use", 6, 10, 10, power="Teleport"))
    assert "total 3" in text(await kyle.run("power use", 2, 8, 10, power="Mouse Form"))
    assert "total 5" in text(await emily.run("power use", 6, 6, 8, power="Lightning"))

    # Four more in the street.
    await gm.run(
        "character set", character="Emily", name="Lightning attack", value="elemental melee"
    )
    await gm.press(secrets[4], "Now")
    await gm.press(table.arrivals()[1], "GM: Fight")
    await gm.press(table.board, "GM: Next")
    for seat in (emily, kyle):
        await seat.press(table.board, "Fight")
    exchanges = [1, 5, 7, 6, 1, 6], [6, 7, 8, 5, 3, 3, 8], [7, 8, 8, 5, 6, 7]
    await gm.press(table.board, "GM: Resolve", *(die for dice in exchanges for die in dice), 1)
    results = text(table.results)
    for words in [
        "1 hit on 7+, rank +2 = 3",
        "2 hits on 7+, rank +2 = 4",
        "3 hits on 6+, rank +2 = 5",
    ]:
        assert words in results
    assert results.count("1 destroyed") == 3
    assert "They lunge: 1 at Emily" in results

    # The bite, and Max's answer to it.
    await emily.press(table.results, "Dodge", 6, 8, 5)
    assert "Emily is bitten" in text(table.results)
    assert "turns in 44 hours" in text(emily.dms[-1])
    assert kyle.dms == []
    await gm.press(table.board, "GM: Next")
    await emily.press(table.board, "Pass")
    await gm.press(table.board, "GM: Resolve", 2, 5)
    assert "[5] − 1 = 4\n🧟 Shamblers: 1 destroyed · 0 left" in text(table.results)
    assert "Nobody is left to fight" in text(table.board)
