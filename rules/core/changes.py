"""What an action changed in a campaign, in a form that can be taken back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Document = dict[str, Any]
# A "path" of keys, and the value that stood there "before", unless the action added it.
Change = dict[str, Any]


def compare(before: Document, after: Document, path: Sequence[str] = ()) -> Iterator[Change]:
    for key in {**before, **after}:
        here = [*path, key]
        if key not in before:
            yield {"path": here}
        elif key not in after:
            yield {"path": here, "before": before[key]}
        elif before[key] == after[key]:
            continue
        # A timer is kept whole, because undo must bring back its time along with the rest.
        elif isinstance(before[key], dict) and isinstance(after[key], dict) and path != ["timers"]:
            yield from compare(before[key], after[key], here)
        else:
            yield {"path": here, "before": before[key]}


def revert(document: Document, changes: Iterable[Change]) -> None:
    for change in changes:
        *parents, key = change["path"]
        holder = document
        for parent in parents:
            holder = holder[parent]
        if "before" in change:
            holder[key] = change["before"]
        else:
            del holder[key]


def overlap(first: Iterable[Change], second: Sequence[Change]) -> bool:
    """Whether both touch the same state, or one touches a part of what the other does."""
    return any(
        all(a == b for a, b in zip(one["path"], other["path"], strict=False))
        for one in first
        for other in second
    )


def ids_under(prefix: str, changes: Iterable[Change]) -> set[str]:
    """The keys that changed in the collection at `prefix`, such as "timers"."""
    parents = prefix.split("/")
    depth = len(parents)
    paths = (change["path"] for change in changes)
    return {path[depth] for path in paths if path[:depth] == parents and len(path) > depth}
