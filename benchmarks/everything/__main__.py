"""Plays every scene in small campaigns and at the limits, and prints the costs, worst first."""

import argparse
import asyncio
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.everything import commands, full_campaigns, scenes
from benchmarks.everything.crawler import Crawler
from benchmarks.everything.real_table import RealTable
from benchmarks.everything.rewinding import Database
from benchmarks.meter import Cost, open_meter
from tests.released.scenes import SCENES
from tests.support.releases import RETIRED

SHOWN, TARGET = 25, 40
_STORED_NAMES = Path(__file__).parents[2] / "tests/stored_names.json"
_ORDERS = {"CPU": lambda each: each.cpu, "hold": lambda each: max(each.loop, each.writer)}


def report(title: str, costs: list[Cost], surge: float) -> None:
    for heading, key in _ORDERS.items():
        worst = {each.name.rpartition(" in ")[0]: each for each in sorted(costs, key=key)}.values()
        middle, over = median(map(key, costs)) / surge, sum(key(e) > TARGET * surge for e in worst)
        print(f"\n{title}, by {heading}, in surges. Median: {middle:.1f}")
        print(f"Of {len(worst)} kinds, {over} have gone over {TARGET}")
        print(f"{'':<60}{'CPU':>8}{'loop':>8}{'writer':>8}")
        for each in sorted(worst, key=key, reverse=True)[:SHOWN]:
            figures = "".join(f"{n / surge:>8.1f}" for n in (each.cpu, each.loop, each.writer))
            print(f"{each.name:<60}{figures}")


def _offered(table: RealTable) -> Iterator[str]:
    yield from (
        name for name, spec in table.discord.offered_in(table.channel).items() if spec["type"] > 1
    )
    for name, options in commands.offered_in(table):
        yield f"/{name}"
        yield from (f"/{name} {each['name']}:" for each in options if each.get("autocomplete"))


async def measure(chosen: Sequence[str], seed: int, *, large: bool) -> None:
    expected = {*json.loads(_STORED_NAMES.read_text("utf-8"))["button actions"]} - {*RETIRED}
    async with open_meter() as meter:
        stored = Database(meter.crowd.discord.database)
        full = await full_campaigns.fill(meter.crowd, stored, seed) if large else {}
        crawler, surges = Crawler(meter, stored, full, seed), []
        for scene in [*SCENES, *scenes.SCENES]:
            if not chosen or scene.__name__ in chosen:
                surges.append(await meter.surge())
                await crawler.play(scene)
                expected |= {*_offered(crawler.table)}
    size, surge = "At the limits" if large else "Small campaigns", median(surges)
    missed = sorted(expected - {each.removesuffix(" (form)") for each in crawler.reached})
    print(f"\n{size}: {len(crawler.costs):,} interactions. A surge is {surge * 1000:.1f} ms")
    print(f"Carried out {len(expected) - len(missed)} of {len(expected)}.", ", ".join(missed))
    report(size, crawler.costs, surge)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help="only these")
    parser.add_argument("--seed", type=int, default=1, help="for other campaigns and dice")
    parser.add_argument("--only", choices=["small", "large"])
    asked = parser.parse_args()
    for size in [asked.only] if asked.only else ["small", "large"]:
        asyncio.run(measure(asked.scenes, asked.seed, large=size == "large"))
