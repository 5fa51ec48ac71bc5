"""One member or one server can't starve the rest."""

import asyncio
from dataclasses import fields, replace

from bot.actions import campaign_lookup
from bot.interactions import rate_limits
from bot.interactions.request import ANYWHERE, ActionRequest
from tests.support.table import Seat, text


def elsewhere(table):
    guild = table.env.create_guild("Elsewhere")
    member = guild.add_member(table.env.create_user("stranger"))
    return Seat(table, member, guild.create_text_channel("table"))


async def test_a_member_past_the_rate_is_refused_until_the_minute_ends(table, monkeypatch):
    await table.wait(minutes=1)
    monkeypatch.setattr(rate_limits, "A_MEMBER", 3)
    monkeypatch.setattr(rate_limits, "A_SERVER", 4)
    for _ in range(3):
        card = await table.volt.run("roll", 4, dice="d6")
    await table.wait(seconds=20)
    refusal = await table.volt.refused("roll", dice="d6")
    assert "3 commands and presses a minute from one person" in refusal
    assert "Try again in 40 s" in refusal
    pressed = await table.volt.press(card, "Roll again")
    assert (pressed.ephemeral, text(pressed)) == (True, refusal)
    assert await table.volt.suggestions("character show", "character")
    assert not (await table.brick.run("roll", 4, dice="d6")).ephemeral
    await table.wait(seconds=40)
    assert not (await table.volt.run("roll", 4, dice="d6")).ephemeral


async def test_a_server_past_the_rate_stops_no_other(table, monkeypatch):
    await table.wait(minutes=1)
    monkeypatch.setattr(rate_limits, "A_SERVER", 2)
    for seat in (table.volt, table.brick):
        await seat.run("roll", 4, dice="d6")
    assert "from one server" in await table.gm.refused("roll", dice="d6")
    assert not (await elsewhere(table).run("roll", 4, dice="d6")).ephemeral


async def test_a_full_server_has_room_again_after_a_delete(table, monkeypatch):
    monkeypatch.setattr(campaign_lookup, "CAMPAIGNS_A_SERVER", 1)
    gm = table.gm.at(table.guild.create_text_channel("second"))
    assert "/campaign delete" in await gm.refused("campaign start")
    await elsewhere(table).run("campaign start")
    await table.gm.press(await table.gm.run("campaign delete"), "Delete it")
    await gm.run("campaign start")
    assert table.sql("SELECT count(*) FROM campaign") == [(2,)]


def a_roll():
    blank = dict.fromkeys(each.name for each in fields(ActionRequest))
    return ActionRequest(**blank | {"member_id": 1, "guild_id": 1, "channel_ids": (1,)})


async def test_a_quiet_server_does_not_wait_behind_a_busy_ones_queue(empty_table):
    busy = a_roll()
    served = []

    async def note(_session, play):
        served.append(play.campaign.guild_id)
        return []

    calls = [*[busy] * 30, replace(busy, guild_id=2)]
    await asyncio.gather(
        *(empty_table.env.bot.pipeline.act(c, None, ANYWHERE, note) for c in calls)
    )
    assert served.index(2) == 1


async def test_long_reads_leave_room_for_everyone_elses(empty_table):
    call = a_roll()
    read, finished = empty_table.env.bot.pipeline.read, asyncio.Event()

    async def at_length(_session, _play):
        await finished.wait()

    async def at_once(_session, _play):
        finished.set()

    long = replace(ANYWHERE, whole_record=True)
    logs = [read(replace(call, guild_id=1 + n // 3), None, long, at_length) for n in range(18)]
    async with asyncio.timeout(30):
        await asyncio.gather(*logs, read(call, None, ANYWHERE, at_once))
    assert finished.is_set()
