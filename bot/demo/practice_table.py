"""The practice table: the real bot in a browser, on a temporary database, with no token."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.demo.page import Room, TablePage
from bot.demo.simulator import Simulator
from bot.host.settings import CannotStart
from bot.ui.cards import PLAY_BUTTON, Card
from bot.ui.render import message
from rules.core.play import AnyGame
from rules.registry import DEFAULT_GAME, GAMES

NO_GM = "no-gm"
# By name, with the game that a GM has under way in each. The page opens on the first.
CHANNELS: Mapping[str, AnyGame | None] = {
    NO_GM: None,
    **{game.title.lower().replace(" ", "-"): game for game in GAMES.values()},
    "new-game": None,
}
_SEATS = ("Player 1", "Player 2", "GM")
_ROLLED = ("Ash", "Wren")  # the players' characters, in a game with no practice sheets


async def run_practice_table(port: int, *, open_browser: bool) -> None:
    async with practice_table(port) as page:
        sys.stdout.write(f"The practice table is at {page.url}\nCtrl+C closes it.\n")
        sys.stdout.flush()
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        await page.keep_real_time()


@asynccontextmanager
async def practice_table(
    port: int = 0, rng: Random | None = None, channels: Mapping[str, AnyGame | None] = CHANNELS
) -> AsyncIterator[TablePage]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="superdead-"))
        simulator = Simulator(Path(folder, "practice.db"), rng)
        simulator.set_clock_to_today()
        simulator.backend.bot_user.name = DEFAULT_GAME.title
        await stack.enter_async_context(simulator.running())
        people = [simulator.create_user(name) for name in _SEATS]
        # A server each, so that a channel offers only its own game's commands.
        guilds = {name: simulator.create_guild("Practice") for name in channels}
        rooms = [
            Room(guild.create_text_channel(name), tuple(map(guild.add_member, people)))
            for name, guild in guilds.items()
        ]
        page = TablePage(simulator, rooms, port)
        try:
            await stack.enter_async_context(page)
        except (simcord.SetupError, OverflowError) as error:
            reason = error.__cause__ or error
            raise CannotStart(
                f"Can't open the practice table on port {port} ({reason}). "
                "Leave out --port to use a free one."
            ) from error
        simulator.show_dms_in([room.channel.id for room in rooms])
        for room, game in zip(rooms, channels.values(), strict=True):
            if room.channel.name == NO_GM:
                await _play_now(simulator, room)
                continue
            if game:
                await _start(simulator, room, game)
            welcome = message(_welcome(simulator, game))
            await simulator.bot.get_partial_messageable(room.channel.id).send(**welcome)
        yield page


async def _play_now(simulator: Simulator, room: Room) -> None:
    player, button = room.seats[0], simulator.bot.registry.games[DEFAULT_GAME.key].play_now
    card = (await player.slash(room.channel, "play")).response
    assert button is not None
    assert card is not None
    await player.click(card, label=button.label)


async def _start(simulator: Simulator, room: Room, game: AnyGame) -> None:
    *players, gm = room.seats
    await gm.slash(room.channel, "campaign start", game=game.key, name="The practice table")
    sheets = simulator.bot.registry.games[game.key].practice_sheets
    for place, player in enumerate(players):
        if sheets:
            form = await player.slash(room.channel, "character create", paper=True)
            answers = {f"answer{number}": answer for number, answer in enumerate(sheets[place])}
            await player.submit_modal(form, answers)
        else:
            await player.slash(room.channel, "character random", name=_ROLLED[place])


def _welcome(simulator: Simulator, game: AnyGame | None) -> Card:
    lines = ["This channel has no game yet. Press **Play** to start one."]
    if game:
        things = simulator.bot.registry.games[game.key].things_to_try
        lines = [
            "Press **Play** for all that you can do. Or tap a command, and send it:",
            *(f"- {thing}" for thing in things),
        ]
    return Card(
        title=f"Welcome to {game.title if game else 'the practice table'}",
        lines=lines,
        status="\nChange your channel and your seat at the top. Nothing is saved.",
        rows=[[PLAY_BUTTON]],
    )
