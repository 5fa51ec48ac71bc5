"""`superdead-bot doctor`: what stands between a host and a working bot, in plain lines.

It never connects to the gateway, so it costs no login and is safe beside a running bot.
"""

import os
import sqlite3
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

import discord
from discord import app_commands

from bot.api import permissions
from bot.api.errors import DISCORD_FAILURES, describe, permanent_cause
from bot.host import samples
from bot.host.logins import NO_CERTIFICATES, explaining_failure
from bot.host.settings import CannotStart, Settings, database_path
from db.admin.migrate import examine_for_start
from db.core.integrity import OLDEST_SQLITE, UnusableDatabase, revisions

_INSTALLATION = "On the Developer Portal's Installation page"
_BOT_PAGE = "On the Developer Portal's Bot page"


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FIX"]
    words: str


Report = Callable[[Finding], None]


async def examine(channel_id: int | None) -> None:
    faults: list[Finding] = []

    def report(finding: Finding) -> None:
        sys.stdout.write(f"{finding.verdict:<5}{finding.words}\n")
        sys.stdout.flush()
        faults.extend([finding] if finding.verdict == "FIX" else [])

    for finding in (sqlite_support(), certificates(), database()):
        report(finding)
    try:
        await _ask_discord(Settings.read().token, channel_id, report)
    except CannotStart as error:
        report(Finding("FIX", str(error)))
    if faults:
        raise CannotStart(f"Mend what is marked FIX ({len(faults)}), and run doctor again.")


def sqlite_support() -> Finding:
    version = f"SQLite {sqlite3.sqlite_version}"
    oldest = ".".join(map(str, OLDEST_SQLITE))
    way_out = f"Use a Python that has SQLite {oldest} or newer, with JSON, or the Docker image."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        return Finding("FIX", f"{version} is too old. {way_out}")
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT json('[]')")
    except sqlite3.OperationalError:
        return Finding("FIX", f"{version} was built without JSON. {way_out}")
    return Finding("ok", version)


def certificates() -> Finding:
    # Those in a folder are loaded only when one is needed.
    folder = ssl.get_default_verify_paths().capath
    if ssl.create_default_context().get_ca_certs() or (folder and any(Path(folder).iterdir())):
        return Finding("ok", "Python has certificates to check Discord's against")
    return Finding(
        "FIX", f"Python has no certificates, so it can't trust Discord. {NO_CERTIFICATES}"
    )


