"""Finding and changing the channels in a campaign's document, and taking Discord's ids out of it.

It suits any game that keeps channels in `channel_id` fields and as integer keys.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rules.core.campaign import is_waiting

_SMALLEST_ID = 10**16  # and larger than any number that the rules make
_FIELD = "channel_id"
_LABEL = re.compile(r"<(?:Channel|(?P<private>Private thread)) (?P<number>[0-9]{1,6})>")


def is_id(value: object) -> bool:
    return isinstance(value, int) and abs(value) >= _SMALLEST_ID


def walk(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Every value with its path, parents first."""
    yield path, node
    if isinstance(node, dict | list | tuple):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from walk(child, (*path, key))


def channels(document: Any) -> list[int]:
    """Each one that is named, in order."""
    found = (
        value if path[-1] == _FIELD else path[-1]
        for path, value in walk(document)
        if path and (path[-1] == _FIELD or _is_channel(path[-1]))
    )
    return list(dict.fromkeys(filter(None, found)))


def only_one_of(document: Any, channel_id: int) -> set[tuple[Any, ...]]:
    """Where the channel has something that it can't have two of, such as a fight."""
    found = (path for path, value in walk(document) if isinstance(value, dict))
    return {path[:-1] for path in found if path[-1:] == (channel_id,) and _is_channel(path[-1])}


def moved(node: Any, moves: Mapping[Any, Any]) -> Any:
    """Where two channels become one, their lists are joined."""
    if isinstance(node, list | tuple):
        return [moved(child, moves) for child in node]
    if not isinstance(node, dict):
        return node
    result: dict[Any, Any] = {}
    for key, child in node.items():
        if key == _FIELD and isinstance(child, int | str):
            result[key] = moves.get(child, child)
            continue
        key, child = moves.get(key, key), moved(child, moves)
        joined = isinstance(child, list) and isinstance(result.get(key), list)
        result[key] = [*result[key], *child] if joined else child
    return result


def labels(channel_ids: Collection[int], private: Collection[int]) -> dict[int, str]:
    """What a file calls each of them. The first is the campaign's own."""
    return {
        key: f"<{'Private thread' if key in private else 'Channel'} {number}>"
        for number, key in enumerate(channel_ids, 1)
    }


def read_labels(document: Any) -> dict[str, tuple[int, bool]]:
    """Each label in a file, with its number and whether it is a private thread's."""
    texts = (value if path[-1] == _FIELD else path[-1] for path, value in walk(document) if path)
    found = (_LABEL.fullmatch(text) for text in texts if isinstance(text, str))
    return {label[0]: (int(label["number"]), bool(label["private"])) for label in found if label}


def without_blank_channels(node: Any) -> Any:
    """A file from 0.2.0 or before has null where a game had yet to choose a channel."""
    if isinstance(node, list):
        return [without_blank_channels(child) for child in node]
    if not isinstance(node, dict):
        return node
    kept = (pair for pair in node.items() if pair != (_FIELD, None))
    return {key: without_blank_channels(child) for key, child in kept}


def without_ids(node: Any) -> Any:
    """Each id goes, with whatever it is the key of."""
    if isinstance(node, list | tuple):
        return [without_ids(child) for child in node if not is_id(child)]
    if not isinstance(node, dict):
        return 0 if is_id(node) else node
    return {key: without_ids(child) for key, child in node.items() if not is_id(key)}


def _is_channel(key: object) -> bool:
    return isinstance(key, int) and (is_id(key) or is_waiting(key))
