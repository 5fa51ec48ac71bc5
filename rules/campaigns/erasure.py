"""Taking a person, or some characters, out of stored documents."""

import re
from collections.abc import Collection
from typing import Any

from rules.core.campaign import NOBODY
from rules.core.play import CharacterFields


def without_member(node: Any, member_id: int) -> Any:
    """Their id goes from lists, with whatever it is the key of, and out of any text."""
    ids = (member_id, str(member_id))
    if isinstance(node, list):
        return [without_member(child, member_id) for child in node if child not in ids]
    if isinstance(node, dict):
        return {
            without_member(key, member_id): without_member(child, member_id)
            for key, child in node.items()
            if key not in ids
        }
    if isinstance(node, str):
        unmentioned = re.sub(f"<@!?{member_id}>", "someone", node)
        return unmentioned.replace(str(member_id), str(NOBODY))
    return NOBODY if node == member_id else node


def without_characters(document: Any, keys: Collection[str], where: CharacterFields) -> Any:
    """All that is about them goes with them. What only pointed at them stays.

    An id that was typed into a file may be an NPC's name or a word of the game's too, so it counts
    only in the fields where its game keeps characters' ids.
    """

    def is_theirs(value: Any) -> bool:
        return isinstance(value, str) and value in keys

    def is_about_them(node: Any) -> bool:
        return isinstance(node, dict) and (
            any(is_theirs(node.get(field)) for field in where.subjects)
            or any(is_about_them(node.get(part)) for part in ("cue", "event", *where.parts))
        )

    def cleaned(node: Any, holds_ids: bool, holds_pairs: bool = False) -> Any:
        if isinstance(node, dict):
            return {
                key: cleaned(child, not holds_ids and key in fields, holds_ids)
                for key, child in node.items()
                if not (holds_ids and is_theirs(key)) and not is_about_them(child)
            }
        if isinstance(node, list):
            return [
                cleaned(child, False)
                for child in node
                if not (holds_ids and is_theirs(child))
                and not (holds_pairs and isinstance(child, list) and any(map(is_theirs, child[:1])))
                and not is_about_them(child)
            ]
        return None if holds_ids and is_theirs(node) else node

    fields = {"characters", "whereabouts", *where.holders}
    return cleaned(document, False)
