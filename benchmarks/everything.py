"""Every command and autocomplete, and each button and form that they lead to, worst first.

Each game is crawled in a small campaign, and in one with a hundred characters and a long history.
"""

import asyncio
import sqlite3
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from discord import AppCommandOptionType as Kind

from benchmarks import watched
from benchmarks.crowd import Crowd, Table
from benchmarks.scale import USUAL_HISTORY, add_history, entries
from rules.campaigns.characters import MAX_IN_PLAY
from rules.registry import GAMES
from tests.support.loopback import open_loopback
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.messages import Message

SHOWN, SURGES = 25, 60
_TRIES = 2  # at each button action, since the first may be refused
_LEFT_OUT = (  # they would end the campaign, or the crawler's part in it
    *("campaign delete", "campaign leave", "campaign start", "campaign move", "privacy"),
    *("campaign restrict", "gm undo", "gm.preview_undo", "gm.undo", "dismiss"),
)
_LAST = ("end", "retire", "away", "remove", "cancel", "pause", "xcard", "flee")
_TYPED = {"time": "10m", "by": "1h", "dice": "3d6", "foes": "3 shamblers", "after": "1h"}
_FIGHTS = {
    "superdead": ("combat start", {"foes": "criminal"}, {"foes": "80 criminals"}),
    "squad": ("squad fight", {"zombie": "Typical"}, {"zombie": "Typical", "count": 20}),
    "armies": ("armies fight", {"count": 1}, {"count": 20}),
}
Spec = Mapping[str, Any]


@dataclass
class Cost:
    name: str
    cpu: float
    loop: float
    writer: float


def leaves(spec: Spec, path: str = "") -> Iterator[tuple[str, list[Spec]]]:
    name, options = f"{path} {spec['name']}".strip(), spec.get("options", [])
    groups = [each for each in options if each["type"] <= Kind.subcommand_group.value]
    for each in groups:
        yield from leaves(each, name)
    if not groups:
        yield name, options


