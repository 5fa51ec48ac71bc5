from unittest.mock import patch

import discord
import pytest

from cogs.campaigns.deleting import Deletions
from db.core.store import StorageFailure
from db.queries import erasures
from rules.campaigns.sessions import SessionStarted
from rules.campaigns.timers import TimeUp
from rules.transfer import campaign_files, volumes
from tests.support.meaning import event, mentions
from tests.support.record import attached, delete, export
from tests.support.table import text

TABLES = ["campaign", "character", "timer", "journal", "delivery", "stash"]
DAY = 24 * 60


@pytest.fixture
def admin(table):
    role = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    return table.seat("admin", roles=[role])


def filled(table):
    return [name for name in TABLES if table.sql(f"SELECT * FROM {name}")]


def receipt(result):
    return text([result.response, *result.followups][-1])


async def test_every_gm_gets_the_export_and_nothing_is_left(table):
    gm = table.gm
    await gm.run("campaign gms", add=table.brick.member)
    await gm.run("timer start", label="Patrol", time="5m", secret=False)
    await gm.run("session start")
    await table.volt.run("roll", 3, dice="1d6", to_gm=True)
    file, old_button = await export(gm), await gm.run("gm undo")
    assert filled(table) == TABLES
    result = await delete(gm)
    for copy in [result.response, gm.dms[-1], table.brick.dms[-1]]:
        assert attached(table, copy) == file
    assert filled(table) == []
    await table.wait(minutes=10)
    assert mentions(table.public()[-1], "Fellsmore", "/campaign start")
    assert "is gone" in text(await gm.press(old_button, "Undo"))
    await gm.run("campaign import", file=file)
    assert table.sheet("Volt")["scores"]["courage"] == 6


async def test_another_campaign_is_untouched(table):
    other = table.volt.at(table.guild.create_text_channel("other"))
    await other.run("campaign start")
    draft = await other.run("session start")
    await delete(table.gm)
    await other.press(draft, "Post")
    assert event(table.public(other.channel)[-1], SessionStarted).number == 1


async def test_manage_server_deletes_in_the_open_and_sees_no_secrets(table, admin):
    assert "Manage Server" in await table.volt.refused("campaign delete")
    await table.volt.run("zombie bite", 6, 4)
    await delete(admin)
    assert filled(table) == []
    assert not admin.dms
    assert not any(each.attachments for each in table.messages())
    assert mentions(table.public()[-1], "admin", "Fellsmore")
    assert mentions(table.gm.dms[-1], "admin")
    assert b"turns_at" in attached(table, table.gm.dms[-1])[1]


async def test_one_gm_who_holds_it_is_enough_and_one_who_has_left_gets_none(table, admin):
    await table.gm.run("campaign gms", add=table.brick.member)
    table.brick.leave_the_server()
    await table.wait(minutes=6)
    assert mentions(receipt(await delete(admin)), "brick", "gm")
    assert not any(each.attachments for each in table.brick.dms)
    assert filled(table) == []


HINDRANCES = {
    "closed DMs": lambda table, _: table.close_dms(table.gm),
    "an outage": lambda table, _: table.fail(table.gm.member.user.dm_channel, 503),
    "a copy that Discord cut short": lambda table, monkeypatch: monkeypatch.setattr(
        table.env.backend.cdn, "get", lambda _url: b"{"
    ),
    "an export that loses a card": lambda _, monkeypatch: monkeypatch.setattr(
        volumes, "evenly", lambda total, _count: [total - 1]
    ),
    "an export that won't import": lambda _, monkeypatch: monkeypatch.setattr(
        campaign_files, "MAX_DEPTH", 1
    ),
}


@pytest.mark.parametrize("hindrance", HINDRANCES)
@pytest.mark.parametrize("asker", ["gm", "admin"])
async def test_with_no_whole_copy_held_a_gm_can_take_it_back(
    table, admin, monkeypatch, caplog, hindrance, asker
):
    await table.gm.run("timer start", label="Fuse", time="5m", secret=False)
    button = await table.gm.run("gm undo")
    HINDRANCES[hindrance](table, monkeypatch)
    assert "/campaign move" in receipt(await delete(table.gm if asker == "gm" else admin))
    assert "/campaign move" in text(table.public()[-1])
    assert "no campaign" in await table.volt.refused("character show")
    assert "take it back" in text(await table.gm.press(button, "Undo"))
    table.mend()
    await table.wait(minutes=30 * DAY - 1)
    assert "no other campaign" in await admin.refused("campaign move")
    await table.gm.run("campaign move")
    await table.wait(minutes=5)
    assert event(table.public()[-1], TimeUp).label == "Fuse"
    assert "Volt" in text(await table.volt.run("character show"))
    caplog.clear()


async def test_one_that_nobody_takes_back_is_erased_after_30_days(table):
    table.close_dms(table.gm)
    await delete(table.gm)
    await table.volt.run("campaign start", name="Next")
    await table.restart(minutes=30 * DAY)
    assert table.sql("SELECT count(*) FROM campaign") == [(1,)]
    assert table.sql("SELECT * FROM character") == []


async def test_what_happens_while_the_copies_go_out_is_in_fresh_ones(table):
    hand = Deletions._hand

    async def hand_during_play(*arguments):
        table.sql("UPDATE character SET name = 'Late' WHERE name = 'Volt'")
        table.sql("UPDATE journal SET id = 99, undone = 0 WHERE action = '/session start'")
        return await hand(*arguments)

    await table.gm.run("session start")
    with patch.object(Deletions, "_hand", hand_during_play):
        await delete(table.gm)
    assert b'"name": "Late"' in attached(table, table.gm.dms[-1])[1]
    assert filled(table) == []


async def test_a_record_is_erased_in_slices_and_half_of_one_is_never_taken_back(table, caplog):
    for _ in range(5):
        await table.volt.run("roll", 3, dice="1d6")
    left, erase = [], erasures.erase_a_slice

    async def two_slices(session, now):
        left.append(table.journal_length())
        if len(left) > 2:
            raise StorageFailure("the disk is full")
        await erase(session, now)

    with patch.multiple(erasures, ENTRIES_A_SLICE=2, erase_a_slice=two_slices):
        await delete(table.gm)
        assert left[1:3] == [left[0] - 2, left[0] - 4]
        assert "no other campaign" in await table.gm.refused("campaign move")
    caplog.clear()
    await table.restart()
    assert filled(table) == []
