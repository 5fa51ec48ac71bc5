"""What the world brings to a scene: fortune, compels, clocks and adventurers."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY
from cogs.games.undead.cog import Note, Tier, UndeadCog, undead
from rules.campaigns import characters
from rules.games.undead.heroes import adventurers, compels
from rules.games.undead.model.book import Impulse
from rules.games.undead.rolls import rolls
from rules.games.undead.world import clocks


class Scenes(UndeadCog):
    @undead.command(description="Leave something to chance")
    @app_commands.describe(dice="How good the odds are", question="What it decides", rolled=ROLLED)
    async def fortune(
        self,
        interaction: discord.Interaction,
        dice: Range[int, 0, 10],
        question: Note | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(interaction, lambda play: rolls.fortune(play, dice, question), rolled=rolled)

    @undead.command(description="Press an impulse on someone (GM)")
    @app_commands.describe(impulse="Which", character="Who feels it", urge="What it asks of them")
    async def compel(
        self,
        interaction: discord.Interaction,
        impulse: Impulse,
        character: Name,
        urge: Note | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: compels.compel(characters.find(play, character), impulse, urge),
            GM_ONLY,
        )

    @undead.command(description="Start a clock or a ritual, or change one")
    @app_commands.describe(
        name="Which clock",
        size="Start one with this many segments",
        tier="Start a ritual of this tier",
        ticks="To add or take off",
        met="One of the ritual's requirements is met",
        remove="Abandon it",
    )
    async def clock(
        self,
        interaction: discord.Interaction,
        name: Name,
        size: Range[int, 1, 12] | None = None,
        tier: Tier | None = None,
        ticks: Range[int, -12, 12] = 0,
        met: bool = False,
        remove: bool = False,
    ) -> None:
        await self.act(
            interaction,
            lambda play: clocks.change(play, name, size, tier, ticks, met=met, remove=remove),
        )

    @undead.command(description="Bring on an adventurer, wound them, or roll their defense (GM)")
    @app_commands.describe(
        name="A new name makes one",
        slashes="Two to a heart",
        defend="Roll their tier",
        rolled=ROLLED,
    )
    async def adventurer(
        self,
        interaction: discord.Interaction,
        name: Name,
        slashes: Range[int, -10, 10] = 0,
        defend: bool = False,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda p: adventurers.face(p, name, slashes, defend=defend),
            GM_ONLY,
            rolled,
        )

    @autocomplete(adventurer, "name")
    async def adventurer_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, adventurers.names, GM_ONLY)

    @autocomplete(clock, "name")
    async def clock_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.running_clocks(interaction, typed)

    @autocomplete(compel, "character")
    async def compelled(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
