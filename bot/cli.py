"""The `superdead-bot` command."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import discord
from filelock import FileLock, Timeout

from bot.answer import DISCORD_FAILURES, describe
from bot.client import create_bot
from bot.settings import CannotStart, Settings
from db.migrate import UnusableDatabase, migrate

log = logging.getLogger(__name__)


def main() -> None:
    arguments = _parser().parse_args()
    try:
        if arguments.command == "demo":
            _demo(arguments.port, open_browser=not arguments.no_browser)
        else:
            _host(Settings.read())
    except (CannotStart, UnusableDatabase) as error:
        sys.exit(f"superdead-bot: {error}")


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
    return parser


def _host(settings: Settings) -> None:
    _start_logging(settings.log_level)
    with _sole_use(settings.database):
        migrate(settings.database)  # before logging in, so a bad database costs no login
        _run_until_signalled(_serve(settings))
    log.info("Stopped")


async def _serve(settings: Settings) -> None:
    try:
        async with create_bot(settings.database) as bot:
            await bot.start(settings.token)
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
    from bot.demo import run_practice_table

    _start_logging(logging.WARNING)
    _run_until_signalled(run_practice_table(port, open_browser=open_browser))


def _start_logging(level: int) -> None:
    # At DEBUG the libraries log whole payloads and rows, secrets and tokens among them.
    discord.utils.setup_logging(level=max(level, logging.INFO))
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def _sole_use(database: Path) -> Iterator[None]:
    """A second process would fire every timer again."""
    lock = FileLock(f"{database}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise CannotStart(f"Another superdead-bot is using {database}. Stop it first.") from error
    except OSError as error:
        raise CannotStart(
            f"Can't write beside the database {database}: {error.strerror}. "
            "Set SUPERDEAD_DATABASE to a file in a writable folder."
        ) from error
    try:
        yield
    finally:
        lock.release()


def _run_until_signalled(work: Coroutine[Any, Any, None]) -> None:
    async def run() -> None:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows has no such signal
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
