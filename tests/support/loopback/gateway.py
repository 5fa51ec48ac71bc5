"""The websocket: sessions, heartbeats, and events that a resumed session is sent again."""

import asyncio
import json
import secrets
import time
from collections import deque

from aiohttp import WSMsgType, web

from tests.support.loopback.world import BOT

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _INVALID, _HELLO, _ACK = (
    0, 1, 2, 6, 7, 9, 10, 11,
)  # fmt: skip
_REPLAYABLE = 10_000


class Gateway:
    def __init__(self, guilds):
        self.url = None
        self.identified = asyncio.Queue()
        self.identifies = self.resumes = self.heartbeats = 0
        self.identified_at = None
        self.logins_left, self.logins_reset_in = 1000, 24 * 60 * 60
        self._guilds = guilds
        self._socket = None
        self._session = None
        self._sequence = 0
        self._sent = deque(maxlen=_REPLAYABLE)
        self._outbox = self._transport = None  # of the connection that holds the session

    @property
    def connected(self):
        return self._outbox is not None

    def dispatch(self, event, payload):
        """With the connection down it waits for a resume, and with no session it is lost."""
        if self._session:
            self._sequence += 1
            frame = json.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": payload})
            self._sent.append((self._sequence, frame))
            if self._outbox:
                self._outbox.put_nowait(frame)

    def drop(self, *, resumable=True):
        """Cut the connection, with no goodbye."""
        self._transport.abort()
        self._outbox = None
        if not resumable:
            self._session = None

    async def close(self, code):
        self._session = None
        await self._socket.close(code=code)

    def ask_to_reconnect(self):
        self._outbox.put_nowait(_frame(_RECONNECT))
        self._outbox = None

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        self._socket = socket
        outbox.put_nowait(_frame(_HELLO, {"heartbeat_interval": 41250}))
        writing = asyncio.create_task(_write(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(frame.json(), outbox, request.transport)
        finally:
            writing.cancel()
            if self._outbox is outbox:
                self._outbox = None
        return socket

    def _receive(self, frame, outbox, transport):
        op, data = frame["op"], frame["d"]
        if op == _HEARTBEAT:
            self.heartbeats += 1
            outbox.put_nowait(_frame(_ACK))
        elif op == _IDENTIFY:
            self._outbox, self._transport = outbox, transport
            self._begin(data)
        elif op == _RESUME and data["session_id"] == self._session:
            self._outbox, self._transport = outbox, transport
            self._resume(data["seq"])
        elif op == _RESUME:
            outbox.put_nowait(_frame(_INVALID, False))

    def _begin(self, identity):
        self._session, self._sequence = secrets.token_hex(16), 0
        self._sent.clear()
        ready = {
            "v": 10,
            "user": BOT,
            "application": {"id": BOT["id"], "flags": 0},
            "session_id": self._session,
            "resume_gateway_url": self.url,
            "shard": identity["shard"],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in self._guilds],
        }
        self.dispatch("READY", ready)
        for guild in self._guilds:
            self.dispatch("GUILD_CREATE", guild.payload)
        self.identifies, self.identified_at = self.identifies + 1, time.monotonic()
        self.logins_left -= 1
        self.identified.put_nowait(identity)

    def _resume(self, last_seen):
        for sequence, frame in self._sent:
            if sequence > last_seen:
                self._outbox.put_nowait(frame)
        self.dispatch("RESUMED", {})
        self.resumes += 1


def _frame(op, data=None):
    return json.dumps({"op": op, "d": data})


async def _write(socket, outbox):
    try:
        while True:
            await socket.send_str(await outbox.get())
    except ConnectionError:
        return
