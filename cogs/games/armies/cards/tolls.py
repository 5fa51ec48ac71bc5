"""The GMs' card for a flight's cost. The campaign holds the count, so undo restores it."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import counted, pips
from cogs.games.armies.cards import actions
from rules.core.stock import EMPTY
from rules.games.armies.world import tolls


def toll(event: tolls.Toll) -> Card:
    title, key = "Left behind in the rush", event.flight_id
    lines = [f"{pips(level, EMPTY)} {track.title()}" for track, level in event.levels.items()]
    if not event.dots:
        return Card(title=title, lines=lines, status="Nothing is left to place.", tone=Tone.SPENT)
    tracks = [
        Button(label=track.title(), action=actions.PLACE, args=f"{key},{track}")
        for track, level in event.levels.items()
        if level != (EMPTY if event.dots > 0 else 0)
    ]
    verb = "Place" if event.dots > 0 else "A passion saved some. Take back"
    return Card(
        title=title,
        lines=lines,
        status=f"{verb} **{counted(abs(event.dots), 'dot')}** of scarcity, a press each.",
        tone=Tone.SECRET,
        rows=[
            *filter(None, [tracks]),
            [Button(label="Let it go", action=actions.WAIVE, args=key)],
        ],
    )
