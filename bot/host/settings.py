"""The host's settings, from the environment or from `.env` in the current folder."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from dotenv import dotenv_values
from platformdirs import user_data_path

_NAMES = ("DISCORD_TOKEN", "SUPERDEAD_DATABASE", "SUPERDEAD_LOG_LEVEL", "SUPERDEAD_BACKUPS")
_BACKUPS = "7"
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class CannotStart(Exception):
    """A fault that stops the bot starting. Its message is one line for the host."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: int
    backups: int  # how many daily ones to keep

    @classmethod
    def read(cls) -> Self:
        settings = _read()
        token = settings["DISCORD_TOKEN"]
        if not token:
            raise CannotStart(
                "DISCORD_TOKEN is not set. Put DISCORD_TOKEN=your-token in a file named .env in "
                "this folder, or in the environment."
            )
        if not token.isascii() or not token.isprintable():
            raise CannotStart("DISCORD_TOKEN holds characters that no token has. Paste it again.")
        level = settings["SUPERDEAD_LOG_LEVEL"].upper() or "INFO"
        if level not in _LEVELS:
            raise CannotStart(
                f"SUPERDEAD_LOG_LEVEL is not a level. Use one of {', '.join(_LEVELS)}."
            )
        backups = settings["SUPERDEAD_BACKUPS"] or _BACKUPS
        if not re.fullmatch("[0-9]{1,4}", backups):
            raise CannotStart(
                "SUPERDEAD_BACKUPS is not a number. Give how many daily backups to keep, or 0."
            )
        return cls(token, _database(settings), logging.getLevelNamesMapping()[level], int(backups))


def database_path() -> Path:
    """For the commands that need no token."""
    return _database(_read())


def _database(settings: dict[str, str]) -> Path:
    default = user_data_path("superdead-bot", appauthor=False) / "superdead.db"
    try:
        return Path(settings["SUPERDEAD_DATABASE"] or default).expanduser().resolve()
    except RuntimeError as error:
        raise CannotStart(
            "SUPERDEAD_DATABASE leads to no file: it has a ~ with no home, or a link that loops. "
            "Give the whole path."
        ) from error


def _read() -> dict[str, str]:
    try:
        in_file = dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise CannotStart("Can't read .env. Make it readable, and save it as UTF-8.") from error
    in_file = {key.upper(): value for key, value in in_file.items()}
    return {name: (os.environ.get(name) or in_file.get(name) or "").strip() for name in _NAMES}
