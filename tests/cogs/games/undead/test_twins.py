from tests.support.games.undead import begin, board, fronts, gather, report, throw
from tests.support.tour import PLAYER_TOUR, leaf_commands
from tests.support.twins import play_twins


async def tour(table):
    """Every command and autocomplete as Vesper's player, on the same dice for each twin."""
    table.dice.free = True
    for name, _, options in PLAYER_TOUR:
        await table.volt.run(name, **options)
    for command in leaf_commands(table.env.bot):
        for option in command.parameters:
            if option.autocomplete:
                await table.volt.suggestions(command.qualified_name, option.display_name)
    await table.volt.suggestions("conquest defense", "name", domain="horde")
    await table.volt.suggestions("conquest move", "choice", move="sabotage")


async def test_a_secret_defense_is_added_reworded_and_lost_without_a_trace(tmp_path):
    async def game(table, face):
        gm = table.gm
        await gm.run("conquest setup", *[1, face] * 3, theme="Wrath")
        await gm.run("conquest defense", domain="horde", do="add in secret", name=f"Trap {face}")
        await gm.run("conquest raid", 4, domain="horror", plan="strike")
        await table.volt.press(board(table), "GM: Run the raid…")
        await gm.run("conquest end", won=False)
        await gm.press(board(table), "GM: Aftermath 1d", 4, face)
        card = await gm.pick(await gm.run("gm screen"), f"Trap {face}")
        await gm.fill(card, "Reword", f"Snare {face}")
        await gm.undo()
        await gm.run("conquest defense", domain="horde", do="remove", name="Bulkhead")
        secrets = fronts(table)["horde"].secrets
        await table.brick.press(board(table), "Roll Horde", 6)
        assert throw(report(table, "Horde")).result == "success"
        assert fronts(table)["horde"].secrets == secrets - 1
        await table.brick.press(board(table), "Roll Corruption", 4, 4, 2)
        await tour(table)

    await play_twins(tmp_path, game, 1, 3, begin=gather)


async def test_an_open_defense_from_the_same_table_gives_no_secret_away(tmp_path):
    async def game(table, face):
        form = await table.gm.invoke("conquest setup")
        with table.rolling(*[1, face] * 3):
            await table.gm.submit(form, "A comet", "Army", "Church", "Druids", "horde")
        for _ in range(3):
            await table.gm.run("conquest defense", 1, domain="horde", do="add")

    await play_twins(tmp_path, game, 1, 4, begin=gather)


async def test_an_adventurers_trait_and_moves_stay_with_the_gm(tmp_path):
    async def game(table, face):
        await table.gm.run("undead adventurer", face, name="Aldric", slashes=1)
        await table.gm.run("gm npc", name="Aldric", field="moves", value=f"Trick {face}")
        await table.gm.run("gm npc", face, name=f"Unmet {face}", like="Tier 3")
        await table.gm.run("undead adventurer", 4, name="Aldric", defend=True)
        await table.volt.suggestions("undead adventurer", "name")
        await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
        desk = await table.gm.press(board(table), "GM: Run the raid…")
        card = await table.gm.pick(await table.gm.press(desk, "Adventurers…"), "Aldric")
        await table.gm.press(card, "1 slash")

    await play_twins(tmp_path, game, 1, 30, begin=begin)


async def test_picking_a_secret_defense_to_fall_tells_nothing_of_it(tmp_path):
    async def game(table, face):
        gm, vesper = table.gm, table.volt
        await gm.run("conquest setup", *[1, face] * 3, theme="Doom")
        await gm.run("conquest raid", 4, domain="horror", plan="strike")
        await gm.pick(await gm.press(board(table), "GM: Run the raid…"), "A ball every night")
        await gm.run("conquest end", won=False)
        await gm.run("conquest aftermath", 6, dice=1)
        rolled = await vesper.run("conquest roll", 6, domain="horror")
        await vesper.suggestions("conquest breach", "defense")
        await vesper.pick(await vesper.press(rolled, "Pick the defense…"), "A secret defense")
        assert fronts(table)["horror"].secrets == 0

    await play_twins(tmp_path, game, 1, 3, begin=gather)
