"""A released version's database, with the Discord server that it was played in."""

import json
import shutil
from contextlib import asynccontextmanager
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

import pytest
from discord import InteractionType, MessageFlags
from simcord.backend.models import Interaction
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from tests.support.table import Seat, Table, labels

RELEASES = sorted(
    (each.parent for each in Path(__file__).parents[1].glob("released/*/discord.json")),
    key=lambda folder: [int(part) for part in folder.name.split(".")],
)
# Each game's channel is named for it. These are played from Volt's seat and from Brick's.
HEROES = {
    "superdead": ("Volt", "Brick"),
    "squad": ("Ada", "Bo"),
    "armies": ("Ada", "Bo"),
    "undead": ("Vesper", "Grist"),
}
# No card has these any more, so they are given as 0.2.0 posted them: with their arguments.
RETIRED = {"gm.screen": "", "supplies.place": "2,gasoline"}
# After one of these, other buttons would have less to do.
ENDINGS = ("session.pause", "story.take_over", "campaign.delete", "privacy.erase")


def each_of(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


def action_of(control):
    return control["custom_id"].split(":")[1]


def controls_in(kept):
    return [each for each in walk_components(kept["components"]) if "custom_id" in each]


def holding(table, label, channel=None):
    return [each for each in table.messages(channel) if label in labels(each)][-1]


def with_id(table, snowflake):
    return patch.object(table.env.backend, "snowflake", side_effect=[snowflake])


def put_back(table, kept):
    """A message as it once was, under its own id."""
    backend = table.env.backend
    fields = deepcopy({key: value for key, value in kept.items() if key != "id"})
    with with_id(table, kept["id"]):
        posted = backend.create_message(author_id=backend.bot_user.id, broadcast=False, **fields)
    return ResponseMessage(table.env, posted)


def hand_for(table, kept, otherwise):
    """Whoever alone can see this message, if it is private."""
    members = {seat.id: seat.member for seat in (table.gm, table.volt, table.brick)}
    if readers := table.env.backend.get_channel(kept["channel_id"]).recipient_ids:
        return members[readers[0]].user
    if MessageFlags.ephemeral.flag & kept["flags"]:
        return members[int(kept["interaction_metadata"]["user"]["id"])]
    return otherwise


async def use(hand, message, control):
    """Press a button, or pick from a menu."""
    if "options" not in control:
        return await hand.click(message, custom_id=control["custom_id"])
    values = [each["value"] for each in control["options"][: control["min_values"] or 1]]
    return await hand.select(message, values, custom_id=control["custom_id"])


async def fill_in(hand, asked):
    """Submit a form with what it suggests."""
    answers = {
        each["custom_id"]: [each["options"][0]["value"]]
        if "options" in each
        else (each.get("value") or each.get("placeholder") or "2")[: each["max_length"]]
        for each in controls_in(asked.modal)
    }
    return await hand.submit_modal(asked, answers)


class OldTable(Table):
    def __init__(self, release, database):
        super().__init__(database)
        self.kept = json.loads((release / "discord.json").read_text())
        self.dice.free = True
        self.env.backend.advance_clock(self.kept["seconds"])

    def stand_up(self):
        # Whatever happens from here on must not be given one of the old ids.
        self.env.backend.advance_clock(0.001)
        self.guild = self.env.create_guild("Survivors", id=self.kept["guild"])
        self.channels = {}
        for name, channel_id in self.kept["channels"].items():
            with with_id(self, channel_id):
                self.channels[name] = self.guild.create_text_channel(name)
        self.members = {}
        for name, (user_id, dm_id) in self.kept["people"].items():
            with with_id(self, user_id):
                user = self.env.create_user(name)
            with with_id(self, dm_id):
                assert user.dm_channel.id == dm_id
            self.members[name] = self.guild.add_member(user)
        for name, (thread_id, parent_id) in self.kept.get("threads", {}).items():
            with with_id(self, thread_id):
                self.env.backend.create_thread(
                    parent_id, name, self.members["gm"].id, broadcast=False
                )
        self.channels |= {
            thread.name: thread for each in self.channels.values() for thread in each.threads
        }
        for message in self.kept["messages"]:
            put_back(self, message)
        self.sit_in("lobby")

    async def submit_again(self, kept):
        """A form that was still open when the release stopped."""
        backend = self.env.backend
        member = next(each for each in self.members.values() if each.id == kept["user_id"])
        guild_id = backend.get_channel(kept["channel_id"]).guild_id
        asked = Interaction(
            id=backend.snowflake(),
            token="",
            type=InteractionType.component.value,
            channel_id=kept["channel_id"],
            guild_id=guild_id,
            user_id=member.id,
            source_message_id=kept["pressed"] and put_back(self, kept["pressed"]).id,
            modal=kept["form"],
        )
        hand = member if guild_id else member.user
        return await fill_in(hand, InteractionResult(self.env, asked))

    def sit_in(self, name):
        self.channel = self.channels[name]
        self.gm, self.volt, self.brick = (
            Seat(self, self.members[each], self.channel) for each in ["gm", "volt", "brick"]
        )


def copy_of(release, folder):
    return Path(shutil.copy(release / "superdead.db", folder))


@asynccontextmanager
async def reopen(release, database):
    """Today's bot, at the moment when that release's stopped."""
    table = OldTable(release, database)
    table.stand_up()
    async with table.env.running():
        yield table
    table.check_manners()
