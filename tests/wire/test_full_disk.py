import resource

import pytest

from tests.wire.tables import open_table


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
async def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(own_discord):
    discord = own_discord
    process = await discord.start()
    table = await open_table(discord)
    written = discord.database.with_name(f"{discord.database.name}-wal").stat().st_size
    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (written, usual[1]))

    bite = table.send(table.volt, "zombie bite")
    answer = await bite.answer()
    assert answer.ephemeral
    assert "the disk is full" in answer.text
    assert "the disk is full" in discord.processes.log

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
    await table.run(table.volt, "zombie bite")
    await table.quiet()
    assert table.entries(bite) == 0
    assert len(table.channel.public("Volt is bitten")) == len(table.gm.dm.public("Bite 🎲")) == 1
    assert discord.sql("PRAGMA integrity_check") == [("ok",)]
