"""What one interaction costs the real process: CPU, its longest holds, and memory."""

import asyncio
import json
import re
import signal
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import watched
from benchmarks.crowd import Crowd
from tests.support.loopback import open_loopback
from tests.support.loopback.interactions import Interaction

_SURGES = 20
_IDLE = 0.002  # seconds of CPU in a second


@dataclass
class Cost:
    name: str
    cpu: float
    loop: float
    writer: float
    memory: int  # bytes at its peak, above what was resident before


class Meter:
    def __init__(self, crowd: Crowd, holds: memoryview) -> None:
        self.crowd, self._holds = crowd, holds
        self.costs: list[Cost] = []

    async def time(
        self, name: str, start: Callable[[], Interaction | None], *, quiet: float = 0.005
    ) -> Interaction | None:
        """Until it is answered, owes nothing, and has been idle for `quiet` seconds."""
        self._holds[watched.LOOP] = self._holds[watched.WRITER] = 0
        (self._proc / "clear_refs").write_text("5")  # the peak starts again from here
        resident, began, interaction = self._bytes("VmRSS"), self._cpu(), start()
        if interaction:
            await interaction.answer()
        await self._idle(quiet)
        cpu, memory = self._cpu() - began, self._bytes("VmHWM") - resident
        self.costs.append(Cost(name, cpu, *self._holds, memory))
        return interaction

    async def load_dice(self, faces: Sequence[int], seed: str) -> None:
        (self.crowd.discord.processes.folder / watched.DICE).write_text(json.dumps([faces, seed]))
        self.crowd.process.send_signal(signal.SIGUSR1)
        await self._idle(0.001)

    async def _idle(self, seconds: float) -> None:
        while True:
            seen = self._cpu()
            await asyncio.sleep(seconds)
            states = (each.read_text().split()[2] for each in self._proc.glob("task/*/stat"))
            if self._cpu() - seen < _IDLE * seconds and {*states} == {"S"} and not self.crowd.owed:
                return

    async def surge(self) -> float:
        """The unit: the CPU of an ordinary /power surge."""
        await self.crowd.seat(1)
        table, discord = self.crowd.tables[-1], self.crowd.discord
        for number in range(_SURGES):
            player = table.players[number % len(table.players)]
            await self.time("", lambda p=player: discord.send(p, table.channel, "power surge"))
        surges, self.costs = self.costs[-_SURGES:], self.costs[:-_SURGES]
        return median(each.cpu for each in surges)

    @property
    def _proc(self) -> Path:
        return Path(f"/proc/{self.crowd.process.pid}")

    def _cpu(self) -> float:
        """psutil's own times are too coarse for one command."""
        threads = self._proc.glob("task/*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    def _bytes(self, field: str) -> int:
        return int(re.search(rf"{field}:\s*(\d+)", (self._proc / "status").read_text())[1]) * 1024


@asynccontextmanager
async def open_meter() -> AsyncIterator[Meter]:
    with TemporaryDirectory(prefix="superdead-") as folder:
        async with open_loopback(Path(folder), seconds=None) as discord:
            discord.limits.lift()
            discord.deadline, discord.processes.script = 30, Path(watched.__file__)
            meter = Meter(Crowd(discord), watched.holds_in(Path(folder)))
            await meter.crowd.start()
            yield meter
            assert "ERROR" not in discord.processes.log, discord.processes.log[-4000:]
