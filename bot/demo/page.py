"""simcord's page for debugging a bot in one channel, made into a table to play at.

It has no public hooks for this, so its version is pinned.
"""

import asyncio
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview, _pages
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.simulator import Simulator

_TICK_SECONDS = 0.2
_STATIC = files(__package__) / "static"
_PATCHES = tomllib.loads((_STATIC / "patches.toml").read_text("utf-8"))

# Like Discord, show mentions in an embed, and a picture that another message uploaded.
for _field in ("embed_description", "embed_field_value"):
    _FIELD_POLICIES[_field].update(mentions=True, commands=True, subtext=True)
vars(_pages)["_snapshot_has_sticker"] = lambda *_: True


@dataclass(frozen=True)
class Room:
    channel: simcord.ChannelHandle
    seats: tuple[simcord.MemberActor, ...]  # the same people in every room


class _PatchedServer(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for old, new in _PATCHES.get(request.path, []):
            text = response.text or ""
            assert text.count(old) == 1, f"simcord's {request.path} has changed at {old}"
            response.text = text.replace(old, new)
        if (addition := _STATIC / request.path.lstrip("/")).is_file():
            response.text = f"{response.text}\n{addition.read_text('utf-8')}"
        return response


class TablePage(Preview):
    """It opens on the first room's first seat. A tab names its room as its `target_id`."""

    env: Simulator

    def __init__(self, simulator: Simulator, rooms: Sequence[Room], port: int) -> None:
        super().__init__(
            simulator,
            rooms[0].channel,
            rooms[0].seats,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _PatchedServer(self, port)
        self.rooms = {str(room.channel.id): room for room in rooms}
        self._turn = asyncio.Lock()  # simcord refuses to do two things at once
        self._shown: dict[str, int] = {}  # by tab, the count of changes when it was drawn
        self._newest = 0  # the last message's id, before the action under way

    async def keep_real_time(self) -> None:
        """Run the bot's timers, and show each tab what it has missed."""
        while not self._closed:
            async with self._turn:
                await self.env.catch_up()
                # A redraw can drop a click that is on its way, so there are no idle ones.
                for tab in list(self._pages.values()):
                    stale = self._shown.get(tab.id) != self.env.changes[tab.channel_id]
                    if stale and tab is not self._python:
                        self._publish(tab, reason="refresh")
            await asyncio.sleep(_TICK_SECONDS)

    def _enter(self, channel_id: object) -> None:
        room = self.rooms.get(str(channel_id)) or next(iter(self.rooms.values()))
        self.channel, self.viewers = room.channel, room.seats

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self._enter(target_id)
        return super()._open_page(viewer_id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        self._enter((kind == "viewer" and body.get("target_id")) or page.channel_id)
        plan = super()._prepare_action(page, kind, body)
        page.channel_id = self.channel.id
        self._newest = self._last_message(page)
        return plan

    def _publish(self, page: _Page, **options: Any) -> None:
        if page is self._action_page and self._last_message(page) > self._newest:
            page.window_end_id = None  # come back from earlier messages, to the answer
        self._shown[page.id] = self.env.changes[page.channel_id]
        self._advance_presentation_time()
        super()._publish(page, **options)

    def _last_message(self, page: _Page) -> int:
        return max(self.env.backend.messages[page.channel_id], default=0)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        channels = [(f"# {room.channel.name}", key) for key, room in self.rooms.items()]
        return {**super()._page_payload(page), "channels": channels}
