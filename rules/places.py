"""Taking Discord's ids out of a campaign's state, and giving it a channel again.

It suits any game that keeps channels in `channel_id` fields and as integer keys.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

_SMALLEST_ID = 10**16  # and larger than any number that the rules make
_FIELD = "channel_id"
_OPEN, _PRIVATE = "<Channel ", "<Private thread "


def is_id(value: object) -> bool:
    return isinstance(value, int) and abs(value) >= _SMALLEST_ID


def walk(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Every value with its path, parents first."""
    yield path, node
    if isinstance(node, dict | list | tuple):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from walk(child, (*path, key))


def anonymous(document: dict[str, Any], home: int, private: Collection[int]) -> Any:
    """Channels get labels, `home` the first. Any other id goes, with whatever it is the key of."""
    fields = [value for path, value in walk(document) if path[-1:] == (_FIELD,) and value]
    channels = dict.fromkeys([home, *document["scenes"], *fields])
    labels = {
        key: f"{_PRIVATE if key in private else _OPEN}{number}>"
        for number, key in enumerate(channels, 1)
    }
    return _labelled(document, labels)


def placed(node: Any, channel_id: int, left_behind: list[str]) -> Any:
    """Everything comes to one channel. Of what a channel has only one of, the first is kept,
    and never a private thread's."""
    if isinstance(node, list):
        return [placed(child, channel_id, left_behind) for child in node]
    if not isinstance(node, dict):
        return node
    moved: dict[str, Any] = {}
    for key, child in node.items():
        if key == _FIELD and child is not None:
            moved[key] = channel_id
        elif isinstance(child, dict) and child and all(map(_is_label, child)):
            labels = [label for label in child if label.startswith(_OPEN)]
            first = sorted(labels, key=lambda label: (len(label), label))[:1]
            moved[key] = {str(channel_id): placed(child[k], channel_id, left_behind) for k in first}
            left_behind += [key] * (len(child) - len(first))
        else:
            moved[key] = placed(child, channel_id, left_behind)
    return moved


def _is_label(key: str) -> bool:
    return key.startswith((_OPEN, _PRIVATE)) and key.endswith(">")


def _labelled(node: Any, labels: Mapping[int, str]) -> Any:
    if isinstance(node, list | tuple):
        return [_labelled(child, labels) for child in node if not is_id(child)]
    if not isinstance(node, dict):
        return 0 if is_id(node) else node
    return {
        labels.get(key, key): labels.get(child) if key == _FIELD else _labelled(child, labels)
        for key, child in node.items()
        if key in labels or not is_id(key)
    }
