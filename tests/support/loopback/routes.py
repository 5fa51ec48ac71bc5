"""What each REST request does. A method returns the response's body, or None for no content."""

import time

from discord import Permissions

from tests.support.loopback.webhooks import A_CHANNEL, Webhook
from tests.support.loopback.world import BOT, LONG_AGO, Refused, snowflake

_ORIGINAL = "/webhooks/{application}/{token}/messages/@original"
_WEBHOOK = r"/webhooks/{webhook}/{token:webhook\.\w+}"  # an interaction's token starts otherwise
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
    "history": ("GET", "/channels/{channel}/messages"),
    "webhooks": ("GET", "/channels/{channel}/webhooks"),
    "create_webhook": ("POST", "/channels/{channel}/webhooks"),
    "get_webhook": ("GET", _WEBHOOK),
    "modify_webhook": ("PATCH", _WEBHOOK),
    "speak": ("POST", _WEBHOOK),
    "edit_spoken": ("PATCH", f"{_WEBHOOK}/messages/{{message}}"),
    "delete_spoken": ("DELETE", f"{_WEBHOOK}/messages/{{message}}"),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback"),
    "follow_up": ("POST", "/webhooks/{application}/{token}"),
    "get_original": ("GET", _ORIGINAL),
    "edit_original": ("PATCH", _ORIGINAL),
    "delete_original": ("DELETE", _ORIGINAL),
}


class Routes:
    def __init__(self, discord):
        self._discord = discord

    def place(self, path, query, body):
        """The channel that a request concerns, if there is one."""
        discord = self._discord
        if "channel" in path:
            return discord.channels.get(int(path["channel"]))
        if webhook := discord.webhooks.get(path.get("token")):
            return discord.channels.get(int(query.get("thread_id", webhook.channel.id)))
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
        if message.webhook:
            raise Refused(403, 50005, "Cannot edit a message authored by another user")
        return self._edited(message, request)

    def _edited(self, message, request):
        if message.channel.archived:
            raise Refused(400, 50083, "Thread is archived")
        message.edit(request.body)
        return message.payload

    def delete(self, request):
        message = self._discord.messages.find(_channel(request), request.path["message"])
        if message.webhook:
            _require(message.channel, "manage_messages")
        message.delete()

    def history(self, request):
        """Newest first, and without the words, as for a bot with no intent to read them."""
        channel, after = _channel(request), int(request.query["after"])
        if not Permissions(int(channel.guild.permissions)).read_message_history:
            return []
        standing = [each for each in channel.public() if each.id > after and not each.deleted]
        page = standing[: int(request.query["limit"])]
        blank = {"content": "", "embeds": [], "components": [], "attachments": []}
        return [each.payload | blank for each in reversed(page)]

    def webhooks(self, request):
        return [each.payload for each in _with_webhooks(request).webhooks]

    def create_webhook(self, request):
        channel = _with_webhooks(request)
        if len(channel.webhooks) >= A_CHANNEL:
            raise Refused(400, 30007, "Maximum number of webhooks reached")
        channel.webhooks.append(webhook := Webhook(channel, request.body["name"]))
        self._discord.webhooks[webhook.token] = webhook
        return webhook.payload

    def get_webhook(self, request):
        """By its token, which needs no permission."""
        return {
            key: value for key, value in self._webhook(request).payload.items() if key != "user"
        }

    def modify_webhook(self, request):
        (webhook := self._webhook(request)).wear(request.body["avatar"])
        return webhook.payload

    def speak(self, request):
        message = self._webhook(request).post(self._discord.messages, request.channel, request.body)
        return message.payload if request.query.get("wait") in ("1", "true") else None

    def edit_spoken(self, request):
        return self._edited(self._spoken(request), request)

    def delete_spoken(self, request):
        self._spoken(request).delete()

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

    def _webhook(self, request):
        webhook, channel = self._discord.webhooks.get(request.path["token"]), request.channel
        if webhook is None or webhook not in webhook.channel.webhooks:
            raise Refused(404, 10015, "Unknown Webhook")
        if channel is None or webhook.channel not in (channel, channel.parent):
            raise Refused(400, 10003, "Unknown Channel")
        return webhook

    def _spoken(self, request):
        """A message in a thread is found only with `thread_id`."""
        webhook = self._webhook(request)
        message = self._discord.messages.find(request.channel, request.path["message"])
        if message.webhook is not webhook:
            raise Refused(404, 10008, "Unknown Message")
        return message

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


def _require(channel, permission):
    if not getattr(Permissions(int(channel.guild.permissions)), permission):
        raise Refused(403, 50013, "Missing Permissions")


def _with_webhooks(request):
    """A thread has none of its own."""
    if (channel := _channel(request)).parent:
        raise Refused(404, 10003, "Unknown Channel")
    _require(channel, "manage_webhooks")
    return channel


def _channel(request):
    if request.channel is None:
        raise Refused(404, 10003, "Unknown Channel")
    if request.channel.shuts_out_the_bot:
        raise Refused(403, 50001, "Missing Access")
    return request.channel
