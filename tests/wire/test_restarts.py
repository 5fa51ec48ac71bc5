"""The process dies, or is stopped, at the worst moment."""

import sqlite3
from contextlib import closing

import pytest

from tests.wire.tables import open_table

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def crash(discord, stalls):
    await discord.until(lambda: all(stall.strikes for stall in stalls))
    await discord.processes.kill_all()
    await discord.start()


async def test_no_ping_secret_or_reply_is_repeated(discord):
    timed, whispered, bitten = [await open_table(discord) for _ in range(3)]
    await timed.run(timed.gm, "timer start", label="Fuse", time="1h", secret=False)
    await timed.quiet()
    stalls = [
        discord.faults.stall("post", at=timed.channel, after=True),
        discord.faults.stall("post", at=whispered.volt.dm, after=True),
        discord.faults.stall("callback", at=bitten.channel, after=True),
    ]
    await timed.run(timed.gm, "timer change", timer="Fuse", time="0")
    await whispered.run(whispered.gm, "gm whisper", character="Volt", text="Behind you")
    bitten.send(bitten.volt, "zombie bite")
    await crash(discord, stalls)
    for table in (timed, whispered, bitten):
        await table.quiet()

    assert len(timed.channel.public("Time is up: Fuse")) == 1
    assert len(whispered.volt.dm.public("Behind you")) == 1
    assert len(bitten.channel.public("Volt is bitten")) == 1
    assert len(bitten.gm.dm.public("Bite 🎲")) == 1


async def test_a_redraw_that_was_overtaken_does_not_have_the_last_word(discord):
    table = await open_table(discord, heroes=["Volt", "Brick"])
    volt, brick = table.players
    await table.run(table.gm, "gm ask", attribute="courage")
    await table.quiet()
    card = await table.seen("Everyone: Courage")
    slow = discord.faults.stall("callback", at=table.channel)
    first = discord.tap(volt, card, "Roll")
    await discord.until(lambda: slow.strikes)
    await discord.press(brick, card, "Roll")
    await table.run(brick, "save", attribute="courage")  # by now the second press is on record
    await discord.processes.kill_all()
    slow.mend()
    await first.answer()
    await discord.start()
    await table.quiet()
    assert "Volt: 🎲" in card.text
    assert "Brick: 🎲" in card.text


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_board_that_was_undone_on_its_way_is_not_left_standing(discord, table, arrived):
    before = table.channel.public()
    stall = discord.faults.stall("post", at=table.channel, after=arrived)
    await table.run(table.gm, "combat start", foes="3 zombies")
    await discord.until(lambda: stall.strikes)
    await discord.press(table.gm, await table.run(table.gm, "gm undo"), "Undo")
    await crash(discord, [stall])
    await table.quiet()
    assert len(table.channel.public("⚔️")) == arrived
    assert [each for each in table.channel.public() if not each.deleted] == before


async def test_a_forgotten_nonce_repeats_a_ping_rather_than_lose_it(discord, table, monkeypatch):
    monkeypatch.setattr(discord.messages, "nonce_window", 0)
    await table.run(table.gm, "timer start", label="Fuse", time="1h", secret=False)
    await table.quiet()
    stall = discord.faults.stall("post", at=table.channel, after=True)
    await table.run(table.gm, "timer change", timer="Fuse", time="0")
    await crash(discord, [stall])
    await table.quiet()
    assert len(table.channel.public("Time is up: Fuse")) == 2


async def test_sigterm_lets_a_command_that_is_under_way_finish(discord, table):
    process = discord.processes.all[-1]
    with closing(sqlite3.connect(discord.database, timeout=30)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        surge = table.send(table.volt, "power surge")
        assert await surge.acknowledged()
        process.terminate()
    assert await process.wait() == 0
    await discord.start()
    await table.quiet()
    assert surge.original.text, "it was left thinking"
    assert table.entries(surge) == len(table.channel.public("Volt surges")) == 1
