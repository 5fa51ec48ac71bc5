"""Taking a person, and their characters, out of stored documents.

It suits any game that keeps characters' ids as keys, in lists and in optional fields, and that
names whatever can't outlive a character with one of `_SUBJECTS`.
"""

import re
from collections.abc import Collection
from typing import Any

NOBODY = 0
_SUBJECTS = ("hero_id", "survivor_id", "target_id")
_PARTS = ("aim", "cue", "event")  # what holds one of these is about the same character
_POINTERS = ("_id", "pinned_by", "turn", "picker")
_RANDOM_ID = re.compile("[0-9a-f]{10}")
_MARK = "\0"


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


def without_characters(document: Any, keys: Collection[str], cast: Collection[str]) -> Any:
    """Their wounds, bites, rolls and turns go with them. What only pointed at them stays."""
    typed = {key for key in keys if not _RANDOM_ID.fullmatch(key)}
    return _without(_marked(document, typed, cast), {*keys, _MARK} - typed)


def _marked(node: Any, typed: Collection[str], cast: Collection[str], field: str = "") -> Any:
    """An id that was typed into a file may be a word of the game's too, such as "near".

    So it counts only among other ids, first in a pair, or in a field that is named for one.
    """
    if not isinstance(node, list | dict):
        return _MARK if field.endswith(_POINTERS) and node in typed else node
    only_ids = all(_names([each], cast) or _RANDOM_ID.fullmatch(str(each)) for each in node)
    theirs = typed if only_ids and field not in _PARTS else ()
    if isinstance(node, dict):
        return {k: _marked(child, typed, cast, k) for k, child in node.items() if k not in theirs}
    return [
        _marked(child, typed, cast)
        for child in node
        if not (_names(child[:1], typed) if isinstance(child, list) else _names([child], theirs))
    ]


def _without(node: Any, keys: Collection[str]) -> Any:
    if isinstance(node, list):
        return [
            _without(child, keys)
            for child in node
            # A list within a list is a pair, which means nothing by halves.
            if not (_names(child if isinstance(child, list) else [child], keys))
            and not _is_about(child, keys)
        ]
    if isinstance(node, dict):
        return {
            key: _without(child, keys)
            for key, child in node.items()
            if key not in keys and not _is_about(child, keys)
        }
    return None if _names([node], keys) else node


def _is_about(node: Any, keys: Collection[str]) -> bool:
    return isinstance(node, dict) and (
        _names([node.get(field) for field in _SUBJECTS], keys)
        or any(_is_about(node.get(part), keys) for part in _PARTS)
    )


def _names(values: list[Any], keys: Collection[str]) -> bool:
    return any(isinstance(value, str) and value in keys for value in values)
