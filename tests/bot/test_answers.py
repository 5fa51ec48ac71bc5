"""Answers on Discord as it is: late interactions, menus, archived threads, names and links."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.ui.markdown import escape
from tests.support.record import export, log
from tests.support.table import labels, text


async def test_a_private_answer_that_comes_too_late_goes_to_its_owner_alone(table):
    table.forgiven = True
    gm_dms = len(table.gm.dms)
    async with table.gateway_delayed(4):
        table.dice.faces.append(17)
        await table.volt.run("roll", dice="d20", private=True)
        await table.brick.run("gm screen")
        await table.gm.run("timer start", label="Fuse", time="5m")
    [roll], [refusal] = table.volt.dms, table.brick.dms
    assert "d20: 17" in text(roll)
    assert "lost my answer to /roll" in text(roll)
    assert labels(roll) == ["Dismiss"]
    assert "Only this campaign's GMs" in text(refusal)
    assert sorted("Fuse" in text(each) for each in table.gm.dms[gm_dms:]) == [False, True]
    assert not any("17" in text(each) for each in table.public()[3:])


async def test_a_lost_answer_outlasts_an_outage_and_is_never_shown_to_the_gms(table):
    table.forgiven = True
    gm_dms = len(table.gm.dms)
    table.fail(table.volt.member.user.dm_channel, 503)
    table.close_dms(table.brick)
    async with table.gateway_delayed(4):
        table.dice.faces.extend([17, 17])
        for seat in (table.volt, table.brick):
            await seat.run("roll", dice="d20", private=True)
    table.mend()
    await table.restart(minutes=1)
    assert "d20: 17" in text(table.volt.dms[-1])
    assert len(table.gm.dms) == gm_dms


async def test_outside_a_campaign_it_goes_by_dm_too_and_leaves_nothing_behind(empty_table):
    table = empty_table
    table.forgiven = True
    async with table.gateway_delayed(4):
        table.dice.faces.append(3)
        await table.volt.run("roll", dice="d6")
    assert "d6: 3" in text(table.volt.dms[-1])
    assert table.sql("SELECT * FROM delivery") == []


async def test_time_on_the_gateway_counts_against_the_patience(table, monkeypatch):
    store, stall = table.env.bot.store, asyncio.Event()
    read = store.read

    @asynccontextmanager
    async def stalled():
        await table.env.external_wait(stall.wait(), reason="a slow disk")
        async with read() as session:
            yield session

    monkeypatch.setattr(store, "read", stalled)
    async with table.gateway_delayed(2):
        result = await table.gm.invoke("campaign export")
    await table.wait(seconds=0.2)
    assert result.deferred
    stall.set()
    await table.env.settle()
    assert (result.response.ephemeral, len(result.response.attachments)) == (True, 1)


async def test_a_menu_can_be_used_twice_for_one_option(table):
    await table.gm.run("timer start", label="Fuse", time="5m")
    screen = await table.gm.run("gm screen")
    await table.gm.run("timer cancel", timer="Fuse")
    for _ in range(2):
        assert "no longer on the list" in text(await table.gm.pick(screen, "Fuse"))


async def test_a_board_in_an_archived_thread_is_posted_afresh(table):
    thread = await table.thread()
    await table.gm.at(thread).run("combat start", foes="criminal")
    table.archive(thread)
    await table.volt.run("character set", name="name", value="Spark")
    [board] = [each for each in table.public(thread) if "⚔️" in text(each)]
    assert "Spark" in text(board)


async def test_the_gms_hear_once_of_a_board_that_cannot_be_edited(table):
    thread = await table.thread()
    await table.gm.at(thread).run("combat start", foes="criminal")
    board = table.public(thread)[-1]
    table.archive(thread, locked=True)
    for name in ("Spark", "Zap"):
        await table.volt.run("character set", name="name", value=name)
    [notice] = [each for each in table.gm.dms if "Out of date" in text(each)]
    assert "archived or locked" in text(notice)
    state = table.env.backend.get_channel(thread.id).thread_metadata
    state.archived = state.locked = False
    await table.gm.press(notice, "Send again")
    assert "Zap" in text(board)


async def test_a_ping_says_what_it_is_for(table):
    hit = await table.volt.run("damage", amount=15)
    assert hit.content == f"{hit.embeds[0].title} · waiting for <@{table.volt.id}>"


async def test_people_are_named_in_words_and_their_names_are_never_stored(table):
    marked = table.seat("*Zed*", nick="**Z** @everyone")
    await table.volt.run("character lend", to=marked.member)
    table.brick.leave_the_server()
    await table.restart()
    party = (await table.gm.run("character list")).embeds[0].description
    assert "**Brick** · **brick**" in party
    assert "lent to **\\*\\*Z\\*\\* @\u200beveryone**" in party
    assert b"everyone" not in b"".join(f.read_bytes() for f in table.database.parent.iterdir())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://a.example/x_y_z#top~1?q=a_b&u=@me", "https://a.example/x_y_z#top~1?q=a_b&u=@me"),
        ("see_ https://a.example/Rope_(knot).", "see\\_ https://a.example/Rope_(knot)."),
        ("**https://a.example/a_b**", "\\*\\*https://a.example/a_b \\*\\*"),
        ("[safe](https://a.example/x_y)", "\\[safe\\](https://a.example/x_y)"),
        ("https://a.example/@everyone", "https://a.example/%40everyone"),
        ("https://a.example/a||b[1]c", "https://a.example/a%7C%7Cb%5B1%5Dc"),
        ("https://a.example/<@1>", "https://a.example/ \\<@\u200b1\\>"),
    ],
)
def test_a_link_stays_whole_and_carries_no_markup(typed, shown):
    assert escape(typed) == shown


async def test_a_link_arrives_whole_in_a_whisper_a_log_and_an_import(table):
    link = "https://maps.example/@51.5,-0.1/old_town_map#north_gate"
    await table.gm.run("gm whisper", character="Volt", text=f"Look: {link}")
    assert link in text(table.volt.dms[-1])
    moved = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await moved.run("campaign import", file=await export(table.gm))
    assert link in await log(moved, secrets=True)


async def test_a_portrait_from_discord_is_shown_by_a_link_that_it_renews(table):
    link = "https://cdn.discordapp.com/attachments/1/2/volt.png"
    await table.volt.run("character set", name="portrait", value=f"{link}?ex=1&is=2&hm=3")
    assert (await table.volt.run("character show")).embeds[0].thumbnail.url == link
