"""Keeping a busy server from filling the line for the database."""

import asyncio
from weakref import WeakValueDictionary

from bot.calls import Call


class Turns:
    """Each server has this many places in the line. The rest of its calls wait behind those."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._servers: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, call: Call) -> asyncio.Semaphore:
        key = call.guild_id or call.member_id
        return self._servers.setdefault(key, asyncio.Semaphore(self._places))
