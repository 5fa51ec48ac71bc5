"""A short line for work that is too slow for the event loop, such as odds and pictures."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

from rules.core.refusal import Refusal

T = TypeVar("T")


class SlowWork:
    """Each asker has one place in the line, and a full line refuses."""

    def __init__(self, thread: Executor, places: int, busy_with: str) -> None:
        self._thread, self._places, self._busy_with = thread, places, busy_with
        self._waiting: set[int] = set()

    async def do(self, asker_id: int, work: Callable[[], T]) -> T:
        if asker_id in self._waiting or len(self._waiting) >= self._places:
            raise Refusal(f"I am busy {self._busy_with}. Ask again in a few seconds.")
        self._waiting.add(asker_id)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting.remove(asker_id)
