import discord

from bot.actions.pipeline import PLAYER_RATE
from rules.campaigns.timers import MAX_TIMERS, Countdown
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.combat.battlefield.noise import NoiseMade, NoTimer
from rules.games.superdead.heroes.stress import Stressed
from tests.cogs.games.superdead.shown import arrivals
from tests.support.meaning import assert_only_in, event, events, mentions
from tests.support.table import labels, text


async def gunfire(seat, minutes=7):
    """Twelve zombies."""
    return await seat.run("zombie noise", 10, 2, minutes - 2, level="gunfire")


async def test_minutes_after_a_gunshot_the_table_is_pinged(table):
    bystander = table.seat("bystander")
    await bystander.run("character list")
    await gunfire(table.volt)
    secret = table.gm.dms[-1]
    assert event(secret, Countdown).cue.count == 12
    assert mentions(secret, 12)
    due = f"<t:{int(table.env.now().timestamp()) + 420}:R>"
    assert due in text(secret)
    assert labels(secret) == ["Now", "+2 min", "Cancel", "Waves", "Edit count", "Dismiss"]
    await table.wait(seconds=419)
    assert arrivals(table) == []
    await table.wait(seconds=1)
    [arrival] = arrivals(table)
    assert event(arrival, Arrived).groups == [12]
    assert mentions(arrival.content, 12)
    assert due not in arrival.content, "only a late one says when it was due"
    assert table.pinged(arrival) == {table.gm.id, table.volt.id, table.brick.id}
    assert labels(secret) == ["Dismiss"]


async def test_a_harmless_noise_still_reaches_the_gm(table):
    await table.volt.run("zombie noise", 2, level="shout")
    assert event(table.gm.dms[-1], NoTimer).inbound.count == 0
    await table.wait(minutes=60)
    assert arrivals(table) == []


async def test_waves_arrive_one_by_one(table):
    dice = [10, 5, 5, 3, 3, 7, 1, 2, 5]
    await table.gm.run("zombie noise", *dice, level="gunfire", night=True, waves=True)
    seen = {}
    for minute in range(1, 20):
        await table.wait(minutes=1)
        for arrival in arrivals(table)[len(seen) :]:
            [seen[minute]] = event(arrival, Arrived).groups
    assert seen == {3: 5, 10: 5, 11: 5, 13: 4, 18: 4}


async def test_a_horde_is_stress_on_arrival_and_its_size_is_not_shown(table):
    await table.volt.run("zombie noise", 9, 9, 9, 8, 1, level="gunfire", night=True)
    assert table.sheet("Volt")["stress"] == 0
    with table.rolling(1, 10):
        await table.wait(minutes=3)
    assert event(arrivals(table)[0], Arrived).groups == [None]
    assert table.sheet("Volt")["cracked"]
    assert "Volt" in [each.name for each in events(table.public()[-1], Stressed) if each.cracked]
    await table.gm.press(arrivals(table)[0], "GM: Fight")
    public = [text(each).split("<@")[0] for each in table.public()]
    assert_only_in(table.gm.dms[-1], 35, hidden_from=public)
    assert table.sheet("Brick")["stress"] == 1


async def test_now_brings_them_at_once_and_only_once(table):
    await gunfire(table.volt)
    await table.gm.press(table.gm.dms[-1], "Now")
    assert table.volt.id in table.pinged(arrivals(table)[0])
    await table.wait(minutes=30)
    assert len(arrivals(table)) == 1


async def test_two_more_minutes_can_be_pressed_again(table):
    await gunfire(table.volt)
    for _ in range(2):
        await table.gm.press(table.gm.dms[-1], "+2 min")
    await table.wait(minutes=10, seconds=59)
    assert arrivals(table) == []
    await table.wait(seconds=1)
    assert len(arrivals(table)) == 1


