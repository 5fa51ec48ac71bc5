"""Pages, for lists that outgrow one card."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from bot.ui.cards import Button, ButtonAction, Rows

T = TypeVar("T")


def paged(
    items: Sequence[T], page: int, size: int, action: ButtonAction, prefix: str = ""
) -> tuple[Sequence[T], str, Rows]:
    """One page of the items, a line that says where it is, and the row that turns it.

    An arrow's arguments are the `prefix`, and then its page.
    """
    pages = ceil(len(items) / size)
    if pages <= 1:
        return items, "", []
    page = min(page, pages - 1)
    turns = {"Previous": page - 1, "Next": page + 1}.items()
    arrows = [
        Button(label=way, action=action, args=f"{prefix}{n}") for way, n in turns if 0 <= n < pages
    ]
    status = f"Page {page + 1} of {pages} · {len(items)} in all"
    return items[page * size : (page + 1) * size], status, [arrows]
