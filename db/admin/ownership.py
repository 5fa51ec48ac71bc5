"""Telling what in a campaign is one person's own, so that an erasure takes no more and no less."""

import json
import re
import sqlite3
from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

import rules
from rules.campaigns.characters import Introduced
from rules.core.events import Audience, event_kinds
from rules.record.quotes import Quoted
from rules.registry import GAMES
from rules.voices.posts import Said

Told = dict[str, Any]  # an event with its card, as the journal keeps it

_IMPORTS = ("/campaign import", "/character import")


def own_characters(connection: sqlite3.Connection, campaign_id: int, member_id: int) -> set[str]:
    """A GM or an importer holds characters for others, so theirs are only those that they made."""
    place = {"campaign": campaign_id, "member": member_id}
    owned = "SELECT id FROM character WHERE campaign_id = :campaign AND owner_id = :member"
    held = {key for (key,) in connection.execute(owned, place)}
    by_them = "journal WHERE campaign_id = :campaign AND actor_id = :member"
    keeps_for_others = connection.execute(
        f"SELECT 1 FROM {by_them} AND action = '{_IMPORTS[0]}' UNION ALL "
        "SELECT 1 FROM campaign, json_each(gms) WHERE campaign.id = :campaign AND value = :member",
        place,
    ).fetchone()
    if not (held and keeps_for_others):
        return held
    making = f"SELECT events FROM {by_them} AND action NOT IN {_IMPORTS} AND instr(events, :kind)"
    return held & {
        told["event"]["character"]["id"]
        for (events,) in connection.execute(making, {**place, "kind": Introduced.KIND})
        for told in json.loads(events)
        if told["kind"] == Introduced.KIND
    }


def is_a_copy(told: Told, member_id: int, keys: Collection[str]) -> bool:
    """Of one of their sheets, posts or added messages, or of a DM that failed to reach them."""
    event = told["event"]
    if told["kind"] in (Said.KIND, Quoted.KIND):
        return bool(event["member_id"] == member_id)
    sheets = [each for each in event.values() if isinstance(each, dict) and "sheet" in each]
    return event.get("recipient_id") == member_id or any(each.get("id") in keys for each in sheets)


def told_in_private(entry: list[Told], member_id: int) -> list[Told]:
    """With the receipt that repeats a whisper to the GM who sent it."""
    private = [each for each in entry if each["event"]["audience"] == Audience.GMS_AND_PLAYER]
    theirs = [each for each in private if each["event"]["player_id"] == member_id]
    kinds = {each["kind"] for each in theirs}
    return [*theirs, *(e for e in private if e["kind"] in kinds and e["event"]["quiet"])]


def imported_about(told: Told, names: Mapping[str, str]) -> str | None:
    """The character whose player an imported card was for. `names` has the whole cast, by id.

    Files from 0.2.0 and before don't say, and then it is the one that the title names.
    """
    if key := told.get("about"):
        return str(key)
    if told["kind"] not in _personal_kinds():
        return None
    title = told["card"].get("title", "").replace("\\", "").replace("\N{ZERO WIDTH SPACE}", "")
    named = [
        key for key, name in names.items() if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", title)
    ]
    return max(named, key=lambda key: len(names[key]), default=None)


@cache
def _personal_kinds() -> set[str]:
    for module in walk_packages(rules.__path__, "rules."):
        import_module(module.name)  # an event is registered by its import, and the CLI has no cogs
    kinds = [kind for game in GAMES for kind in event_kinds(game).values()]
    private = (k for k in kinds if k.model_fields["audience"].default is Audience.GMS_AND_PLAYER)
    return {Introduced.KIND, *(kind.KIND for kind in private)}
