"""Restarts and Discord's failures lose nothing, leak nothing and stop no other timer."""

import asyncio
from collections import Counter

import discord
import pytest

from db.core.schema import Delivery
from rules.games.superdead.combat.battlefield.noise import Inbound
from tests.support.table import text


async def gunfire(seat, minutes=7):
    return await seat.run("zombie noise", 10, 2, minutes - 2, level="gunfire")


@pytest.fixture
async def second(table):
    """The GM of a second campaign, whose zombies are also due in 7 minutes."""
    gm = table.brick.at(table.guild.create_text_channel("second"))
    await gm.run("campaign start")
    await gunfire(gm)
    return gm


async def test_an_overdue_timer_fires_once_marked_late_and_the_other_on_time(table):
    await table.gm.run("timer start", label="Short", time="30s", secret=False)
    await table.gm.run("timer start", label="Long", time="10m", secret=False)
    await table.wait(seconds=10)
    await table.restart(seconds=50)
    await table.restart()
    await table.wait(minutes=9)
    await table.restart(minutes=5)
    short, long = [message for message in table.public() if "Time is up" in message.content]
    assert ("Late" in short.content, "Late" in long.content) == (True, False)
    assert table.volt.id in table.pinged(short)


async def test_after_an_outage_a_scenes_waves_share_a_message_that_pings_nobody(table):
    await table.volt.run("zombie noise", 10, 2, 1, 2, 3, level="gunfire", waves=True)
    await gunfire(table.volt)
    await table.restart(minutes=120)
    [arrival] = table.arrivals()
    assert "4 zombies, then 4 zombies, then 4 zombies" in arrival.content
    assert "12 zombies" in arrival.content
    assert "Late" in arrival.content
    assert table.pinged(arrival) == set()


async def test_waves_not_yet_due_keep_their_times_through_an_outage(table):
    await table.volt.run("zombie noise", 5, 5, 2, 8, level="gunfire", waves=True)
    await table.restart(minutes=5)
    await table.wait(seconds=299)
    assert len(table.arrivals()) == 1
    await table.wait(seconds=1)
    assert len(table.arrivals()) == 2


async def test_buttons_work_after_a_restart(table):
    await gunfire(table.volt, 12)
    await table.restart(minutes=5)
    await table.gm.press(table.gm.dms[-1], "Now")
    assert len(table.arrivals()) == 1


async def test_a_secret_waits_on_the_screen_when_dms_are_closed(table):
    table.close_dms(table.gm)
    await table.volt.run("zombie bite", 6, 4)
    await gunfire(table.volt)
    await table.wait(minutes=60)
    screen = text(await table.gm.run("gm screen"))
    assert "Volt turns in 8 hours" in screen
    assert "last DM to you failed" in screen
    assert len(table.arrivals()) == 1
    assert not any("hours" in text(each) or "DM" in text(each) for each in table.public())
    dm_posts = [r for _, r in table.requests if str(table.gm.member.user.dm_channel.id) in r.path]
    assert len(dm_posts) == 4, "a refusal must not be retried"


async def test_a_victims_closed_dms_are_reported_to_the_gm_alone(table):
    table.close_dms(table.volt)
    await table.volt.run("zombie bite", 6, 4)
    await table.gm.press(table.gm.dms[-1], "Tell victim")
    assert "DMs are closed" in text(table.gm.dms[-1])
    assert "is bitten" in text(table.public()[-1])


async def test_a_channel_that_was_deleted_unseen_hands_the_arrival_to_the_gm(table, second):
    await gunfire(table.volt)
    table.fail(table.channel, 404, 10003)
    await table.wait(minutes=7)
    *_, undelivered, stranded = map(text, table.gm.dms)
    assert "no longer exists" in undelivered
    assert "12 zombies" in undelivered
    assert "/campaign move" in stranded
    assert len(table.arrivals(second.channel)) == 1


@pytest.mark.parametrize(
    ("code", "cause"), [(50013, "Send Messages"), (50001, "View Channel"), (160005, "locked")]
)
async def test_a_refused_post_can_be_sent_again_once_mended(table, second, code, cause):
    await gunfire(table.volt)
    table.fail(table.channel, 403, code)
    await table.wait(minutes=7)
    assert cause in text(table.gm.dms[-1])
    assert len(table.arrivals(second.channel)) == 1
    table.mend()
    await table.gm.press(table.gm.dms[-1], "Send again")
    assert len(table.arrivals()) == 1


async def test_a_503_is_retried_in_order_with_one_nonce(table, second):
    await gunfire(table.volt)
    await table.gm.run("timer start", label="Next", time="421s", secret=False)
    table.fail(table.channel, 503, times=3)
    posted = len(table.requests)
    await table.wait(minutes=7)
    assert (len(table.arrivals(second.channel)), table.arrivals()) == (1, [])
    await table.restart(seconds=5)
    await table.wait(minutes=1)
    assert "zombies are here" in table.public()[-2].content
    assert "Next" in table.public()[-1].content
    path = f"/channels/{table.channel.id}/messages"
    nonces = [
        request.json["nonce"] for _, request in table.requests[posted:] if request.path == path
    ]
    assert (len(nonces), len(set(nonces[:4]))) == (5, 1)


async def test_a_dm_that_meets_a_503_arrives_later(table):
    table.fail(table.gm.member.user.dm_channel, 503, times=2)
    await table.volt.run("zombie bite", 6, 4)
    await table.wait(seconds=6)
    assert "Volt turns" in text(table.gm.dms[-1])


