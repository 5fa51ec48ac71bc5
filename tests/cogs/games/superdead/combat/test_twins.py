from tests.cogs.games.superdead.shown import results
from tests.support.tour import tour
from tests.support.twins import play_twins

MISS = [1, 1, 1]


async def test_a_hidden_foe_reaches_no_player(tmp_path):
    async def game(table, hidden):
        await table.gm.run(
            "combat start", foes="scientist", **({"hidden": hidden} if hidden else {})
        )
        await table.gm.run("combat next")
        if hidden:
            await table.gm.run("combat add", foes="2 scientist", hidden=True)
            await table.gm.run("combat set", who="Sniper", name="cover", value="Complete")
            await table.gm.undo()
        await table.volt.press(table.board, "Change…")
        await table.gm.press(table.board, "GM: Resolve")
        await table.restart(minutes=5)
        await table.gm.run("combat add", foes="scientist")
        await tour(table)

    await play_twins(tmp_path, game, None, "police sniper")


async def test_a_foes_dice_numbers_and_orders_stay_behind_the_screen(tmp_path):
    async def game(table, secret):
        athletics, die = secret
        await table.gm.run("campaign rules", name="auto_noise", value="manual")
        await table.gm.run(
            "gm npc", name="Boss", like="criminal", field="athletics", value=athletics
        )
        await table.gm.run("combat start", foes="Boss")
        await table.gm.run("combat next")
        await table.gm.run(
            "combat set", who="Boss", name="target", value="Volt" if die == 9 else "none"
        )
        await table.gm.run("combat set", who="Boss", name="target", value="Brick")
        await table.gm.press(table.board, "GM: Resolve", die)

    await play_twins(tmp_path, game, ("3", 9), ("8", 10))


async def test_automatic_noise_and_a_bite_in_a_fight_show_nothing(tmp_path):
    async def game(table, secret):
        noise, bite = secret
        await table.volt.run("gear add", item="Handgun")
        await table.gm.run("combat start", foes="zombie", range="immediate")
        await table.volt.run("combat set", who="Volt", name="with", value="Handgun")
        await table.gm.run("combat next")
        await table.gm.press(table.board, "GM: Resolve", 10, 9, *noise, *[10, 9] * 2, 2)
        await table.volt.press(results(table), "Dodge", 9, *bite)
        await table.wait(minutes=2)
        await tour(table)

    await play_twins(tmp_path, game, ([1, 1, 1], [9]), ([10, 9, 10], [1]))


async def test_a_showdowns_waves_show_nothing(tmp_path):
    async def game(table, wave):
        await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
        await table.gm.run("showdown start", foes="Vibora", first="Volt")
        for turn in range(6):
            await table.gm.run("showdown next", who="Volt")
            await table.volt.press(table.board, "Act", 1, 8, *(wave if turn == 5 else []))
        await table.wait(minutes=1)
        await tour(table)

    await play_twins(tmp_path, game, [1, 1, 2], [8, 8, 10])


async def test_an_escape_does_not_say_whether_anything_was_coming(tmp_path):
    async def game(table, secret):
        noise, flight = secret
        await table.volt.run("zombie noise", *noise, level="shout")
        await table.gm.run("zombie flee", *flight, obvious=bool(flight))
        await table.wait(minutes=30)

    await play_twins(tmp_path, game, ([2], []), ([10, 5], [1, 1]))
