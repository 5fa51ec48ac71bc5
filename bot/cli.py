"""The `superdead-bot` command."""

import argparse
import asyncio
import logging
import re
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import discord

from bot import footprint
from bot.answer import DISCORD_FAILURES, describe
from bot.client import create_bot
from bot.lock import sole_use
from bot.logs import set_level, start_logging
from bot.settings import CannotStart, Settings, database_path
from db.checks import UnusableDatabase
from db.migrate import migrate

log = logging.getLogger(__name__)


def main() -> None:
    arguments = _parser().parse_args()
    start_logging()
    try:
        match arguments.command:
            case "demo":
                _demo(arguments.port, open_browser=not arguments.no_browser)
            case None:
                _host(Settings.read())
            case _:
                _look_after(database_path(), arguments)
    except (CannotStart, UnusableDatabase) as error:
        sys.exit(f"superdead-bot: {error}")
    except KeyboardInterrupt:
        sys.exit("superdead-bot: Stopped before it had finished. Run the same command again.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="superdead-bot",
        description="Run the bot. It reads DISCORD_TOKEN, SUPERDEAD_DATABASE and "
        "SUPERDEAD_LOG_LEVEL from the environment, or from .env in the current folder.",
    )
    parser.add_argument("--version", action="version", version=version("superdead-bot"))
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="open a practice table in the browser, with no token")
    demo.add_argument("--port", type=int, default=0, help="a free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument(
        "file",
        type=Path,
        nargs="?",
        help="a new file, or a folder. By default, the backups folder beside the database",
    )
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path, help="made by superdead-bot backup")
    forget = commands.add_parser("forget", help="erase what is stored about a server or a person")
    whom = forget.add_mutually_exclusive_group(required=True)
    whom.add_argument("--guild", type=_discord_id, metavar="ID", help="a server's id")
    whom.add_argument("--user", type=_discord_id, metavar="ID", help="a person's id")
    forget.add_argument("--yes", action="store_true", help="don't ask first")
    return parser


def _discord_id(text: str) -> int:
    # Anything shorter could be a score or a row's number.
    if not re.fullmatch("[1-9][0-9]{16,18}", text.strip()) or int(text) >= 2**63:
        raise argparse.ArgumentTypeError(
            "an id has 17 to 19 digits. Turn on Discord's Developer Mode, and use Copy ID"
        )
    return int(text)


def _look_after(database: Path, arguments: argparse.Namespace) -> None:
    from bot import upkeep  # a running bot has no use for it

    match arguments.command:
        case "backup":
            upkeep.back_up(database, arguments.file)
        case "restore":
            upkeep.restore(database, arguments.file)
        case "forget" if arguments.guild:
            upkeep.forget_guild(database, arguments.guild, sure=arguments.yes)
        case "forget":
            upkeep.forget_member(database, arguments.user, sure=arguments.yes)


def _host(settings: Settings) -> None:
    set_level(settings.log_level)
    footprint.keep_the_heap_tight()
    with sole_use(settings.database):
        # Before logging in, so that a bad database costs no login.
        migrate(settings.database, every_page=True)
        _run_until_signalled(_serve(settings))
    log.info("Stopped")


async def _serve(settings: Settings) -> None:
    try:
        async with create_bot(settings.database) as bot:
            await bot.login(settings.token)
            footprint.forget_the_start()
            await bot.connect()
    except discord.LoginFailure as error:
        raise CannotStart(
            "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "
            "and use the new one."
        ) from error
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        raise CannotStart(f"Can't connect to Discord ({describe(error)}). Try again.") from error


def _demo(port: int, *, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise CannotStart("The practice table needs the demo extra: install superdead-bot[demo].")
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # simcord probes with no intents
    from bot.demo import run_practice_table

    _run_until_signalled(run_practice_table(port, open_browser=open_browser))


def _run_until_signalled(work: Coroutine[Any, Any, None]) -> None:
    async def run() -> None:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows has no such signal
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
