"""A surge's CPU: beside bare discord.py, and in a campaign of a hundred laden heroes."""

import asyncio
import sys
from functools import partial
from statistics import median

import psutil

from benchmarks.crowd import Crowd, Table, open_crowd
from rules.campaigns.characters import MAX_IN_PLAY
from rules.games.superdead.model.sheet import MAX_ITEMS
from tests.support.loopback.interactions import Interaction

CAMPAIGNS, ROUNDS, EACH = 50, 5, 280
_STARTING_GEAR = 5  # at most
CROWDED = [
    ("power surge", {}),
    ("save", {"attribute": "courage"}),
    ("roll", {"dice": "2d6"}),
    ("character show", {}),
    ("play", {}),
]


async def cpu_each(
    crowd: Crowd,
    process: psutil.Process,
    tables: list[Table],
    command: str,
    count: int,
    **options: str,
) -> float:
    def move(table: Table) -> Interaction:
        # Someone new each time, since one person's rate is limited.
        table.players.append(player := table.players.pop(0))
        return crowd.discord.send(player, table.channel, command, **options)

    began = sum(process.cpu_times()[:2])
    for number in range(count):
        await move(tables[number % len(tables)]).answer()
    await crowd.settle()
    return (sum(process.cpu_times()[:2]) - began) / count


async def crowded_table(crowd: Crowd) -> Table:
    discord = crowd.discord
    table = Table("superdead", discord.channel(), discord.member("gm"), [])
    await discord.run(table.gm, table.channel, "campaign start")
    for number in range(MAX_IN_PLAY):
        table.players.append(player := discord.member(f"Hero {number}"))
        run = partial(discord.run, player, table.channel)
        await run("character random", name=player.name)
        await run("gear add", item="Handgun", count=MAX_ITEMS - _STARTING_GEAR)
    return table


async def measure() -> None:
    async with open_crowd(CAMPAIGNS) as crowd:
        usual, crowded = (
            [e for e in crowd.tables if e.game == "superdead"],
            await crowded_table(crowd),
        )
        timed = partial(cpu_each, crowd, crowd.process)
        surges, ratios = [], {command: [] for command, _ in CROWDED}
        for _ in range(ROUNDS):
            surges.append(await timed(usual, "power surge", EACH))
            for command, options in CROWDED:
                each = await timed([crowded], command, EACH // 10, **options)
                ratios[command].append(each / surges[-1])
        await crowd.stop()
        discord, before = crowd.discord, crowd.discord.gateway.identifies
        port = str(discord.processes.port)
        child = await asyncio.create_subprocess_exec(sys.executable, "-m", "benchmarks.bare", port)
        discord.processes.all.append(child)
        await discord.until(lambda: discord.gateway.identifies > before)
        timed = partial(cpu_each, crowd, psutil.Process(child.pid), usual, "power surge", EACH)
        bare = median([await timed() for _ in range(ROUNDS)])
    surge = median(surges)
    print(f"\nA surge: {surge * 1000:.2f} ms of CPU, {surge / bare:.1f}× bare discord.py")
    for command, found in ratios.items():
        print(f"/{command} among {MAX_IN_PLAY} laden heroes: {median(found):.1f} surges")


if __name__ == "__main__":
    asyncio.run(measure())
