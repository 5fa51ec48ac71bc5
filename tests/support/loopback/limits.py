"""Rate limits, and the headers that announce them."""

import time
from dataclasses import dataclass


class RateLimited(Exception):
    def __init__(self, seconds, scope, headers=None):
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": round(seconds, 3),
            "global": scope == "global",
        }
        wait = {"Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": scope}
        self.headers = {**(headers or {}), **wait}


@dataclass(slots=True)
class _Window:
    ends_at: float
    used: int = 0


class Limits:
    """Each is so many requests in so many seconds. Discord publishes only the overall one."""

    def __init__(self):
        self.overall = (50, 1)
        self.a_channel = (5, 5)  # for each of posting, editing and deleting
        self.other = (50, 1)
        self._windows = {}

    def lift(self):
        self.overall = self.a_channel = self.other = (1_000_000, 1)

    def admit(self, route, channel_id, path):
        """Counts a request that the bot's token made, and returns its headers."""
        remaining, seconds = self._count("overall", *self.overall)
        if remaining < 0:
            raise RateLimited(seconds, "global", {"X-RateLimit-Global": "true"})
        limit, period = self.a_channel if channel_id else self.other
        remaining, seconds = self._count(
            (route, path.get("channel") or path.get("guild")), limit, period
        )
        headers = {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(remaining, 0)),
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": f"{seconds:.3f}",
        }
        if remaining < 0:
            raise RateLimited(seconds, "user", headers)
        return headers

    def _count(self, key, limit, period):
        now, window = time.monotonic(), self._windows.get(key)
        if window is None or window.ends_at <= now:
            window = self._windows[key] = _Window(now + period)
        window.used += 1
        return limit - window.used, window.ends_at - now + 0.001
