"""How many commands and presses one member, and one server, may send."""

from collections import Counter
from datetime import timedelta
from math import ceil

from discord.utils import utcnow

from rules.core.refusal import Refusal

A_MEMBER = 120
A_SERVER = 1200
_WINDOW = timedelta(minutes=1)


class RateLimits:
    """Counts of the last minute's interactions, which all start afresh together."""

    def __init__(self) -> None:
        self._ends = utcnow()
        self._members: Counter[int] = Counter()
        self._servers: Counter[int] = Counter()

    def spend(self, member_id: int, guild_id: int | None) -> None:
        """A refused call counts for nothing, so one member can't use up their server's share."""
        now = utcnow()
        if not now < self._ends <= now + _WINDOW:  # the clock can be set back, too
            self._ends = now + _WINDOW
            self._members.clear()
            self._servers.clear()
        if self._members[member_id] >= A_MEMBER:
            limit = f"{A_MEMBER} commands and presses a minute from one person"
        elif guild_id and self._servers[guild_id] >= A_SERVER:
            limit = f"{A_SERVER:,} commands and presses a minute from one server"
        else:
            self._members[member_id] += 1
            self._servers[guild_id or 0] += 1
            return
        wait = ceil((self._ends - now).total_seconds())
        raise Refusal(f"I take {limit}, so I did nothing this time. Try again in {wait} s.")