async def test_a_channel_that_hangs_delays_no_other(table, second, monkeypatch):
    await gunfire(table.volt)
    send = discord.PartialMessageable.send

    async def slow(channel, **parts):
        if channel.id == second.channel.id:
            await asyncio.sleep(40)
        return await send(channel, **parts)

    monkeypatch.setattr(discord.PartialMessageable, "send", slow)
    await table.wait(minutes=7)
    assert (len(table.arrivals()), len(table.arrivals(second.channel))) == (1, 0)
    await table.wait(minutes=2)
    assert len(table.arrivals(second.channel)) == 1


async def test_a_fault_in_one_timer_stops_no_other_and_loses_nothing(table, second, caplog):
    await gunfire(table.volt)
    table.sql("UPDATE timer SET kind = 'broken' WHERE campaign_id = 2")
    await table.wait(minutes=7)
    assert len(table.arrivals()) == 1
    assert "Could not fire a timer" in caplog.text
    table.sql("UPDATE timer SET kind = ?", Inbound.kind)
    await table.wait(minutes=1)
    assert len(table.arrivals(second.channel)) == 1
    caplog.clear()


async def test_an_idle_courier_does_not_poll(table, monkeypatch):
    monkeypatch.setattr(table.env.bot.store, "glance", None)
    before = len(table.requests)
    await table.wait(minutes=600)
    assert len(table.requests) == before


async def test_a_card_sent_again_is_still_live(table):
    table.fail(table.channel, 403, 50013, times=1)
    await table.gm.run("gm ask", attribute="courage")
    await table.gm.press(table.gm.dms[-1], "Send again")
    await table.volt.press(table.public()[-1], "Roll", 1)
    assert "✅ Volt" in text(table.public()[-1])


async def test_a_result_whose_card_was_deleted_is_posted_afresh(table):
    hit = await table.volt.run("damage", amount=15)
    table.env.backend.delete_message(table.channel.id, hit.id)
    await table.volt.run("power soak", power="Energy")
    assert "Volt is hurt" in text(table.public()[-1])


async def test_an_older_edit_that_lands_last_is_put_right(table):
    await table.gm.run("gm ask", attribute="courage")
    bot = table.env.bot
    await bot.scheduler.stop()
    [(last,)] = table.sql("SELECT max(id) FROM delivery")
    async with bot.store.write() as session:
        older, newer = [await session.get(Delivery, id=last) for _ in range(2)]
        newer.revision += 1
        session.save(newer, "revision")
    for sent in (older, newer):
        await bot.scheduler.worker.replied(sent, sent.message_id)
    assert table.sql("SELECT due_at IS NOT NULL FROM delivery WHERE id = ?", last) == [(1,)]


async def test_posts_are_paced_below_discords_limit(table):
    for number in range(7):
        await table.gm.run("timer start", label=f"Fuse {number}", time="1m", secret=False)
    table.env.bot.pace.requests_a_second = 3
    before = len(table.requests)
    await table.wait(minutes=2)
    by_second = Counter(second for second, _ in table.requests[before:])
    assert max(by_second.values()) == 3
    assert sum("Time is up" in each.content for each in table.public()) == 7


async def test_a_post_that_hangs_is_given_up_and_sent_again(table, monkeypatch):
    await gunfire(table.volt)
    send, hangs = discord.PartialMessageable.send, [3600]

    async def hanging(channel, **parts):
        await asyncio.sleep(hangs.pop() if hangs else 0)
        return await send(channel, **parts)

    monkeypatch.setattr(discord.PartialMessageable, "send", hanging)
    gate = asyncio.Event()  # shut, as discord.py has it during a global 429
    monkeypatch.setattr(table.env.bot.http, "_global_over", gate, raising=False)
    await table.wait(minutes=8)
    assert gate.is_set()
    assert len(table.arrivals()) == 1


async def test_replies_that_cant_be_looked_up_hold_no_alarm_back(table):
    table.forgiven = True
    await table.gm.run("timer start", label="Fuse", time="1m", secret=False)
    table.env.inject_error("POST", "/interactions/*/callback", status=503, times=None)
    table.env.inject_error("GET", "/webhooks/*", status=503, times=None)
    await table.volt.run("roll", 4, dice="d6")
    await table.wait(minutes=1)
    *_, roll, alarm = table.public()
    assert ("d6" in text(roll), "Late" in alarm.content) == (True, False)
    assert table.volt.id in table.pinged(alarm)


async def test_a_press_shows_its_result_while_the_cards_edits_are_failing(table):
    table.forgiven = True
    await table.gm.run("gm ask", attribute="courage")
    card = table.public()[-1]
    table.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    table.env.inject_error("POST", "/interactions/*/callback", status=503)
    await table.volt.press(card, "Roll", 1)
    answer = await table.brick.press(card, "Roll", 1)
    assert (answer.ephemeral, "✅ Brick" in text(answer)) == (True, True)


async def test_an_undone_whisper_that_discord_turned_away_leaves_no_trace(table):
    table.fail(table.volt.member.user.dm_channel, 429, times=1)
    await table.gm.run("gm whisper", character="Volt", text="Psst")
    before = len(table.requests)
    await table.gm.undo()
    await table.wait(minutes=1)
    dm = str(table.volt.member.user.dm_channel.id)
    assert [request for _, request in table.requests[before:] if dm in request.path] == []


async def test_an_edit_that_keeps_failing_holds_no_alarm_back(table):
    for minutes in (1, 3):
        await table.gm.run("timer start", label="Fuse", time=f"{minutes}m", secret=False)
    table.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await table.wait(minutes=3)
    alarms = [each.content for each in table.public() if "Time is up" in each.content]
    assert ["Late" in each for each in alarms] == [False, False]
    table.mend()
    await table.wait(minutes=6)
    assert table.sql("SELECT count(*) FROM delivery WHERE due_at IS NOT NULL") == [(0,)]
