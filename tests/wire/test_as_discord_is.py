"""The real process, against the ways in which Discord is less kind than a simulator."""

import pytest

from tests.wire.tables import open_table

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("where", ["a channel", "a private thread"])
async def test_a_pasted_surge_a_secret_bite_and_an_arrival(discord, where):
    table = await open_table(discord, heroes=["Volt", "Brick"])
    gm, (volt, brick), place = table.gm, table.players, table.channel
    belong = table.everyone
    if where == "a private thread":
        place, belong = discord.thread(place, gm, volt, private=True), {gm.id, volt.id}

    surge = await discord.paste(volt, place, "power surge", "power", "")
    assert all(words in surge.text for words in ["Volt surges", "🎲", "Stress +"])

    await discord.run(gm, place, "zombie bite", target="Volt", rolled="2 8")
    await discord.run(gm, place, "zombie noise", level="gunfire", night=False, rolled="3 4 5")
    await table.seen("Gunfire by day: 7 zombies", gm.dm)
    await discord.paste(gm, place, "timer change", "timer", "Gunfire", time="1s")
    arrival = await table.seen("The zombies are here", place)
    await table.quiet()

    assert arrival.pinged == belong
    assert place.member_ids <= {*belong, 42}
    assert len(place.public("Volt is bitten")) == 1
    [secret] = gm.dm.public("Volt turns in 40 minutes")
    assert [*place.public("40 minutes"), *volt.dm.messages, *brick.dm.messages] == []
    if place is not table.channel:
        assert not table.channel.public("Volt is bitten") + table.channel.public("zombies")

    place.guild.gone.add(gm)
    assert "no longer in that campaign's server" in (await discord.press(gm, secret, "Reveal")).text
    await table.seen("has no GM")
    assert not place.public("40 minutes")


async def test_in_a_private_thread_without_the_bot_it_asks_to_be_mentioned(discord, table):
    thread = discord.thread(table.channel, table.gm, private=True, with_the_bot=False)
    asked = discord.send(table.gm, thread, "gm ask", attribute="courage", who="Volt")
    await discord.until(lambda: asked.follow_ups)
    assert "@mention me" in asked.follow_ups[0].text
    await table.seen("@mention me there", table.gm.dm)


async def test_a_card_in_an_archived_thread_is_brought_up_to_date(discord, table):
    thread = discord.thread(table.channel, table.gm)
    await discord.run(table.gm, thread, "timer start", label="Fuse", time="1h", secret=False)
    stale = await table.seen("Timer: Fuse", thread)
    await table.quiet()
    thread.archived = True
    await table.run(table.gm, "timer cancel", timer="Fuse")
    await table.seen("was cancelled", thread)
    assert (stale.deleted, thread.archived) == (True, False)


async def test_a_menu_is_redrawn_so_that_it_can_be_used_again(discord, table):
    await table.run(table.gm, "timer start", label="Fuse", time="1h")
    listed = await table.run(table.gm, "timer list")
    await table.run(table.gm, "timer cancel", timer="Fuse")
    for _ in range(2):
        picked = discord.pick(table.gm, listed, "Fuse")
        [refusal] = await discord.until(lambda: picked.follow_ups)  # noqa: B023
        assert (refusal.ephemeral, "no longer" in refusal.text) == (True, True)


async def test_a_private_answer_that_the_gateway_made_late_comes_by_dm(discord, table):
    discord.deadline, discord.gateway_delay = 0.1, 0.2
    roll = table.send(table.volt, "roll", dice="1d1+40", private=True)
    assert "lost my answer to /roll" in (await table.seen(": 41", table.volt.dm)).text
    assert (await roll.acknowledged(), table.channel.public(": 41")) == (False, [])


async def test_a_rejected_request_logs_its_command_and_field_but_no_content(discord, table):
    errors = {"embeds": {"0": {"title": {"_errors": [{"message": "TheMayor is too long"}]}}}}
    for route, at in [("callback", table.channel), ("post", table.volt.dm)]:
        discord.faults.refuse(route, 400, code=50035, at=at, errors=errors)
    await table.run(table.gm, "gm whisper", character="Volt", text="TheMayor")
    await table.seen("Not delivered", table.gm.dm)
    log, fault = discord.processes.log, "HTTP 400, code 50035, at embeds.0.title"
    assert f"Could not answer /gm whisper: {fault}" in log
    assert f"for /gm whisper, failed: {fault}" in log
    assert "TheMayor" not in log


async def test_a_campaign_is_erased_once_its_export_has_come_back_from_discord(discord, table):
    await discord.press(table.gm, await table.run(table.gm, "campaign delete"), "Delete it")
    assert "take it back" not in (await table.seen("is deleted")).text
    [file] = table.gm.dm.messages[-1].parts["attachments"]
    assert b'"name": "Volt"' in discord.rest.files[file["id"]]
