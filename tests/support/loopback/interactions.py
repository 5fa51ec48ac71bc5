"""One command or press, from its dispatch to its last follow-up."""

import asyncio
import secrets
import time

from discord import InteractionResponseType as Response

from tests.support.loopback.messages import EPHEMERAL, LOADING
from tests.support.loopback.world import BOT, PERMISSIONS, Refused, snowflake


class Interaction:
    def __init__(self, kind, name, member, channel, data, deadline, pressed=None):
        self.kind, self.name, self.member, self.channel = kind, name, member, channel
        self.data, self.pressed = data, pressed
        self.id, self.token = snowflake(), f"interaction.{secrets.token_hex(16)}"
        self.dispatched_at, self.acknowledged_at = time.monotonic(), None
        self.expires_at = self.dispatched_at + deadline
        self.deferred = False
        self.original = None  # the message that it posted or updated
        self.follow_ups = []
        self.choices = self.form = None
        self._progress = None

    def __repr__(self):
        return f"<{self.name} by {self.member.name} in {self.channel.name}, {self.id}>"

    @property
    def payload(self):
        guild, member = self.channel.guild, self.member
        if guild:
            who = {"guild_id": str(guild.id), "member": {**member.membership, "user": member.user}}
        else:
            who = {"user": member.user}
        return {
            "id": str(self.id),
            "application_id": BOT["id"],
            "type": self.kind.value,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload,
            "context": 0 if guild else 1,
            "app_permissions": guild.permissions if guild else PERMISSIONS,
            "attachment_size_limit": 10 << 20,
            **who,
            **({"message": self.pressed.payload} if self.pressed else {}),
        }

    async def acknowledged(self):
        """Waits, until the deadline at most, to say whether it was."""
        try:
            async with asyncio.timeout(self.expires_at - time.monotonic()):
                while self.acknowledged_at is None:
                    await self._next_step()
        except TimeoutError:
            pass
        return self.acknowledged_at is not None

    async def answer(self):
        """The message that answers it, once that has stopped thinking."""
        assert await self.acknowledged(), f"{self} was not acknowledged in time"
        while self.original and self.original.flags & LOADING:
            await self._next_step()
        return self.original

    async def _next_step(self):
        self._progress = self._progress or asyncio.Event()
        await self._progress.wait()

    def _advance(self):
        if self._progress:
            self._progress.set()
            self._progress = None

    def acknowledge(self, messages, body):
        """Returns what Discord sends back when asked `with_response`."""
        if self.acknowledged_at is not None:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() > self.expires_at:
            raise Refused(404, 10062, "Unknown interaction")
        self._respond(messages, Response(body["type"]), body.get("data") or {})
        self.acknowledged_at = time.monotonic()
        self._advance()
        about, resource = {"id": str(self.id), "type": self.kind.value}, {"type": body["type"]}
        if self.original:
            about["response_message_id"] = str(self.original.id)
            about["response_message_loading"] = bool(self.original.flags & LOADING)
            about["response_message_ephemeral"] = self.original.ephemeral
        if Response(body["type"]) in (Response.channel_message, Response.message_update):
            resource["message"] = self.original.payload
        return {"interaction": about, "resource": resource}

    def _respond(self, messages, how, data):
        match how:
            case Response.channel_message:
                self.original = messages.add(self.channel, data, self.id)
            case Response.deferred_channel_message:
                flags = data.get("flags", 0) & EPHEMERAL | LOADING
                self.original = messages.add(self.channel, {"flags": flags}, self.id)
                self.deferred = True
            case Response.deferred_message_update:
                self.original = self.pressed
            case Response.message_update:
                self.pressed.edit(data)
                self.original = self.pressed
            case Response.autocomplete_result:
                self.choices = {choice["name"]: choice["value"] for choice in data["choices"]}
            case Response.modal:
                self.form = data

    def follow_up(self, messages, body):
        """Discord has deprecated filling a deferred answer this way, so here it is gone."""
        if self.original and self.original.flags & LOADING:
            raise Refused(400, 50035, "Edit the original response")
        self.follow_ups.append(messages.add(self.channel, body, self.id))
        self._advance()
        return self.follow_ups[-1]

    def standing_original(self):
        if self.original is None or self.original.deleted:
            raise Refused(404, 10008, "Unknown Message")
        return self.original

    def edit_original(self, body):
        self.standing_original().edit(body)
        self._advance()
        return self.original
