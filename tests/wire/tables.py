"""A campaign on the stand-in, with a channel and people of its own."""

import asyncio
import re

_QUIET = """
SELECT NOT EXISTS (
    SELECT * FROM delivery JOIN campaign ON campaign.id = campaign_id
    WHERE campaign.channel_id = ?1 AND due_at IS NOT NULL
) AND NOT EXISTS (
    SELECT * FROM timer WHERE channel_id = ?1 AND due_at < datetime('now', '+30 seconds')
)
"""


class WireTable:
    def __init__(self, discord, name, heroes):
        self.discord = discord
        self.channel = discord.channel(name)
        self.thread = discord.thread(self.channel)
        self.gm = discord.member(f"the GM of {name}")
        self.players = [discord.member(hero) for hero in heroes]  # each named for their hero
        self.volt = self.players[0]
        self.everyone = {member.id for member in [self.gm, *self.players]}

    def send(self, member, command, **options):
        return self.discord.send(member, self.channel, command, **options)

    async def run(self, member, command, **options):
        return await self.discord.run(member, self.channel, command, **options)

    async def seen(self, words, channel=None):
        """The first message with these words, once there is one."""
        return (await self.discord.until(lambda: (channel or self.channel).public(words)))[0]

    def is_quiet(self):
        """Nothing is owed, and no timer is near."""
        return self.discord.sql(_QUIET, self.channel.id) == [(1,)]

    async def quiet(self):
        await self.discord.until(self.is_quiet)

    def entries(self, interaction):
        query = "SELECT count(*) FROM journal WHERE interaction_id = ?"
        return self.discord.sql(query, interaction.id)[0][0]


async def open_table(discord, name="table", heroes=("Volt",)):
    table = WireTable(discord, name, heroes)
    await table.run(table.gm, "campaign start", name="Fellsmore")
    await table.seen("Your secrets will arrive here", table.gm.dm)
    for player in table.players:
        await table.run(player, "character random", name=player.name)
    await discord.until(lambda: table.channel.guild.synced)
    await table.quiet()
    return table


async def at_once(discord, play, cases):
    """Plays each case at a table of its own, so that their waits for a retry overlap."""

    async def one(name):
        try:
            await play(await open_table(discord, name), cases[name])
        except Exception as error:
            error.add_note(f"The case: {name}")
            raise

    async with asyncio.TaskGroup() as group:
        for name in cases:
            group.create_task(one(name))


def errors_in(log):
    return re.findall(r"^.*(?:ERROR|CRITICAL|Traceback).*$", log, re.MULTILINE)
