"""Keeping a busy server from filling the line for the database."""

import asyncio
from weakref import WeakValueDictionary

from bot.interactions.request import ActionRequest


class FairQueue:
    """Each server has this many places in the line. The rest of its calls wait behind those."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._servers: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, request: ActionRequest) -> asyncio.Semaphore:
        key = request.guild_id or request.member_id
        return self._servers.setdefault(key, asyncio.Semaphore(self._places))
