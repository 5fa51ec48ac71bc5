"""Runs the real `superdead-bot` at the stand-in, and keeps its longest holds in a shared file.

Holds are in CPU time, so that a busy machine doesn't lengthen them.
"""

import asyncio
import json
import mmap
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from random import Random

from bot.app import client
from bot.cli.main import main
from bot.interactions import rate_limits
from db.core.session import Session
from db.core.store import Store
from tests.support.loopback.redirect import confine

LOOP, WRITER = 0, 1
DICE = "dice.json"
Turn = Callable[[Store], AbstractAsyncContextManager[Session]]


def holds_in(folder: Path) -> memoryview:
    """Two numbers of seconds, which the benchmark sets back to nought."""
    path = folder / "holds"
    if not path.exists():
        path.write_bytes(bytes(16))
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("d")


class LoadedDice(Random):
    """Throws what the benchmark has last left in a file: some faces, and then from a seed."""

    def __init__(self) -> None:
        super().__init__()
        self._faces: list[int] = []

    def load(self) -> None:
        with suppress(FileNotFoundError):
            self._faces, seed = json.loads(Path(DICE).read_bytes())
            self.seed(seed)

    def randint(self, low: int, high: int) -> int:
        return min(self._faces.pop(0), high) if self._faces else super().randint(low, high)


def watch(holds: memoryview) -> None:
    run = asyncio.Handle._run

    def timed_run(handle: asyncio.Handle) -> None:
        began = time.thread_time()
        run(handle)
        holds[LOOP] = max(holds[LOOP], time.thread_time() - began)

    def timed(turn: Turn) -> Turn:
        @asynccontextmanager
        async def timed_turn(store: Store) -> AsyncIterator[Session]:
            began = None
            try:
                async with turn(store) as session:
                    began = time.process_time()
                    yield session
            finally:
                if began is not None:
                    holds[WRITER] = max(holds[WRITER], time.process_time() - began)

        return timed_turn

    asyncio.Handle._run = timed_run
    Store.write, Store.writers_turn = timed(Store.write), timed(Store.writers_turn)


if __name__ == "__main__":
    confine(int(sys.argv.pop(1)))
    rate_limits.A_MEMBER = rate_limits.A_SERVER = 10**9
    dice = LoadedDice()
    client.SystemRandom = lambda: dice
    signal.signal(signal.SIGUSR1, lambda *_: dice.load())
    watch(holds_in(Path.cwd()))
    main()
