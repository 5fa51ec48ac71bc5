"""Servers, channels and people, and the form in which Discord sends each."""

import itertools
import time
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

import discord

from bot.permissions import NEEDED

BOT = {"id": "42", "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
PERMISSIONS = str((NEEDED | discord.Permissions(use_application_commands=True)).value)
LONG_AGO = "2020-01-01T00:00:00+00:00"

_counter = itertools.count()


def snowflake():
    milliseconds = int(time.time() * 1000) - discord.utils.DISCORD_EPOCH
    return milliseconds << 22 | next(_counter) % (1 << 22)


class Refused(Exception):
    """One of Discord's error responses."""

    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass(eq=False)
class Guild:
    name: str
    id: int = field(default_factory=snowflake)
    channels: list = field(default_factory=list, repr=False)

    @property
    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": PERMISSIONS}
        return {
            "id": str(self.id),
            "name": self.name,
            "unavailable": False,
            "owner_id": "1",
            "member_count": 1,
            "roles": [everyone],
            "members": [{"user": BOT, "roles": [], "flags": 0, "joined_at": LONG_AGO}],
            "channels": [channel.payload for channel in self.channels],
        }


@dataclass(eq=False)
class Channel:
    name: str
    guild: Guild | None = None
    reader: "Member | None" = None  # of a DM
    id: int = field(default_factory=snowflake)
    messages: deque = field(default_factory=deque, repr=False)  # private and deleted ones too

    @cached_property
    def payload(self):
        if self.reader:
            return {"id": str(self.id), "type": 1, "recipients": [self.reader.user]}
        place = {"guild_id": str(self.guild.id), "position": 0, "permission_overwrites": []}
        return {"id": str(self.id), "type": 0, "name": self.name, **place}

    def public(self, words=""):
        """The messages that everyone here was shown, with these words in them."""
        return [each for each in self.messages if not each.ephemeral and words in each.text]


@dataclass(eq=False)
class Member:
    """A person, who is in every server."""

    name: str
    id: int = field(default_factory=snowflake)

    @cached_property
    def dm(self):
        return Channel(self.name, reader=self)

    @cached_property
    def user(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    @cached_property
    def membership(self):
        return {"roles": [], "flags": 0, "joined_at": LONG_AGO, "permissions": PERMISSIONS}
