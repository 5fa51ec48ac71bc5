"""`make soak`."""

import argparse
import asyncio
import secrets
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.loopback import open_loopback
from tests.wire.soak.audit import audit
from tests.wire.soak.kills import soak

_EXAMPLES = 5


def say(line):
    print(line, flush=True)  # noqa: T201


async def main(arguments):
    folder = Path(tempfile.mkdtemp(prefix="superdead-soak-"))
    say(f"Seed {arguments.seed}. The database and the log are in {folder}.")
    async with open_loopback(folder, seconds=None) as discord:
        if arguments.nonce_window is not None:
            discord.messages.nonce_window = arguments.nonce_window
        soaked = await soak(discord, arguments.kills, arguments.seed, report=say)
        found = audit(discord, soaked.moves, soaked.fights, soaked.stories)
    caught = {
        "repeats that a nonce stopped": discord.messages.repeats_dropped,
        "lookups of a webhook's post": discord.rest.responses["history", 200],
        "replies found after a restart": discord.rest.responses["get_original", 200],
    }
    for counts in (soaked.kills, found.counts, caught):
        say("")
        for name, count in sorted(counts.items()):
            say(f"{count:7,} {name}")
    say("")
    for kind, examples in found.faults.items():
        say(f"{len(examples):7,} FAULTS: {kind}")
        for example in examples[:_EXAMPLES]:
            say(f"          {example}")
    if found.faults:
        return 1
    say("Nothing was lost, doubled or leaked, and the database is sound.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.wire.soak")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(1_000_000))
    parser.add_argument("--nonce-window", type=float, help="in seconds. At 0 the soak should fail")
    sys.exit(asyncio.run(main(parser.parse_args())))
