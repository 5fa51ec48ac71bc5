"""1,000 campaigns at a command every 10 seconds each, and then faster until one is missed."""

import asyncio
from collections.abc import Sequence
from itertools import chain, count

from benchmarks.crowd import Crowd, open_crowd, percentile
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.limits import Limits

CAMPAIGNS = 1000
USUAL = (CAMPAIGNS // 10, 120)  # commands a second, and for how long
FASTER_BY, FASTER_FOR = 50, 30
_DRAIN_SECONDS = 20
_HEADINGS = " rate    sent     p50     p99   worst  deferred  missed  lost     CPU   owed  clear s"
_READ_ONLY = {"character show", "gm screen", "play"}


def lost(crowd: Crowd, sent: Sequence[Interaction]) -> int:
    """Actions that were answered as done, and are missing from the journal."""

    def was_done(each: Interaction) -> bool:
        answer = each.original
        if answer is None or each.name in _READ_ONLY:
            return False
        by_gm = each.name in ("gm whisper", "timer start")
        return by_gm or not answer.ephemeral or "result is in the channel" in answer.text

    stored = {key for (key,) in crowd.discord.sql("SELECT interaction_id FROM journal")}
    return sum(each.id not in stored for each in sent if was_done(each))


async def step(crowd: Crowd, rate: int, seconds: int) -> bool:
    cpu = crowd.cpu_seconds
    sent = await crowd.play_at(rate, seconds)
    cpu, backlog = crowd.cpu_seconds - cpu, crowd.owed
    waits = [each.acknowledged_at - each.dispatched_at for each in sent if each.acknowledged_at]
    missed, deferred = len(sent) - len(waits), sum(each.deferred for each in sent)
    try:
        drained = f"{await asyncio.wait_for(crowd.settle(), _DRAIN_SECONDS):.1f}"
    except TimeoutError:
        drained = f">{_DRAIN_SECONDS}"
    p50, p99, worst = (percentile(waits, share) * 1000 for share in (0.5, 0.99, 1))
    print(
        f"{rate:>5} {len(sent):>7} {p50:>7.0f} {p99:>7.0f} {worst:>7.0f} {deferred:>9} {missed:>7}"
        f" {lost(crowd, sent):>5} {cpu / len(sent) * 1000:>7.2f} {backlog:>6} {drained:>8}",
        flush=True,
    )
    return not missed


async def measure() -> None:
    async with open_crowd(CAMPAIGNS, keep_words=True) as crowd:
        crowd.discord.limits = Limits()
        print(f"\n{CAMPAIGNS:,} campaigns. Waits for an acknowledgement, and CPU a command, in ms")
        print(_HEADINGS)
        faster = ((rate, FASTER_FOR) for rate in count(USUAL[0] + FASTER_BY, FASTER_BY))
        for rate, seconds in chain([USUAL], faster):
            if not await step(crowd, rate, seconds):
                break
        responses = crowd.discord.rest.responses
        print("429s:", sum(times for (_, status), times in responses.items() if status == 429))


if __name__ == "__main__":
    asyncio.run(measure())
