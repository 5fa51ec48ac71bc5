import pytest

from tests.support.games.squad import begin
from tests.support.tour import PLAYER_TOUR, leaf_commands
from tests.support.twins import play_twins

RESISTED, SOON, LATE = [8], [1, 1], [2, 8]


async def tour(table):
    """Every command and autocomplete as Ada's player, on dice that are the same for each twin."""
    table.dice.free = True
    for name, _, options in PLAYER_TOUR:
        await table.volt.run(name, **options)
    for command in leaf_commands(table.env.bot):
        for option in command.parameters:
            if option.autocomplete:
                await table.volt.suggestions(command.qualified_name, option.display_name)
    await table.volt.run("character export", character="Ada")


@pytest.mark.parametrize("last_to_act", ["brick", "gm"])
async def test_a_bite_in_a_fight_leaves_no_trace(tmp_path, last_to_act):
    async def game(table, dice):
        await table.gm.run("squad fight", 9, 2, zombie="Typical")
        for bite in ([4, 4, *dice], [1], [1]):
            await table.volt.press(table.board, "Attack", 1)
            await table.gm.press(table.board, "GM: Zombies' turn", *bite)
            await getattr(table, last_to_act).press(table.board, "Pass")
        await table.gm.undo()
        await table.gm.press(table.board, "GM: End fight")

    await play_twins(tmp_path, game, RESISTED, SOON, LATE, begin=begin)


async def test_no_command_tells_the_safe_from_the_doomed(tmp_path):
    async def game(table, dice):
        await table.volt.run("squad hurt", *dice, damage=4, bite="average")
        if dice != RESISTED:
            await table.gm.press(table.gm.dms[-1], "A round passes")
            await table.gm.fill(table.gm.dms[-1], "Change Ada", "3")
            await table.gm.undo()
        await table.gm.run("squad rounds", count=2)
        await table.gm.run("squad rest", 1)
        await tour(table)

    await play_twins(tmp_path, game, RESISTED, SOON, begin=begin)


async def test_the_slain_keep_their_hour_and_zombies_their_weakness(tmp_path):
    async def game(table, secret):
        await table.gm.run("squad fight", 9, 2, zombie="Typical", killed_by=f"spell {secret}")
        await table.gm.run("squad hurt", secret, damage=30, bite="weak", character="Ada")
        await table.gm.run("squad weakness", killed_by=f"charm {secret}")
        for _ in range(2):
            await table.gm.press(table.board, "GM: Zombies' turn", 1)
            await table.brick.press(table.board, "Attack", 8, 10)

    await play_twins(tmp_path, game, 1, 8, begin=begin)
