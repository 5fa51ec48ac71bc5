"""Writing a forgotten person out of one campaign, so that the others can play on."""

import json
import secrets
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from db.admin import ownership
from db.core.schema import EntryKind
from rules.campaigns import discord_ids
from rules.campaigns.erasure import without_characters
from rules.campaigns.members import NO_GM
from rules.core.campaign import NOBODY, is_waiting
from rules.core.events import Audience
from rules.core.stored_files import references_in
from rules.record.notes import NoteChanged, NoteShared
from rules.record.quotes import Quoted
from rules.registry import GAMES

_CHARACTERS_GONE = "Their characters have left the game."


def write_out(
    connection: sqlite3.Connection, campaign_id: int, member_id: int, now: datetime
) -> None:
    """It leaves the id itself for the sweep that follows."""
    place = {"campaign": campaign_id, "member": member_id}
    campaign = connection.execute("SELECT * FROM campaign WHERE id = :campaign", place).fetchone()
    if campaign is None:  # deleted since it was found to name them
        return
    cast = connection.execute("SELECT * FROM character WHERE campaign_id = :campaign", place)
    names = {row["id"]: row["name"] for row in cast}
    theirs = ownership.own_characters(connection, campaign_id, member_id)
    gms, players = json.loads(campaign["gms"]), json.loads(campaign["players"])
    _drop_their_repeats(connection, place)
    if {*gms, *players} == {member_id} and theirs == names.keys():
        connection.execute("DELETE FROM campaign WHERE id = :campaign", place)
        return
    had_notes = _drop_their_notes(connection, place, as_gm=member_id in gms)
    _drop_their_cards(connection, campaign_id, member_id, theirs, names)
    if theirs:
        _drop_characters(connection, campaign, theirs)
    undo_names_them = connection.execute(
        "SELECT 1 FROM journal WHERE campaign_id = :campaign AND instr(changes, :member) UNION ALL "
        "SELECT 1 FROM character WHERE campaign_id = :campaign "
        "AND :member IN (owner_id, borrower_id)",
        place,
    ).fetchone()
    connection.execute(
        "UPDATE character SET owner_id = ? WHERE campaign_id = ? AND owner_id = ?",
        [NOBODY, campaign_id, member_id],
    )
    if theirs or had_notes or undo_names_them or member_id in (*gms, *players):
        _end_undo(connection, campaign_id)
        _drop_unused_files(connection, place)
        _drop_copies_of_lost_notes(connection, place)
    _drop_copies_of_lost_cards(connection, place)
    connection.execute(
        "UPDATE journal SET kind = ? WHERE campaign_id = ? AND actor_id = ? AND kind = ?",
        [EntryKind.ASIDE, campaign_id, member_id, EntryKind.STEP],  # a passer-by's rolls
    )
    if gms == [member_id]:
        _pause(connection, campaign_id, now)
    lines = [_CHARACTERS_GONE] * bool(theirs) + [NO_GM] * (gms == [member_id])
    if lines and not is_waiting(campaign["channel_id"]):
        _tell_the_table(connection, campaign, lines)


def _drop_their_repeats(connection: sqlite3.Connection, place: dict[str, int]) -> None:
    """Those that 0.2.0 or before kept name no one, but the journal has their keys."""
    connection.execute(
        """DELETE FROM repeat WHERE member_id IS NULL AND '#' || key IN (
            SELECT json_extract(events, '$[0].event.again') FROM journal
            WHERE campaign_id = :campaign AND actor_id = :member
        )""",
        place,
    )


def _drop_their_notes(
    connection: sqlite3.Connection, place: dict[str, int], *, as_gm: bool
) -> bool:
    """What a GM shared is the campaign's, and stays without an author.

    Returns whether they ever had one, counting the handouts that their messages became.
    """
    about_notes = connection.execute(
        """SELECT actor_id, events FROM journal WHERE campaign_id = :campaign
        AND (actor_id = :member OR instr(events, :member)) AND instr(events, '"note_id"')""",
        place,
    ).fetchall()
    handouts = [
        told["event"]["note_id"]
        for _, events in about_notes
        for told in json.loads(events)
        if told["kind"] == Quoted.KIND and told["event"].get("member_id") == place["member"]
    ]
    dropped = connection.execute(
        """DELETE FROM note WHERE campaign_id = :campaign AND (
            author_id = :member AND NOT (for_gms AND :as_gm)
            OR id IN (SELECT value FROM json_each(:handouts))
        )""",
        {**place, "as_gm": as_gm, "handouts": json.dumps(handouts)},
    )
    return dropped.rowcount > 0 or any(actor == place["member"] for actor, _ in about_notes)


