"""Servers, channels and people, and the form in which Discord sends each."""

import itertools
import time
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

import discord

from bot.api.permissions import FOR_VOICES, NEEDED

BOT = {"id": "42", "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
PERMISSIONS = str((NEEDED | FOR_VOICES | discord.Permissions(use_application_commands=True)).value)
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
    gone: set = field(default_factory=set, repr=False)  # the members who have left
    permissions: str = PERMISSIONS
    synced: dict = field(default_factory=dict, repr=False)  # its own commands

    @property
    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": self.permissions}
        return {
            "id": str(self.id),
            "name": self.name,
            "unavailable": False,
            "owner_id": "1",
            "member_count": 1,
            "roles": [everyone],
            "members": [{"user": BOT, "roles": [], "flags": 0, "joined_at": LONG_AGO}],
            "channels": [each.payload for each in self.channels if not each.parent],
            "threads": [each.payload for each in self.channels if each.parent and each.is_synced],
        }


@dataclass(eq=False)
class Channel:
    name: str
    guild: Guild | None = None
    reader: "Member | None" = None  # of a DM
    id: int = field(default_factory=snowflake)
    messages: deque = field(default_factory=deque, repr=False)  # private and deleted ones too
    webhooks: list = field(default_factory=list, repr=False)
    # The rest are a thread's.
    parent: "Channel | None" = None
    private: bool = False
    member_ids: set = field(default_factory=set)
    archived: bool = False
    locked: bool = False

    @property
    def shuts_out_the_bot(self):
        return self.private and int(BOT["id"]) not in self.member_ids

    @property
    def is_synced(self):
        return not (self.archived or self.shuts_out_the_bot)

    @property
    def payload(self):
        if self.reader:
            return {"id": str(self.id), "type": 1, "recipients": [self.reader.user]}
        place = {"guild_id": str(self.guild.id), "position": 0, "permission_overwrites": []}
        thread = self._thread if self.parent else {}
        return {"id": str(self.id), "type": 0, "name": self.name, **place, **thread}

    @property
    def _thread(self):
        state = {"archived": self.archived, "locked": self.locked}
        state |= {"auto_archive_duration": 1440, "archive_timestamp": LONG_AGO}
        return {
            "type": 12 if self.private else 11,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": len(self.member_ids),
            "thread_metadata": state,
        }

    def public(self, words=""):
        """The messages that everyone here was shown, with these words in them."""
        return [each for each in self.messages if not each.ephemeral and words in each.text]


@dataclass(eq=False)
class Member:
    """A person, who is in every server until they leave it."""

    name: str
    id: int = field(default_factory=snowflake)
    permissions: str = PERMISSIONS

    @cached_property
    def dm(self):
        return Channel(self.name, reader=self)

    @cached_property
    def user(self):
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "discriminator": "0",
            "avatar": None,
        }

    @property
    def membership(self):
        return {"roles": [], "flags": 0, "joined_at": LONG_AGO, "permissions": self.permissions}
