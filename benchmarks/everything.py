"""Every command and autocomplete, and each button and form that they lead to, worst first.

Each game is crawled in a small campaign, and in one with a hundred characters and a long history.
"""

import asyncio
import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from statistics import median
from typing import Any

from discord import AppCommandOptionType as Kind
from PIL import Image

from benchmarks.crowd import NO_GM, Crowd, Table
from benchmarks.meter import Cost, Meter, open_meter
from benchmarks.scale import USUAL_HISTORY, lengthen_history
from rules.campaigns.characters import MAX_IN_PLAY
from rules.registry import GAMES
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.messages import Message

SHOWN = 25
_STORED_NAMES = Path(__file__).parents[1] / "tests/stored_names.json"
_CHOICES = 30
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


def leaves(spec: Spec, path: str = "") -> Iterator[tuple[str, list[Spec]]]:
    name, options = f"{path} {spec['name']}".strip(), spec.get("options", [])
    groups = [each for each in options if each["type"] <= Kind.subcommand_group.value]
    for each in groups:
        yield from leaves(each, name)
    if not groups:
        yield name, options


class Crawler:
    def __init__(self, meter: Meter) -> None:
        self.time, self._crowd, self.discord = meter.time, meter.crowd, meter.crowd.discord
        self.pressed: dict[str, int] = {}
        self._seen = 0

    async def crawl(self, table: Table, *, large: bool) -> None:
        offered = self.discord.offered_in(table.channel).values()
        commands = [leaf for spec in offered if spec.get("type", 1) == 1 for leaf in leaves(spec)]
        commands.sort(key=lambda each: each[0].endswith(_LAST))
        self._seen, self.pressed = len(self.discord.messages), {}
        if fight := _FIGHTS.get(table.game):
            await self._run(table, fight[0], fight[1 + large])
        for _ in range(_CHOICES if table.game == NO_GM else 0):
            for player in table.players:
                await self.time("a choice", lambda p=player: self._crowd.choose(table, p))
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
                if (value := next(iter(offered), None) or self._made_up(table, option)) is None:
                    return
                given[key] = value
        await self._run(table, name, given)

    def _made_up(self, table: Table, option: Spec) -> object:
        match Kind(option["type"]):
            case Kind.string:
                return _TYPED.get(option["name"], "Rope")
            case Kind.integer | Kind.number:
                return option.get("min_value", 1)
            case Kind.user:
                return table.players[-1]
            case Kind.attachment:
                return self.discord.upload("photo.jpg", _photo())
        return None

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


@cache
def _photo() -> bytes:
    """The size of a phone's."""
    Image.effect_mandelbrot((4000, 3000), (-2, -1, 1, 1), 20).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def _first_answer(field: Spec) -> str:
    if "options" in field:
        return field["options"][0]["value"]
    return field.get("value") or (field.get("placeholder") or "2")[: field.get("max_length")]


async def seat(crowd: Crowd, game: str, characters: int) -> Table:
    discord = crowd.discord
    table = Table(game, discord.channel(), discord.member("gm"), [])
    if game == NO_GM:
        table.players = [
            table.gm,
            *(discord.member("player") for _ in range(min(characters, 6) - 1)),
        ]
        await crowd.play_now(table)
        return table
    await discord.run(table.gm, table.channel, "campaign start", game=game)
    await discord.until(lambda: table.channel.guild.synced)
    for number in range(characters):
        # The GM's own, so that their presses act.
        table.players.append(player := discord.member(f"Hero {number}") if number else table.gm)
        await discord.run(player, table.channel, "character random", name=f"Hero {number}")
        if game == "superdead" and characters == MAX_IN_PLAY:
            await discord.run(player, table.channel, "gear add", item="Handgun", count=90)
    return table


def report(title: str, costs: list[Cost], surge: float) -> None:
    for heading, key in [("CPU", lambda e: e.cpu), ("hold", lambda e: max(e.loop, e.writer))]:
        worst = {each.name: each for each in sorted(costs, key=key)}
        print(f"\n{title}, by {heading}, in surges. Median: {median(map(key, costs)) / surge:.1f}")
        print(f"{'':<52}{'CPU':>8}{'loop':>8}{'writer':>8}")
        for each in sorted(worst.values(), key=key, reverse=True)[:SHOWN]:
            figures = "".join(f"{n / surge:>8.1f}" for n in (each.cpu, each.loop, each.writer))
            print(f"{each.name:<52}{figures}")


async def measure(games: list[str], *, large: bool) -> None:
    async with open_meter() as meter:
        crawler, crowd = Crawler(meter), meter.crowd
        tables = [await seat(crowd, game, MAX_IN_PLAY if large else 4) for game in games]
        if large:
            await lengthen_history(crowd, 10 * USUAL_HISTORY)
        surge, costs, actions = await meter.surge(), [], set()
        for table in tables:
            meter.costs = []
            await crawler.crawl(table, large=large)
            costs += [replace(each, name=f"{table.game} {each.name}") for each in meter.costs]
            actions |= crawler.pressed.keys()
        size = "At the limits" if large else "Small campaigns"
        print(f"\n{size}: {len(costs):,} interactions, {len(actions)} button actions.", end=" ")
        print(f"A surge takes {surge * 1000:.1f} ms of CPU")
        report(size, costs, surge)
        timed = {each.name.removesuffix(" (form)").split()[-1] for each in costs}
        declared = json.loads(_STORED_NAMES.read_text("utf-8"))["button actions"]
        print("\nNot reached:", ", ".join(sorted(set(declared) - timed)))


if __name__ == "__main__":
    for is_large in (False, True):
        asyncio.run(measure(sys.argv[1:] or [*GAMES, NO_GM], large=is_large))
