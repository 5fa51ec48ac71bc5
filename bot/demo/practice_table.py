"""The practice table: the real bot in a browser, on a temporary database, with no token."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from simcord.preview import Preview

from bot.demo.simulator import Simulator
from bot.host.settings import CannotStart
from bot.ui.cards import Card
from bot.ui.render import message
from rules.registry import DEFAULT_GAME


async def run_practice_table(port: int, *, open_browser: bool) -> None:
    try:
        async with practice_table(port) as (simulator, preview):
            sys.stdout.write(f"The practice table is at {preview.url}\nCtrl+C closes it.\n")
            sys.stdout.flush()
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await simulator.keep_real_time(preview)
    except (OSError, OverflowError) as error:
        raise CannotStart(f"Can't open the practice table: {error}") from error


@asynccontextmanager
async def practice_table(
    port: int = 0, rng: Random | None = None
) -> AsyncIterator[tuple[Simulator, Preview]]:
    with TemporaryDirectory(prefix="superdead-") as folder:
        simulator = Simulator(Path(folder, "practice.db"), rng)
        simulator.set_clock_to_today()
        simulator.backend.bot_user.name = DEFAULT_GAME.title
        async with simulator.running():
            guild = simulator.create_guild("Practice")
            channel = guild.create_text_channel("practice-table")
            sheets = simulator.bot.registry.games[DEFAULT_GAME.key].practice_sheets
            players = {f"Player {number}": sheet for number, sheet in enumerate(sheets, 1)}
            seats = {
                name: guild.add_member(simulator.create_user(name)) for name in ["GM", *players]
            }
            simulator.show_dms_in(channel)
            await seats["GM"].slash(channel, "campaign start", name="The practice table")
            for player, sheet in players.items():
                form = await seats[player].slash(channel, "character create", paper=True)
                answers = {f"answer{number}": answer for number, answer in enumerate(sheet)}
                await seats[player].submit_modal(form, answers)
            welcome = _welcome(simulator)
            await simulator.bot.get_partial_messageable(channel.id).send(**message(welcome))
            viewers = [*(seats[player] for player in players), seats["GM"]]
            async with simulator.preview(
                channel, viewers=viewers, layout="channel", port=port
            ) as preview:
                yield simulator, preview


def _welcome(simulator: Simulator) -> Card:
    things = simulator.bot.registry.games[DEFAULT_GAME.key].things_to_try
    return Card(
        title="Welcome to the practice table",
        lines=[
            "Type `/` below for commands. **Viewing as**, at the top, changes your seat. Try:",
            *(f"{number}. {thing}" for number, thing in enumerate(things, 1)),
        ],
        status="\nDMs appear here, visible only to their reader. Nothing is saved.",
    )
