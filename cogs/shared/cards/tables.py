"""The cards for tables and their results."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import clip, counted, dotted, escape
from cogs.kit.paging import paged
from cogs.shared.cards import actions
from rules.core.parsing import NAME_LENGTH, fingerprint
from rules.core.play import AnyPlay
from rules.core.table import Table
from rules.tables import collection
from rules.tables.rolling import Result

_PASTE_LENGTH = 4000
_TABLES_A_PAGE = 25
_ROWS_A_PAGE = 10
_PAGE = 3200  # characters of rows or results, which leaves room for the rest of a card
_THROWS = 400
_HEADINGS = 200


def table_rolled(event: collection.TableRolled) -> Card:
    result = event.result
    return Card(
        title=f"🎲 {escape(result.throws[0].table)}",
        lines=_results(result.texts),
        status=_throws(result),
    )


def rolled_in_secret(event: collection.RolledInSecret) -> Card:
    result = event.result
    label = f"Show: {event.occasion}" if event.occasion else "Show the table"
    show = Button(label=label, action=actions.TABLE_SHOW, args=event.roll_id, keeps_card=True)
    label, action = (
        ("Fight", actions.TABLE_FIGHT) if event.foes else ("Fight…", actions.TABLE_ASK_FOES)
    )
    label += f": {event.occasion}" if event.occasion else ""
    fight = Button(label=label, action=action, args=event.roll_id, style="danger", keeps_card=True)
    buttons = [*[show] * (not event.shown), *[fight] * (event.foes is not None)]
    return Card(
        title=f"🎲 {escape(event.occasion or result.throws[0].table)}",
        lines=[*_results(result.texts), _throws(result)],
        tone=Tone.SECRET,
        rows=[buttons] if buttons else [],
    )


def result_shown(event: collection.ResultShown) -> Card:
    return Card(title="🎲 From the GM's tables", lines=_results(event.texts))


def table_kept(event: collection.TableKept) -> Card:
    card = rows(event.table, 0, shared=False)
    headings = clip(" / ".join(event.headings), _HEADINGS)
    notes = [f"Left out as headings: {escape(headings)}"] if headings else []
    notes += map(escape, event.notes)
    return card.but(title=f"Saved: {card.title}", lines=[*notes, *card.lines])


def table_shared(event: collection.TableShared) -> Card:
    who = "Players can now read and roll it." if event.shared else "Only the GMs can see it."
    return Card(title=escape(event.name), lines=[who], tone=Tone.SECRET)


def table_removed(event: collection.TableRemoved) -> Card:
    return Card(
        title=f"{escape(event.name)} is removed",
        lines=["`/gm undo` brings it back."],
        tone=Tone.SPENT,
    )


def index(play: AnyPlay, page: int) -> Card:
    tables, status, arrows = paged(
        list(collection.within_reach(play).values()), page, _TABLES_A_PAGE, actions.TABLE_PAGE, ":"
    )
    lines = [
        dotted(f"**{escape(table.name)}**", table.dice, _lock(collection.is_shared(play, table)))
        for table in tables
    ]
    empty = "None yet. A GM adds them with `/table add`."
    return Card(title="Tables", lines=lines or [empty], status=status, rows=arrows)


def rows(table: Table, page: int, *, shared: bool) -> Card:
    key = fingerprint(table.name)
    lines = [f"**{row.span}** {escape(row.text)}" for row in table.rows]
    shown, status, arrows = paged(lines, page, _rows_a_page(lines), actions.TABLE_PAGE, f"{key}:")
    return Card(
        title=escape(table.name),
        lines=list(shown),
        status=dotted(table.dice, status or counted(len(table.rows), "row"), _lock(shared)),
        tone=Tone.PLAIN if shared else Tone.SECRET,
        rows=arrows,
    )


def paste_form(name: str, text: str, *, replace: bool) -> Form:
    example = "1-3 2d6 stray dogs\n4-5 A locked van\n6 Roll twice"
    if len(text) > _PASTE_LENGTH:  # cut short, it would be saved without its last rows
        text, example = "", "The old rows don't fit here. Paste new ones, or attach a file instead."
    questions = [
        Question("Name", length=NAME_LENGTH, answer=name),
        Question("Rows, one on each line", example, _PASTE_LENGTH, answer=text, paragraph=True),
    ]
    return Form("A table of your own", actions.TABLE_PASTE, questions, args=f"{replace:d}")


def mendable(card: Card, key: str) -> Card:
    """`key` is where the form's answers are stashed."""
    mend = Button(
        label="Mend it",
        action=actions.TABLE_MEND,
        args=key,
        style="secondary" if card.rows else "primary",
    )
    return card.but(rows=[*card.rows, [mend]])


def _rows_a_page(lines: Sequence[str]) -> int:
    """As many as fit on every page."""
    for size in range(_ROWS_A_PAGE, 1, -1):
        pages = (lines[start : start + size] for start in range(0, len(lines), size))
        if all(len("\n".join(page)) <= _PAGE for page in pages):
            return size
    return 1


def _results(texts: Sequence[str]) -> list[str]:
    """All of them show. If they don't fit, the longest are cut."""
    lines, room = [escape(text) for text in texts], _PAGE
    for done, place in enumerate(sorted(range(len(lines)), key=lambda n: len(lines[n]))):
        lines[place] = clip(lines[place], room // (len(lines) - done))
        room -= len(lines[place])
    return lines


def _throws(result: Result) -> str:
    throws = (f"{each.table} {each.dice}: {each.total}" for each in result.throws)
    return f"*{clip(escape(dotted(*throws)), _THROWS)}*"


def _lock(shared: bool) -> str | None:
    return None if shared else "🔒 GMs only"
