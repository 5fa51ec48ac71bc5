"""Starting the bot, letting people play, and stopping it without warning."""

import asyncio
import signal
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tests.wire.soak import stories
from tests.wire.soak.moves import AT_A_TABLE, play
from tests.wire.tables import open_table

HEROES = ("Volt", "Brick", "Wisp", "Ember")

# Those in play at once: how each is opened, what is done at it, and the kills that it lasts.
_TABLES = [
    *[(open_table, AT_A_TABLE, 20)] * 4,  # before its heroes are too worn to roll
    (stories.open_story, stories.WITH_NO_GM, 20),
    (stories.open_fight, stories.IN_A_FIGHT, 4),  # only a board's last picture can be checked
]
_LATENCY = (0.005, 0.08)  # seconds, each way
_PLAY = (0.1, 3)  # seconds, from connecting to the kill
_WHILE_STARTING = 0.1  # the share of kills


@dataclass
class Soaked:
    moves: list = field(default_factory=list)
    fights: list = field(default_factory=list)
    stories: list = field(default_factory=list)
    kills: Counter = field(default_factory=Counter)
    exit_codes: Counter = field(default_factory=Counter)


async def soak(discord, kills, seed, *, stop=signal.SIGKILL, report=lambda line: None):
    """The seed fixes the moments of the kills. The dice and the scheduler are real."""
    moments, chance, soaked = Random(seed), Random(seed + 1), Soaked()
    began = time.monotonic()
    process = await discord.start()
    start_up = time.monotonic() - began
    rotas = [await _set_up(discord, begin, range(0, kills, life)) for begin, _, life in _TABLES]
    *_, soaked.stories, soaked.fights = rotas
    tables = [table for rota in rotas for table in rota]
    discord.rest.latency = lambda: chance.uniform(*_LATENCY)

    for number in range(kills):
        playing = [
            asyncio.create_task(play(rota[number // life], weights, chance, soaked.moves))
            for rota, (_, weights, life) in zip(rotas, _TABLES, strict=True)
        ]
        early, share = moments.random() < _WHILE_STARTING, moments.random()
        if process is None and early and stop == signal.SIGKILL:
            process = await discord.processes.host({})
            moment, since = start_up * (1 + share) / 2, "launch"  # the first half is imports
        else:
            process = process or await discord.start()
            moment, since = _PLAY[0] + share * (_PLAY[1] - _PLAY[0]), "connecting"
        await asyncio.sleep(moment)
        caught = _caught(discord, soaked.moves)
        process.send_signal(stop)
        soaked.exit_codes[await process.wait()] += 1
        process = None
        await _cancel(playing)
        soaked.kills.update(["kills", *caught])
        report(f"{number + 1:4}: {moment:.2f} s after {since}, {', '.join(caught) or 'at rest'}")

    await discord.start()
    await discord.until(lambda: all(table.is_quiet() for table in tables), seconds=180)
    await discord.until(lambda: not discord.rest.in_flight)
    return soaked


async def _set_up(discord, begin, turns):
    deadline, discord.deadline = discord.deadline, 60
    names = [f"table {number}" for number, _ in enumerate(turns, len(discord.guilds))]
    tables = await asyncio.gather(*(begin(discord, name, HEROES) for name in names))
    discord.deadline = deadline
    return tables


def _caught(discord, moves):
    """What a kill at this moment interrupts."""
    if not discord.gateway.connected:
        return ["before connecting"]
    routes = {request.route for request in discord.rest.in_flight}
    session = discord.gateway.identified_at
    recent = (move.interaction for move in moves[-50:])
    caught = {
        "with a request in flight": routes,
        "with a post in flight": "post" in routes,
        "with a webhook's post in flight": "speak" in routes,
        "with a picture in flight": any(
            isinstance(each.body, dict) and each.body.get("attachments")
            for each in discord.rest.in_flight
        ),
        "with a reply in flight": "callback" in routes,
        "with a command unanswered": any(
            each.acknowledged_at is None and each.dispatched_at > session for each in recent
        ),
    }
    return [name for name, happened in caught.items() if happened]


async def _cancel(tasks):
    for task in tasks:
        task.cancel()
    for ending in await asyncio.gather(*tasks, return_exceptions=True):
        if not isinstance(ending, asyncio.CancelledError):
            raise ending
