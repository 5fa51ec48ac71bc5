"""What reads or writes a whole record, with the usual history and at the limits."""

import asyncio
from functools import partial
from random import Random
from statistics import median

from benchmarks.crowd import Table
from benchmarks.meter import Cost, Meter, open_meter
from benchmarks.scale import USUAL_HISTORY, lengthen_history
from rules.core.stored_files import MAX_FILE

_A_SESSION = 200
_A_FULL_FILE = 36_000  # actions
_A_GMS_FILES = 6  # of the largest size
_REPEATS = 15
_BRIEF = {"A recap": "session recap", "A kickoff": "session start"}
_WHOLE = {"A log": ("campaign log", {"secrets": True}), "An export": ("campaign export", {})}


async def play_a_session(meter: Meter, table: Table) -> None:
    crowd, discord = meter.crowd, meter.crowd.discord
    draft = await discord.run(table.gm, table.channel, "session start")
    await discord.press(table.gm, draft, "Post")
    await crowd.play_out([table] * _A_SESSION, at_once=1)
    await discord.run(table.gm, table.channel, "session end")


async def costs_with(history: int, files: int = 0) -> tuple[dict[str, Cost], float]:
    async with open_meter() as meter:
        crowd, discord, found = meter.crowd, meter.crowd.discord, {}
        await crowd.seat(1)
        [table] = crowd.tables
        send = partial(discord.send, table.gm, table.channel)
        await play_a_session(meter, table)
        await lengthen_history(crowd, history)
        for number in range(files):
            file = discord.upload(f"{number}.pdf", Random(number).randbytes(MAX_FILE))
            await discord.run(table.gm, table.channel, "note add", file=file)
        for name, command in _BRIEF.items():
            for _ in range(_REPEATS):
                await meter.time(name, partial(send, command))
            found[name] = meter.costs[-1]
            found[name].cpu = median(each.cpu for each in meter.costs[-_REPEATS:])
        for name, (command, options) in _WHOLE.items():
            await crowd.stop()
            await crowd.start()  # so that none uses memory that the last one freed
            answered = await meter.time(name, partial(send, command, **options), quiet=1)
            found[name] = meter.costs[-1]
        await crowd.stop()
        await crowd.start()
        elsewhere, messages = discord.channel(), [answered.original, *answered.follow_ups]
        exported = [file for each in messages for file in each.parts.get("attachments", [])]
        for file in exported:
            bring = partial(discord.send, table.gm, elsewhere, "campaign import", file=file)
            await meter.time("An import", bring, quiet=1)
        parts = meter.costs[-len(exported) :]
        found["An import"] = Cost(
            "An import",
            sum(each.cpu for each in parts),
            *(max(getattr(each, name) for each in parts) for name in ("loop", "writer", "memory")),
        )
        sizes = ", ".join(f"{file['size'] / 2**20:.1f}" for file in exported)
        print(f"\n{history:,} actions and {files} files export as {sizes} MiB")
        return found, await meter.surge()


async def measure() -> None:
    usual, unit = await costs_with(USUAL_HISTORY)
    for history, files in [
        (10 * USUAL_HISTORY, 0),
        (_A_FULL_FILE, 0),
        (USUAL_HISTORY, _A_GMS_FILES),
    ]:
        costs, surge = await costs_with(history, files)
        print(f"{'In surges':<12}{'CPU':>8}{'× usual':>9}{'loop':>8}{'writer':>8}{'MiB':>8}")
        for name, each in costs.items():
            growth = each.cpu / surge / (usual[name].cpu / unit)
            print(
                f"{name:<12}{each.cpu / surge:>8.0f}{growth:>9.2f}{each.loop / surge:>8.1f}"
                f"{each.writer / surge:>8.1f}{each.memory / 2**20:>8.0f}"
            )


if __name__ == "__main__":
    asyncio.run(measure())
