"""The host's log. It shows code and numbers, and no text that could have come from play.

An exception's text, or a library's message, can hold a token, a row or a card. So nothing is
searched for secrets: only what is known to have none is let through.
"""

import logging
import os
import sqlite3
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import discord
from pydantic import ValidationError

from bot.api.errors import describe

log = logging.getLogger(__name__)

_OURS = ("bot", "cogs", "db")
_COMMANDS = "discord.app_commands.tree"  # the only text that it logs is a command's name
_HIDDEN = "[hidden]"


def start_logging() -> None:
    discord.utils.setup_logging(formatter=_Discreet(), level=logging.WARNING)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Each of these would otherwise write to stderr by a road of its own.
    logging.captureWarnings(True)
    logging.raiseExceptions = False
    sys.excepthook = lambda _kind, error, _frames: _uncaught(error)
    sys.unraisablehook = lambda caught: _uncaught(caught.exc_value)
    threading.excepthook = lambda caught: _uncaught(caught.exc_value)


def set_level(level: int) -> None:
    # At DEBUG the libraries have nothing to add but whole payloads and rows.
    logging.getLogger().setLevel(max(level, logging.INFO))
    for package in _OURS:
        logging.getLogger(package).setLevel(level)


def _uncaught(error: BaseException | None) -> None:
    log.critical("Nothing caught this", exc_info=error)


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        line = f"[{when}] [{record.levelname:<8}] {record.name}: {_message(record)}"
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([line, *(_traceback(error, set()) if error else [])])


def _message(record: logging.LogRecord) -> str:
    package = record.name.partition(".")[0]
    if package == "asyncio" and isinstance(record.msg, str) and "never retrieved" in record.msg:
        return "A task failed, and nothing was waiting for it"
    # Our messages and discord.py's are constants. The other libraries build theirs from data.
    if package not in (*_OURS, "discord") or not isinstance(record.msg, str):
        return f"{_HIDDEN} from {record.pathname}, line {record.lineno}"
    if not (record.args and isinstance(record.args, tuple)):
        return record.msg
    try:
        trusted = package in _OURS or record.name == _COMMANDS
        return record.msg % tuple(_shown(each, trusted=trusted) for each in record.args)
    except (TypeError, ValueError):
        return record.msg


def _shown(value: Any, *, trusted: bool) -> Any:
    if isinstance(value, BaseException):
        return _summary(value)
    plain = isinstance(value, int | float | None) or (trusted and isinstance(value, str | PurePath))
    return value if plain else _HIDDEN


def _traceback(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    parts = error.exceptions if isinstance(error, BaseExceptionGroup) else []
    for cause in [earlier, *parts]:
        if cause is not None and id(cause) not in seen:
            yield from _traceback(cause, seen)
            yield "\nWhich led to:\n"
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _summary(error)


def _summary(error: BaseException) -> str:
    """Its type, and whatever it says in codes."""
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    match error:
        case discord.HTTPException():
            return f"{name}: {describe(error)}"
        case discord.ConnectionClosed():
            return f"{name}: code {error.code}"
        case OSError(errno=int(number)) if number > 0:
            return f"{name}: {os.strerror(number)}"
        case sqlite3.Error(sqlite_errorname=str(code)):
            return f"{name}: {code}"
        case ImportError(name=str(module)):
            return f"{name}: {module}"
        case ValidationError():
            return f"{name}: {error.title}, {', '.join({f['type']: f for f in error.errors()})}"
    return name
