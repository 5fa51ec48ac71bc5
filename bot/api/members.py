"""Who is in a server, and what they are called. It is kept in memory, and never stored.

Without the members intent Discord tells of nobody's leaving, so it has to be asked.
"""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Coroutine
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord
from discord.utils import utcnow

from bot.api.errors import DISCORD_FAILURES, UNKNOWN_MEMBER, UNKNOWN_USER, code_of
from bot.api.pacing import Pacer
from bot.ui.cards import Card
from bot.ui.markdown import escape
from rules.core.campaign import NOBODY

TRUSTED_FOR = timedelta(minutes=5)

_PEOPLE_KEPT = 20_000
_QUICK_SECONDS = 1
_MENTION = re.compile(r"(?<!\\)<@([0-9]{1,20})>")


class LookupFailed(Exception):
    """Discord did not say whether someone is a member. Its cause says why not."""


class _Person(NamedTuple):
    name: str
    member_at: datetime | None  # when they were last known to be in the server


class MemberDirectory:
    """Lookups of members and their names. Where a method takes a server, None means a DM."""

    def __init__(self, client: discord.Client, pace: Pacer) -> None:
        self._client = client
        self._pace = pace
        self._people: OrderedDict[tuple[int | None, int], _Person] = OrderedDict()
        self._lookups: set[asyncio.Task[object]] = set()

    def saw(self, guild_id: int | None, person: discord.abc.User, *, member: bool = True) -> None:
        self._people[guild_id, person.id] = _Person(
            person.display_name, utcnow() if member else None
        )
        self._people.move_to_end((guild_id, person.id))
        if len(self._people) > _PEOPLE_KEPT:
            self._people.popitem(last=False)

    def has_left(self, guild_id: int) -> bool:
        """Whether the bot itself has. Until it is connected, it knows of no server."""
        return self._client.is_ready() and self._client.get_guild(guild_id) is None

    async def is_member(self, guild_id: int, member_id: int) -> bool:
        """An interaction or a lookup in the last few minutes will do."""
        return self._seen_lately(guild_id, member_id) or await self._look_up(guild_id, member_id)

    async def is_member_now(self, guild_id: int, member_id: int) -> bool:
        """Asks afresh, and goes by the last few minutes only if Discord is slow to say."""
        lookup = self._start(self._look_up(guild_id, member_id))
        if self._seen_lately(guild_id, member_id):
            await asyncio.wait([lookup], timeout=_QUICK_SECONDS)
            if not lookup.done() or lookup.exception():
                return True
        return bool(await lookup)

    async def with_names(self, card: Card, guild_id: int | None) -> Card:
        """A mention in an embed shows as a number to a reader whose app has not met that person.

        It stays only where Discord is slow to give the name.
        """
        mentioned = set(map(int, _MENTION.findall("\n".join([*card.lines, card.status]))))
        if not mentioned:
            return card
        if unknown := [key for key in mentioned - {NOBODY} if (guild_id, key) not in self._people]:
            lookups = [self._start(self._find_name(guild_id, key)) for key in unknown]
            await asyncio.wait(lookups, timeout=_QUICK_SECONDS)

        def name(mention: re.Match[str]) -> str:
            if person := self._people.get((guild_id, int(mention[1]))):
                return f"**{escape(person.name)}**"
            return "someone" if int(mention[1]) == NOBODY else mention[0]

        lines = [_MENTION.sub(name, line) for line in card.lines]
        return card.but(lines=lines, status=_MENTION.sub(name, card.status))

    def _seen_lately(self, guild_id: int, member_id: int) -> bool:
        person = self._people.get((guild_id, member_id))
        return bool(person and person.member_at and utcnow() - person.member_at <= TRUSTED_FOR)

    def _start(self, lookup: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """It outlasts its caller's patience, since a request must not be cut short."""

        def finished(task: asyncio.Task[object]) -> None:
            self._lookups.discard(task)
            if not task.cancelled():
                task.exception()

        self._lookups.add(task := asyncio.create_task(lookup))
        task.add_done_callback(finished)
        return task

    async def _look_up(self, guild_id: int, member_id: int) -> bool:
        try:
            guild = self._client.get_guild(guild_id)
            if guild is None:
                async with self._pace.request():
                    guild = await self._client.fetch_guild(guild_id, with_counts=False)
            async with self._pace.request():
                self.saw(guild_id, await guild.fetch_member(member_id))
        except DISCORD_FAILURES as error:
            if code_of(error) not in (UNKNOWN_MEMBER, UNKNOWN_USER):
                raise LookupFailed from error
            self._people.pop((guild_id, member_id), None)
            return False
        return True

    async def _find_name(self, guild_id: int | None, member_id: int) -> None:
        with suppress(LookupFailed, *DISCORD_FAILURES):
            if not (guild_id and await self._look_up(guild_id, member_id)):
                async with self._pace.request():
                    self.saw(guild_id, await self._client.fetch_user(member_id), member=False)
