"""1,000 timers due at the same moment with one channel rate-limited, and then an idle bot."""

import asyncio
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

from benchmarks.crowd import Crowd, Table, open_crowd, percentile
from tests.support.loopback.limits import Limits

TIMERS = 1000
IDLE_SECONDS = 60
_NOTICE = timedelta(seconds=20)  # for the bot to start again


async def burst(crowd: Crowd, label: str, blocked: Table | None) -> None:
    discord = crowd.discord
    discord.limits.lift()
    options = {"label": label, "time": "1h", "secret": False}
    await crowd.play_out(
        crowd.tables, lambda table: discord.send(table.gm, table.channel, "timer start", **options)
    )
    await crowd.settle()
    await crowd.stop()
    due_at, due = datetime.now(UTC) + _NOTICE, time.monotonic() + _NOTICE.total_seconds()
    with closing(sqlite3.connect(discord.database)) as connection, connection:
        connection.execute("UPDATE timer SET due_at = ?", [f"{due_at:%Y-%m-%d %H:%M:%S.%f}"])
    discord.limits = Limits()
    if blocked:
        fault = discord.faults.rate_limit("post", 25, at=blocked.channel, times=None)
    await crowd.start()
    await asyncio.sleep(due - time.monotonic())

    def pings(table: Table) -> list[float]:
        sent = (each for each in table.channel.messages if each.pinged)
        return [each.posted_at - due for each in sent if each.posted_at >= due]

    others = [table for table in crowd.tables if table is not blocked]
    await discord.until(lambda: all(map(pings, others)), seconds=300)
    if blocked:
        assert fault.strikes
        assert not pings(blocked)
        fault.mend()
    await crowd.settle()
    assert all(len(pings(table)) == 1 for table in crowd.tables)
    late = [pings(table)[0] for table in others]
    shares = "".join(f"{percentile(late, share):>8.2f}" for share in (0, 0.5, 0.99, 1))
    print(f"{label:<24}{shares}", flush=True)


async def idle(crowd: Crowd) -> None:
    """With one timer pending. The gateway's heartbeat wakes it every 41 seconds."""
    table = crowd.tables[0]
    await crowd.discord.run(table.gm, table.channel, "timer start", label="Far off", time="1h")
    await crowd.settle()
    await asyncio.sleep(15)  # for the gateway's own start-up to end

    def counts() -> tuple[float, int, int]:
        requests = sum(crowd.discord.rest.responses.values())
        return crowd.cpu_seconds, crowd.process.num_ctx_switches().voluntary, requests

    before = counts()
    await asyncio.sleep(IDLE_SECONDS)
    cpu, wakes, requests = (now - then for now, then in zip(counts(), before, strict=True))
    print(f"Idle for {IDLE_SECONDS} s: {cpu:.2f} s of CPU, {wakes} wakes, {requests} requests")


async def measure() -> None:
    async with open_crowd(TIMERS, characters=False) as crowd:
        print(f"\n{TIMERS:,} timers due at once. Seconds late")
        print(f"{'':<24}   first     p50     p99    last")
        await burst(crowd, "No channel limited", None)
        await burst(crowd, "One channel limited", crowd.tables[0])
        await idle(crowd)


if __name__ == "__main__":
    asyncio.run(measure())
