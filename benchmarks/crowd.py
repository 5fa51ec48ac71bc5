"""Many campaigns playing on the real process, by way of the stand-in for Discord."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from tests.support.loopback import Loopback, open_loopback
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.world import Channel, Member

HEROES = ["Volt", "Brick", "Ember", "Wisp"]
NO_GM = "no GM"
GAMES = [*["superdead"] * 6, NO_GM, "squad", "armies", "undead"]
# Each game's everyday roll, and Super Dead's costlier ones.
_ROLLS = {
    "superdead": [
        *[("save", {"attribute": "athletics"})] * 3,
        *[("power use", {})] * 3,
        *[("power surge", {})] * 2,
        ("zombie noise", {"level": "gunfire"}),
    ],
    "squad": [("squad task", {"ability": "health"})],
    "armies": [("armies check", {"skill": "Body"})],
    "undead": [("undead fortune", {"dice": 2})],
}
_AT_ONCE = 4
_CARDS_BACK = 10
_NO_MOVE = ("Why?", "Dice", "Play", "Reroll", "Rename")


@dataclass
class Table:
    game: str
    channel: Channel
    gm: Member
    players: list[Member]
    fighting: bool = False


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


class Crowd:
    def __init__(self, discord: Loopback) -> None:
        self.discord = discord
        self.tables: list[Table] = []
        self._rng = Random(1)

    async def start(self) -> None:
        self._child = await self.discord.start()
        self.process = psutil.Process(self._child.pid)

    async def stop(self) -> None:
        self._child.terminate()
        await self._child.wait()

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    @property
    def owed(self) -> int:
        return self.discord.sql("SELECT count(*) FROM delivery WHERE due_at IS NOT NULL")[0][0]

    async def seat(self, count: int, *, characters: bool = True) -> None:
        """Each campaign has a server of its own, a GM and four characters."""
        discord, seated = self.discord, len(self.tables)
        games = [each for each in GAMES if characters or each != NO_GM]
        for _, game in zip(range(count), cycle(games)):
            players = [discord.member(name) for name in HEROES if characters]
            self.tables.append(Table(game, discord.channel(), discord.member("gm"), players))

        async def begin(tables: Iterator[Table]) -> None:
            for table in tables:
                if table.game == NO_GM:
                    await self.play_now(table)
                    continue
                await discord.run(table.gm, table.channel, "campaign start", game=table.game)
                await discord.until(lambda guild=table.channel.guild: guild.synced)
                for player in table.players:
                    await discord.run(player, table.channel, "character random", name=player.name)

        waiting = iter(self.tables[seated:])
        await asyncio.gather(*(begin(waiting) for _ in range(_AT_ONCE)))
        await self.settle()

    async def play_now(self, table: Table) -> None:
        discord, (first, *others) = self.discord, table.players
        await discord.press(first, await discord.run(first, table.channel, "play"), "Play now")
        for player in others:
            await discord.press(player, await discord.run(player, table.channel, "play"), "Join")

    def choose(self, table: Table, player: Member) -> Interaction:
        """The first button of the newest card that has one."""
        for message in islice(reversed(table.channel.messages), _CARDS_BACK):
            useful = [label for label in message.buttons if label not in _NO_MOVE]
            if useful and not (message.ephemeral or message.deleted):
                return self.discord.tap(player, message, useful[0])
        return self.discord.send(player, table.channel, "play")

    async def settle(self, every: float = 0.2) -> float:
        """Waits until nothing is owed, and returns how long that took."""
        start = time.monotonic()
        while self.owed:  # noqa: ASYNC110 (another process empties it)
            await asyncio.sleep(every)
        return time.monotonic() - start

    def mixed(self, table: Table) -> Interaction:
        discord, channel, player = self.discord, table.channel, self._rng.choice(table.players)
        pick, rolls = self._rng.randrange(20), _ROLLS.get(table.game, [])
        if table.game == NO_GM:
            return self.choose(table, player) if pick > 1 else discord.send(player, channel, "play")
        if table.fighting:  # or the heroes' rolls would be refused
            table.fighting = False
            return discord.send(table.gm, channel, "combat end")
        if pick == 0:
            return discord.type(player, channel, "character show", "character")
        again = (each for each in reversed(channel.messages) if "Roll again" in each.buttons)
        if pick == 1 and (roll := next(again, None)):
            return discord.tap(player, roll, "Roll again")
        table.fighting = pick == 2 and table.game == "superdead"
        moves = {
            2: (table.gm, "combat start", {"foes": "2 criminals"}) if table.fighting else None,
            3: (table.gm, "gm screen", {}),
            4: (table.gm, "gm whisper", {"character": player.name, "text": "Psst"}),
            5: (table.gm, "timer start", {"label": "Fuse", "time": "30s"}),
            6: (player, "character show", {}),
            7: (player, "say", {"text": "Stay close."}),
            8: (player, "play", {}),
            9: (player, "play", {}),
            10: (player, "roll", {"dice": f"{self._rng.randint(1, 6)}d10+2"}),
            11: (player, "roll", {"dice": "1d20"}),
        }
        who, command, options = moves.get(pick) or (player, *self._rng.choice(rolls))
        return discord.send(who, channel, command, **options)

    def in_turn(self, count: int) -> Iterator[Table]:
        return (table for _, table in zip(range(count), cycle(self.tables)))

    async def play_at(self, rate: int, seconds: int) -> list[Interaction]:
        """Commands come at random moments, whether or not the bot is keeping up."""
        sent, due = [], time.monotonic()
        for table in self.in_turn(rate * seconds):
            due += self._rng.expovariate(rate)
            await asyncio.sleep(due - time.monotonic())
            sent.append(self.mixed(table))
        for each in sent:
            if await each.acknowledged():
                await each.answer()
        return sent

    async def play_out(
        self,
        tables: Iterable[Table],
        move: Callable[[Table], Interaction] | None = None,
        at_once: int = _AT_ONCE,
    ) -> None:
        """One move at each of these tables, as fast as the bot answers."""

        async def keep_going(waiting: Iterator[Table]) -> None:
            for table in waiting:
                await (move or self.mixed)(table).answer()

        waiting = iter(tables)
        await asyncio.gather(*(keep_going(waiting) for _ in range(at_once)))


@asynccontextmanager
async def open_crowd(
    campaigns: int, *, characters: bool = True, keep_words: bool = False
) -> AsyncIterator[Crowd]:
    """With the stand-in's rate limits lifted."""
    with TemporaryDirectory(prefix="superdead-") as folder:
        async with open_loopback(Path(folder), seconds=None, keep_messages=keep_words) as discord:
            discord.limits.lift()
            crowd = Crowd(discord)
            await crowd.start()
            await crowd.seat(campaigns, characters=characters)
            yield crowd
            errors = (line for line in discord.processes.log.splitlines() if "ERROR" in line)
            # discord.py logs a suggestion that came too late, which the load counts as missed.
            faults = [line for line in errors if "in autocomplete" not in line]
            assert not faults, faults[:5]
