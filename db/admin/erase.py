"""Erasing a server or a person. The caller must hold the database's lock, or the writer's turn."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from db.admin import backups, erase_ids
from db.admin.erase_from_campaign import write_out
from db.admin.ownership import own_characters
from db.core.integrity import UnusableDatabase, connect, explaining, reading

_NEVER_PEOPLE = ("guild_id", "channel_id", "role_id", "message_id", "interaction_id", "webhook_id")


@dataclass(frozen=True)
class GuildHoldings:
    campaigns: int
    characters: int
    actions: int
    settings: int


@dataclass(frozen=True)
class MemberHoldings:
    characters: int
    saved_rolls: int
    dms: int
    rows: int  # all that hold their id
    only_gm_of: list[int]  # by channel


def held_for_guild(path: Path, guild_id: int) -> GuildHoldings:
    theirs = "campaign_id IN (SELECT id FROM campaign WHERE guild_id = ?)"
    with explaining(f"Can't read {path}"), reading(path) as connection:
        return GuildHoldings(
            campaigns=_count(connection, "campaign WHERE guild_id = ?", guild_id),
            characters=_count(connection, f"character WHERE {theirs}", guild_id),
            actions=_count(connection, f"journal WHERE {theirs}", guild_id),
            settings=_count(connection, "guild WHERE id = ?", guild_id),
        )


def held_for_member(path: Path, member_id: int) -> MemberHoldings:
    with explaining(f"Can't read {path}"), reading(path) as connection:
        found = list(erase_ids.mentions(connection, member_id))
        # A channel's id, swept as a person's, would take its campaign with it.
        if any(each.name.endswith(_NEVER_PEOPLE) or each.table == "guild" for each, _ in found):
            raise UnusableDatabase(
                f"{member_id} is the id of a server, a channel, a role or a message. Give a "
                "person's, or use --guild for a server."
            )
        alone = "SELECT channel_id FROM campaign WHERE json(gms) = json_array(?)"
        return MemberHoldings(
            characters=sum(
                len(own_characters(connection, campaign_id, member_id))
                for campaign_id in erase_ids.campaigns_naming(connection, member_id)
            ),
            saved_rolls=_count(connection, "macro WHERE member_id = ?", member_id),
            dms=_count(connection, "delivery WHERE recipient_id = ?", member_id),
            rows=len({(column.table, rowid) for column, rowids in found for rowid in rowids}),
            only_gm_of=[channel_id for (channel_id,) in connection.execute(alone, [member_id])],
        )


def departed_guilds(path: Path) -> list[int]:
    """The servers that have removed the bot."""
    with explaining(f"Can't read {path}"), reading(path) as connection:
        connection.row_factory = sqlite3.Row
        guilds = map(dict, connection.execute("SELECT * FROM guild"))  # it may be yet to migrate
        return [guild["id"] for guild in guilds if guild.get("departed_at")]


def forget_guilds(path: Path, guild_ids: Collection[int]) -> None:
    each = [[guild_id] for guild_id in guild_ids]
    with _erasing(path) as connection:
        connection.executemany("DELETE FROM guild WHERE id = ?", each)
        for column in erase_ids.columns(connection):
            if column.name == "guild_id":  # a campaign's other rows follow by cascade
                connection.executemany(f'DELETE FROM "{column.table}" WHERE guild_id = ?', each)


def forget_member(path: Path, member_id: int, now: datetime) -> None:
    """Everywhere at once, or nowhere."""
    with _erasing(path) as connection:
        for campaign_id in [*erase_ids.campaigns_naming(connection, member_id), None]:
            _forget(connection, campaign_id, member_id, now)


def campaigns_of(path: Path, member_id: int) -> list[int]:
    """Those that have anything of them. It holds up no writer."""
    with explaining(f"Can't read {path}"), closing(connect(path)) as connection:
        return erase_ids.campaigns_naming(connection, member_id)


def forget_in(path: Path, campaign_id: int | None, member_id: int, now: datetime) -> None:
    """In one campaign, or with None, in all that belongs to none."""
    with _erasing(path) as connection:
        _forget(connection, campaign_id, member_id, now)


def fold_in_the_wal(path: Path) -> None:
    """It holds older copies of what was erased. If a reader is in the way, they go later."""
    with explaining(f"Can't write {path}"), closing(connect(path)) as connection:
        connection.execute("PRAGMA busy_timeout=500")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def rewrite(path: Path) -> None:
    """Deleted rows stay in a file's free pages, and in its -wal, until it is written afresh."""
    failure = f"What was erased can still be dug out of {path}, because I can't rewrite it"
    with explaining(failure), closing(connect(path)) as connection:
        backups.clear_drafts(path)  # a killed restore's, which is a whole copy
        connection.execute("VACUUM")
        if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise UnusableDatabase(
                f"{failure}: another program has it open. Close that, and try again."
            )


@contextmanager
def _erasing(path: Path) -> Iterator[sqlite3.Connection]:
    with explaining(f"Nothing was erased from {path}"), closing(connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
        connection.execute("BEGIN IMMEDIATE")
        yield connection
        connection.execute("COMMIT")


def _forget(
    connection: sqlite3.Connection, campaign_id: int | None, member_id: int, now: datetime
) -> None:
    if campaign_id is not None:
        write_out(connection, campaign_id, member_id, now)
    else:
        connection.execute(
            "DELETE FROM repeat WHERE member_id = :member OR member_id IS NULL AND (name, text) IN "
            "(SELECT name, text FROM macro WHERE member_id = :member)",
            {"member": member_id},
        )
    erase_ids.sweep_member(connection, member_id, campaign_id)


def _count(connection: sqlite3.Connection, rows: str, snowflake: int) -> int:
    return int(connection.execute(f"SELECT count(*) FROM {rows}", [snowflake]).fetchone()[0])
