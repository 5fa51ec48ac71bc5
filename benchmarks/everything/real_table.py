"""The tests' table and seats on the real process, so that their scenes can be played there."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from discord import Embed

from benchmarks.everything.rewinding import Database
from benchmarks.meter import Meter
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.messages import Message
from tests.support.loopback.world import Channel, Member
from tests.support.releases import action_of
from tests.support.table import Seat, Table, controls

Start = Callable[[], Interaction]
Step = Callable[[str, Start], Awaitable[Interaction]]


@dataclass
class Shown:
    """A message, with the fields that simcord gives one."""

    message: Message

    def __getattr__(self, name: str) -> Any:
        return getattr(self.message, name)

    @property
    def content(self) -> str:
        return self.parts.get("content", "")

    @property
    def embeds(self) -> list[Embed]:
        return [Embed.from_dict(each) for each in self.parts.get("embeds", [])]

    @property
    def components(self) -> list[Any]:
        return self.parts.get("components", [])


class Result:
    """What an interaction brought, with the fields that simcord gives that."""

    def __init__(self, asked: Interaction) -> None:
        self.asked, self.modal = asked, asked.form
        self.followups = list(map(Shown, asked.follow_ups))
        self.response = asked.original and Shown(asked.original)


@dataclass
class Hand:
    """A member who acts as simcord's do. `step` sends each interaction, and may time it."""

    table: "RealTable"
    member: Member
    step: Step

    @property
    def id(self) -> int:
        return self.member.id

    async def slash(self, channel: Channel, command: str, /, **options: Any) -> Result:
        given = {name: self._as_sent(value) for name, value in options.items()}
        send = partial(self.table.discord.send, self.member, channel, command, **given)
        return Result(await self.step(f"/{command}", send))

    async def autocomplete(
        self, channel: Channel, command: str, option: str, typed: str, /, **filled: Any
    ) -> list[Any]:
        given = {name: self._as_sent(value) for name, value in filled.items()}
        ask = partial(self.table.discord.type, self.member, channel, command, option, typed)
        asked = await self.step(f"/{command} {option}:", partial(ask, **given))
        return list(asked.choices.values())

    async def context_menu(self, _channel: Channel, name: str, shown: Shown) -> Result:
        click = partial(self.table.discord.right_click, self.member, shown.message, name)
        return Result(await self.step(name, click))

    async def click(self, shown: Shown, **wanted: str) -> Result:
        return await self.select(shown, None, **wanted)

    async def select(self, shown: Shown, values: Sequence[str] | None, **wanted: str) -> Result:
        found = [each for each in controls(shown) if wanted.items() <= each.items()]
        assert found, f"No {wanted} on: {shown.text}"
        use = partial(self.table.discord.use, self.member, shown.message, found[0], values)
        return Result(await self.step(action_of(found[0]), use))

    async def submit_modal(self, opened: Result, values: Mapping[str, Any]) -> Result:
        fields = (each["component"]["custom_id"] for each in opened.modal["components"])
        answers = [values.get(field, "") for field in fields]
        answers = [each[0] if isinstance(each, list) else each for each in answers]
        submit = partial(self.table.discord.submit, opened.asked, *answers)
        return Result(await self.step(f"{action_of(opened.modal)} (form)", submit))

    def _as_sent(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return self.table.discord.upload(*value)
        return value.member if isinstance(value, Hand) else value


class RealSeat(Seat):
    def at(self, channel: Channel) -> "RealSeat":
        return RealSeat(self.table, self.member, channel)

    def _hand(self, _message: Shown) -> Hand:
        return self.member

    @property
    def dms(self) -> list[Shown]:
        return self.table.messages(self.member.member.dm)


class RealTable(Table):
    """One channel in a server of its own."""

    strictness = SimpleNamespace(is_selected=lambda *_: False)

    def __init__(self, meter: Meter, stored: Database, step: Step) -> None:
        self.meter, self.discord, self.sql = meter, meter.crowd.discord, stored.sql
        self.channel, self.faces = self.discord.channel(), ()
        self._step = step
        self.gm, self.volt, self.brick = self.seats = [*map(self.seat, ["gm", "volt", "brick"])]

    def seat(self, name: str) -> RealSeat:
        return RealSeat(self, Hand(self, self.discord.member(name), self._step), self.channel)

    @property
    def channels(self) -> list[Channel]:
        return [*self.channel.guild.channels, *(each.member.member.dm for each in self.seats)]

    @contextmanager
    def rolling(self, *faces: int) -> Iterator[None]:
        self.faces = faces
        yield
        self.faces = ()

    def messages(self, channel: Channel | None = None) -> list[Shown]:
        return [Shown(each) for each in (channel or self.channel).messages if not each.deleted]

    def said(self, seat: RealSeat, words: str) -> Shown:
        """A person's own message."""
        message = self.discord.messages.add(self.channel, {"content": words})
        message.author = seat.member.member.user
        return Shown(message)

    def answer_to(self, result: Result) -> Shown:
        return result.followups[0] if result.followups else result.response

    async def thread(self, _name: str = "", *seats: RealSeat, **options: bool) -> Channel:
        return self.discord.thread(self.channel, self.gm, *seats, **options)

    async def delete(self, thread: Channel) -> None:
        thread.guild.channels.remove(self.discord.channels.pop(thread.id))
        tell = partial(self.discord.gateway.dispatch, "THREAD_DELETE", thread.payload)
        await self._step("A thread is deleted", tell)

    async def wait(self, *, minutes: int = 0, seconds: int = 0) -> None:
        """The process's clock can't be moved, so the timers are."""

        def bring_forward() -> None:
            sooner = "strftime('%Y-%m-%d %H:%M:%f000', due_at, ?)"
            self.sql(f"UPDATE timer SET due_at = {sooner}", f"-{minutes * 60 + seconds} seconds")
            self.discord.gateway.dispatch("RESUMED", {})  # which wakes the scheduler

        await self._step("Timers fall due", bring_forward)
