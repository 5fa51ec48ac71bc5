"""A full disk or a damaged database under a running bot."""

from contextlib import asynccontextmanager

import pytest

from db.core.store import StorageFailure
from tests.support.table import text

LONG_ROLL = "+".join(["d6"] * 150)


async def limit_the_disk(table, pages):
    """SQLite reports this limit as it does a full disk."""
    async with table.env.bot.store.write() as session:
        await session._connection.execute_fetchall(f"PRAGMA max_page_count={pages}")


async def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(table, caplog):
    table.forgiven = True
    await limit_the_disk(table, 1)
    shown = len(table.public())
    for _ in range(20):
        answer = await table.volt.run("roll", *[1] * 150, dice=LONG_ROLL)
        if answer.ephemeral:
            break
        shown += 1
    assert "the disk is full. Nothing was changed" in text(answer)
    assert len(table.public()) == shown
    assert table.sql("SELECT count(*) FROM journal WHERE action = '/roll'")[0][0] == shown - 3
    assert [each.getMessage() for each in caplog.records if each.levelname == "ERROR"] == [
        "Could not carry out /roll: the disk is full"
    ]
    caplog.clear()
    await limit_the_disk(table, 1_000_000)
    assert not (await table.volt.run("roll", *[1] * 150, dice=LONG_ROLL)).ephemeral


@pytest.fixture
def failing_after(table, monkeypatch):
    """From the next request to this path, no write can be committed until `mend` is called."""
    store, write = table.env.bot.store, table.env.bot.store.write

    def arm(path):
        start = len(table.requests)

        @asynccontextmanager
        async def failing():
            async with write() as session:
                yield session
                sent = any(path in request.path for _, request in table.requests[start:])
                if sent and any(each.sql.startswith("UPDATE") for each in session._waiting):
                    raise StorageFailure("the disk is full")

        monkeypatch.setattr(store, "write", failing)
        return lambda: monkeypatch.setattr(store, "write", write)

    return arm


async def test_a_ping_that_cant_be_recorded_is_not_sent_again(table, failing_after, caplog):
    await table.volt.run("zombie noise", 10, 2, 5, level="gunfire")
    mend = failing_after(f"/channels/{table.channel.id}/messages")
    await table.wait(minutes=30)
    mend()
    await table.wait(minutes=1)
    assert len(table.arrivals()) == 1
    assert table.sql("SELECT count(*) FROM delivery WHERE due_at IS NOT NULL") == [(0,)]
    caplog.clear()


async def test_a_reply_that_cant_be_recorded_stands_once(table, failing_after, caplog):
    mend = failing_after("/callback")
    result = await table.volt.invoke("roll", 4, dice="d6")
    await table.wait(minutes=30)
    mend()
    await table.wait(minutes=1)
    assert (result.response.id, result.followups) == (table.public()[-1].id, [])
    assert table.sql("SELECT count(*) FROM delivery WHERE reply_token IS NOT NULL") == [(0,)]
    caplog.clear()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda path: path.write_bytes(b"rot" * 9999), "damaged"), (lambda p: p.unlink(), "opened")],
)
async def test_a_damaged_or_vanished_database_is_named_and_never_made_anew(
    table, caplog, damage, cause
):
    table.forgiven = True
    await table.restart()
    await table.env.bot.store.close()
    damage(table.database)
    before = table.database.exists() and table.database.read_bytes()
    for pool in (table.env.bot.store._readers, table.env.bot.store._writer):
        pool._closed = False
    assert cause in text(await table.volt.run("character show"))
    assert cause in text(await table.volt.run("stress shed"))
    assert (table.database.exists() and table.database.read_bytes()) == before
    caplog.clear()
