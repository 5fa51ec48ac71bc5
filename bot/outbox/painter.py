"""Drawing cards' pictures off the event loop. A card goes without one sooner than wait long."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.api.errors import log_fault
from bot.ui.cards import Card

PLACES, PLACES_A_SERVER = 12, 4


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "painter")  # its own, since odds can take seconds
        self._waiting: list[int | None] = []  # each picture's server

    async def with_picture(self, card: Card, guild_id: int | None) -> Card:
        """The card with its picture loaded, or else without one."""
        picture, waiting = card.picture, self._waiting
        if not picture or len(waiting) >= PLACES or waiting.count(guild_id) >= PLACES_A_SERVER:
            return card.but(picture=None)
        waiting.append(guild_id)
        try:
            png = await asyncio.get_running_loop().run_in_executor(self._thread, picture.png)
        except Exception as error:
            log_fault(error, "Could not draw a %s picture", picture.kind)
            return card.but(picture=None)
        finally:
            waiting.remove(guild_id)
        return card.but(loaded={**card.loaded, picture.file_name: png})

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
