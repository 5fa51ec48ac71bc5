"""Plays every game, and keeps what the release stored, in a folder named for its version.

Run `make released` on the commit that is released. A folder is never changed afterwards.
"""

import asyncio
import json
import shutil
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.released import games
from tests.released.crawler import Crawler
from tests.released.scenes import SCENES
from tests.released.witness import Witness, as_kept
from tests.support.releases import RETIRED
from tests.support.table import open_table

_TESTS = Path(__file__).parents[1]
_NO_LIMIT = 1_000_000  # the simulated clock stands still


async def play(table, witness):
    """Returns the folder's files, but for the database."""
    crawler = Crawler(table, witness)
    for scene in SCENES:
        games.sit_in(table, scene.__name__)
        table.dice.seed(0)  # so that a change to one scene leaves the others' dice alone
        witness.fresh()  # the last scene's cards are not this one's to try
        await scene(table, crawler)
    since, files = table.env.backend.snowflake(), {}
    await games.play_with_no_gm(table)
    await games.play_by_post(table)
    for game in games.GAMES:
        files |= await games.play(table, game)
    await games.play_the_rest(table)
    missing = table.env.bot.presses.keys() - witness.actions - RETIRED.keys()
    assert not missing, f"No scene in scenes.py shows {', '.join(sorted(missing))}."
    kept = json.dumps(discord_side(table, witness, since), separators=(",", ":"))
    return {**files, "discord.json": f"{kept}\n".encode()}


def discord_side(table, witness, since):
    """What Discord holds: enough to stand the same server up again."""
    backend = table.env.backend
    seats = {"gm": table.gm, "volt": table.volt, "brick": table.brick}
    channels = [each for each in backend.channels.values() if each.guild_id == table.guild.id]
    return {
        "seconds": backend.clock.elapsed,
        "guild": table.guild.id,
        "people": {name: [seat.id, seat.member.user.dm_channel.id] for name, seat in seats.items()},
        "channels": {each.name: each.id for each in channels if not each.is_thread},
        "threads": {each.name: [each.id, each.parent_id] for each in channels if each.is_thread},
        "messages": [
            as_kept(message)
            for messages in backend.messages.values()
            for message in messages.values()
            if message.id > since
        ],
        "cards": witness.cards,
        "forms": witness.forms,
    }


@patch.multiple("bot.interactions.rate_limits", A_MEMBER=_NO_LIMIT, A_SERVER=_NO_LIMIT)
async def make(folder):
    assert not folder.exists(), f"{folder} is a released version's. Raise the version first."
    with TemporaryDirectory() as scratch:
        async with open_table(Path(scratch, "superdead.db")) as table:
            # A day on, so that no id here is one that a later simulator starts with.
            await table.wait(minutes=24 * 60)
            table.lay()
            table.dice.free = True
            files = await play(table, Witness(table.env.backend))
            await table.env.bot.scheduler.stop()
        folder.mkdir()
        shutil.copy(table.database, folder)
    shutil.copy(_TESTS / "stored_names.json", folder)
    for name, data in files.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    project = tomllib.loads(_TESTS.with_name("pyproject.toml").read_text("utf-8"))["project"]
    asyncio.run(make(Path(__file__).with_name(project["version"])))
