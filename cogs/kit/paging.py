"""Pages, for lists that outgrow one card."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from bot.ui.cards import Button, Rows

T = TypeVar("T")


def paged(
    items: Sequence[T], page: int, size: int, arrow: Callable[[str, int], Button]
) -> tuple[Sequence[T], str, Rows]:
    """One page of the items, a line that says where it is, and the row that turns it."""
    pages = ceil(len(items) / size)
    if pages <= 1:
        return items, "", []
    page = min(page, pages - 1)
    arrows = [arrow("Previous", page - 1)] if page else []
    arrows += [arrow("Next", page + 1)] if page < pages - 1 else []
    status = f"Page {page + 1} of {pages} · {len(items)} in all"
    return items[page * size : (page + 1) * size], status, [arrows]
