"""Keeping the bot's own requests under Discord's global rate limit."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord

# Wraps a background task's sleep, which a simulated clock needs to know about.
Idle = Callable[[Awaitable[Any]], Awaitable[object]]

# A request that hangs is given up, and sent again while Discord still remembers its nonce.
_PATIENCE_SECONDS = 45


class Pacer:
    """A limit on our own requests. discord.py slows only after a 429, and many earn a ban."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.requests_a_second: float = 45  # Discord allows a bot 50, replies aside
        self._turns: deque[float] = deque()  # when the latest requests went, or will go

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        now = asyncio.get_running_loop().time()
        while self._turns and self._turns[0] <= now - 1:
            self._turns.popleft()
        full = len(self._turns) >= self.requests_a_second
        self._turns.append(turn := self._turns.popleft() + 1 if full else now)
        if full:
            await asyncio.sleep(turn - now)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                yield
        except TimeoutError:
            # discord.py holds every request while one waits out a global 429, and would never
            # let them go if that one were cut short.
            self._client.http._global_over.set()
            raise
