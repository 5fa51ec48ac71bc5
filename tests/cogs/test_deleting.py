from unittest.mock import patch

import discord
import pytest

from bot.answer import Answer
from cogs.campaigns.deleting import Deletions
from tests.support.record import attached, export
from tests.support.table import text

TABLES = ["campaign", "character", "timer", "journal", "delivery", "stash"]


@pytest.fixture
def admin(table):
    role = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    return table.seat("admin", roles=[role])


async def delete(seat):
    return await seat.press(await seat.run("campaign delete"), "Delete it")


def filled(table):
    return [name for name in TABLES if table.sql(f"SELECT * FROM {name}")]


async def test_every_gm_gets_the_export_and_nothing_is_left(table):
    gm = table.gm
    await gm.run("campaign gms", add=table.brick.member)
    await gm.run("timer start", label="Patrol", time="5m", secret=False)
    await gm.run("session start")
    await table.volt.run("roll", 3, dice="1d6", to_gm=True)
    file, old_button = await export(gm), await gm.run("gm undo")
    assert filled(table) == TABLES
    answer = await delete(gm)
    for copy in [answer, gm.dms[-1], table.brick.dms[-1]]:
        assert attached(table, copy) == file
    assert filled(table) == []
    await table.wait(minutes=10)
    assert "Fellsmore is deleted" in text(table.public()[-1])
    assert "is gone" in text(await gm.press(old_button, "Undo"))
    await gm.run("campaign import", file=file)
    assert table.sheet("Volt")["scores"]["courage"] == 6


async def test_another_campaign_is_untouched(table):
    other = table.volt.at(table.guild.create_text_channel("other"))
    await other.run("campaign start")
    draft = await other.run("session start")
    await delete(table.gm)
    await other.press(draft, "Post")
    assert "Session 1 begins" in text(table.public(other.channel)[-1])


async def test_manage_server_deletes_in_the_open_and_sees_no_secrets(table, admin):
    assert "Manage Server" in await table.volt.refused("campaign delete")
    await table.volt.run("zombie bite", 6, 4)
    await delete(admin)
    assert filled(table) == []
    assert not admin.dms
    assert not any(each.attachments for each in table.messages())
    assert f"<@{admin.id}> deleted" in text(table.public()[-1])
    assert f"<@{admin.id}> is deleting" in text(table.gm.dms[-1])
    assert b"turns_at" in attached(table, table.gm.dms[-1])[1]


async def test_manage_server_waits_out_an_outage_but_not_closed_dms(table, admin):
    table.fail(table.gm.member.user.dm_channel, 503)
    assert "deleted nothing" in text(await delete(admin))
    assert table.sheet("Volt")
    table.mend()
    table.close_dms(table.gm)
    assert f"couldn't DM the export to <@{table.gm.id}>" in text(await delete(admin))
    assert filled(table) == []


async def test_a_gm_with_closed_dms_is_told_to_save_the_file(table):
    table.close_dms(table.gm)
    assert (await delete(table.gm)).attachments
    assert any("Save the file above" in text(each) for each in table.messages())
    assert filled(table) == []


async def test_nothing_goes_if_the_asker_cannot_be_given_the_export(table):
    private = Answer.private

    async def without_files(answer, card):
        return None if card.files else await private(answer, card)

    with patch.object(Answer, "private", without_files):
        assert "deleted nothing" in text(await delete(table.gm))
    assert table.sheet("Volt")


async def test_what_happens_while_the_copies_go_out_is_in_fresh_ones(table):
    send = Deletions._send

    async def send_during_play(deletions, recipient_id, card, *, dm):
        table.sql("UPDATE character SET name = 'Late' WHERE name = 'Volt'")
        table.sql("UPDATE journal SET id = 99, undone = 0 WHERE action = '/session start'")
        return await send(deletions, recipient_id, card, dm=dm)

    await table.gm.run("session start")
    with patch.object(Deletions, "_send", send_during_play):
        await delete(table.gm)
    assert b'"name": "Late"' in attached(table, table.gm.dms[-1])[1]
    assert filled(table) == []
