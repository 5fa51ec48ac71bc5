"""How long odds take, refused or not, and how late they make the event loop."""

import asyncio
from contextlib import suppress
from time import perf_counter

from cogs.dice.cards.odds import dice_odds, different_rolls
from rules.core.refusal import Refusal

ROLLS = [
    "4d6kh3",
    "10d10!k5",
    "10d10!!k5",
    "{1d8!, 1d6!}kh1",
    "100d6",
    "200d6",
    "40d20kh20",
    "2000d6",
    "d1000*d1000",
    "d100!>1",
    "d100!!>1",
    "d6e1e2e3e4e5",
    "d1000" + "".join(f"e{face}" for face in range(1, 120)),
]
_TICK = 0.001


def answered(text: str) -> bool:
    with suppress(Refusal):
        return bool(dice_odds("", different_rolls(text), None))
    return False


async def measure() -> None:
    answered("1d6")  # the imports
    print(f"\n{'Odds and chart':<20} {'':<8} {'took':>9} {'longest loop delay':>20}")
    for text in ROLLS:
        start, delay = perf_counter(), 0.0
        work = asyncio.ensure_future(asyncio.to_thread(answered, text))
        while not work.done():
            before = perf_counter()
            await asyncio.sleep(_TICK)
            delay = max(delay, perf_counter() - before - _TICK)
        outcome, took = "solved" if work.result() else "refused", perf_counter() - start
        print(f"{text[:20]:<20} {outcome:<8} {took * 1000:>6.0f} ms {delay * 1000:>17.0f} ms")


if __name__ == "__main__":
    asyncio.run(measure())
