"""`/world`: a setting to start in, and people to fill it."""

import discord
from discord import app_commands

from bot.app.handlers import acts
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards.generators import briefed
from cogs.kit.options import Name
from rules.core.events import Event
from rules.games.superdead.director import prepared
from rules.games.superdead.heroes.npcs import STAT_BLOCKS
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import generators
from rules.games.superdead.world.tables import ORGANIZATIONS


class Generators(SuperDeadCog):
    world = app_commands.Group(name="world", description="Settings, NPCs and organizations")

    @world.command(description="Start off in one of the book's settings, with a map (GM)")
    @app_commands.describe(name="Leave it out to see your setting's factions again")
    @app_commands.choices(name=choices(prepared.OPENINGS))
    async def setting(self, interaction: discord.Interaction, name: str | None = None) -> None:
        if name:
            await self.act(interaction, lambda play: prepared.begin(play, name), GM_ONLY)
        else:
            await self.show(interaction, lambda play: briefed(generators.briefing(play)), GM_ONLY)

    @world.command(description="Roll up an NPC in secret, and keep them in /gm npc (GM)")
    @app_commands.describe(like="Any stat block unless you choose", name="Rolled unless you choose")
    @app_commands.choices(like=choices(list(STAT_BLOCKS)))
    @acts(GM_ONLY)
    def npc(
        self, play: SuperPlay, like: str | None = None, name: Name | None = None
    ) -> list[Event]:
        return generators.npc(play, like, name)

    @world.command(description="Roll up an organization in secret (GM)")
    @app_commands.describe(kind="Rolled unless you choose")
    @app_commands.choices(kind=choices([each.name for each in ORGANIZATIONS]))
    @acts(GM_ONLY)
    def organization(self, play: SuperPlay, kind: str | None = None) -> list[Event]:
        return generators.organization(play, kind)
