"""Editors for one attribute of a sheet or an NPC, as `/character set` and `/gm npc` use them."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_note, read_number, read_yes_no
from rules.core.play import SheetField


def field(
    holder: object, name: str, read: Callable[[str], object], ideas: Sequence[str] = ()
) -> SheetField:
    """`read` turns what was typed into the attribute's new value."""
    value = getattr(holder, name)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, list):
        value = ", ".join(value)
    shown = "" if value is None else str(value)
    return SheetField(shown, lambda text: setattr(holder, name, read(text)), ideas)


def number_field(holder: object, name: str, lowest: int, highest: int) -> SheetField:
    what = name.removeprefix("max_")
    return field(holder, name, lambda text: read_number(text, what, lowest, highest))


def switch_field(holder: object, name: str) -> SheetField:
    return field(holder, name, partial(read_yes_no, what=name), ["yes", "no"])


def note_field(holder: object, name: str, ideas: Sequence[str] = ("none",)) -> SheetField:
    return field(holder, name, lambda text: "" if fold(text) == "none" else read_note(text), ideas)


def choice_field(holder: object, name: str, values: Sequence[str], what: str = "") -> SheetField:
    what = what or name.replace("_", " ")
    return field(holder, name, lambda text: choose(text, values, what), values)


def choices_field(holder: object, name: str, values: Sequence[str], what: str) -> SheetField:
    """For a list of any of the values."""

    def read(text: str) -> list[str]:
        return list(dict.fromkeys(choose(each, values, what) for each in read_list(text)))

    return field(holder, name, read, ["none", *values])
