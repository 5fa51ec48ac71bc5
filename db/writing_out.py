"""Writing a forgotten person out of one campaign, so that the others can play on."""

import json
import secrets
import sqlite3
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from db.schema import EntryKind
from rules import places
from rules.events import Audience
from rules.forgetting import without_characters

_CHARACTERS_GONE = "Their characters have left the game. Boards catch up when they next change."
_NO_GM = (
    "The game is paused, and has no GM. Someone with Manage Server can name one with "
    "`/campaign gms`, who continues with `/session resume`."
)


def write_out(
    connection: sqlite3.Connection, campaign_id: int, member_id: int, now: datetime
) -> None:
    """It leaves the id itself for the sweep that follows."""
    place = {"campaign": campaign_id, "member": member_id}
    campaign = connection.execute("SELECT * FROM campaign WHERE id = :campaign", place).fetchone()
    cast = connection.execute("SELECT * FROM character WHERE campaign_id = :campaign", place)
    owners = {row["id"]: row["owner_id"] for row in cast}
    theirs = {key for key, owner_id in owners.items() if owner_id == member_id}
    gms, players = json.loads(campaign["gms"]), json.loads(campaign["players"])
    if {*gms, *players, *owners.values()} == {member_id}:
        connection.execute("DELETE FROM campaign WHERE id = :campaign", place)
        return
    _drop_their_cards(connection, campaign_id, member_id, theirs)
    if theirs:
        _drop_characters(connection, campaign, theirs)
    undo_names_them = connection.execute(
        "SELECT 1 FROM journal WHERE campaign_id = :campaign AND instr(changes, :member) "
        "UNION ALL SELECT 1 FROM character WHERE campaign_id = :campaign AND borrower_id = :member",
        place,
    ).fetchone()
    if theirs or undo_names_them or member_id in (*gms, *players):
        _end_undo(connection, campaign_id)
    connection.execute(
        "UPDATE journal SET kind = ? WHERE campaign_id = ? AND actor_id = ? AND kind = ?",
        [EntryKind.ASIDE, campaign_id, member_id, EntryKind.STEP],  # a passer-by's rolls
    )
    if gms == [member_id]:
        _pause(connection, campaign_id, now)
    if lines := [_CHARACTERS_GONE] * bool(theirs) + [_NO_GM] * (gms == [member_id]):
        _tell_the_table(connection, campaign, lines)


def _drop_characters(
    connection: sqlite3.Connection, campaign: sqlite3.Row, keys: Collection[str]
) -> None:
    def by_id(table: str, column: str) -> dict[str, Any]:
        query = f"SELECT id, {column} FROM {table} WHERE campaign_id = ?"
        rows = connection.execute(query, [campaign["id"]])
        return {key: {column: json.loads(value)} for key, value in rows}

    before = {
        "state": json.loads(campaign["state"]),
        "characters": by_id("character", "sheet"),
        "timers": by_id("timer", "cue"),
    }
    after = without_characters(before, keys, cast=before["characters"])
    current = json.loads(campaign["current_characters"])
    current = {member: key for member, key in current.items() if key not in keys}
    connection.execute(
        "UPDATE campaign SET state = ?, current_characters = ? WHERE id = ?",
        [json.dumps(after["state"]), json.dumps(current), campaign["id"]],
    )
    for part, table, column in [("characters", "character", "sheet"), ("timers", "timer", "cue")]:
        for key in before[part]:
            row = "campaign_id = ? AND id = ?"
            if kept := after[part].get(key):
                values = [json.dumps(kept[column]), campaign["id"], key]
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE {row}", values)
            else:
                connection.execute(f"DELETE FROM {table} WHERE {row}", [campaign["id"], key])
    # The courier deletes the live cards of what is gone, such as a waiting hit or an infection.
    connection.executemany(
        """UPDATE delivery SET card = NULL, subject = NULL, erase_at = NULL, failure = NULL,
        revision = revision + 1, due_at = meant_for WHERE campaign_id = ? AND subject = ?""",
        [(campaign["id"], subject) for subject in _subjects(before) - _subjects(after)],
    )


