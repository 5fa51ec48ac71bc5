"""The Candle: its length, its layers and what it is called at this table."""

from itertools import accumulate

from rules.games.undead.model.book import BOOK, CandleLook
from rules.games.undead.model.state import LAST_MILESTONE, State


def look(state: State) -> CandleLook:
    return BOOK.candles[state.house_rules.theme]


def layered(state: State) -> bool:
    return len(state.candles) > 1


def milestones(state: State) -> int:
    """Those that its ticks have reached: each third of one Candle, or the end of each of three."""
    ticks = state.conquest.candle
    if layered(state):
        return sum(end <= ticks for end in accumulate(state.candles))
    return ticks * LAST_MILESTONE // sum(state.candles)


def layers(state: State) -> list[tuple[int, int]]:
    """Each one's spent ticks, and its size."""
    starts = zip(accumulate(state.candles, initial=0), state.candles, strict=False)
    return [(max(0, min(state.conquest.candle - start, size)), size) for start, size in starts]


def burning(state: State) -> tuple[int, int, int]:
    """Which one is alight, counting from 1, with its spent ticks and its size."""
    ticks, sizes = state.conquest.candle, state.candles
    for number, size in enumerate(sizes[:-1], 1):
        if ticks < size:
            return number, ticks, size
        ticks -= size
    return len(sizes), min(ticks, sizes[-1]), sizes[-1]


def reading(state: State) -> str:
    number, spent, size = burning(state)
    layer = f", in stage {number} of {len(state.candles)}" if layered(state) else ""
    return f"{size - spent if look(state).counts_down else spent} of {size}{layer}"


def face(state: State) -> str:
    _, spent, size = burning(state)
    style = look(state)
    parts = [style.spent * spent, style.left * (size - spent)]
    return f"{style.name} {''.join(parts[::-1] if style.counts_down else parts)} {reading(state)}"
