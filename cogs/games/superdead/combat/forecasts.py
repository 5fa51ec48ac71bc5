"""Playing a fight out many times, on a thread and with dice of its own."""

import time
from itertools import islice
from random import Random

from bot.ui.cards import Card
from cogs.games.superdead.combat.cards import screen
from rules.games.superdead.combat import forecast
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.model.state import SuperPlay

PLAY_THROUGHS = 400
# A thread can't be stopped from outside, so it stops itself after this much of its own CPU time.
SECONDS = 4
MAX_WAITING = 4


def play_out(play: SuperPlay) -> Card:
    heroes = [
        positions.name_of(play, hero) for hero in Ground(play, positions.fight_here(play)).heroes
    ]
    deadline, endings = time.thread_time() + SECONDS, []
    for ending in islice(forecast.endings(play, Random()), PLAY_THROUGHS):
        endings.append(ending)
        if time.thread_time() > deadline:
            break
    return screen.forecast(heroes, endings)
