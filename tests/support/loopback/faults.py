"""Things that go wrong on demand. A route is the name of a method in `routes.py`."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field


@dataclass(eq=False)
class Fault:
    kind: str
    times: int | None  # None: until it is mended
    after: bool = False  # the request takes effect first
    status: int = 0
    code: int = 0
    seconds: float = 0
    errors: dict | None = None  # by field, as in a 50035
    strikes: int = 0
    mended: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def spent(self):
        return self.mended.is_set() or self.strikes == self.times

    def mend(self):
        """It strikes no more, and what it stalled goes on."""
        self.mended.set()


class Faults:
    """`at` is a channel, such as `member.dm`. Without it, a fault strikes anywhere."""

    def __init__(self):
        self._waiting = defaultdict(list)

    def refuse(self, route, status, *, code=0, at=None, times=1, after=False, errors=None):
        return self._add(route, at, Fault("refuse", times, after, status, code, errors=errors))

    def rate_limit(self, route, seconds, *, at=None, times=1):
        return self._add(route, at, Fault("rate limit", times, seconds=seconds))

    def drop(self, route, *, at=None, times=1, after=False):
        return self._add(route, at, Fault("drop", times, after))

    def stall(self, route, *, at=None, times=1, after=False):
        """Holds the request until the fault is mended."""
        return self._add(route, at, Fault("stall", times, after))

    def mend(self):
        for faults in self._waiting.values():
            for fault in faults:
                fault.mend()
        self._waiting.clear()

    def strike(self, route, channel):
        for key in ((route, channel), (route, None)):
            for fault in self._waiting.get(key, ()):
                if not fault.spent:
                    fault.strikes += 1
                    return fault
        return None

    def _add(self, route, channel, fault):
        self._waiting[route, channel].append(fault)
        return fault
