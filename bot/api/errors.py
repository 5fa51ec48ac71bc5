"""Reading what went wrong with a request to Discord: for the log, and for a GM."""

import logging
import re

import aiohttp
import discord

from db.core.store import StorageFailure

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_USER = 10013
EXPLICIT_CONTENT = 20009
TOO_LARGE = 40005
ALREADY_ACKNOWLEDGED = 40060
NO_ACCESS = 50001
NO_PERMISSION = 50013
MALFORMED = 50035
ARCHIVED = 50083
UPLOADS_LIMITED = 400001

_OPENING_DMS_TOO_FAST = 40003
_FIELD_PATH = re.compile(r"^In ([a-z0-9_]+(?:\.[a-z0-9_]+)*): ", re.MULTILINE)
_LONGEST_BACKOFF_SECONDS = 300
_CAUSES = {
    UNKNOWN_CHANNEL: "the channel no longer exists",
    NO_ACCESS: "I can't see it. If it is a private thread, @mention me there. Otherwise give me "
    "View Channel",
    50007: "their DMs are closed to me",
    50013: "I lack a permission there. I need Send Messages, Send Messages in Threads and "
    "Embed Links",
    ARCHIVED: "the thread is archived or locked. Reopen it",
    50278: "they no longer share a server with me",
    160005: "the thread is locked. Unlock it",
    200000: "the server's AutoMod blocked it",
}


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: BaseException) -> str:
    """For the log. An error's own text may hold a message's content or an interaction's token."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    paths = _FIELD_PATH.findall(error.text) if error.code == MALFORMED else []
    return f"HTTP {error.status}, code {error.code}{f', at {paths[0]}' if paths else ''}"


def permanent_cause(error: BaseException) -> str | None:
    """Why trying again is pointless, for the GM. None if it may yet work."""
    if not isinstance(error, discord.HTTPException):
        return None
    if error.status >= 500 or error.status in (401, 408, 429):
        return None
    if error.code == _OPENING_DMS_TOO_FAST:
        return None
    return _CAUSES.get(error.code, f"Discord refused it (code {error.code or error.status})")


def seconds_to_wait(error: BaseException, attempts: int) -> float:
    """Twice as long after each failed attempt, or longer if Discord said so."""
    backoff = min(1 << min(attempts, 16), _LONGEST_BACKOFF_SECONDS)
    return max(backoff, error.retry_after if isinstance(error, discord.RateLimited) else 0)


def log_fault(error: BaseException, what: str, *details: object) -> None:
    """What the host can mend gets one line, and a fault in the bot its traceback."""
    if isinstance(error, StorageFailure):
        log.error("%s: %s", what % details, str(error))
    else:
        log.error(what, *details, exc_info=error)
