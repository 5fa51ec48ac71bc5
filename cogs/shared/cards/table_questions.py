"""The card that shows a GM each way to read their table, and asks which they meant."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.ui.cards import MAX_OPTIONS, Button, ButtonAction, Card, Menu, Option, Tone, new_prompt
from bot.ui.markdown import clip, counted, dotted, escape
from rules.core.table import Table
from rules.tables.reading import Reading

CHOOSE = ButtonAction("table.choose")

_PREVIEWED = 4  # readings, past which they go in a menu
_ROWS = 3
_ROW = 60
_LABEL = 80
_FAULTS = 3
_FAULT = 250


def question(readings: Sequence[Reading], faults: Sequence[str], key: str) -> Card:
    """`key` is where the readings are stashed."""
    warnings = [f"⚠️ {escape(clip(fault, _FAULT))}" for fault in faults[:_FAULTS]]
    if len(faults) > _FAULTS:
        warnings.append(f"… and {len(faults) - _FAULTS} more with faults.")
    card = _previews(readings, key) if len(readings) <= _PREVIEWED else _menu(readings, key)
    return card.but(
        lines=[*warnings, *([""] if warnings else []), *card.lines],
        status="\nNothing is saved until you choose.",
        tone=Tone.WARNING,
    )


def _previews(readings: Sequence[Reading], key: str) -> Card:
    start, prompt = _first_difference([each.draft.table for each in readings]), new_prompt()
    lines, buttons = list[str](), []
    for place, reading in enumerate(readings):
        letter, table = ascii_uppercase[place], reading.draft.table
        first = max(0, min(start, len(table.rows) - _ROWS))
        lines += ["", f"**{letter}. {escape(_label(reading))}**", f"*{_size(table)}*"]
        lines += [
            f"`{row.span}` {escape(clip(row.text, _ROW))}"
            for row in table.rows[first : first + _ROWS]
        ]
        # They share a prompt, so that pressing one spends them all.
        buttons.append(
            Button(label=f"Save {letter}", action=CHOOSE, args=f"{key}:{place}", prompt=prompt)
        )
    title = "Which did you mean?" if len(readings) > 1 else "Is this what you meant?"
    return Card(title=title, lines=lines[1:], rows=[buttons])


def _menu(readings: Sequence[Reading], key: str) -> Card:
    options = [
        Option(
            label=_label(reading),
            value=str(place),
            note=dotted(_size(reading.draft.table), reading.draft.table.rows[0].text),
        )
        for place, reading in enumerate(readings[:MAX_OPTIONS])
    ]
    lines = [f"I found {len(readings)}. Pick one, or give its heading as the table's name."]
    if len(readings) > MAX_OPTIONS:
        lines.append(f"The menu has the first {MAX_OPTIONS}.")
    menu = Menu(placeholder="Save a table", action=CHOOSE, options=options, args=f"{key}:")
    return Card(title="Which table did you mean?", lines=lines, rows=[menu])


def _first_difference(tables: Sequence[Table]) -> int:
    rows = zip(*(table.rows for table in tables), strict=False)
    unlike = (place for place, row in enumerate(rows) if any(each != row[0] for each in row))
    return next(unlike, min(len(table.rows) for table in tables) if tables[1:] else 0)


def _label(reading: Reading) -> str:
    return clip(reading.label[:1].upper() + reading.label[1:], _LABEL) or "As it stands"


def _size(table: Table) -> str:
    return dotted(table.dice, counted(len(table.rows), "row"))
