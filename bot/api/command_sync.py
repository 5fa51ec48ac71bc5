"""Telling Discord of the bot's commands, when they have changed. Play never waits for it."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.api.errors import DISCORD_FAILURES, MALFORMED, code_of, describe, seconds_to_wait

log = logging.getLogger(__name__)

# Discord adds fields of its own, and leaves out those that are empty.
_DEFINING = (
    *("name", "description", "type", "required", "autocomplete", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length", "contexts", "integration_types"),
)


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Keeps trying, since Discord can limit this request for minutes."""
    wanted = _definitions(command.to_dict(tree) for command in tree.get_commands())
    for attempts in count(1):
        try:
            if _definitions(await _registered(tree.client)) != wanted:
                await tree.sync()
                log.info("Told Discord of %d commands", len(wanted))
            return
        except DISCORD_FAILURES as error:
            if code_of(error) == MALFORMED:
                log.error("Discord rejected the commands: %s", describe(error))
                return
            seconds = seconds_to_wait(error, attempts)
            log.warning("Could not sync the commands (%s). Again in %d s", describe(error), seconds)
        await asyncio.sleep(seconds)


async def _registered(client: discord.Client) -> Any:
    """As Discord has them, since `fetch_commands` misreads where each can be used."""
    path = "/applications/{application_id}/commands"
    return await client.http.request(Route("GET", path, application_id=client.application_id))


def _definitions(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {command["name"]: _definition(command) for command in commands}


def _definition(node: Mapping[str, Any]) -> dict[str, Any]:
    fields = {key: node.get(key) for key in _DEFINING}
    return {
        **{key: value for key, value in fields.items() if value or type(value) is int},
        **{
            key: [_definition(each) for each in node.get(key, [])] for key in ("options", "choices")
        },
    }
