from tests.support.tour import tour
from tests.support.twins import play_twins


async def test_hidden_places_change_nothing_that_a_player_can_see(tmp_path):
    async def game(table, hidden):
        gm = table.gm
        if hidden:
            await gm.run("map add", name="Lair", neighborhood="Aqueduct")
        await table.volt.run("map show")
        for name in ["Pier", "Camp", "Mall"]:
            await gm.run("map add", name=name, neighborhood="Hill", note=f"{hidden}", known=True)
        await gm.run("map here", place="Camp")
        await gm.run("map link", start="Camp", end="Mall", miles=4)
        if hidden:
            for end in ["Camp", "Mall", "Pier"]:
                await gm.run("map link", start="Lair", end=end)
            await gm.run("map link", start="Pier", end="Camp", hidden=True)
            await gm.run("map neighborhood", name="Hill", encounters="Fellsmore rumors")
        await gm.run("map show")
        for place in ["Camp", "Mall", "Pier", "r"]:
            await table.volt.run("map travel", to=place)
            await table.volt.run("map show", place=place)
        await gm.run("map show", public=True)
        await gm.press(await gm.run("map travel", to="Mall"), "Travel", 10, 10)
        await tour(table)

    await play_twins(tmp_path, game, False, True)


async def test_a_quiet_road_and_a_deadly_one_look_alike(tmp_path):
    async def game(table, dice):
        await table.gm.run("world setting", name="Gulf Pearl")
        await table.gm.press(await table.gm.run("map travel", to="NASA"), "Travel", *dice)
        await table.volt.run("map show")
        await table.gm.undo()

    await play_twins(tmp_path, game, [7, 8, 9, 5], [1, 6, 7, 10, 9, 9, 8, 2, 4])


async def test_the_plot_passes_unseen(tmp_path):
    async def game(table, plotted):
        gm = table.gm
        if plotted:
            await gm.run("plot hook", text="The dam is mined")
            await gm.run("plot clue", text="Wet dynamite")
            await gm.run("plot clue", 1)
            await gm.run("plot point", text="The flood")
        await gm.run("plot hook", text="Smoke over the zoo", known=True)
        await gm.run("plot timeline", text="The dam breaks", after="1h" if plotted else "9d")
        await gm.press(await gm.run("time advance", by="2h"), "Run through")
        await gm.undo()
        await tour(table)

    await play_twins(tmp_path, game, False, True)


async def test_a_gms_tables_and_rolls_leave_no_trace(tmp_path):
    async def game(table, die):
        if die:
            await table.gm.run("table add", name="Ambush", file=("a.txt", b"Snipers\nDogs"))
            await table.gm.run("table roll", die, name="Ambush")
            await table.gm.run("table roll", die, name="Fellsmore rumors")
            await table.gm.undo()
        await tour(table)

    await play_twins(tmp_path, game, None, 1, 2)