async def test_cancel_is_silent_and_a_stale_button_says_so(table):
    answer = await gunfire(table.gm)
    await table.gm.press(table.gm.dms[-1], "Cancel")
    await table.wait(minutes=30)
    assert event(table.public()[-1], NoiseMade).noise == "Gunfire"
    assert "cancelled or undone" in text(await table.gm.press(answer, "Now"))


async def test_zombies_come_to_the_thread_that_made_the_noise(table):
    thread = await table.thread()
    await gunfire(table.volt.at(thread))
    await table.wait(minutes=7)
    assert (len(arrivals(table, thread)), arrivals(table)) == (1, [])


async def test_who_is_pinged_follows_rolls_and_leaving(table):
    guest = table.seat("guest")
    await guest.run("save", 5, score=5)
    await table.brick.run("campaign leave")
    await gunfire(table.gm)
    await table.wait(minutes=7)
    assert table.pinged(arrivals(table)[0]) == {table.gm.id, table.volt.id, guest.id}


async def test_a_crowd_is_pinged_whole(table):
    crowd = [table.seat(f"survivor{number}") for number in range(45)]
    for seat in crowd:
        await seat.run("save", 5, score=5)
    await gunfire(table.gm)
    await table.wait(minutes=7)
    pinged = set().union(*map(table.pinged, table.public()[-2:]))
    assert pinged == {seat.id for seat in [*crowd, table.gm, table.volt, table.brick]}


async def test_a_role_or_here_needs_the_right_to_mention_it(table):
    staff = table.guild.create_role("Staff")
    survivors = table.guild.create_role("Survivors", mentionable=True)
    assert "you need" in await table.gm.refused("campaign settings", ping="here")
    assert "mentionable" in await table.gm.refused("campaign settings", role=staff)
    assert "role option" in await table.gm.refused("campaign settings", ping="role")
    await table.gm.run("campaign settings", role=survivors)
    await gunfire(table.volt)
    await table.wait(minutes=7)
    assert table.pinged(arrivals(table)[0]) == {survivors.id}


async def test_here_needs_the_permission_for_both_the_gm_and_the_bot(table):
    loud = discord.PermissionOverwrite(mention_everyone=True)
    quiet = discord.PermissionOverwrite(mention_everyone=False)
    for for_bot in (quiet, loud):
        overwrites = {table.gm.member: loud, table.env.bot.user: for_bot}
        gm = table.gm.at(table.guild.create_text_channel("loud", overwrites=overwrites))
        await gm.run("campaign start")
        answer = await gm.run("campaign settings", ping="here")
        assert ("I need" in text(answer)) is (for_bot is quiet)
    await gunfire(gm)
    await table.wait(minutes=7)
    assert table.pinged(arrivals(table, gm.channel)[0]) == {"@here"}


async def test_a_players_noise_is_rate_limited(table):
    for _ in range(PLAYER_RATE):
        await table.volt.run("zombie noise", level="whisper")
    assert "times a minute" in await table.volt.refused("zombie noise", level="whisper")
    assert not (await table.brick.run("zombie noise", level="whisper")).ephemeral
    await table.wait(minutes=1)
    assert not (await table.volt.run("zombie noise", level="whisper")).ephemeral


async def test_past_the_timer_limit_the_gm_is_told(table):
    for _ in range(MAX_TIMERS):
        await gunfire(table.gm)
    await gunfire(table.volt)
    assert event(table.gm.dms[-1], NoTimer).inbound.count == 12
    assert mentions(table.gm.dms[-1], MAX_TIMERS, "/timer cancel")
    assert "/timer cancel" in await table.gm.refused("timer start", label="More", time="1m")
    assert mentions(await table.gm.run("gm screen"), 22)


async def test_a_gm_can_edit_the_count_and_split_it_into_waves(table):
    await gunfire(table.volt)
    secret = table.gm.dms[-1]
    await table.gm.fill(secret, "Edit count", "7")
    await table.gm.press(secret, "Waves", 1, 2)
    await table.wait(minutes=3)
    assert [event(each, Arrived).groups for each in arrivals(table)] == [[4], [3]]
