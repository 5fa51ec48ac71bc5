from dataclasses import replace

import discord

from cogs.kit.channel_checks import OPEN_YOUR_DMS
from rules.campaigns.members import GmsChanged, GmsChangedNotice, Started
from rules.campaigns.settings import HouseRuleChanged
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.harm.bites import Diagnosis
from rules.registry import GAMES
from tests.support.meaning import (
    assert_only_in,
    event,
    events,
    line_with,
    mentions,
    missing,
    showing,
)
from tests.support.table import VOLT, text


async def lists_nobody(seat):
    listed = await seat.run("character list")
    return missing(listed, "Brick", "Volt", "/character create") == ["Brick", "Volt"]


async def test_starting_greets_the_table_and_tests_the_gms_dms(empty_table):
    started = await empty_table.gm.invoke("campaign start")
    assert event(started.response, Started).game == "Super Dead"
    assert started.followups == []
    assert mentions(empty_table.gm.dms[0], f"<#{empty_table.channel.id}>", "/gm screen")
    assert "already" in await empty_table.volt.refused("campaign start")


async def test_starting_says_privately_what_to_fix(empty_table):
    table = empty_table
    denied = discord.PermissionOverwrite(send_messages=False, embed_links=False)
    channel = table.guild.create_text_channel("locked", overwrites={table.env.bot.user: denied})
    table.close_dms(table.gm)
    [fixes] = (await table.gm.at(channel).invoke("campaign start")).followups
    assert fixes.ephemeral
    assert "Send Messages" in text(fixes)
    assert "Embed Links" in text(fixes)
    assert OPEN_YOUR_DMS in text(fixes)


async def test_a_thread_or_post_plays_its_parents_campaign_until_it_starts_its_own(table):
    thread = await table.thread()
    assert "Volt" in text(await table.volt.at(thread).run("character list"))
    await table.brick.at(thread).run("campaign start")
    assert await lists_nobody(table.volt.at(thread))

    forum = table.guild.create_forum_channel("forum")
    posts = [table.env.backend.create_thread(forum.id, name, table.gm.id) for name in "ab"]
    await table.env.settle()
    first, second = (next(t for t in forum.threads if t.id == post.id) for post in posts)
    await table.gm.at(first).run("campaign start")
    assert await lists_nobody(table.gm.at(first))
    assert "no campaign" in await table.gm.at(second).refused("character list")


async def test_campaigns_never_see_each_other(table):
    other_guild = table.env.create_guild("Other")
    far = table.brick.at(other_guild.create_text_channel("table"))
    far.member = other_guild.add_member(table.brick.member.user)
    near = table.brick.at(table.guild.create_text_channel("second"))
    await table.volt.run("zombie bite", 6, 4)
    await table.volt.run("zombie noise", 10, 2, 1, level="gunfire")
    for gm in (far, near):
        await gm.run("campaign start")
        for command, name in [("gm screen", "Volt"), ("timer list", "Gunfire")]:
            assert_only_in(await table.gm.run(command), name, hidden_from=[await gm.run(command)])
        assert await gm.suggestions("character show", "character") == {}
        assert "nothing to undo" in await gm.refused("gm undo")
        await gm.run("character random", *VOLT, name="Volt")
        await gm.run("session pause")
    assert "Only this campaign's GMs" in await table.brick.refused("gm screen")
    assert "Only this campaign's GMs" in await table.gm.at(near.channel).refused("gm screen")
    await table.wait(minutes=3)
    posts = [table.public(seat.channel) for seat in (table.gm, far, near)]
    assert [len(showing(each, Arrived)) for each in posts] == [1, 0, 0]


async def test_manage_server_sees_no_secrets_but_can_hand_a_campaign_over_in_the_open(table):
    role = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    admin = table.seat("admin", roles=[role])
    await table.volt.run("zombie bite", 6, 4)
    secret = table.gm.dms[-1]
    assert "Only this campaign's GMs" in await admin.refused("gm screen")
    assert "Manage Server" in await table.volt.refused("campaign gms", add=table.volt.member)

    await admin.run("campaign gms", add=table.brick.member, remove=table.gm.member)
    assert event(table.public()[-1], GmsChanged).gms == [table.brick.id]
    assert event(table.gm.dms[-1], GmsChangedNotice).change.removed_id == table.gm.id
    assert line_with(await table.brick.run("gm screen"), "Volt", 8)
    assert "Only this campaign's GMs" in text(await table.gm.press(secret, "Reveal"))
    await table.volt.run("zombie bite", 1)
    news = table.brick.dms[-1]
    assert len(event(news, Diagnosis).infection.bites) == 2
    assert_only_in(news, news.embeds[0].title, hidden_from=table.gm.dms)


async def test_a_campaign_always_keeps_a_gm(table):
    assert "needs a GM" in await table.gm.refused("campaign gms", remove=table.gm.member)
    assert "step down" in await table.gm.refused("campaign leave")
    assert missing(await table.volt.run("campaign gms"), "gm", "volt") == ["volt"]


async def test_starting_can_be_limited_to_a_role(empty_table):
    table = empty_table
    manage = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    hosts = table.guild.create_role("Hosts")
    assert "Manage Server" in await table.gm.refused("campaign restrict", role=hosts)
    await table.seat("admin", roles=[manage]).run("campaign restrict", role=hosts)
    assert "only one role" in await table.gm.refused("campaign start")
    assert events(await table.seat("host", roles=[hosts]).run("campaign start"), Started)


async def test_house_rules_are_read_by_all_and_changed_by_gms(table):
    assert "GMs" in await table.volt.refused("campaign rules", name="ties", value="fail")
    assert "pass, fail" in await table.gm.refused("campaign rules", name="ties", value="draw")
    assert list(await table.gm.suggestions("campaign rules", "name", "tie")) == ["ties"]
    values = await table.gm.suggestions("campaign rules", "value", name="crack saves")
    assert list(values) == ["per_point", "per_event"]
    await table.gm.run("campaign rules", name="Ties", value="FAIL")
    changed = event(table.public()[-1], HouseRuleChanged)
    assert (changed.name, changed.value) == ("ties", "fail")
    line = line_with(await table.volt.run("campaign rules"), "ties", "fail", "pass")
    assert line.index("fail") < line.index("pass")


async def test_another_games_command_says_which_to_use(table, monkeypatch):
    other = replace(GAMES["superdead"], key="other", title="Other Game", commands="/other")
    monkeypatch.setitem(GAMES, "other", other)
    table.sql("UPDATE campaign SET game = 'other'")
    assert "plays Other Game. Use /other" in await table.volt.refused("power surge")
