import asyncio
from contextlib import asynccontextmanager

import discord

from bot.interactions import admission
from rules.games.superdead.harm import bites
from rules.games.superdead.heroes import powers
from tests.support.table import text


async def test_simultaneous_commands_on_one_hero_all_land(table):
    with table.rolling(*[1] * 5 * 20):
        async with table.all_at_once():
            for seat in [table.volt, table.gm] * 10:
                await seat.member.slash(table.channel, "power surge", character="Volt")
    assert table.sheet("Volt")["stress"] == 20
    assert sum("surges" in text(message) for message in table.public()) == 20


async def test_a_double_tap_acts_once(table):
    await table.gm.run("timer start", label="Fuse", time="5m")
    card = table.gm.dms[-1]
    async with table.all_at_once():
        for _ in range(2):
            await table.gm.member.user.click(card, label="+2 min")
    assert list(await table.gm.suggestions("timer cancel", "timer")) == ["Fuse (7 minutes left)"]


async def test_a_button_checks_its_presser_each_time_even_after_a_restart(table):
    await table.gm.run("campaign gms", add=table.brick.member)
    await table.volt.run("zombie noise", 10, 2, 5, level="gunfire")
    card = table.brick.dms[-1]
    await table.gm.run("campaign gms", remove=table.brick.member)
    await table.restart()
    assert "Only this campaign's GMs" in text(await table.brick.press(card, "Now"))
    assert table.arrivals() == []


async def test_when_the_reply_fails_the_outbox_posts_the_card(table):
    table.forgiven = True
    table.env.inject_error("POST", "/interactions/*/callback", status=503)
    await table.volt.run("power surge", 1, 2, 3, 4, 1)
    assert [text(each).startswith("Volt surges") for each in table.public()].count(True) == 1
    assert table.sheet("Volt")["stress"] == 1


async def test_stalled_storage_is_acknowledged_in_time_and_charged_once(table, monkeypatch):
    store = table.env.bot.store
    write, stalls = store.write, [4]

    @asynccontextmanager
    async def stalled():
        if stalls:
            await table.env.external_wait(asyncio.sleep(stalls.pop()), reason="a slow disk")
        async with write() as session:
            yield session

    monkeypatch.setattr(store, "write", stalled)
    with table.rolling(1, 2, 3, 4, 1):
        async with table.all_at_once():
            result = await table.volt.member.slash(table.channel, "power surge")
        await table.wait(seconds=1.5)
        assert (result.deferred, result.ephemeral) == (True, True)
        await table.wait(seconds=4)
    assert "in the channel" in text(result.response)
    assert not any(r.method == "GET" and "@original" in r.path for _, r in table.requests)
    assert [text(each).startswith("Volt surges") for each in table.public()].count(True) == 1
    assert table.sheet("Volt")["stress"] == 1


def explode(*_arguments, **_options):
    raise RuntimeError("the wiring")


async def test_a_fault_in_a_command_is_apologised_for_and_logged(table, monkeypatch, caplog):
    table.forgiven = True
    monkeypatch.setattr(powers, "take_stress", explode)
    apology = await table.volt.refused("power surge", 1, 2, 3, 4)
    assert "Sorry" in apology
    assert "wiring" not in apology
    assert "RuntimeError: the wiring" in caplog.text
    caplog.clear()


async def test_a_fault_in_a_button_is_apologised_for_and_logged(table, monkeypatch, caplog):
    await table.volt.run("zombie bite", 6, 4)
    monkeypatch.setattr(bites, "reveal", explode)
    apology = await table.gm.press(table.gm.dms[-1], "Reveal")
    assert (apology.ephemeral, "Sorry" in text(apology)) == (True, True)
    assert "is bitten" in text(table.public()[-1])
    assert "RuntimeError: the wiring" in caplog.text
    caplog.clear()


async def test_a_reply_that_hangs_holds_up_neither_the_card_nor_the_secret(table, monkeypatch):
    table.forgiven = True

    async def hanging(*_arguments, **_options):
        await asyncio.sleep(3600)

    monkeypatch.setattr(discord.InteractionResponse, "send_message", hanging)
    monkeypatch.setattr(admission, "PATIENCE_SECONDS", 3600)
    with table.rolling(6, 4):
        async with table.all_at_once():
            await table.volt.member.slash(table.channel, "zombie bite")
    await table.wait(seconds=11)
    assert "is bitten" in text(table.public()[-1])
    assert "Volt turns" in text(table.gm.dms[-1])
