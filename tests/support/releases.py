"""A released version's database, with the Discord server that it was played in."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

from simcord.results import ResponseMessage

from tests.support.table import Seat, Table

RELEASES = sorted(each.parent for each in Path(__file__).parents[1].glob("released/*/discord.json"))
# Each game's channel is named for it. These are played from Volt's seat and from Brick's.
HEROES = {
    "superdead": ("Volt", "Brick"),
    "squad": ("Ada", "Bo"),
    "armies": ("Ada", "Bo"),
    "undead": ("Vesper", "Grist"),
}


class OldTable(Table):
    def __init__(self, release, database):
        super().__init__(database)
        self.kept = json.loads((release / "discord.json").read_text())
        self.dice.free = True
        self.env.backend.advance_clock(self.kept["seconds"])

    def _with_id(self, snowflake):
        return patch.object(self.env.backend, "snowflake", side_effect=[snowflake])

    def stand_up(self):
        # Whatever happens from here on must not be given one of the old ids.
        self.env.backend.advance_clock(0.001)
        self.guild = self.env.create_guild("Survivors", id=self.kept["guild"])
        self.channels = {}
        for name, channel_id in self.kept["channels"].items():
            with self._with_id(channel_id):
                self.channels[name] = self.guild.create_text_channel(name)
        self.members = {}
        for name, (user_id, dm_id) in self.kept["people"].items():
            with self._with_id(user_id):
                user = self.env.create_user(name)
            with self._with_id(dm_id):
                assert user.dm_channel.id == dm_id
            self.members[name] = self.guild.add_member(user)
        for message in self.kept["messages"]:
            with self._with_id(message["id"]):
                self.post_again(message)
        self.sit_in("lobby")

    def post_again(self, message):
        backend = self.env.backend
        fields = {key: value for key, value in message.items() if key != "id"}
        posted = backend.create_message(author_id=backend.bot_user.id, broadcast=False, **fields)
        return ResponseMessage(self.env, posted)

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
