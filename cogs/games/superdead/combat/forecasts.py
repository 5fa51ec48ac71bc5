"""Playing a fight out many times, on a thread and with dice of its own."""

import asyncio
import time
from itertools import islice
from random import Random

from bot.ui.cards import Card
from cogs.games.superdead.combat.cards import screen
from rules.core.refusal import Refusal
from rules.games.superdead.combat import forecast
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.model.state import SuperPlay

PLAY_THROUGHS = 400
# A thread can't be stopped from outside, so it stops itself after this much of its own CPU time.
SECONDS = 4
MAX_WAITING = 4


class Forecasts:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting: set[int] = set()

    async def make(self, play: SuperPlay) -> Card:
        if play.campaign_id in self._waiting or len(self._waiting) >= MAX_WAITING:
            raise Refusal("I am busy with another forecast. Ask again in a few seconds.")
        self._waiting.add(play.campaign_id)
        try:
            async with self._turn:
                return await asyncio.to_thread(_play_out, play)
        finally:
            self._waiting.remove(play.campaign_id)


def _play_out(play: SuperPlay) -> Card:
    heroes = [
        positions.name_of(play, hero)
        for hero in positions.present(play, positions.fight_here(play))
    ]
    deadline, endings = time.thread_time() + SECONDS, []
    for ending in islice(forecast.endings(play, Random()), PLAY_THROUGHS):
        endings.append(ending)
        if time.thread_time() > deadline:
            break
    return screen.forecast(heroes, endings)