def database() -> Finding:
    try:
        path = database_path()
        revision = examine_for_start(path)
    except (CannotStart, UnusableDatabase) as error:
        return Finding("FIX", str(error))
    folder = next(each for each in path.parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        return Finding("FIX", f"Can't write in {folder}. Allow it, or set SUPERDEAD_DATABASE.")
    if revision is None:
        return Finding("ok", f"The first start will make the database {path}")
    upgrade = "" if revision == revisions()[-1] else ". The next start backs it up and upgrades it"
    return Finding("ok", f"The database {path} is whole{upgrade}")


def application(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        yield Finding(
            "FIX",
            "Commands go to a web address, and never reach the bot. On the Developer Portal's "
            "General Information page, clear Interactions Endpoint URL.",
        )
    if app.bot_require_code_grant:
        yield Finding(
            "FIX", f"The invite link won't work. {_BOT_PAGE}, turn off Requires OAuth2 Code Grant."
        )
    if app.bot_public:
        yield Finding(
            "note",
            "Public Bot is on, so anyone can add it to a server and store games on this machine. "
            f"{_INSTALLATION}, set Install Link to None, then turn it off on the Bot page.",
        )
    else:
        yield Finding("ok", "Public Bot is off, so only you can add it to a server")
    yield from _installation(app)


def _installation(app: discord.AppInfo) -> Iterator[Finding]:
    server = app.guild_integration_config
    defaults = (server and server.oauth2_install_params) or app.install_params
    if server is None and app.user_integration_config:
        yield Finding("FIX", f"No server can add it. {_INSTALLATION}, tick Guild Install.")
    elif defaults and "bot" not in defaults.scopes:
        yield Finding(
            "FIX",
            "Its Add App button adds commands without the bot, so no timer could post. "
            f"{_INSTALLATION}, add the bot scope under Guild Install.",
        )
    elif defaults and (lacking := permissions.missing(defaults.permissions)):
        yield Finding(
            "FIX",
            f"Its Add App button asks for too little. {_INSTALLATION}, add: {', '.join(lacking)}.",
        )
    else:
        yield Finding("ok", f"It can be added with {permissions.invite_link(app.id)}")
    if app.user_integration_config is None:
        yield Finding(
            "note",
            f"Dice won't work in servers without the bot. {_INSTALLATION}, tick User Install.",
        )


async def _ask_discord(token: str, channel_id: int | None, report: Report) -> None:
    async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
        with explaining_failure():
            await client.login(token)
            report(Finding("ok", f"Discord accepts the token, as {client.user}"))
            for finding in application(client.application or await client.application_info()):
                report(finding)
            limits = await client.fetch_session_start_limits()
        low = limits.remaining < limits.total / 2
        crashing = ". Something keeps restarting the bot: read its log" if low else ""
        report(
            Finding(
                "note" if low else "ok",
                f"{limits.remaining:,} of today's logins are left{crashing}",
            )
        )
        if channel_id:
            await _try_channel(client, channel_id, report)


async def _try_channel(client: discord.Client, channel_id: int, report: Report) -> None:
    try:
        guild, allowed = await _permissions_in(client, channel_id)
    except DISCORD_FAILURES as error:
        report(Finding("FIX", f"Can't use channel {channel_id}: {_cause(error)}."))
        return
    report(await _server_commands(client, guild))
    if lacking := permissions.missing(allowed):
        report(Finding("FIX", f"In that channel, give the bot: {', '.join(lacking)}."))
    else:
        report(Finding("ok", "It has the permissions that it needs in that channel"))
    if optional := permissions.missing(allowed, permissions.FOR_VOICES):
        way_out = f"For characters' own names and portraits, give the bot: {', '.join(optional)}."
        report(Finding("note", f"/say posts as cards there. {way_out}"))
    else:
        report(Finding("ok", "/say can post under characters' own names there"))
    channel = client.get_partial_messageable(channel_id)
    for kind, card in samples.every_kind(client.user.id if client.user else 0).items():
        try:
            await samples.try_out(channel, card)
        except DISCORD_FAILURES as error:
            report(Finding("FIX", f"Can't post, edit and delete {kind}: {_cause(error)}."))
        else:
            report(Finding("ok", f"Posted, edited and deleted {kind}"))


async def _server_commands(client: discord.Client, guild: discord.Guild) -> Finding:
    try:
        found = await app_commands.CommandTree(client).fetch_commands(guild=guild)
    except discord.Forbidden:
        link = permissions.invite_link(client.application_id or 0)
        return Finding("FIX", f"That server allows it no commands. Add it again with {link}")
    except DISCORD_FAILURES as error:
        return Finding("FIX", f"Can't read that server's commands: {_cause(error)}.")
    names = ", ".join(sorted(f"/{command.name}" for command in found))
    return Finding("ok", f"That server's own commands: {names or 'none, until it has a campaign'}")


async def _permissions_in(
    client: discord.Client, channel_id: int
) -> tuple[discord.Guild, discord.Permissions]:
    found = await client.fetch_channel(channel_id)
    if isinstance(found, discord.abc.PrivateChannel):
        raise CannotStart("That is a DM. Give --channel the id of a server's channel or thread.")
    # Only a server that was fetched has its roles, and a thread has its parent's permissions.
    guild = await client.fetch_guild(found.guild.id)
    parent_id = found.parent_id if isinstance(found, discord.Thread) else channel_id
    assert client.user is not None
    return guild, (await guild.fetch_channel(parent_id)).permissions_for(
        await guild.fetch_member(client.user.id)
    )


def _cause(error: BaseException) -> str:
    return f"{permanent_cause(error) or 'Discord failed'} ({describe(error)})"
