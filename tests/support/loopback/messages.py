"""The messages that the bot has posted, edited and deleted."""

import re
import time
from dataclasses import dataclass, field

from tests.support.loopback.world import BOT, LONG_AGO, Channel, Refused, snowflake
from tests.support.pitfalls import mentioned

EPHEMERAL = 1 << 6
LOADING = 1 << 7

_PARTS = ("content", "embeds", "components", "attachments")
_RECENT = 10


@dataclass(eq=False, slots=True)
class Message:
    channel: Channel
    flags: int
    pinged: frozenset  # ids of members and roles, and "@here"
    nonce: str | None
    interaction_id: int | None  # of what it answers
    id: int = field(default_factory=snowflake)
    posted_at: float = field(default_factory=time.monotonic)
    versions: list = field(default_factory=list)  # as posted, then after each edit
    deleted: bool = False
    selected: str | None = None  # what its menu shows, until the message is redrawn
    author: dict = field(default_factory=lambda: BOT)
    # The rest are a webhook's.
    webhook: object = None
    speaker: str | None = None
    avatar: str | None = None

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def parts(self):
        return self.versions[-1] if self.versions else {}

    @property
    def text(self):
        return text(self.parts)

    @property
    def buttons(self):
        """Each label, with its id."""
        rows = self.parts.get("components", [])
        controls = (each for row in rows for each in row["components"])
        return {each["label"]: each["custom_id"] for each in controls if "label" in each}

    @property
    def menu(self):
        rows = self.parts.get("components", [])
        return next(each for row in rows for each in row["components"] if "options" in each)

    @property
    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 20 if self.interaction_id else 0,
            "author": self.author,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "flags": self.flags,
            "content": "",
            **self.parts,
            **(self._byline if self.webhook else {}),
        }

    @property
    def _byline(self):
        key = str(self.webhook.id)
        return {"webhook_id": key, "author": {**BOT, "id": key, "username": self.speaker}}

    def edit(self, body):
        if self.deleted:
            raise Refused(404, 10008, "Unknown Message")
        parts = {**self.parts, **{name: body[name] for name in _PARTS if name in body}}
        self.versions.append({name: part for name, part in parts.items() if part})
        self.flags &= ~LOADING
        self.selected = None
        if self.channel.private and not self.ephemeral:
            self.channel.member_ids |= mentioned(body.get("content"))

    def delete(self):
        if self.deleted:
            raise Refused(404, 10008, "Unknown Message")
        self.deleted = True


def text(parts):
    """All the words of one version of a message, without bold marks."""
    words = [parts.get("content")]
    for embed in parts.get("embeds", []):
        words += [embed.get("title"), embed.get("description")]
        words += [each["value"] for each in embed.get("fields", [])]
    return "\n".join(filter(None, words)).replace("**", "")


class Messages:
    def __init__(self, keep):
        self.nonce_window = 180  # seconds. Discord says only "a few minutes".
        self.repeats_dropped = 0
        self.by_id = {}
        self._keep = keep
        self._by_nonce = {}

    def __iter__(self):
        return iter(self.by_id.values())

    def __len__(self):
        return len(self.by_id)

    def post(self, channel, body):
        first = self._by_nonce.get(body.get("nonce")) if body.get("enforce_nonce") else None
        if first and time.monotonic() - first.posted_at < self.nonce_window:
            self.repeats_dropped += 1
            return first
        message = self.add(channel, body)
        if message.nonce:
            self._by_nonce[message.nonce] = message
        return message

    def add(self, channel, body, interaction_id=None):
        flags = body.get("flags") or 0
        message = Message(channel, flags, _pinged(body), body.get("nonce"), interaction_id)
        message.edit(body)
        message.flags = flags
        self.by_id[message.id] = message
        channel.messages.append(message)
        if not self._keep and len(channel.messages) > _RECENT:
            channel.messages.popleft().versions.clear()
        return message

    def find(self, channel, message_id):
        """A private reply can be reached only through its interaction."""
        message = self.by_id.get(int(message_id))
        if not message or message.channel is not channel or message.ephemeral:
            raise Refused(404, 10008, "Unknown Message")
        return message


def _pinged(body):
    content = body.get("content") or ""
    allowed = body.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
    parsed = allowed.get("parse", [])
    pinged = {"@here"} if "everyone" in parsed and re.search("@here|@everyone", content) else set()
    for kind, mention in (("users", r"<@(\d+)>"), ("roles", r"<@&(\d+)>")):
        named = set(map(int, re.findall(mention, content)))
        pinged |= named if kind in parsed else named & set(map(int, allowed.get(kind, [])))
    return frozenset(pinged)