class Crawler:
    def __init__(self, crowd: Crowd, holds: memoryview) -> None:
        self.crowd, self.discord, self.holds = crowd, crowd.discord, holds
        self.costs: list[Cost] = []
        self.pressed: dict[str, int] = {}
        self._seen = 0

    def _cpu(self) -> float:
        """psutil's own times are too coarse for one command."""
        threads = Path(f"/proc/{self.crowd.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    async def time(self, name: str, start: Any) -> Interaction:
        self.holds[watched.LOOP] = self.holds[watched.WRITER] = 0
        began, interaction = self._cpu(), start()
        await interaction.answer()
        await self.crowd.settle(every=0.01)
        self.costs.append(Cost(name, self._cpu() - began, *self.holds))
        return interaction

    async def crawl(self, table: Table, *, large: bool) -> None:
        offered = self.discord.offered_in(table.channel).values()
        commands = [leaf for spec in offered if spec.get("type", 1) == 1 for leaf in leaves(spec)]
        commands.sort(key=lambda each: each[0].endswith(_LAST))
        self._seen, self.pressed = len(self.discord.messages), {}
        if fight := _FIGHTS.get(table.game):
            await self._run(table, fight[0], fight[1 + large])
        for name, options in commands:
            if not name.startswith(_LEFT_OUT):
                await self._command(table, name, options)

    async def _command(self, table: Table, name: str, options: list[Spec]) -> None:
        given: dict[str, Any] = {}
        for option in options:
            key, offered = option["name"], [each["value"] for each in option.get("choices", [])]
            if option.get("autocomplete"):
                asked = await self.time(
                    f"/{name} {key}: (autocomplete)",
                    lambda key=key: self.discord.type(table.gm, table.channel, name, key, **given),
                )
                offered = list(asked.choices.values())
            if option.get("required"):
                if (value := next(iter(offered), None) or _made_up(option)) is None:
                    return
                given[key] = value
        await self._run(table, name, given)

    async def _run(self, table: Table, name: str, given: Mapping[str, Any]) -> None:
        sent = await self.time(
            f"/{name}", lambda: self.discord.send(table.gm, table.channel, name, **given)
        )
        await self._answer(table, sent)
        waiting = [sent.original] if sent.original else []
        while waiting := [*waiting, *self._new_messages(table)]:
            waiting += await self._press_all(table, waiting.pop(0))

    def _new_messages(self, table: Table) -> list[Message]:
        new, self._seen = list(self.discord.messages)[self._seen :], len(self.discord.messages)
        return [each for each in new if each.channel in (table.channel, table.gm.dm)]

    async def _press_all(self, table: Table, message: Message) -> list[Message]:
        """Returns it again if a press has changed it."""
        for control in [
            e for row in message.parts.get("components", []) for e in row["components"]
        ]:
            action, versions = control["custom_id"].split(":")[1], len(message.versions)
            if (
                message.deleted
                or action.startswith(_LEFT_OUT)
                or self.pressed.get(action, 0) >= _TRIES
            ):
                continue
            self.pressed[action] = self.pressed.get(action, 0) + 1
            pressed = await self.time(
                action, lambda c=control: self.discord.use(table.gm, message, c)
            )
            await self._answer(table, pressed)
            if len(message.versions) > versions:
                return [message]
        return []

    async def _answer(self, table: Table, asked: Interaction) -> None:
        if form := asked.form:
            fields = (each["component"] for each in form["components"])
            answers = [_first_answer(each) for each in fields]
            name = f"{form['custom_id'].split(':')[1]} (form)"
            await self.time(name, lambda: self.discord.submit(asked, *answers))


def _made_up(option: Spec) -> object:
    if option["type"] == Kind.string.value:
        return _TYPED.get(option["name"], "Rope")
    return option.get("min_value", 1) if option["type"] == Kind.integer.value else None


def _first_answer(field: Spec) -> str:
    if "options" in field:
        return field["options"][0]["value"]
    return field.get("value") or (field.get("placeholder") or "2")[: field.get("max_length")]


async def seat(crowd: Crowd, game: str, characters: int) -> Table:
    discord = crowd.discord
    table = Table(game, discord.channel(), discord.member("gm"), [])
    await discord.run(table.gm, table.channel, "campaign start", game=game)
    await discord.until(lambda: table.channel.guild.synced)
    for number in range(characters):
        # The GM's own, so that their presses act.
        table.players.append(player := discord.member(f"Hero {number}") if number else table.gm)
        await discord.run(player, table.channel, "character random", name=f"Hero {number}")
        if game == "superdead" and characters == MAX_IN_PLAY:
            await discord.run(player, table.channel, "gear add", item="Handgun", count=90)
    return table


async def lengthen_history(crowd: Crowd) -> None:
    await crowd.settle()
    await crowd.stop()
    with closing(sqlite3.connect(crowd.discord.database)) as connection, connection:
        campaigns = connection.execute("SELECT count(*) FROM campaign").fetchone()[0]
        times = 10 * USUAL_HISTORY * campaigns // entries(connection)
        add_history(connection, times, "old.campaign_id")
    await crowd.start()


def report(title: str, costs: list[Cost], surge: float) -> None:
    for heading, key in [("CPU", lambda e: e.cpu), ("hold", lambda e: max(e.loop, e.writer))]:
        worst = {each.name: each for each in sorted(costs, key=key)}
        print(f"\n{title}, by {heading}, in surges. Median: {median(map(key, costs)) / surge:.1f}")
        print(f"{'':<52}{'CPU':>8}{'loop':>8}{'writer':>8}")
        for each in sorted(worst.values(), key=key, reverse=True)[:SHOWN]:
            figures = "".join(f"{n / surge:>8.1f}" for n in (each.cpu, each.loop, each.writer))
            print(f"{each.name:<52}{figures}")


async def measure(games: list[str], *, large: bool) -> None:
    with TemporaryDirectory(prefix="superdead-") as folder:
        async with open_loopback(Path(folder), seconds=None) as discord:
            discord.limits.lift()
            discord.deadline, discord.processes.script = 600, Path(watched.__file__)
            crawler = Crawler(crowd := Crowd(discord), watched.holds_in(Path(folder)))
            await crowd.start()
            tables = [await seat(crowd, game, MAX_IN_PLAY if large else 4) for game in games]
            if large:
                await lengthen_history(crowd)
            usual = await seat(crowd, "superdead", 4)
            for number in range(SURGES):
                player = usual.players[number % len(usual.players)]
                await crawler.time(
                    "", lambda p=player: discord.send(p, usual.channel, "power surge")
                )
            surge, costs, actions = median(each.cpu for each in crawler.costs), [], set()
            for table in tables:
                crawler.costs = []
                await crawler.crawl(table, large=large)
                costs += [
                    Cost(f"{table.game} {e.name}", e.cpu, e.loop, e.writer) for e in crawler.costs
                ]
                actions |= crawler.pressed.keys()
            size = "At the limits" if large else "Small campaigns"
            print(f"\n{size}: {len(costs):,} interactions, {len(actions)} button actions.", end=" ")
            print(f"A surge takes {surge * 1000:.1f} ms of CPU")
            report(size, costs, surge)
            faults = [line for line in discord.processes.log.splitlines() if "ERROR" in line]
            assert not faults, discord.processes.log[-4000:]


if __name__ == "__main__":
    for is_large in (False, True):
        asyncio.run(measure(sys.argv[1:] or list(GAMES), large=is_large))
