"""What a command costs as the database fills, and as its own campaign's history grows."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing

from benchmarks.crowd import Crowd, open_crowd

CAMPAIGNS = 50
JOURNAL_ROWS, TIMERS, OTHER_CAMPAIGNS = 1_000_000, 100_000, 5_000
USUAL_HISTORY = 2_000  # ten nights of 200 actions
ROUNDS, COMMANDS = 15, 200
_SAMPLE = 20  # commands a campaign, which are played for real and then copied

NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {})"


def copy(connection: sqlite3.Connection, table: str, source: str, **changed: str) -> None:
    """Insert the table's columns as `source` selects them, but for the changed ones."""
    names = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(name, f"old.{name}") for name in names)
    connection.execute(f"INSERT INTO {table} {source.replace('*', values, 1)}")


def add_history(connection: sqlite3.Connection, times: int, campaign_id: str) -> None:
    """Copies of every entry and its sent messages, dated long ago."""
    [(last,)] = connection.execute("SELECT max(id) FROM journal")
    numbers = NUMBERS.format(times)
    copy(
        connection,
        "journal",
        f"{numbers} SELECT * FROM numbers CROSS JOIN journal old WHERE old.id <= {last}",
        id=f"old.id + n * {last}",
        campaign_id=campaign_id,
        at="'2020-01-01 00:00:00.000000'",
        interaction_id=f"old.id + n * {last}",
        prompt="NULL",
    )
    copy(
        connection,
        "delivery",
        f"{numbers} SELECT * FROM numbers CROSS JOIN delivery old WHERE old.entry_id <= {last}",
        id="NULL",
        campaign_id=campaign_id,
        entry_id=f"old.entry_id + n * {last}",
        subject="old.subject || n",
    )


def entries(connection: sqlite3.Connection) -> int:
    return connection.execute("SELECT count(*) FROM journal").fetchone()[0]


async def lengthen_history(crowd: Crowd, length: int) -> None:
    """To about this many actions a campaign. The bot restarts."""
    await crowd.settle()
    await crowd.stop()
    with closing(sqlite3.connect(crowd.discord.database)) as connection, connection:
        [(campaigns,)] = connection.execute("SELECT count(*) FROM campaign")
        add_history(connection, length * campaigns // entries(connection) - 1, "old.campaign_id")
    await crowd.start()


def crowded(connection: sqlite3.Connection) -> None:
    others = f"{NUMBERS.format(OTHER_CAMPAIGNS)} SELECT * FROM numbers, campaign old"
    numbered = {"id": f"{CAMPAIGNS} + n", "guild_id": "n", "channel_id": "n"}
    copy(connection, "campaign", f"{others} WHERE old.id = 1", **numbered)
    copy(
        connection,
        "timer",
        f"{NUMBERS.format(TIMERS)} SELECT * FROM numbers, (SELECT * FROM timer LIMIT 1) old",
        campaign_id=f"{CAMPAIGNS} + 1 + n % {OTHER_CAMPAIGNS}",
        id="n",
        due_at="datetime('now', '+1 day', n || ' seconds') || '.000000'",
    )
    elsewhere = f"{CAMPAIGNS} + 1 + (n * {CAMPAIGNS} + old.campaign_id) % {OTHER_CAMPAIGNS}"
    add_history(connection, JOURNAL_ROWS // entries(connection), elsewhere)


def with_history(length: int) -> Callable[[sqlite3.Connection], None]:
    return lambda connection: add_history(
        connection, length * CAMPAIGNS // entries(connection), "old.campaign_id"
    )


CASES = {
    "Next to empty": lambda _connection: None,
    "Crowded by others": crowded,
    "The usual history": with_history(USUAL_HISTORY),
    "Ten times that": with_history(USUAL_HISTORY * 10),
}


async def fill(crowd: Crowd, grow: Callable[[sqlite3.Connection], None]) -> float:
    """Returns how long the bot then takes to start."""
    await crowd.play_out(crowd.in_turn(_SAMPLE * CAMPAIGNS))
    await crowd.settle()
    await crowd.stop()

    def write() -> None:
        with closing(sqlite3.connect(crowd.discord.database)) as connection, connection:
            grow(connection)

    await asyncio.to_thread(write)
    start = time.monotonic()
    await crowd.start()
    return time.monotonic() - start


async def measure() -> None:
    async with AsyncExitStack() as stack:
        crowds = {case: await stack.enter_async_context(open_crowd(CAMPAIGNS)) for case in CASES}
        starts = {case: await fill(crowd, CASES[case]) for case, crowd in crowds.items()}
        for crowd in crowds.values():
            await crowd.play_out(crowd.in_turn(2 * COMMANDS))  # first uses
        await asyncio.sleep(35)  # for those commands' timers
        before = {case: crowd.cpu_seconds for case, crowd in crowds.items()}
        for _ in range(ROUNDS):
            for crowd in crowds.values():
                await crowd.play_out(crowd.in_turn(COMMANDS), at_once=1)
        spent = {case: crowd.cpu_seconds - before[case] for case, crowd in crowds.items()}
        print(f"\n{'Database':<18}   journal   timers     MiB  start s  CPU ms a command")
        for case, crowd in crowds.items():
            sql, size = crowd.discord.sql, crowd.discord.database.stat().st_size / 2**20
            [(rows,)], [(timers,)] = (
                sql(f"SELECT count(*) FROM {t}") for t in ("journal", "timer")
            )
            each, ratio = spent[case] / ROUNDS / COMMANDS, spent[case] / spent["Next to empty"]
            print(
                f"{case:<18} {rows:>9,} {timers:>8,} {size:>7,.0f} {starts[case]:>8.1f}"
                f" {each * 1000:>7.2f} {ratio:>5.2f}×"
            )


if __name__ == "__main__":
    asyncio.run(measure())
