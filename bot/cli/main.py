"""The `superdead-bot` command."""

import asyncio
import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from bot.app.client import create_bot
from bot.cli.arguments import read_arguments
from bot.host import doctor, health, logins, maintenance
from bot.host.daily_backups import back_up_daily
from bot.host.lock import sole_use
from bot.host.logs import set_level, start_logging
from bot.host.settings import CannotStart, Settings, database_path
from db.admin.migrate import migrate
from db.core.integrity import UnusableDatabase

log = logging.getLogger(__name__)


def main() -> None:
    start_logging()
    try:
        _run(read_arguments())
    except (CannotStart, UnusableDatabase) as error:
        sys.exit(f"superdead-bot: {error}")
    except KeyboardInterrupt:
        sys.exit("superdead-bot: Stopped before it had finished. Run the same command again.")


def _run(arguments: Namespace) -> None:
    match arguments.command:
        case "demo":
            _demo(arguments.port, open_browser=not arguments.no_browser)
        case "doctor":
            asyncio.run(doctor.examine(arguments.channel))
        case "health":
            health.check(database_path())
        case "backup":
            maintenance.back_up(database_path(), arguments.file)
        case "restore":
            maintenance.restore(database_path(), arguments.file)
        case "forget" if arguments.departed:
            maintenance.forget_departed(database_path(), sure=arguments.yes)
        case "forget" if arguments.guild:
            maintenance.forget_guild(database_path(), arguments.guild, sure=arguments.yes)
        case "forget":
            maintenance.forget_member(database_path(), arguments.user, sure=arguments.yes)
        case _:
            _host(Settings.read())


def _host(settings: Settings) -> None:
    set_level(settings.log_level)
    with sole_use(settings.database):
        # Before logging in, so that a bad database costs no login.
        migrate(settings.database, every_page=True)
        _run_until_signalled(_serve(settings))
    log.info("Stopped")


async def _serve(settings: Settings) -> None:
    backing_up = asyncio.create_task(back_up_daily(settings.database, settings.backups))
    try:
        with logins.explaining_failure():
            async with create_bot(settings.database) as bot:
                await bot.login(settings.token)
                await logins.wait_for_a_login(bot)
                pulse = asyncio.create_task(health.keep_pulse(bot, settings.database))
                try:
                    await bot.connect()
                finally:
                    pulse.cancel()
    finally:
        backing_up.cancel()


def _demo(port: int, *, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise CannotStart("The practice table needs the demo extra: install superdead-bot[demo].")
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # simcord probes with no intents
    from bot.demo.practice_table import run_practice_table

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
