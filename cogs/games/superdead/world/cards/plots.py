"""The cards for the plot."""

from itertools import groupby

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import clip, dotted, escape
from cogs.games.superdead.common import actions
from cogs.kit.note_buttons import note_of, open_note
from cogs.kit.paging import paged
from rules.games.superdead.model import noted
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import Entry
from rules.games.superdead.world import plot

KINDS = {"point": "Plot point", "timeline": "Timeline", "hook": "Hook", "clue": "Clue"}
_HEADINGS = {
    "point": "Plot points",
    "timeline": "The villain's timeline",
    "hook": "Hooks",
    "clue": "Clues",
}
# To the table, a plot point or a villain's move is only something that happened.
_TOLD = {"hook": "🪝 A lead", "clue": "🔎 A clue"}
_NEWS = "📰 News"
_A_PAGE = 10
_IN_A_TITLE = 100


def outline(play: SuperPlay, page: int) -> Card:
    entries, status, arrows = paged(
        list(plot.seen_by_caller(play).values()), page, _A_PAGE, actions.PLOT_PAGE
    )
    if not play.by_gm:
        told = [
            dotted(f"{_TOLD.get(each.kind, _NEWS)}: {escape(each.text)}", _tick(each))
            for each in entries
        ]
        return Card(
            title="What you know", lines=told or ["Nothing yet."], status=status, rows=arrows
        )
    taken = {entry.session for entry in play.state.world.plot.values()}
    free = [f"{session} ({phase})" for session, phase in plot.ARC.items() if session not in taken]
    lines = [f"Sessions of the arc with no plot point yet: {', '.join(free)}."] if free else []
    for kind, group in groupby(entries, lambda entry: entry.kind):
        lines += ["", f"__**{_HEADINGS[kind]}**__"]
        lines += [dotted(_when(each), escape(each.text), _standing(each)) for each in group]
    return Card(title="The plot", lines=lines, status=status, tone=Tone.SECRET, rows=arrows)


def opened(play: SuperPlay, typed: str) -> Card:
    return entry_shown(plot.show(play, plot.find(play, typed)))


def entry_shown(event: plot.EntryShown) -> Card:
    entry, key = event.entry, event.entry_id
    if event.removed:
        return Card(title="Removed from the plot", lines=[escape(entry.text)], tone=Tone.SPENT)
    buttons = (
        []
        if entry.known
        else [Button(label="Tell the table", action=actions.PLOT_REVEAL, args=key)]
    )
    buttons += [] if entry.done else [Button(label="Done", action=actions.PLOT_DONE, args=key)]
    buttons += [note_of(noted.clue(key, entry))] if entry.kind == "clue" else []
    return Card(
        title=KINDS[entry.kind],
        lines=[escape(entry.text)],
        status=dotted(_when(entry), _standing(entry)),
        tone=Tone.SECRET,
        rows=[buttons] if buttons else [],
    )


def entry_revealed(event: plot.EntryRevealed) -> Card:
    """The words go in the title, which is what a recap retells."""
    title = f"{_TOLD.get(event.kind, _NEWS)}: {escape(clip(event.text, _IN_A_TITLE))}"
    return Card(
        title=title,
        lines=[escape(event.text)] if len(event.text) > _IN_A_TITLE else [],
        rows=[[open_note("Read it all", event.note_id)]] if event.note_id else [],
    )


def villain_moved(event: plot.VillainMoved) -> Card:
    return Card(
        title=f"🦹 The villain moves: {spell_time(event.at)}",
        lines=[escape(event.text)],
        tone=Tone.SECRET,
    )


def _when(entry: Entry) -> str | None:
    if entry.session:
        phase = f", {plot.ARC[entry.session]}" if entry.session in plot.ARC else ""
        return f"**Session {entry.session}{phase}**"
    return None if entry.at is None else f"**{spell_time(entry.at).capitalize()}**"


def _standing(entry: Entry) -> str:
    return dotted("known" if entry.known else "🔒", "✓ done" if entry.done else None)


def _tick(entry: Entry) -> str | None:
    """Whether the villain was foiled is for the GM to say."""
    return "✓ followed up" if entry.done and entry.kind == "hook" else None
