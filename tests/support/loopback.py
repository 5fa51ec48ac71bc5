"""Just enough of Discord, on loopback, for the real process to log in and connect."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager

from aiohttp import web

TOKEN = "a.good.token"
_USER = {"id": "42", "username": "bot", "discriminator": "0", "avatar": None}
_APPLICATION = {
    "id": "42",
    "name": "bot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": _USER,
    "verify_key": "",
}
_LAUNCH = """
import sys, discord, yarl
from discord.gateway import DiscordWebSocket
address = sys.argv.pop()
discord.http.Route.BASE = f"http://{address}"
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/ws")
from bot.cli import main
main()
"""


def _json(body, status=200):
    headers = {"Content-Type": "application/json"}  # discord.py wants no charset after it
    return web.Response(body=json.dumps(body), status=status, headers=headers)


class Loopback:
    def __init__(self, folder):
        self.folder = folder
        self.address = None
        self.commands = []
        self.identified = asyncio.Queue()
        self.processes = []

    async def rest(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if request.method == "PUT":
            self.commands = await request.json()
            return _json([])
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://{self.address}/ws", "shards": 1, "session_start_limit": limit}
        routes = {
            "/users/@me": _USER,
            "/oauth2/applications/@me": _APPLICATION,
            "/gateway/bot": gateway,
        }
        return _json(routes[request.path])

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            if frame.json()["op"] == 2:
                self.identified.put_nowait(frame.json()["d"])
        return socket

    async def launch(self, **settings):
        """The real command, in a folder of its own, with only these settings."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DISCORD_", "SUPERDEAD_"))
        }
        home = {"HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder / "data")}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-W", "ignore", "-c", _LAUNCH, self.address),
            cwd=self.folder,
            env={**inherited, **home, **settings},
            stderr=asyncio.subprocess.PIPE,
        )
        self.processes.append(process)
        return process


@asynccontextmanager
async def open_loopback(folder):
    loopback = Loopback(folder)
    app = web.Application()
    app.router.add_get("/ws", loopback.gateway)
    app.router.add_route("*", "/{path:.*}", loopback.rest)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    loopback.address = f"127.0.0.1:{runner.addresses[0][1]}"
    try:
        async with asyncio.timeout(120):
            yield loopback
    finally:
        for process in loopback.processes:
            if process.returncode is None:
                process.kill()
                await process.wait()
        await runner.cleanup()
