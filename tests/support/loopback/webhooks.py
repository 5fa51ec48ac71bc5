"""A channel's webhooks."""

import re
import secrets
from dataclasses import dataclass, field
from hashlib import md5

from tests.support.loopback.world import BOT, Channel, Refused, snowflake

A_CHANNEL = 15


@dataclass(eq=False)
class Webhook:
    channel: Channel
    name: str
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: f"webhook.{secrets.token_hex(16)}", repr=False)
    avatar: str | None = None  # as the data that was uploaded
    ours: bool = True

    @property
    def payload(self):
        maker = BOT if self.ours else {**BOT, "id": "43"}
        return {
            "id": str(self.id),
            "type": 1,
            "guild_id": str(self.channel.guild.id),
            "channel_id": str(self.channel.id),
            "name": self.name,
            "avatar": self.avatar and md5(self.avatar.encode(), usedforsecurity=False).hexdigest(),
            "user": maker,
            "application_id": maker["id"],
            **({"token": self.token} if self.ours else {}),
        }

    def wear(self, avatar):
        if not re.match(r"data:image/(png|jpeg|gif);base64,", avatar):
            raise Refused(400, 50035, "Invalid image data")
        self.avatar = avatar

    def post(self, messages, channel, body):
        """It has no nonce, so a repeat is another message."""
        name = body.get("username") or self.name
        if re.search("clyde|discord", name, re.IGNORECASE) or len(body.get("content") or "") > 2000:
            raise Refused(400, 50035, "Invalid Form Body")
        if channel.locked:
            raise Refused(403, 160005, "Thread is locked")
        channel.archived = False
        message = messages.add(channel, body)
        message.webhook, message.speaker = self, name
        message.avatar = body.get("avatar_url") or self.avatar
        return message
