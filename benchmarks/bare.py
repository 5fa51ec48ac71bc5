"""A bot that is only discord.py: it answers any command with one fixed card, at the stand-in."""

import sys

import discord

from tests.support.loopback.redirect import confine
from tests.support.loopback.rest import TOKEN


class Bare(discord.AutoShardedClient):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        embed = discord.Embed(title="Volt surges Lightning: 5", description="🎲 7 4 2 9\n" * 4)
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Why?"))
        view.stop()
        await interaction.response.send_message(embed=embed, view=view)


if __name__ == "__main__":
    confine(int(sys.argv[1]))
    Bare(intents=discord.Intents(guilds=True)).run(TOKEN, log_handler=None)
