"""Taking back whatever an interaction did, behind the bot's back, so that the scene can go on."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlmodel import SQLModel

from tests.support.loopback.world import Channel


class Database:
    """A second connection to the bot's file. The bot keeps no game state in memory."""

    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(path, timeout=60)
        self.connection.execute("PRAGMA synchronous=OFF")
        self._tables = list(SQLModel.metadata.tables)
        self._floors: dict[str, int] = {}

    def sql(self, query: str, *parameters: object) -> list[Any]:
        with self.connection:
            return self.connection.execute(query, parameters).fetchall()

    def leave_the_past_alone(self) -> None:
        """The rows that are there now are never rewound, and their timers never fire."""
        self.sql("DELETE FROM timer")
        for table in self._tables:
            [(self._floors[table],)] = self.sql(f'SELECT coalesce(max(rowid), 0) FROM "{table}"')

    @contextmanager
    def rewound(self) -> Iterator[None]:
        recent = {name: f'FROM "{name}" WHERE rowid > {top}' for name, top in self._floors.items()}
        kept = {name: self.sql(f"SELECT * {rows}") for name, rows in recent.items()}
        yield
        with self.connection:
            for name, rows in recent.items():
                self.connection.execute(f"DELETE {rows}")
                self.insert(name, kept[name])

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            places = ", ".join("?" * len(rows[0]))
            self.connection.executemany(f'REPLACE INTO "{table}" VALUES ({places})', rows)


@contextmanager
def rewound(channels: Iterable[Channel]) -> Iterator[None]:
    kept = {
        channel: [(each, len(each.versions), each.deleted) for each in channel.messages]
        for channel in channels
    }
    yield
    for channel, messages in kept.items():
        channel.messages.clear()
        for message, versions, message.deleted in messages:
            del message.versions[versions:]
            channel.messages.append(message)
