"""Buttons, files, and a gateway that comes and goes."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_dm_is_dismissed(discord, table):
    [greeting] = table.gm.dm.messages
    await discord.press(table.gm, greeting, "Dismiss")
    await discord.until(lambda: greeting.deleted)
    assert table.gm.dm.messages[-1] is greeting


async def test_a_button_redraws_its_card(discord, table):
    await table.run(table.gm, "gm ask", attribute="courage")
    await table.quiet()
    [card] = table.channel.public("Everyone: Courage")
    await discord.press(table.volt, card, "Roll")
    await table.quiet()
    assert table.channel.public("Volt: 🎲") == [card]


async def test_a_file_is_uploaded(table):
    answer = await table.run(table.gm, "campaign export")
    assert answer.ephemeral
    assert "Fellsmore, as a file" in answer.text


@pytest.mark.parametrize("how", ["drop", "ask_to_reconnect"])
async def test_what_was_typed_while_the_gateway_was_down_is_played_on_resuming(discord, table, how):
    gateway = discord.gateway
    identifies, resumes = gateway.identifies, gateway.resumes
    getattr(gateway, how)()
    surge = table.send(table.volt, "power surge")
    await surge.answer()
    await table.quiet()
    assert (gateway.identifies, gateway.resumes) == (identifies, resumes + 1)
    assert table.entries(surge) == len(table.channel.public("Volt surges")) == 1


async def test_a_timer_outlasts_a_session_that_cannot_be_resumed(discord, table):
    identifies = discord.gateway.identifies
    await table.run(table.gm, "timer start", label="Fuse", time="1s", secret=False)
    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.identifies > identifies)
    await table.run(table.volt, "power surge")
    await table.quiet()
    [alarm] = table.channel.public("Time is up: Fuse")
    assert alarm.pinged == table.everyone
    assert len(table.channel.public("Volt surges")) == 1


async def test_an_interaction_that_is_replayed_later_acts_once(discord, table):
    surge = table.send(table.volt, "power surge")
    await surge.answer()
    await table.quiet()
    discord.replay(surge)
    await table.run(table.volt, "save", attribute="courage")  # it queues behind the replay
    await table.quiet()
    assert table.entries(surge) == len(table.channel.public("Volt surges")) == 1


async def test_a_replay_that_overtakes_the_first_answer_leaves_one_card(discord, table):
    stall = discord.faults.stall("callback", at=table.channel)
    surge = table.send(table.volt, "power surge")
    await discord.until(lambda: stall.strikes)
    discord.replay(surge)
    await table.run(table.gm, "gm whisper", character="Volt", text="Behind you")
    await table.seen("Behind you", table.volt.dm)
    stall.mend()
    await surge.answer()
    await discord.until(lambda: not discord.rest.in_flight)
    await table.quiet()
    assert table.entries(surge) == len(table.channel.public("Volt surges")) == 1
    assert not any("went wrong" in message.text for message in table.channel.messages)
