"""Whatever Discord or the network does to a request, its message arrives, and only once."""

import sqlite3
from contextlib import closing

import pytest

from tests.wire.tables import at_once, open_table

pytestmark = pytest.mark.asyncio(loop_scope="module")

# discord.py retries the 429 and the 502 by itself. The rest come back to the bot.
BEFORE = {
    "a 429": lambda faults, route, at: faults.rate_limit(route, 0.5, at=at),
    "a 502": lambda faults, route, at: faults.refuse(route, 502, at=at),
    "a 503": lambda faults, route, at: faults.refuse(route, 503, at=at),
    "a dropped request": lambda faults, route, at: faults.drop(route, at=at),
}
AFTER = {
    "a 502 once done": lambda faults, route, at: faults.refuse(route, 502, at=at, after=True),
    "a 503 once done": lambda faults, route, at: faults.refuse(route, 503, at=at, after=True),
    "a dropped response": lambda faults, route, at: faults.drop(route, at=at, after=True),
}
FAULTS = BEFORE | AFTER
HANGS = {
    "a hanging request": lambda faults, route, at: faults.stall(route, at=at),
    "a hanging response": lambda faults, route, at: faults.stall(route, at=at, after=True),
}


async def test_an_alarm_pings_once(discord):
    async def play(table, fail):
        await table.run(table.gm, "timer start", label="Fuse", time="1h", secret=False)
        await table.quiet()
        fault = fail(discord.faults, "post", table.channel)
        await table.run(table.gm, "timer change", timer="Fuse", time="1s")
        await table.quiet()
        [alarm] = table.channel.public("Time is up: Fuse")
        assert (fault.strikes, alarm.pinged) == (1, table.everyone)

    dropped = discord.messages.repeats_dropped
    await at_once(discord, play, FAULTS)
    assert discord.messages.repeats_dropped == dropped + len(AFTER)


@pytest.mark.parametrize("route", ["open_dm", "post"])
async def test_a_whisper_reaches_its_player_once(discord, route):
    async def play(table, fail):
        fault = fail(discord.faults, route, table.volt.dm)
        await table.run(table.gm, "gm whisper", character="Volt", text="Behind you")
        await table.quiet()
        assert fault.strikes == len(table.volt.dm.public("Behind you")) == 1
        assert not table.channel.public("Behind you")

    await at_once(discord, play, FAULTS)


async def test_a_reply_shows_once_and_its_secret_follows(discord):
    async def play(table, fail):
        fault = fail(discord.faults, "callback", table.channel)
        bite = table.send(table.volt, "zombie bite")
        await table.seen("Bite 🎲", table.gm.dm)
        await table.quiet()
        assert fault.strikes == table.entries(bite) == 1
        assert len(table.channel.public("Volt is bitten")) == 1
        assert len(table.gm.dm.public("Bite 🎲")) == 1
        assert not table.channel.public("Bite 🎲")

    await at_once(discord, play, FAULTS | HANGS)


async def test_an_edit_lands(discord):
    async def play(table, fail):
        await table.run(table.gm, "timer start", label="Fuse", time="1h", secret=False)
        await table.quiet()
        fault = fail(discord.faults, "edit", table.channel)
        await table.run(table.gm, "timer cancel", timer="Fuse")
        await table.quiet()
        [card] = table.channel.public("Timer: Fuse")
        assert fault.strikes == 1
        assert "was cancelled" in card.text

    await at_once(discord, play, FAULTS)


async def test_a_card_that_changes_while_its_post_is_in_doubt_is_brought_up_to_date(discord):
    async def play(table, fail):
        fail(discord.faults, "post", table.channel)
        await table.run(table.gm, "gm ask", attribute="courage")
        card = await table.seen("Everyone: Courage")
        await discord.press(table.volt, card, "Roll")
        await table.quiet()
        assert table.channel.public("Everyone: Courage") == [card]
        assert "Volt: 🎲" in card.text

    await at_once(discord, play, AFTER)


async def test_a_card_that_is_undone_while_its_post_is_in_doubt_is_withdrawn(discord):
    async def play(table, fail):
        fail(discord.faults, "post", table.channel)
        await table.run(table.gm, "gm ask", attribute="courage")
        card = await table.seen("Everyone: Courage")
        await discord.press(table.gm, await table.run(table.gm, "gm undo"), "Undo")
        await table.quiet()
        assert card.deleted or "Withdrawn" in card.text

    await at_once(discord, play, AFTER)


async def test_a_reply_that_misses_the_deadline_is_posted_instead(discord, table):
    discord.deadline = 0
    surge = table.send(table.volt, "power surge")
    await table.seen("Volt surges")
    await table.quiet()
    assert not await surge.acknowledged()
    assert table.entries(surge) == len(table.channel.public("Volt surges")) == 1


async def test_slow_storage_defers_the_reply_and_the_card_still_shows_once(discord, table):
    discord.faults.drop("edit_original", at=table.channel, times=None, after=True)
    with closing(sqlite3.connect(discord.database, timeout=30)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        surge = table.send(table.volt, "power surge")
        assert await surge.acknowledged()
    await table.seen("Volt surges")
    await table.quiet()
    assert surge.deferred
    assert table.entries(surge) == len(table.channel.public("Volt surges")) == 1


@pytest.mark.parametrize(
    "hinder",
    [
        lambda faults, at: faults.rate_limit("post", 0.2, at=at, times=None),
        lambda faults, at: faults.rate_limit("post", 3600, at=at),
        lambda faults, at: faults.stall("post", at=at),
    ],
    ids=["limited again and again", "limited for an hour", "stalled"],
)
async def test_a_stuck_channel_delays_no_other(discord, table, hinder):
    stuck = await open_table(discord, "stuck")
    fault = hinder(discord.faults, stuck.channel)
    await stuck.run(stuck.gm, "timer start", label="Fuse", time="1s", secret=False)
    await discord.until(lambda: fault.strikes)
    await table.run(table.gm, "timer start", label="Fuse", time="1s", secret=False)
    await table.seen("Time is up: Fuse")
    await stuck.seen("Timer: Fuse", stuck.gm.dm)
    assert not stuck.channel.public("Fuse")


async def test_a_burst_arrives_whole_and_in_order_under_a_channels_limit(discord, table):
    discord.limits.a_channel = (2, 0.5)
    labels = [f"Fuse {number}" for number in range(6)]
    for label in labels:
        await table.run(table.gm, "timer start", label=label, time="1h", secret=False)
    await table.quiet()
    titles = [card.text.splitlines()[0] for card in table.channel.public("Fuse")]
    assert titles == [f"Timer: {label}" for label in labels]
