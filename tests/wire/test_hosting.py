"""What a host meets: the command sync, a reset token, a crash loop, and servers that leave."""

import asyncio
import os

import pytest

from tests.support.loopback import TOKEN
from tests.wire.tables import errors_in, open_table


async def stop(process):
    process.terminate()
    await process.wait()


async def test_only_changed_commands_are_synced_and_a_failed_sync_stops_nothing(own_discord):
    discord, responses = own_discord, own_discord.rest.responses
    process = await discord.start()
    table = await open_table(discord)
    await stop(process)
    process = await discord.start()
    await discord.until(lambda: responses["commands", 200] == 2)
    await table.run(table.volt, "power surge")
    assert responses["sync", 200] == 1

    await stop(process)
    discord.synced["roll"]["description"] = "As an older release had it"
    failing = discord.faults.refuse("sync", 503, times=None)
    await discord.start()
    await discord.until(lambda: failing.strikes)
    assert "Volt surges" in (await table.run(table.volt, "power surge")).text
    failing.mend()
    await discord.until(lambda: "older" not in discord.synced["roll"]["description"])
    assert not errors_in(discord.processes.log)
    assert len(list(discord.database.parent.glob("backups/superdead-daily-*.db"))) >= 1


async def test_a_server_that_discord_fails_is_registered_after_a_kill(own_discord):
    discord = own_discord
    process = await discord.start()
    gm, channel = discord.member("gm"), discord.channel()
    failing = discord.faults.refuse("server_sync", 503, times=None)
    await discord.run(gm, channel, "campaign start", game="squad")
    await discord.until(lambda: failing.strikes)
    with pytest.raises(AssertionError, match="/squad is not registered"):
        discord.send(gm, channel, "squad origin")
    process.kill()
    await process.wait()
    failing.mend()
    await discord.start()
    await discord.until(lambda: "commands for server" in discord.processes.log)
    assert list(channel.guild.synced) == ["squad"]
    assert "squad" not in discord.synced
    squad = channel.guild.synced["squad"]["id"]
    assert f"</squad fight:{squad}>" in (await discord.run(gm, channel, "help")).text
    assert "Tough zombie" in await discord.suggestions(gm, channel, "squad fight", "zombie", "tou")
    assert "No bites" in (await discord.run(gm, channel, "squad infections")).text
    _, said = await discord.command("doctor", "--channel", str(channel.id), DISCORD_TOKEN=TOKEN)
    assert "own commands: /squad\n" in said
    assert not errors_in(discord.processes.log)


async def test_a_long_rate_limit_on_the_sync_and_a_reset_token_are_one_line_each(own_discord):
    discord = own_discord
    discord.faults.rate_limit("sync", 600)
    process = await discord.processes.host({"SUPERDEAD_BACKUPS": "0"})
    await discord.until(
        lambda: discord.gateway.identifies and "Again in 600 s" in discord.processes.log
    )
    before = len(discord.processes.log)
    await discord.reset_token()
    assert await process.wait() == 1
    [line] = discord.processes.log[before:].splitlines()
    assert "no longer accepts DISCORD_TOKEN" in line
    assert not list(discord.database.parent.glob("backups/*"))


async def test_a_bot_whose_logins_are_running_out_waits_before_it_spends_one(own_discord):
    discord = own_discord
    discord.gateway.logins_left = 30
    process = await discord.processes.host({})
    await discord.until(lambda: "Only 30 of today's logins are left" in discord.processes.log)
    await stop(process)
    assert (discord.gateway.identifies, process.returncode) == (0, 0)


async def test_servers_that_removed_the_bot_are_frozen_and_can_be_erased(own_discord):
    discord = own_discord
    process = await discord.start()
    seen, unseen, stays = [await open_table(discord, name) for name in ("seen", "unseen", "stays")]
    for table in (seen, unseen, stays):
        await table.run(table.gm, "timer start", label="Fuse", time="1h")
    discord.remove_the_bot_from(seen.channel.guild)
    await discord.until(lambda: discord.sql("SELECT sum(frozen) FROM timer") == [(1,)])
    await stop(process)
    discord.guilds.remove(unseen.channel.guild)
    process = await discord.start()
    await discord.until(lambda: discord.sql("SELECT sum(frozen) FROM timer") == [(2,)])
    await stop(process)
    settings = {"SUPERDEAD_DATABASE": str(discord.database)}
    code, said = await discord.command("forget", "--departed", "--yes", **settings)
    assert (code, said.count("1 campaign")) == (0, 2)
    assert discord.sql("SELECT channel_id FROM campaign") == [(stays.channel.id,)]


async def test_doctor_tries_each_kind_of_message_and_costs_no_login(own_discord):
    discord = own_discord
    channel = discord.channel()
    thread = discord.thread(channel, private=True)
    shut = discord.thread(channel, private=True, with_the_bot=False)
    runs = (
        discord.command("doctor", "--channel", str(each.id), DISCORD_TOKEN=TOKEN)
        for each in (channel, thread, shut)
    )
    *healthy, (code, said) = await asyncio.gather(*runs)
    assert (code, "@mention me there" in said) == (1, True)
    for (code, said), place in zip(healthy, (channel, thread), strict=True):
        assert (code, said.count("Posted, edited and deleted")) == (0, 7), said
        assert all(line.startswith("ok ") for line in said.splitlines()), said
        assert [(len(each.versions), each.deleted) for each in place.messages] == [(2, True)] * 7
    assert discord.gateway.identifies == 0
    assert not list(discord.database.parent.rglob("*.db"))


async def test_doctor_names_all_that_is_wrong_at_once(own_discord):
    discord, channel = own_discord, own_discord.channel()
    discord.database.write_bytes(b"not a database" * 100)
    channel.guild.permissions = "3072"  # View Channel and Send Messages
    discord.faults.refuse("post", 403, code=50013)
    discord.faults.refuse("server_commands", 403, code=50001)
    only_commands = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.application = {
        "bot_public": True,
        "interactions_endpoint_url": "https://example.test/",
        "integration_types_config": {"0": {"oauth2_install_params": only_commands}},
    }
    settings = {"SUPERDEAD_DATABASE": str(discord.database)}
    (code, said), (_, stale) = await asyncio.gather(
        discord.command("doctor", "--channel", str(channel.id), DISCORD_TOKEN=TOKEN, **settings),
        discord.command("doctor", DISCORD_TOKEN="stale"),
    )
    faults = [
        "is damaged",
        "Endpoint URL",
        "add the bot scope",
        "Embed Links, Attach Files",
        "50013",
        "allows it no commands",
    ]
    assert code == 1
    assert [line[:3] for line in said.splitlines() if any(w in line for w in faults)] == ["FIX"] * 6
    assert all(words in said for words in ["Public Bot is on", "tick User Install"])
    assert "FIX  Discord rejected DISCORD_TOKEN" in stale
    assert TOKEN not in said


async def test_the_health_check_passes_only_while_the_bot_is_connected(own_discord):
    discord = own_discord

    async def health():
        return await discord.command("health", SUPERDEAD_DATABASE=str(discord.database))

    process = await discord.start()
    pulse = discord.database.with_suffix(".db.pulse")
    await discord.until(pulse.exists)
    assert (await health())[0] == 0
    os.utime(pulse, (0, 0))
    assert "unwell" in (await health())[1]
    await stop(process)
    assert not pulse.exists()
