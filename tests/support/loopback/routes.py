"""What each REST request does. A method returns the response's body, or None for no content."""

import time

from tests.support.loopback.world import BOT, LONG_AGO, Refused, snowflake

_ORIGINAL = "/webhooks/{application}/{token}/messages/@original"
PATHS = {
    "me": ("GET", "/users/@me"),
    "application": ("GET", "/oauth2/applications/@me"),
    "gateway": ("GET", "/gateway/bot"),
    "commands": ("GET", "/applications/{application}/commands"),
    "sync": ("PUT", "/applications/{application}/commands"),
    "server_commands": ("GET", "/applications/{application}/guilds/{guild}/commands"),
    "server_sync": ("PUT", "/applications/{application}/guilds/{guild}/commands"),
    "user": ("GET", "/users/{member}"),
    "guild": ("GET", "/guilds/{guild}"),
    "member": ("GET", "/guilds/{guild}/members/{member}"),
    "channel": ("GET", "/channels/{channel}"),
    "thread_member": ("GET", "/channels/{channel}/thread-members/{member}"),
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
        return {"id": BOT["id"], "name": "bot", "owner": BOT, **blank, **self._discord.application}

    def gateway(self, _request):
        gateway = self._discord.gateway
        limit = {"total": 1000, "remaining": gateway.logins_left, "max_concurrency": 1}
        limit["reset_after"] = gateway.logins_reset_in * 1000
        return {"url": gateway.url, "shards": 1, "session_start_limit": limit}

    def commands(self, _request):
        return self._discord.commands

    def user(self, request):
        return self._discord.members[int(request.path["member"])].user

    def guild(self, request):
        return self._guild(request).payload

    def member(self, request):
        guild, key = self._guild(request), request.path["member"]
        if key == BOT["id"]:
            return guild.payload["members"][0]
        member = self._discord.members.get(int(key))
        if member is None or member in guild.gone:
            raise Refused(404, 10007, "Unknown Member")
        return {**member.membership, "user": member.user}

    def channel(self, request):
        return _channel(request).payload

    def thread_member(self, request):
        thread, key = _channel(request), request.path["member"]
        if int(key) not in thread.member_ids:
            raise Refused(404, 10007, "Unknown Member")
        return {"id": str(thread.id), "user_id": key, "join_timestamp": LONG_AGO, "flags": 0}

    def sync(self, request):
        self._discord.synced = _overwritten(self._discord.synced, request.body)
        return self._discord.commands

    def server_commands(self, request):
        return list(self._guild(request).synced.values())

    def server_sync(self, request):
        guild = self._guild(request)
        guild.synced = _overwritten(guild.synced, request.body, guild_id=str(guild.id))
        return self.server_commands(request)

    def open_dm(self, request):
        if request.channel is None:
            raise Refused(400, 50033, "Invalid Recipient(s)")
        return request.channel.payload

    def post(self, request):
        channel = _channel(request)
        if channel.locked:
            raise Refused(403, 160005, "Thread is locked")
        channel.archived = False
        return self._discord.messages.post(channel, request.body).payload

    def edit(self, request):
        message = self._discord.messages.find(_channel(request), request.path["message"])
        if message.channel.archived:
            raise Refused(400, 50083, "Thread is archived")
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

    def _guild(self, request):
        for guild in self._discord.guilds:
            if str(guild.id) == request.path["guild"]:
                return guild
        raise Refused(404, 10004, "Unknown Guild")

    def _answered(self, request):
        interaction = self._discord.interactions.get(request.path["token"])
        if interaction is None or interaction.acknowledged_at is None:
            raise Refused(404, 10015, "Unknown Webhook")
        if time.monotonic() - interaction.dispatched_at > self._discord.token_life:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return interaction


def _overwritten(synced, commands, **place):
    """A command that keeps its name keeps its id."""
    ids = {name: each["id"] for name, each in synced.items()}
    place["application_id"] = BOT["id"]
    return {
        each["name"]: {**each, **place, "id": ids.get(each["name"]) or str(snowflake())}
        for each in commands
    }


def _channel(request):
    if request.channel is None:
        raise Refused(404, 10003, "Unknown Channel")
    if request.channel.shuts_out_the_bot:
        raise Refused(403, 50001, "Missing Access")
    return request.channel