def _drop_copies_of_lost_notes(connection: sqlite3.Connection, place: dict[str, int]) -> None:
    """Theirs, and any other that only undo could have brought back."""
    notes = connection.execute("SELECT id FROM note WHERE campaign_id = :campaign", place)
    standing = {None, *(key for (key,) in notes)}
    found = connection.execute(
        "SELECT id, events FROM journal WHERE campaign_id = :campaign AND instr(events, :field)",
        {**place, "field": '"note_id"'},
    )
    for entry_id, stored in found.fetchall():
        told = json.loads(stored)
        shown = (each for each in told if each["kind"] in (NoteShared.KIND, NoteChanged.KIND))
        copies = [each for each in shown if each["event"].get("note_id") not in standing]
        _drop_events(connection, entry_id, told, copies)


def _drop_copies_of_lost_cards(connection: sqlite3.Connection, place: dict[str, int]) -> None:
    """The GMs' word of a failed delivery repeats its card."""
    found = connection.execute(
        """SELECT id, events FROM journal WHERE campaign_id = :campaign AND kind = :note
        AND json_extract(events, '$[0].event.delivery_id') IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM delivery
            WHERE delivery.id = json_extract(events, '$[0].event.delivery_id')
        )""",
        {**place, "note": EntryKind.NOTE},
    )
    for entry_id, stored in found.fetchall():
        told = json.loads(stored)
        _drop_events(connection, entry_id, told, told[:1])


def _drop_unused_files(connection: sqlite3.Connection, place: dict[str, int]) -> None:
    """Their portraits and their notes' files, and any other that was kept only for undo."""
    holders = connection.execute(
        """SELECT state FROM campaign WHERE id = :campaign UNION ALL
        SELECT files FROM note WHERE campaign_id = :campaign UNION ALL
        SELECT portrait FROM character WHERE campaign_id = :campaign""",
        place,
    )
    used = references_in([text for (text,) in holders])
    connection.execute(
        """DELETE FROM file WHERE campaign_id = :campaign
        AND reference NOT IN (SELECT value FROM json_each(:used))""",
        {**place, "used": json.dumps(list(used))},
    )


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
    after = without_characters(before, keys, GAMES[campaign["game"]].character_fields)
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
    # The outbox deletes the live cards of what is gone, such as a waiting hit or an infection.
    connection.executemany(
        """UPDATE delivery SET card = NULL, subject = NULL, erase_at = NULL, failure = NULL,
        revision = revision + 1, due_at = meant_for WHERE campaign_id = ? AND subject = ?""",
        [(campaign["id"], subject) for subject in _subjects(before) - _subjects(after)],
    )


def _subjects(document: dict[str, Any]) -> set[str]:
    return {"/".join(map(str, path)) for path, _ in discord_ids.walk(document)}


def _drop_their_cards(
    connection: sqlite3.Connection,
    campaign_id: int,
    member_id: int,
    keys: Collection[str],
    names: Mapping[str, str],
) -> None:
    """What was for their eyes, their posts, and copies of their sheets. The table's story stays."""
    found = connection.execute(
        """SELECT id, action, events FROM journal WHERE campaign_id = ? AND (
            action = 'history' AND ? OR instr(events, ?)
            OR EXISTS (SELECT 1 FROM json_each(?) WHERE instr(events, '"' || value || '"'))
        )""",
        [campaign_id, bool(keys), member_id, json.dumps(list(keys))],
    )
    for entry_id, action, stored in found.fetchall():
        told = json.loads(stored)
        if action == "history":
            copies = [each for each in told if ownership.imported_about(each, names) in keys]
        else:
            copies = [each for each in told if ownership.is_a_copy(each, member_id, keys)]
        _drop_events(connection, entry_id, told, copies, ownership.told_in_private(told, member_id))


def _drop_events(
    connection: sqlite3.Connection,
    entry_id: int,
    told: Sequence[ownership.Told],
    copies: Sequence[ownership.Told],
    private: Sequence[ownership.Told] = (),
) -> None:
    """The copies' deliveries go with them. Those of what was private go with their recipient."""
    kept = [each for each in told if each not in copies and each not in private]
    if kept == told:
        return
    secret = any(each["event"]["audience"] != Audience.TABLE for each in kept)
    connection.execute(
        "UPDATE journal SET events = ?, secret = secret AND ? WHERE id = ?",
        [json.dumps(kept), secret, entry_id],
    )
    connection.executemany(
        "DELETE FROM delivery WHERE entry_id = ? AND audience = ? AND subject IS NULL",
        [(entry_id, each["event"]["audience"]) for each in copies],
    )


def _end_undo(connection: sqlite3.Connection, campaign_id: int) -> None:
    """What undo would put back holds their sheets, and fits the campaign no longer."""
    place = {"step": EntryKind.STEP, "barrier": EntryKind.BARRIER, "campaign": campaign_id}
    connection.execute(
        "UPDATE journal SET changes = '[]' WHERE campaign_id = :campaign AND changes != '[]'", place
    )
    connection.execute(
        """UPDATE journal SET kind = :barrier WHERE id IN (
            SELECT id FROM journal WHERE campaign_id = :campaign AND kind = :step
            ORDER BY id DESC LIMIT 1
        )""",
        place,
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
    card = {"title": "Someone's data has been erased", "lines": lines}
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
