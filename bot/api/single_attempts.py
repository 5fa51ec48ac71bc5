"""Stopping discord.py from repeating a request that Discord may have carried out.

It repeats one after a 5xx or a reset, which is safe only with a nonce.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from http import HTTPStatus

import aiohttp


class NotRepeated(aiohttp.ClientError):
    """The request failed, and may have taken effect all the same."""


@dataclass
class _Attempt:
    made: bool = False


_attempt: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


@contextmanager
def only_once() -> Iterator[None]:
    """For a client that was built with `tracing`. A rate limit is still waited out."""
    token = _attempt.set(_Attempt())
    try:
        yield
    finally:
        _attempt.reset(token)


def tracing() -> aiohttp.TraceConfig:
    async def starting(*_request: object) -> None:
        if attempt := _attempt.get():
            if attempt.made:
                raise NotRepeated
            attempt.made = True

    async def answered(_session: object, _own: object, end: aiohttp.TraceRequestEndParams) -> None:
        if attempt := _attempt.get():
            attempt.made = end.response.status != HTTPStatus.TOO_MANY_REQUESTS

    config = aiohttp.TraceConfig()
    config.on_request_start.append(starting)
    config.on_request_end.append(answered)
    return config
