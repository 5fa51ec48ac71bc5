"""A private thread stays private, though Discord adds to it whoever is mentioned there."""

import pytest

from bot.outbox.failures import Undelivered
from rules.campaigns.reminders import Reminded
from rules.campaigns.sessions import KickoffDrafted
from rules.campaigns.timers import Countdown
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from tests.support.meaning import event, showing
from tests.support.table import text


@pytest.fixture
async def aside(table):
    """The GM, in a private thread with Volt's player and without Brick's."""
    return table.gm.at(await table.thread("aside", table.volt, private=True))


def arrivals(table, channel):
    return showing(table.public(channel), Arrived)


async def gunfire(seat):
    await seat.run("zombie noise", 10, 2, 5, level="gunfire")
    await seat.table.wait(minutes=7)


@pytest.mark.parametrize("ping", ["players", "here", "role"])
@pytest.mark.parametrize("archived", [False, True])
async def test_an_arrival_pings_only_those_in_the_thread(table, aside, ping, archived):
    role = table.guild.create_role("Survivors", mentionable=True)
    table.env.backend.add_member_role(table.guild.id, table.brick.id, role.id)
    table.sql(
        "UPDATE campaign SET settings = json_set(settings, '$.ping', ?, '$.ping_role_id', ?)",
        ping,
        role.id,
    )
    await aside.run("zombie noise", 10, 2, 5, level="gunfire")
    if archived:
        table.archive(aside.channel)
        await table.restart()
    await table.wait(minutes=7)
    [arrival] = arrivals(table, aside.channel)
    assert table.pinged(arrival) == table.members_of(aside.channel) == {table.gm.id, table.volt.id}


async def test_a_campaign_that_lives_in_one_lets_nobody_back_in(empty_table):
    table = empty_table
    thread = await table.thread("home", table.volt, table.brick, private=True)
    table.gm, table.volt, table.brick = (s.at(thread) for s in (table.gm, table.volt, table.brick))
    await table.begin()
    table.env.backend.remove_thread_member(thread.id, table.brick.id)
    await gunfire(table.gm)
    assert table.pinged(arrivals(table, thread)[0]) == table.members_of(thread)
    assert table.brick.id not in table.members_of(thread)


async def test_no_card_edit_or_reminder_lets_anyone_in(table, aside):
    volt, thread = table.volt.at(aside.channel), aside.channel
    await aside.run("campaign settings", pace="by post")
    await aside.run("damage", amount=15, character="Brick")
    await aside.run("damage", amount=15, character="Volt")
    assert [table.pinged(each) for each in table.public(thread)[-2:]] == [set(), {volt.id}]
    await aside.run("gm scene", who="everyone")
    await aside.run("combat start", foes="criminal")
    board = table.public(thread)[-1]
    assert table.last_post(board)["allowed_mentions"]["users"] == [volt.id]
    await volt.press(board, "Hold")
    await aside.run("character set", character="Brick", name="name", value="Wall")
    await table.wait(minutes=24 * 60)
    assert event(table.public(thread)[-1], Reminded).names == ["Wall", "Volt"]
    assert table.members_of(thread) == {table.gm.id, volt.id}


async def test_a_players_own_answer_lets_nobody_in(table, aside):
    await table.brick.run("character lend", to=table.volt.member)
    await table.volt.run("character lend", to=table.brick.member, character="Volt")
    await table.volt.at(aside.channel).run("damage", amount=15, character="Volt")
    assert "Volt" in text(table.public(aside.channel)[-1])
    assert table.brick.id not in table.members_of(aside.channel)


async def test_a_failed_lookup_delays_the_ping(table, aside):
    table.env.inject_error("GET", "/channels/*/thread-members/*", status=503, times=2)
    await gunfire(aside)
    assert arrivals(table, aside.channel) == []
    await table.wait(seconds=6)
    assert table.pinged(arrivals(table, aside.channel)[0]) == {table.gm.id, table.volt.id}


async def test_a_bot_that_is_not_in_the_thread_asks_to_be_mentioned(table):
    thread = await table.thread(private=True, with_the_bot=False)
    result = await table.gm.at(thread).invoke("timer start", label="Fuse", time="1m", secret=False)
    [warning] = result.followups
    assert (warning.ephemeral, "@mention me" in text(warning)) == (True, True)
    notice = table.gm.dms[-1]
    assert "@mention me" in event(notice, Undelivered).cause
    table.env.backend.add_thread_member(thread.id, table.env.backend.bot_user.id)
    await table.gm.press(notice, "Send again")
    assert event(table.public(thread)[-1], Countdown).timer.label == "Fuse"


async def test_a_kickoff_tells_only_of_a_fight_in_the_open(table, aside):
    async def situation():
        return event(await table.gm.run("session start"), KickoffDrafted).kickoff.situation

    table.dice.free = True
    calm = await situation()
    await aside.run("combat start", foes="2 criminals")
    assert await situation() == calm
    await aside.run("combat end")
    await table.gm.run("combat start", foes="2 criminals")
    assert "fight" in (await situation()).removeprefix(calm)
