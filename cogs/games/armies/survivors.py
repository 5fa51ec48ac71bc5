"""The builder, relationships and spending XP."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.ui.controls import Form, Press
from cogs.games.armies.cards import builder
from cogs.games.armies.cog import ArmiesCog, Label, armies, with_usual_options
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.armies.heroes import advancement, creation, relationships, skills
from rules.games.armies.model.book import MAX_RATING, METERS, Stat
from rules.games.armies.model.state import ArmiesPlay


class Survivors(ArmiesCog):
    @on_press("armies.ask_stats")
    async def ask_stats(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction, lambda play: builder.stats_form(creation.level(play), press.args)
        )

    @on_press("armies.make")
    async def make(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: creation.make(play, choose(press.args, METERS, "meter"), press.values),
        )

    @on_press("armies.ask_skills")
    async def ask_skills(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: ArmiesPlay) -> Form:
            survivor = creation.unfinished(characters.acting_id(play, press.args))
            return builder.skills_form(creation.level(play), survivor)

        await self.show(interaction, form)

    @on_press("armies.finish")
    async def finish(self, interaction: discord.Interaction, press: Press) -> None:
        def spend(play: ArmiesPlay) -> list[Event]:
            return creation.finish(play, characters.acting_id(play, press.args), press.values)

        await self.act(interaction, spend)

    @on_press("armies.paper")
    async def type_in(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: creation.type_in(play, press.values))

    @with_usual_options
    @armies.command(description="Name a feeling about another survivor, or move its points")
    @app_commands.rename(source="from")
    @app_commands.describe(
        feeling="A new one, or one that you have",
        points="Its new total. 0 drops it",
        about="Whom a new one is about",
        source="A feeling to take the points from",
    )
    async def feel(
        self,
        interaction: discord.Interaction,
        feeling: Label,
        points: Range[int, 0, MAX_RATING],
        about: Name | None = None,
        source: Label | None = None,
        character: Name | None = None,
    ) -> None:
        def feel(play: ArmiesPlay) -> list[Event]:
            survivor = characters.acting(play, character)
            return relationships.feel(play, survivor, feeling, points, about, source)

        await self.act(interaction, feel)

    @with_usual_options
    @armies.command(description="Spend XP on a skill, a stat or the relationship pool")
    @app_commands.describe(what="What to raise", times="How often", stat="For a new skill")
    async def improve(
        self,
        interaction: discord.Interaction,
        what: Name,
        times: Range[int, 1, 50] = 1,
        stat: Stat | None = None,
        character: Name | None = None,
    ) -> None:
        def spend(play: ArmiesPlay) -> list[Event]:
            return advancement.improve(play, characters.acting(play, character), what, times, stat)

        await self.act(interaction, spend)

    @autocomplete(feel, "about")
    async def other_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @autocomplete(feel, "source")
    async def source_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.feeling_names(interaction, typed)

    @autocomplete(improve, "what")
    async def improvements(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.from_sheet(
            interaction, typed, lambda sheet: [advancement.POOL, *skills.names(sheet)]
        )
