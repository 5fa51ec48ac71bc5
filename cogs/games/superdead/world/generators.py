"""`/world`: a setting to start in, and people to fill it."""

import discord
from discord import app_commands

from bot.app.cog import Name
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards.generators import briefed
from rules.games.superdead.heroes.npcs import STAT_BLOCKS
from rules.games.superdead.world import generators
from rules.games.superdead.world.tables import ORGANIZATIONS, SETTINGS


class Generators(SuperDeadCog):
    world = app_commands.Group(name="world", description="Settings, NPCs and organizations")

    @world.command(description="Start off in one of the book's settings, with a map (GM)")
    @app_commands.describe(name="Leave it out to see your setting's factions again")
    @app_commands.choices(name=choices(list(SETTINGS)))
    async def setting(self, interaction: discord.Interaction, name: str | None = None) -> None:
        if name:
            await self.act(interaction, lambda play: generators.open_setting(play, name), GM_ONLY)
        else:
            await self.show(interaction, lambda play: briefed(generators.briefing(play)), GM_ONLY)

    @world.command(description="Roll up an NPC in secret, and keep them in /gm npc (GM)")
    @app_commands.describe(like="Any stat block unless you choose", name="Rolled unless you choose")
    @app_commands.choices(like=choices(list(STAT_BLOCKS)))
    async def npc(
        self, interaction: discord.Interaction, like: str | None = None, name: Name | None = None
    ) -> None:
        await self.act(interaction, lambda play: generators.npc(play, like, name), GM_ONLY)

    @world.command(description="Roll up an organization in secret (GM)")
    @app_commands.describe(kind="Rolled unless you choose")
    @app_commands.choices(kind=choices([each.name for each in ORGANIZATIONS]))
    async def organization(self, interaction: discord.Interaction, kind: str | None = None) -> None:
        await self.act(interaction, lambda play: generators.organization(play, kind), GM_ONLY)
