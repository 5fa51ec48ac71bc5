"""Which commands each server is offered, and how that comes about."""

from collections import Counter

import pytest
from simcord.backend.errors import SetupError

from bot.api.command_scopes import game_of
from bot.api.command_sync import SERVERS_A_SECOND, WITHDRAW_AFTER_SECONDS
from rules.registry import GAMES
from tests.support.table import VOLT, Seat, text

GLOBAL_OF_A_GAME = {"save", "power", "zombie"}


def of_game(table, key):
    commands = table.env.bot.tree.walk_commands()
    found = {each.name for each in commands if not each.parent and game_of(each) is GAMES[key]}
    return found - GLOBAL_OF_A_GAME


def own(table, guild=None):
    return set(table.commands(guild or table.guild))


def puts(table):
    return [(at, each.path) for at, each in table.requests if each.method == "PUT"]


def fail(table, guild, status, code=0):
    path = f"/applications/*/guilds/{guild.id}/commands"
    table.env.inject_error("PUT", path, status=status, code=code, times=None)


async def another_server(table, game):
    guild = table.env.create_guild("Another")
    gm = Seat(table, guild.add_member(table.env.create_user("gm")), guild.create_text_channel("t"))
    await gm.run("campaign start", game=game)
    return guild, gm


def as_an_older_release_left_it(table):
    """Every command is global, but for one that is new."""
    table.env.backend.commands.clear()
    table.register(
        None, [each for each in table.env.bot.tree.get_commands() if each.name != "play"]
    )


async def delete(seat):
    await seat.press(await seat.run("campaign delete"), "Delete it")


async def test_a_server_with_no_campaign_has_the_shared_commands_and_the_main_three(empty_table):
    table = empty_table
    everything = {each.name for each in table.env.bot.tree.get_commands()}
    of_games = {name for key in GAMES for name in of_game(table, key)}
    assert {"combat", "gear", "squad", "armies", "undead", "conquest"} <= of_games
    assert set(table.commands()) == everything - of_games >= {"help", "gm", *GLOBAL_OF_A_GAME}
    assert own(table) == set()
    with pytest.raises(SetupError, match="never synced"):
        await table.gm.run("combat show")


@pytest.mark.parametrize("game", GAMES)
async def test_a_campaign_brings_its_games_commands_to_its_server_alone(empty_table, game):
    guild, _ = await another_server(empty_table, game)
    assert own(empty_table, guild) == of_game(empty_table, game)
    assert own(empty_table) == set()


async def test_a_second_game_adds_to_the_first_and_a_second_campaign_costs_nothing(table):
    first = table.commands(table.guild)
    for name in ("two", "three"):
        await table.gm.at(table.guild.create_text_channel(name)).run("campaign start", game="squad")
    assert own(table) == {*first, "squad"}
    assert first.items() <= table.commands(table.guild).items()
    await table.restart()
    await table.wait(seconds=5)
    assert len(puts(table)) == 2


async def test_an_import_brings_them(empty_table):
    table = empty_table
    _, gm = await another_server(table, "armies")
    [file] = (await gm.run("campaign export")).attachments
    await table.gm.run("campaign import", file=(file.filename, await file.read()))
    assert own(table) == {"armies"}


async def test_they_go_a_while_after_the_last_campaign_of_their_game(table):
    second = table.gm.at(table.guild.create_text_channel("two"))
    await second.run("campaign start")
    await delete(table.gm)
    await table.wait(seconds=WITHDRAW_AFTER_SECONDS + 1)
    assert "combat" in own(table)
    await delete(second)
    await table.wait(seconds=WITHDRAW_AFTER_SECONDS - 1)
    assert "combat" in own(table)
    await table.wait(seconds=2)
    assert own(table) == set()


async def test_starting_over_keeps_them_and_another_game_replaces_them_at_once(table):
    before = table.commands(table.guild)
    await delete(table.gm)
    await table.gm.run("campaign start")
    await table.wait(seconds=WITHDRAW_AFTER_SECONDS + 1)
    assert table.commands(table.guild) == before
    await delete(table.gm)
    await table.gm.run("campaign start", game="squad")
    assert own(table) == {"squad"}


