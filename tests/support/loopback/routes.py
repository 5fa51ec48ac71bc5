"""What each REST request does. A method returns the response's body, or None for no content."""

import time

from tests.support.loopback.world import BOT, Refused, snowflake

_ORIGINAL = "/webhooks/{application}/{token}/messages/@original"
PATHS = {
    "me": ("GET", "/users/@me"),
    "application": ("GET", "/oauth2/applications/@me"),
    "gateway": ("GET", "/gateway/bot"),
    "sync": ("PUT", "/applications/{application}/commands"),
    "open_dm": ("POST", "/users/@me/channels"),
    "post": ("POST", "/channels/{channel}/messages"),
    "edit": ("PATCH", "/channels/{channel}/messages/{message}"),
    "delete": ("DELETE", "/channels/{channel}/messages/{message}"),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback"),
    "follow_up": ("POST", "/webhooks/{application}/{token}"),
    "get_original": ("GET", _ORIGINAL),
    "edit_original": ("PATCH", _ORIGINAL),
    "delete_original": ("DELETE", _ORIGINAL),
}


class Routes:
    def __init__(self, discord):
        self._discord = discord

    def place(self, path, body):
        """The channel that a request concerns, if there is one."""
        discord = self._discord
        if "channel" in path:
            return discord.channels.get(int(path["channel"]))
        if interaction := discord.interactions.get(path.get("token")):
            return interaction.channel
        if "recipient_id" in body and (member := discord.members.get(int(body["recipient_id"]))):
            return member.dm
        return None

    def me(self, _request):
        return BOT

    def application(self, _request):
        blank = {"description": "", "icon": None, "verify_key": "", "bot_require_code_grant": False}
        return {"id": BOT["id"], "name": "bot", "owner": BOT, "bot_public": True, **blank}

    def gateway(self, _request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._discord.gateway.url, "shards": 1, "session_start_limit": limit}

    def sync(self, request):
        self._discord.synced = {
            each["name"]: {**each, "id": str(snowflake()), "application_id": BOT["id"]}
            for each in request.body
        }
        return self._discord.commands

    def open_dm(self, request):
        if request.channel is None:
            raise Refused(400, 50033, "Invalid Recipient(s)")
        return request.channel.payload

    def post(self, request):
        return self._discord.messages.post(_channel(request), request.body).payload

    def edit(self, request):
        message = self._discord.messages.find(_channel(request), request.path["message"])
        message.edit(request.body)
        return message.payload

    def delete(self, request):
        self._discord.messages.find(_channel(request), request.path["message"]).delete()

    def callback(self, request):
        interaction = self._discord.interactions.get(request.path["token"])
        if interaction is None:
            raise Refused(404, 10062, "Unknown interaction")
        response = interaction.acknowledge(self._discord.messages, request.body)
        return response if request.query.get("with_response") in ("1", "true") else None

    def follow_up(self, request):
        return self._answered(request).follow_up(self._discord.messages, request.body).payload

    def get_original(self, request):
        return self._answered(request).standing_original().payload

    def edit_original(self, request):
        return self._answered(request).edit_original(request.body).payload

    def delete_original(self, request):
        self._answered(request).standing_original().delete()

    def _answered(self, request):
        interaction = self._discord.interactions.get(request.path["token"])
        if interaction is None or interaction.acknowledged_at is None:
            raise Refused(404, 10015, "Unknown Webhook")
        if time.monotonic() - interaction.dispatched_at > self._discord.token_life:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return interaction


def _channel(request):
    if request.channel is None:
        raise Refused(404, 10003, "Unknown Channel")
    return request.channel
