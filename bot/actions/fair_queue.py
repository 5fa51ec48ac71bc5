"""A fair queue, which keeps a busy server from filling the line for the database."""

import asyncio
from weakref import WeakValueDictionary

from bot.interactions.request import ActionRequest


class FairQueue:
    """A line in which each server has so many places. Its other requests wait behind those."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._servers: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, request: ActionRequest) -> asyncio.Semaphore:
        key = request.guild_id or request.member_id
        return self._servers.setdefault(key, asyncio.Semaphore(self._places))
