"""The road that a REST request takes: the token, latency, faults, rate limits, then its route."""

import asyncio
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from tests.support.loopback.limits import RateLimited
from tests.support.loopback.routes import PATHS, Routes
from tests.support.loopback.world import Channel, Refused, snowflake
from tests.support.pitfalls import complaints_about

TOKEN = "a.good.token"


@dataclass(eq=False, slots=True)
class Request:
    route: str
    path: Mapping
    query: Mapping
    body: dict | list
    channel: Channel | None


class Rest:
    def __init__(self, discord):
        self.latency = None  # a function that gives the seconds for one way of one request
        self.in_flight = set()
        self.responses = Counter()  # by route and status, which is None if it was dropped
        self.token = TOKEN
        self.complaints = []
        self.files = {}  # by id
        self._discord = discord
        self._routes = Routes(discord)

    def table(self):
        routes = [web.route(*path, partial(self._serve, route)) for route, path in PATHS.items()]
        return [*routes, web.get("/files/{id}", self._serve_file)]

    async def _serve_file(self, http):
        return web.Response(body=self.files[http.match_info["id"]])

    async def _serve(self, route, http):
        path = http.match_info
        if "token" not in path and http.headers.get("Authorization") != f"Bot {self.token}":
            return _response({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            body = await self._body(http)
        except ConnectionError:  # the sender died halfway through
            return web.Response(status=400)
        if isinstance(body, dict):
            self.complaints += complaints_about(body.get("data") or body)
        request = Request(route, path, http.query, body, self._routes.place(path, http.query, body))
        self.in_flight.add(request)
        try:
            await self._travel()
            lost = self.latency and http.transport is None  # it died with its sender
            response = None if lost else await self._through_faults(request)
            await self._travel()
        finally:
            self.in_flight.discard(request)
        self.responses[route, None if response is None else response.status] += 1
        if response is None and http.transport:
            http.transport.abort()
        return web.Response() if response is None else response

    async def _body(self, http):
        if http.content_type != "multipart/form-data":
            return json.loads(await http.read() or "{}")
        form = await http.post()
        body = json.loads(form["payload_json"])
        for attachment in body.get("data", body)["attachments"]:
            key, data = str(snowflake()), form[f"files[{attachment['id']}]"].file.read()
            self.files[key], url = data, f"http://{http.host}/files/{key}"
            attachment |= {"id": key, "size": len(data), "url": url, "proxy_url": url}
        return body

    async def _travel(self):
        if self.latency:
            await asyncio.sleep(self.latency())

    async def _through_faults(self, request):
        fault = self._discord.faults.strike(request.route, request.channel)
        if fault is None:
            return self._perform(request)
        response = self._perform(request) if fault.after else None
        match fault.kind:
            case "refuse":
                body = {"message": "A fault", "code": fault.code, "errors": fault.errors}
                return _response(body, fault.status)
            case "rate limit":
                limited = RateLimited(fault.seconds, "shared")
                return _response(limited.body, 429, limited.headers)
            case "stall":
                await fault.mended.wait()
                return response if fault.after else self._perform(request)
        return None

    def _perform(self, request):
        headers = {}
        try:
            if "token" not in request.path:
                sending = request.route in ("post", "edit", "delete")
                channel_id = request.path["channel"] if sending else None
                headers = self._discord.limits.admit(request.route, channel_id, request.path)
            body = getattr(self._routes, request.route)(request)
        except RateLimited as limited:
            return _response(limited.body, 429, limited.headers)
        except Refused as refused:
            return _response(refused.body, refused.status, headers)
        if body is None:
            return web.Response(status=204, headers=headers)
        return _response(body, 200, headers)


def _response(body, status, headers=None):
    # discord.py wants no charset after the type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
