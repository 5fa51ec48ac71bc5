"""The real process's resident memory, beside one that only imports the two big libraries."""

import asyncio
import compileall
import subprocess
import sys

import psutil

from benchmarks.crowd import open_crowd

CAMPAIGNS, COMMANDS, READINGS = 1000, 100_000, 10
_BARE = "import discord, sqlmodel; print(flush=True); input()"


def bare_process() -> int:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-W", "ignore", "-c", _BARE], **pipes) as process:
        process.stdout.readline()
        resident = psutil.Process(process.pid).memory_info().rss
        process.communicate(b"\n")
    return resident


async def measure() -> None:
    for package in ("bot", "cogs", "db", "rules"):
        compileall.compile_dir(package, quiet=1)  # as an install does
    bare = bare_process()
    print(f"\nResident memory. Importing discord.py and sqlmodel takes {bare / 2**20:.1f} MiB")
    async with open_crowd(0) as crowd:

        def report(when: str) -> None:
            resident = crowd.process.memory_info().rss
            print(f"{when:<28} {resident / 2**20:>6.1f} MiB {resident / bare:>5.2f}×", flush=True)

        report("Connected")
        await crowd.seat(CAMPAIGNS)
        report(f"{CAMPAIGNS:,} campaigns started")
        gm, channel = crowd.tables[0].gm, crowd.tables[0].channel
        await crowd.discord.run(gm, channel, "odds", dice="3d6")
        await crowd.discord.run(gm, channel, "world setting", name="Fellsmore")
        await crowd.discord.run(gm, channel, "map show")
        report("A chart and a map drawn")
        for reading in range(1, READINGS + 1):
            await crowd.play_out(crowd.in_turn(COMMANDS // READINGS))
            report(f"{COMMANDS // READINGS * reading:,} commands")
        print(f"{len(crowd.discord.rest.files):,} pictures were uploaded")


if __name__ == "__main__":
    asyncio.run(measure())
