from rules.dice.events import RolledForGms
from tests.support.meaning import event
from tests.support.table import open_table, text
from tests.support.tour import tour
from tests.support.twins import play_twins


async def test_no_command_tells_what_a_gm_rolled_in_private(tmp_path):
    async def game(table, dice):
        await table.gm.run("roll", *dice, dice="2d10!", private=True)
        await tour(table)

    await play_twins(tmp_path, game, [1, 2], [10, 3, 10, 4])


async def test_no_command_tells_what_a_player_rolled_for_the_gms(tmp_path):
    async def game(table, dice):
        await table.volt.run("roll", *dice, dice="(2d10!) >= 9", to_gm=True)
        await tour(table)

    await play_twins(tmp_path, game, [1, 2], [10, 3, 10, 4])


async def test_a_blind_roll_that_fails_or_is_undone_tells_only_the_gms(tmp_path):
    async def game(table, die):
        await table.volt.run("roll", die, dice="6/(d2-1)", to_gm=True)
        assert ("divide by zero" in event(table.gm.dms[-1], RolledForGms).failure) == (die == 1)
        await table.gm.undo()

    await play_twins(tmp_path, game, 1, 2)


async def test_not_even_a_gm_sees_a_players_private_roll(tmp_path):
    views = []
    for die in (1, 20):
        async with open_table(tmp_path / f"twin{die}.db") as table:
            await table.begin()
            assert f"= {die}" in text(await table.volt.run("roll", die, dice="d20", private=True))
            seen = [await table.gm.run(name) for name in ("gm screen", "gm undo", "campaign dice")]
            seen += [*table.gm.dms, *table.brick.dms, *table.public()]
            views.append([text(each) for each in seen])
    assert views[0] == views[1]
