"""Making Discord's commands match the bot's: the global ones, and each server's games'.

Play never waits for it. Nothing is stored, since the campaigns say what is wanted and Discord says
what it has, so each start takes up whatever the last left undone.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.api import errors
from bot.api.command_scopes import scope_of
from bot.api.pacing import Idle, Pacer
from db.core.store import Store
from db.queries import guilds

log = logging.getLogger(__name__)

Payload = Mapping[str, Any]

SERVERS_A_SECOND = 4  # of those that nobody is waiting for, at two requests each
# A campaign is often deleted to make way for another, and a server has 200 creations a day.
WITHDRAW_AFTER_SECONDS = 15 * 60

_AFTER_A_REFUSAL_SECONDS = 60 * 60
_EVERYWHERE = "/applications/{application_id}/commands"
_IN_A_SERVER = "/applications/{application_id}/guilds/{guild_id}/commands"
_ONLY_GLOBAL = ("contexts", "integration_types", "dm_permission")
# Discord adds fields of its own, and leaves out those that are empty.
_DEFINING = (
    *("name", "description", "type", "required", "autocomplete", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length", "contexts", "integration_types"),
)


@dataclass
class _Check:
    """The work on one server."""

    task: asyncio.Task[None] = field(init=False)
    hurried: asyncio.Event = field(default_factory=asyncio.Event)
    begun: bool = False
    delay: float | None = None  # before it must look again, because a campaign came or went


class CommandSync:
    """Registers commands, and remembers the ids that Discord gave them."""

    def __init__(
        self, tree: app_commands.CommandTree[Any], store: Store, pace: Pacer, idle: Idle | None
    ) -> None:
        self._tree = tree
        self._store = store
        self._pace = pace
        self._idle = idle
        self._ids: dict[int | None, dict[str, str]] = {}  # by server, and None for the global
        self._checks: dict[int, _Check] = {}
        self._starting: asyncio.Task[None] | None = None
        self._next_turn = 0.0

    async def start(self) -> None:
        async with self._store.glance() as session:
            self.check_in_turn(await guilds.playing(session))
        servers = [each.task for each in self._checks.values()]
        self._starting = asyncio.create_task(self._start_up(servers), name="command sync")

    async def stop(self) -> None:
        tasks = [*filter(None, [self._starting]), *(each.task for each in self._checks.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def id_of(self, name: str, guild_id: int | None) -> str | None:
        """None unless the slash command is known to be registered there."""
        return self._ids.get(guild_id, {}).get(name) or self._ids.get(None, {}).get(name)

    def check_in_turn(self, guild_ids: Iterable[int]) -> None:
        """Those not seen since the start, at a pace that leaves room for play."""
        for guild_id in guild_ids:
            if guild_id not in self._ids and guild_id not in self._checks:
                self.check(guild_id, after=self._wait_for_a_turn())

    def check(self, guild_id: int, *, after: float = 0) -> None:
        """Call it once a change to the server's campaigns is stored."""
        if (check := self._checks.get(guild_id)) is None:
            check = self._checks[guild_id] = _Check()
            check.task = asyncio.create_task(self._keep_up(guild_id, check), name="command sync")
        check.delay = after if check.delay is None else min(after, check.delay)
        if not after:
            check.hurried.set()

    def hurry(self, guild_id: int | None) -> None:
        """A server where someone is playing doesn't wait for its turn."""
        check = self._checks.get(guild_id or 0)
        if check and not check.begun and guild_id not in self._ids:
            check.hurried.set()

    @cached_property
    def _payloads(self) -> dict[str | None, list[Payload]]:
        """By the game that a server needs for them."""
        found: dict[str | None, list[Payload]] = defaultdict(list)
        for command in self._tree.get_commands():
            found[scope_of(command)].append(command.to_dict(self._tree))
        return dict(found)

    async def _start_up(self, servers: Sequence[asyncio.Task[None]]) -> None:
        """A game's commands that are global now stay so until these servers have their own."""
        await self._persist(None, partial(self._sync_global, withdraw=False), asyncio.Event())
        if self._lingering():
            if servers:
                await self._idly(asyncio.wait(servers))
            await self._persist(None, partial(self._sync_global, withdraw=True), asyncio.Event())

    async def _sync_global(self, *, withdraw: bool) -> None:
        registered = await self._fetch(None)
        kept = [] if withdraw else self._lingering()
        await self._match(None, registered, [*self._payloads[None], *kept])

    def _lingering(self) -> list[Payload]:
        of_games = (each for game, listed in self._payloads.items() if game for each in listed)
        return [each for each in of_games if each["name"] in self._ids[None]]

    async def _keep_up(self, guild_id: int, check: _Check) -> None:
        try:
            while (delay := check.delay) is not None:
                await self._rest(delay, check.hurried)
                check.begun, check.delay = True, None
                await self._persist(guild_id, partial(self._sync_server, guild_id), check.hurried)
        finally:
            del self._checks[guild_id]

    async def _sync_server(self, guild_id: int) -> None:
        registered = await self._fetch(guild_id)
        async with self._store.glance() as session:
            games = await guilds.games(session, guild_id)
        wanted = [each for game in games for each in self._payloads.get(game, [])]
        await self._match(guild_id, [*map(_in_a_server, registered)], [*map(_in_a_server, wanted)])

    async def _persist(
        self, guild_id: int | None, attempt: Callable[[], Awaitable[None]], hurried: asyncio.Event
    ) -> None:
        """Keeps trying, since Discord can limit these requests for minutes, or for the day."""
        whose = f"the commands of server {guild_id}" if guild_id else "the commands"
        for attempts in count(1):
            try:
                await attempt()
                return
            except errors.DISCORD_FAILURES as error:
                cause, seconds = errors.describe(error), errors.seconds_to_wait(error, attempts)
                if guild_id and isinstance(error, discord.Forbidden | discord.NotFound):
                    # It has removed the bot, or never let it have commands.
                    log.warning("Not allowed to sync %s (%s)", whose, cause)
                    self._ids[guild_id] = {}
                    return
                seconds = _AFTER_A_REFUSAL_SECONDS if errors.permanent_cause(error) else seconds
                level = (
                    logging.ERROR if errors.code_of(error) == errors.MALFORMED else logging.WARNING
                )
                log.log(level, "Could not sync %s (%s). Again in %d s", whose, cause, seconds)
            except Exception as error:
                errors.log_fault(error, "Could not sync %s", whose)
                seconds = errors.seconds_to_wait(error, attempts)
            if not await self._rest(seconds, hurried) and guild_id:
                await self._rest(self._wait_for_a_turn(), hurried)

    async def _fetch(self, guild_id: int | None) -> list[Payload]:
        """As Discord has them, since `fetch_commands` misreads where each can be used."""
        return await self._request("GET", guild_id)

    async def _match(
        self, guild_id: int | None, registered: Sequence[Payload], wanted: Sequence[Payload]
    ) -> None:
        if _definitions(registered) != _definitions(wanted):
            await self._request("PUT", guild_id, json=wanted)
            where = f"for server {guild_id}" if guild_id else "for everywhere"
            log.info("Told Discord of %d commands %s", len(wanted), where)

    async def _request(self, method: str, guild_id: int | None, **body: Any) -> list[Payload]:
        client = self._tree.client
        path = _IN_A_SERVER if guild_id else _EVERYWHERE
        route = Route(method, path, application_id=client.application_id, guild_id=guild_id)
        async with self._pace.request():
            found: list[Payload] = await client.http.request(route, **body)
        slash = discord.AppCommandType.chat_input.value
        self._ids[guild_id] = {each["name"]: each["id"] for each in found if each["type"] == slash}
        return found

    def _wait_for_a_turn(self) -> float:
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_turn)
        self._next_turn = turn + 1 / SERVERS_A_SECOND
        return turn - now

    async def _rest(self, seconds: float, hurried: asyncio.Event) -> bool:
        """True if it was cut short."""

        async def sleep() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await hurried.wait()

        if seconds and not hurried.is_set():
            await self._idly(sleep())
        cut_short = hurried.is_set()
        hurried.clear()
        return cut_short

    async def _idly(self, wait: Awaitable[Any]) -> None:
        await (self._idle(wait) if self._idle else wait)


def _in_a_server(command: Payload) -> Payload:
    return {key: value for key, value in command.items() if key not in _ONLY_GLOBAL}


def _definitions(commands: Iterable[Payload]) -> dict[tuple[int, str], Any]:
    return {(command["type"], command["name"]): _definition(command) for command in commands}


def _definition(node: Payload) -> dict[str, Any]:
    fields = {key: node.get(key) for key in _DEFINING}
    return {
        **{key: value for key, value in fields.items() if value or type(value) is int},
        **{
            key: [_definition(each) for each in node.get(key, [])] for key in ("options", "choices")
        },
    }
