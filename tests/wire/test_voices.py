"""Posts through a webhook, which simcord has no threads, avatars or failures for."""

import base64
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from discord import Permissions
from PIL import Image

from rules.core.stored_files import reference_to
from tests.support.loopback.webhooks import A_CHANNEL, Webhook
from tests.wire.tables import at_once, open_table

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def say(table, words, channel=None, member=None, **options):
    channel = channel or table.channel
    await table.discord.run(member or table.volt, channel, "say", text=words, **options)
    await table.quiet()
    [post] = channel.public(words)
    return post


async def edit(table, post, words):
    opened = table.discord.right_click(table.volt, post, "Edit")
    await opened.answer()
    await table.discord.submit(opened, words).answer()
    await table.quiet()


async def delete(table, post):
    """Returns what they were asked."""
    sure = await table.discord.right_click(table.volt, post, "Delete").answer()
    question = sure.text
    await table.discord.press(table.volt, sure, "Delete")
    await table.quiet()
    return question


@pytest.mark.parametrize("private", [False, True])
async def test_a_thread_shares_its_channels_webhook(discord, table, private):
    thread = discord.thread(table.channel, table.volt, private=private)
    inside = set(thread.member_ids)
    await say(table, "In the channel")
    post = await say(table, "In the thread", thread)
    assert (post.speaker, [post.webhook]) == ("Volt", table.channel.webhooks)
    await edit(table, post, f"Come in, <@{table.gm.id}> https://example.com/a")
    assert "<https://example.com/a>" in post.text
    assert (post.pinged, thread.member_ids) == (set(), inside)
    await delete(table, post)
    assert post.deleted


async def test_a_failure_neither_loses_a_post_nor_doubles_it(discord):
    async def play(table, fault):
        await say(table, "Before")
        fault(table.channel)
        sent = [table.send(table.volt, "say", text=words) for words in ("Same", "Same", "After")]
        for each in sent:
            await each.answer()
        await table.quiet()
        spoken = [each.text for each in table.channel.messages if each.speaker]
        assert spoken == ["Before", "Same", "Same", "After"]

    faults = discord.faults
    cases = {
        "502, taken": lambda at: faults.refuse("speak", 502, at=at, after=True),
        "500, not taken": lambda at: faults.refuse("speak", 500, at=at),
        "dropped, taken": lambda at: faults.drop("speak", at=at, after=True),
        "dropped, not taken": lambda at: faults.drop("speak", at=at),
        "rate limited": lambda at: faults.rate_limit("speak", 0.1, at=at),
        "and the lookup fails": lambda at: (
            faults.refuse("speak", 503, at=at, after=True),
            faults.refuse("history", 503, at=at),
        ),
    }
    await at_once(discord, play, cases)


async def test_a_crash_neither_loses_a_post_nor_doubles_it(discord):
    taken, lost, as_card = tables = [await open_table(discord) for _ in range(3)]
    discord.faults.refuse("speak", 400, at=as_card.channel)
    stalls = [
        discord.faults.stall("speak", at=taken.channel, after=True),
        discord.faults.stall("speak", at=lost.channel),
        discord.faults.stall("post", at=as_card.channel, after=True),
    ]
    for table in tables:
        await table.run(table.volt, "say", text="Run")
    await discord.until(lambda: all(stall.strikes for stall in stalls))
    await discord.processes.kill_all()
    await discord.start()
    for table in tables:
        await table.quiet()
    speakers = [[each.speaker for each in table.channel.public("Run")] for table in tables]
    assert speakers == [["Volt"], ["Volt"], [None]]
    [found] = taken.channel.public("Run")
    await edit(taken, found, "Walk")
    assert found.text == "Walk"


async def test_it_is_a_card_where_no_webhook_can_be_had(discord):
    def without(permission):
        def take_away(channel):
            flag = Permissions(**{permission: True}).value
            channel.guild.permissions = str(int(channel.guild.permissions) & ~flag)

        return take_away

    def fill_up(channel):
        channel.webhooks += [Webhook(channel, "Other", ours=False) for _ in range(A_CHANNEL)]

    async def play(table, hinder):
        hinder(table.channel)
        post = await say(table, "Hello")
        await edit(table, post, "Goodbye")
        assert (post.webhook, post.interaction_id, post.text) == (None, None, "Volt\nGoodbye")

    cases = {name: without(name) for name in ("manage_webhooks", "read_message_history")}
    await at_once(discord, play, {**cases, "full": fill_up})


async def test_a_post_is_still_changed_once_the_bot_may_not_manage_webhooks(discord):
    table = await open_table(discord)
    post, guild = await say(table, "First"), table.channel.guild
    guild.permissions = str(int(guild.permissions) & ~Permissions(manage_webhooks=True).value)
    await edit(table, post, "Second")
    assert post.text == "Second"
    table.channel.webhooks.clear()
    await edit(table, post, "Third")
    await table.seen("Third", table.gm.dm)


async def test_a_deleted_webhook_is_replaced_and_its_posts_are_out_of_reach(discord, table):
    old = await say(table, "First")
    table.channel.webhooks.clear()
    assert (await say(table, "Second")).webhook not in (None, old.webhook)
    await edit(table, old, "Changed")
    await table.seen("lost the webhook", table.gm.dm)
    assert "Manage Messages" in await delete(table, old)
    assert not discord.sql("SELECT * FROM journal WHERE instr(events, 'Changed')")


async def test_each_speaker_has_their_own_name_and_face(discord, table):
    Image.new("RGB", (8, 8), "red").save(picture := BytesIO(), "WEBP", lossless=True)
    reference = reference_to(data := picture.getvalue())
    with closing(sqlite3.connect(discord.database, timeout=30)) as database, database:
        [(key,)] = database.execute(
            "UPDATE character SET portrait = ? WHERE owner_id = ? RETURNING campaign_id",
            [reference, table.volt.id],
        )
        row = [key, reference, len(data), data]
        database.execute("INSERT INTO file VALUES (?, ?, NULL, ?, ?)", row)
    uploads = discord.rest.responses["modify_webhook", 200]
    first = await say(table, "One")
    stranger = await say(table, "Two", member=table.gm, **{"as": "Clyde"})
    again = await say(table, "Three")
    face = Image.open(BytesIO(base64.b64decode(first.avatar.partition(",")[2])))
    assert face.getpixel((0, 0)) == (255, 0, 0)
    assert again.avatar == first.avatar != stranger.avatar
    assert discord.rest.responses["modify_webhook", 200] == uploads + 1
    assert stranger.speaker == "C\N{HAIR SPACE}lyde"
    link = "https://example.com/volt.png"
    await table.run(table.volt, "character set", name="portrait", value=link)
    assert (await say(table, "Four")).avatar == link
