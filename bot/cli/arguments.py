"""What may follow `superdead-bot` on the command line."""

import argparse
import re
from importlib.metadata import version
from pathlib import Path


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="superdead-bot",
        description="Run the bot. It reads DISCORD_TOKEN, SUPERDEAD_DATABASE, SUPERDEAD_BACKUPS "
        "and SUPERDEAD_LOG_LEVEL from the environment, or from .env in the current folder.",
    )
    parser.add_argument("--version", action="version", version=version("superdead-bot"))
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="open a practice table in the browser, with no token")
    demo.add_argument("--port", type=int, default=0, help="a free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    doctor = commands.add_parser("doctor", help="check the token, the database and the settings")
    doctor.add_argument(
        "--channel", type=_discord_id, metavar="ID", help="also post, edit and delete samples there"
    )
    commands.add_parser("health", help="fail unless the running bot is connected and delivering")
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
    whom.add_argument("--departed", action="store_true", help="every server that removed the bot")
    forget.add_argument("--yes", action="store_true", help="don't ask first")
    return parser.parse_args()


def _discord_id(text: str) -> int:
    # Anything shorter could be a score or a row's number.
    if not re.fullmatch("[1-9][0-9]{16,18}", text.strip()) or int(text) >= 2**63:
        raise argparse.ArgumentTypeError(
            "an id has 17 to 19 digits. Turn on Discord's Developer Mode, and use Copy ID"
        )
    return int(text)