def _subjects(document: dict[str, Any]) -> set[str]:
    return {"/".join(map(str, path)) for path, _ in places.walk(document)}


def _drop_their_cards(
    connection: sqlite3.Connection, campaign_id: int, member_id: int, keys: Collection[str]
) -> None:
    """What was for their eyes, and copies of their sheets. The table's story stays."""

    def is_a_copy(event: dict[str, Any]) -> bool:
        sheets = [each for each in event.values() if isinstance(each, dict) and "sheet" in each]
        return event.get("recipient_id") == member_id or any(
            each.get("owner_id") == member_id or each.get("id") in keys for each in sheets
        )

    entries = "SELECT id, events FROM journal WHERE campaign_id = ? AND (? OR instr(events, ?))"
    found = connection.execute(entries, [campaign_id, bool(keys), member_id]).fetchall()
    for entry_id, stored in found:
        told = json.loads(stored)
        copies = [each for each in told if is_a_copy(each["event"])]
        dropped = [*copies, *_told_in_private(told, member_id)]
        kept = [each for each in told if each not in dropped]
        if kept == told:
            continue
        secret = any(each["event"]["audience"] != Audience.TABLE for each in kept)
        connection.execute(
            "UPDATE journal SET events = ?, secret = secret AND ? WHERE id = ?",
            [json.dumps(kept), secret, entry_id],
        )
        connection.executemany(
            "DELETE FROM delivery WHERE entry_id = ? AND audience = ? AND subject IS NULL",
            [(entry_id, each["event"]["audience"]) for each in copies],
        )


def _told_in_private(told: list[dict[str, Any]], member_id: int) -> list[dict[str, Any]]:
    """With the receipt that repeats a whisper to the GM who sent it."""
    private = [each for each in told if each["event"]["audience"] == Audience.GMS_AND_PLAYER]
    theirs = [each for each in private if each["event"]["player_id"] == member_id]
    kinds = {each["kind"] for each in theirs}
    return [*theirs, *(e for e in private if e["kind"] in kinds and e["event"]["quiet"])]


def _end_undo(connection: sqlite3.Connection, campaign_id: int) -> None:
    """What undo would put back holds their sheets, and fits the campaign no longer."""
    connection.execute(
        "UPDATE journal SET changes = '[]', kind = iif(kind = ?, ?, kind) WHERE campaign_id = ?",
        [EntryKind.STEP, EntryKind.BARRIER, campaign_id],
    )


def _pause(connection: sqlite3.Connection, campaign_id: int, now: datetime) -> None:
    """So that nothing arrives while nobody can run it."""
    connection.execute("UPDATE campaign SET paused = 1 WHERE id = ?", [campaign_id])
    connection.execute(
        """UPDATE timer SET frozen = 1, due_at = NULL, seconds_left = coalesce(
            max(0, strftime('%s', due_at) - strftime('%s', ?)), seconds_left
        ) WHERE campaign_id = ?""",
        [now.astimezone(UTC).isoformat(), campaign_id],
    )


def _tell_the_table(
    connection: sqlite3.Connection, campaign: sqlite3.Row, lines: list[str]
) -> None:
    card = {"title": "The bot's host has erased someone's data", "lines": lines}
    connection.execute(
        """INSERT INTO delivery (campaign_id, entry_id, audience, recipient_id, card, revision,
            nonce, meant_for, due_at, attempts)
        SELECT campaign_id, id, ?, ?, ?, 0, ?, at, at, 0 FROM journal
        WHERE campaign_id = ? ORDER BY id DESC LIMIT 1""",
        [
            *(Audience.TABLE, campaign["channel_id"], json.dumps(card)),
            *(secrets.token_hex(12), campaign["id"]),
        ],
    )