async def test_taking_back_a_deleted_campaign_brings_them_back(table):
    table.close_dms(table.gm)
    await delete(table.gm)
    await table.wait(seconds=WITHDRAW_AFTER_SECONDS + 1)
    assert own(table) == set()
    await table.gm.run("campaign move")
    assert own(table) == of_game(table, "superdead")


async def test_a_start_follows_a_database_that_was_restored_or_erased(table):
    other, _ = await another_server(table, "squad")
    table.sql("DELETE FROM campaign WHERE game = 'squad'")
    table.env.backend.commands[table.guild.id].clear()
    await table.restart()
    await table.wait(seconds=5)
    assert (own(table), own(table, other)) == (of_game(table, "superdead"), set())


async def test_play_goes_on_while_discord_fails_and_a_retry_registers_them(empty_table):
    table = empty_table
    fail(table, table.guild, 503)
    await table.gm.run("campaign start")
    await table.volt.run("character random", *VOLT, name="Volt")
    assert "Volt" in text(await table.volt.run("save", 1, attribute="athletics"))
    assert "`/combat start" in (await table.gm.run("help")).embeds[0].description
    other, _ = await another_server(table, "squad")
    assert (own(table), own(table, other)) == (set(), {"squad"})
    await table.wait(minutes=10)
    assert 5 < len(puts(table)) < 12
    table.mend()
    await table.wait(minutes=6)
    assert "combat" in own(table)


async def test_the_days_limit_on_creations_is_tried_once_an_hour(empty_table):
    table = empty_table
    fail(table, table.guild, 400, 30034)
    await table.gm.run("campaign start")
    table.mend()
    await table.wait(minutes=59)
    assert own(table) == set()
    await table.wait(minutes=2)
    assert "combat" in own(table)


async def test_an_upgrade_withdraws_nothing_until_every_server_has_its_own(table):
    other, gm = await another_server(table, "squad")
    as_an_older_release_left_it(table)
    fail(table, other, 503)
    for _ in range(2):
        await table.restart()
        await table.wait(minutes=10)
        assert {"play", "squad", "combat", "armies"} <= set(table.commands())
        assert ("combat" in own(table), own(table, other)) == (True, set())
        assert "No bites" in text(await gm.run("squad infections"))
    table.mend()
    await table.wait(minutes=6)
    assert own(table, other) == {"squad"}
    assert not {"squad", "combat", "armies"} & set(table.commands())


async def test_a_server_that_forbids_commands_is_asked_once_and_holds_up_no_upgrade(table):
    as_an_older_release_left_it(table)
    fail(table, table.guild, 403, 50001)
    before = len(puts(table))
    await table.restart()
    await table.wait(minutes=120)
    assert "combat" not in table.commands()
    assert sum("/guilds/" in path for _, path in puts(table)[before:]) == 1


async def test_an_upgrade_is_paced_but_a_server_that_is_playing_goes_first(empty_table):
    table = empty_table
    servers = [await another_server(table, "squad") for _ in range(4 * SERVERS_A_SECOND)]
    as_an_older_release_left_it(table)
    before = len(puts(table))
    await table.restart()
    last, gm = servers[-1]
    assert own(table, last) == set()
    await gm.run("help")
    assert own(table, last) == {"squad"}
    await table.wait(seconds=10)
    *earlier, (_, final) = puts(table)[before:]
    seconds = Counter(at for at, path in earlier if "/guilds/" in path and str(last.id) not in path)
    assert seconds.total() == len(servers) - 1
    assert max(seconds.values()) <= SERVERS_A_SECOND + 1  # the log rounds its times
    assert "/guilds/" not in final


async def test_play_reaches_a_games_rules_before_its_commands_are_registered(empty_table):
    table = empty_table
    table.dice.free = True
    fail(table, table.guild, 503)
    await table.gm.take(await table.gm.run("play"), "Run Super Dead")
    await table.volt.take(await table.volt.run("play"), "Take a rolled character", name="Ada")
    await table.volt.take(await table.volt.run("play"), "Form a bond", name="Mara")
    assert [bond["name"] for bond in table.sheet("Ada")["bonds"]] == ["Mara"]
    assert own(table) == set()
    table.mend()
    await table.wait(minutes=6)
    assert "stress" in own(table)
