"""Logging in, without letting a crash loop spend the day's allowance.

Discord resets a token that connects 1,000 times in a day, and Docker restarts a bot that keeps
crashing far more often than that.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.api.errors import DISCORD_FAILURES, describe
from bot.host.settings import CannotStart

log = logging.getLogger(__name__)

_RESERVE = 20  # for a running bot's own reconnections
_TOKEN_REJECTED = 4004
_NEW_TOKEN = "Reset it on the Bot page of the Developer Portal, and use the new one."
NO_CERTIFICATES = (
    "Install your system's ca-certificates package, or on a Mac, run Python's "
    "Install Certificates.command."
)


def seconds_to_wait(limits: discord.SessionStartLimits) -> float:
    """Once half are spent, the rest are spread over what is left of the day."""
    if limits.remaining >= limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(1, limits.remaining - _RESERVE)


async def wait_for_a_login(bot: discord.AutoShardedClient) -> None:
    limits = await bot.fetch_session_start_limits()
    if seconds := seconds_to_wait(limits):
        log.warning(
            "Only %d of today's logins are left, so I connect in %d s. Timers run meanwhile",
            limits.remaining,
            seconds,
        )
        await asyncio.sleep(seconds)


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Whatever keeps the bot from Discord ends in one line for its host."""
    try:
        yield
    except discord.LoginFailure as error:
        raise CannotStart(f"Discord rejected DISCORD_TOKEN. {_NEW_TOKEN}") from error
    except discord.ConnectionClosed as error:
        if error.code == _TOKEN_REJECTED:
            raise CannotStart(f"Discord no longer accepts DISCORD_TOKEN. {_NEW_TOKEN}") from error
        raise CannotStart(
            f"Discord closed the connection (code {error.code}). Try again."
        ) from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotStart(f"Can't verify Discord's certificate. {NO_CERTIFICATES}") from error
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        raise CannotStart(f"Can't connect to Discord ({describe(error)}). Try again.") from error
