"""The running bot's pulse: a file that it touches while all is well, for a health check to read."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from pathlib import Path

from bot.app.client import Bot
from bot.host.settings import CannotStart

log = logging.getLogger(__name__)

EVERY_SECONDS = 30
STALE_SECONDS = 4 * EVERY_SECONDS  # long enough for a reconnection


def _pulse(database: Path) -> Path:
    return Path(f"{database}.pulse")


async def trouble(bot: Bot) -> str | None:
    if any(shard.is_closed() for shard in bot.shards.values()) or not math.isfinite(bot.latency):
        return "Discord's gateway is not answering"
    if not await bot.scheduler.makes_a_pass(within=EVERY_SECONDS):
        return "timers and messages are stuck"
    return None


async def keep_pulse(bot: Bot, database: Path) -> None:
    try:
        await bot.wait_until_ready()
        while True:
            if cause := await trouble(bot):
                log.warning("Unhealthy: %s", cause)
            else:
                with suppress(OSError):  # then it goes stale, as it should
                    await asyncio.to_thread(_pulse(database).touch)
            await asyncio.sleep(EVERY_SECONDS)
    finally:
        with suppress(OSError):
            _pulse(database).unlink()


def check(database: Path) -> None:
    try:
        age = time.time() - _pulse(database).stat().st_mtime
    except FileNotFoundError:
        raise CannotStart(f"No bot is connected with {database}. See its log.") from None
    if age > STALE_SECONDS:
        raise CannotStart(f"The bot has been unwell for {age:.0f} seconds. Its log says why.")
    log.info("Healthy")
