"""What a host does to the database: `backup`, `restore` and `forget`. None needs a token."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from discord.utils import utcnow

from bot.host.lock import sole_use
from bot.host.settings import CannotStart
from bot.ui.markdown import counted
from db.admin import backups, erase
from db.admin.migrate import migrate
from db.core.integrity import examine_played


def back_up(database: Path, target: Path | None) -> None:
    _say(str(backups.back_up(database, target, utcnow())))


def restore(database: Path, backup: Path) -> None:
    with sole_use(database):
        kept = backups.restore(database, backup, utcnow())
    _say(f"Restored {database} from {backup}.")
    if kept:
        _say(f"What it replaced is kept as {kept}.")
    _say("When the bot starts, it fires the timers that have come due, and sends what was owed.")


def forget_guild(database: Path, guild_id: int, *, sure: bool) -> None:
    def carry_out() -> None:
        erase.forget_guilds(database, [guild_id])

    _forget(
        database, f"server {guild_id}", lambda: _held_for(database, guild_id), carry_out, sure=sure
    )


def forget_departed(database: Path, *, sure: bool) -> None:
    def holdings() -> list[str]:
        return [
            f"server {guild_id}: {', '.join(_held_for(database, guild_id))}"
            for guild_id in erase.departed_guilds(database)
        ]

    def carry_out() -> None:
        erase.forget_guilds(database, erase.departed_guilds(database))

    _forget(database, "the servers that removed the bot", holdings, carry_out, sure=sure)


def _held_for(database: Path, guild_id: int) -> list[str]:
    held = erase.held_for_guild(database, guild_id)
    lines = [
        counted(held.campaigns, "campaign"),
        counted(held.characters, "character"),
        counted(held.actions, "recorded action"),
        "its timers, messages owed and settings",
    ]
    return lines if held.campaigns or held.settings else []


def forget_member(database: Path, member_id: int, *, sure: bool) -> None:
    def holdings() -> list[str]:
        held = erase.held_for_member(database, member_id)
        lines = [
            counted(held.characters, "character"),
            counted(held.saved_rolls, "saved roll"),
            f"{counted(held.dms, 'DM')}, sent or owed",
            f"their id, in {counted(held.rows, 'row')}, and the undo history of their campaigns",
            *(
                f"their place as the only GM in channel {channel_id}, whose campaign is paused "
                "for a new GM, or erased if it has nothing of anyone else's"
                for channel_id in held.only_gm_of
            ),
        ]
        return lines if held.rows else []

    def carry_out() -> None:
        erase.forget_member(database, member_id, utcnow())

    _forget(database, f"user {member_id}", holdings, carry_out, sure=sure)


def _forget(
    database: Path,
    whom: str,
    holdings: Callable[[], Sequence[str]],
    carry_out: Callable[[], None],
    *,
    sure: bool,
) -> None:
    examine_played(database)
    with sole_use(database):
        if listed := [f"  - {line}" for line in holdings()]:
            if not sure:
                _say(f"For {whom}, this will erase from {database}:", *listed)
                _confirm()
            migrate(database)
            carry_out()
        # Even with nothing listed, since what they deleted themselves lingers in the file.
        erase.rewrite(database)
    _say(*([f"Erased for {whom}:", *listed] if listed else [f"Nothing is stored for {whom}."]))
    _say(
        "Backups keep whatever they held, the automatic ones in "
        f"{backups.folder_of(database)} included. Make a new one, and delete the older ones."
    )


def _confirm() -> None:
    try:
        answer = input("It can't be undone. Type yes to go on: ")
    except (EOFError, KeyboardInterrupt):
        answer = ""
    if answer.strip().lower() != "yes":
        raise CannotStart("Nothing was erased. Type yes when asked, or add --yes.")


def _say(*lines: str) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
