"""Finding a hideout, working on it, and its card."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Form, Press, Question
from cogs.games.armies.cog import ArmiesCog, Label, Shift, armies, attempt, with_usual_options
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import MAX_FEATURES, MAX_SIZE, ArmiesPlay
from rules.games.armies.rolls import deeds
from rules.games.armies.world import hideouts
from rules.games.armies.world.hideouts import Feature


class Hideouts(ArmiesCog):
    @with_usual_options
    @armies.command(description="Look for a hideout")
    @app_commands.describe(name="What to call it", skill="Notice unless you choose")
    async def search(
        self,
        interaction: discord.Interaction,
        name: Name = "The hideout",
        skill: Name = deeds.LOOKING,
        shift: Shift = 0,
        feeling: Label | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            survivor = scenes.actor(play, character)
            return deeds.search(play, survivor, attempt(survivor, skill, shift, feeling), name)

        await self.act(interaction, roll, rolled=rolled)

    @with_usual_options
    @armies.command(description="Spend the day strengthening the hideout")
    @app_commands.describe(crew="Whom you lead: names, or all", skill="In place of Construction")
    async def work(
        self,
        interaction: discord.Interaction,
        crew: Range[str, 1, 500] = "",
        skill: Name = deeds.BUILDING,
        shift: Shift = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            leader = scenes.actor(play, character)
            return deeds.work(play, leader, Attempt(skill, shift=shift), crew)

        await self.act(interaction, roll, rolled=rolled)

    @armies.command(description="See the hideout's card, or as a GM, change it")
    @app_commands.describe(rating="GM: set it", handles="GM: set the escape handles")
    async def hideout(
        self,
        interaction: discord.Interaction,
        rating: Range[int, 1, MAX_SIZE] | None = None,
        handles: Range[int, 0, MAX_FEATURES] | None = None,
    ) -> None:
        terms = ANYONE if rating is None and handles is None else GM_ONLY
        await self.act(interaction, lambda play: hideouts.amend(play, rating, handles), terms)

    @with_usual_options
    @armies.command(description="Go into the hideout, or out of it")
    @app_commands.describe(where="Where they are now")
    async def move(
        self,
        interaction: discord.Interaction,
        where: hideouts.Side,
        character: Name | None = None,
    ) -> None:
        def move(play: ArmiesPlay) -> list[Event]:
            survivor = characters.acting(play, character)
            return hideouts.move(play, hideouts.here(play), survivor, inside=where == "inside")

        await self.act(interaction, move)

    @armies.command(description="Name one of the hideout's key defenses or weaknesses")
    @app_commands.describe(kind="A defense uses up an escape handle", name="What it is")
    async def feature(self, interaction: discord.Interaction, kind: Feature, name: Name) -> None:
        await self.act(
            interaction, lambda play: hideouts.name_feature(play, hideouts.here(play), kind, name)
        )

    @autocomplete(feature, "name")
    async def feature_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        kind = interaction.namespace.kind or "defense"
        return await self.suggest(interaction, typed, lambda _: BOOK.features[kind])

    @armies.command(description="Someone tries to break into the hideout (GM)")
    @app_commands.describe(rating="The intruder's skill", rolled="A physical d100")
    async def intrude(
        self,
        interaction: discord.Interaction,
        rating: Range[int, 1, 99],
        rolled: Faces | None = None,
    ) -> None:
        await self.act(interaction, lambda play: hideouts.intrude(play, rating), GM_ONLY, rolled)

    @on_press("armies.work")
    async def press_work(self, interaction: discord.Interaction, press: Press) -> None:
        hideout_id, crew = press.args.split(",")

        def roll(play: ArmiesPlay) -> list[Event]:
            hideouts.by_id(play, hideout_id)
            leader = scenes.able(play, scenes.pressing(play))
            return deeds.work(play, leader, Attempt(deeds.BUILDING), crew)

        await self.act(interaction, roll)

    @on_press("armies.move")
    async def press_move(self, interaction: discord.Interaction, press: Press) -> None:
        hideout_id, where = press.args.split(",")

        def move(play: ArmiesPlay) -> list[Event]:
            hideout, survivor = hideouts.by_id(play, hideout_id), scenes.pressing(play)
            return hideouts.move(play, hideout, survivor, inside=where == "inside")

        await self.act(interaction, move)

    @on_press("armies.ask_feature")
    async def ask_feature(self, interaction: discord.Interaction, press: Press) -> None:
        kind = press.args.split(",")[1]
        question = Question("What is it?", BOOK.features[kind][0], NAME_LENGTH)
        form = Form(f"Name a {kind}", "armies.feature", [question], press.args)
        await self.show(interaction, lambda _: form)

    @on_press("armies.feature")
    async def name_feature(self, interaction: discord.Interaction, press: Press) -> None:
        hideout_id, named = press.args.split(",")
        kind: Feature = "defense" if named == "defense" else "weakness"

        def name(play: ArmiesPlay) -> list[Event]:
            hideout = hideouts.by_id(play, hideout_id)
            return hideouts.name_feature(play, hideout, kind, press.values[0])

        await self.act(interaction, name)

    @on_press("armies.day")
    async def next_day(self, interaction: discord.Interaction, press: Press) -> None:
        key, day = press.args.split(",")
        await self.act(
            interaction,
            lambda play: hideouts.next_day(play, hideouts.by_id(play, key), int(day)),
            GM_ONLY,
        )

    @on_press("armies.abandon")
    async def abandon(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: hideouts.abandon(play, hideouts.by_id(play, press.args)),
            GM_ONLY,
        )
