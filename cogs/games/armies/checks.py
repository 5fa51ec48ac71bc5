"""Checks, the buttons that change them, stress, and the party's shared rolls."""

from dataclasses import replace
from typing import get_args

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.controls import Press
from cogs.games.armies.cards.rolls import passion_picker
from cogs.games.armies.cog import ArmiesCog, Label, Shift, armies, attempt, with_usual_options
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.stock import TRACKS, Track
from rules.games.armies.heroes import skills
from rules.games.armies.model import scenes
from rules.games.armies.model.book import PASSIONS, Meter, Stat
from rules.games.armies.model.percentile import KINDS, Kind
from rules.games.armies.model.state import ArmiesPlay, Reaction
from rules.games.armies.rolls import deeds, groups, passions, rolls
from rules.games.armies.world import tolls


class Checks(ArmiesCog):
    @with_usual_options
    @armies.command(description="Roll a skill or a stat")
    @app_commands.describe(
        skill="What to roll",
        kind="Significant unless you choose",
        minimum="The least roll that passes",
        stat="For a skill that you lack",
    )
    async def check(
        self,
        interaction: discord.Interaction,
        skill: Name,
        kind: Kind = "significant",
        shift: Shift = 0,
        feeling: Label | None = None,
        minimum: Range[int, 0, 99] = 0,
        stat: Stat | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            survivor = scenes.actor(play, character)
            tried = attempt(survivor, skill, shift, feeling)
            return deeds.check(
                play, survivor, replace(tried, kind=kind, minimum=minimum, stat=stat)
            )

        await self.act(interaction, roll, rolled=rolled)

    @autocomplete(check, "skill")
    async def check_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.from_sheet(
            interaction, typed, lambda sheet: [*skills.names(sheet), skills.HIDEOUT]
        )

    @on_press("armies.sheet_check")
    async def press_check(self, interaction: discord.Interaction, press: Press) -> None:
        survivor_id, kind = press.args.split(",")

        def roll(play: ArmiesPlay) -> list[Event]:
            survivor = scenes.able(play, characters.acting_id(play, survivor_id))
            tried = skills.Attempt(press.values[0], choose(kind, KINDS, "kind of check"))
            return deeds.check(play, survivor, tried)

        await self.act(interaction, roll)

    @on_press("armies.keep")
    async def keep(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: rolls.keep(play, press.args))

    @on_press("armies.change")
    async def change(self, interaction: discord.Interaction, press: Press) -> None:
        roll_id, by, how = press.args.split(",")
        passion = next((each for each in PASSIONS if each == by), None)
        await self.act(
            interaction, lambda play: rolls.change(play, roll_id, passion, reroll=how == "reroll")
        )

    @with_usual_options
    @armies.command(description="Face a stress. /gm ask does it for everyone")
    @app_commands.describe(meter="What kind of shock", rank="How bad")
    async def stress(
        self,
        interaction: discord.Interaction,
        meter: Meter,
        rank: Range[int, 1, 10],
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: groups.stress(play, scenes.actor(play, character), meter, rank),
            rolled=rolled,
        )

    @with_usual_options
    @armies.command(description="Search for supplies")
    @app_commands.describe(track="What for", skill="Notice unless you choose")
    async def scavenge(
        self,
        interaction: discord.Interaction,
        track: Track,
        skill: Name = deeds.LOOKING,
        shift: Shift = 0,
        feeling: Label | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            survivor = scenes.actor(play, character)
            return deeds.scavenge(play, survivor, attempt(survivor, skill, shift, feeling), track)

        await self.act(interaction, roll, RATE_LIMITED, rolled)

    @armies.command(description="The party runs, and may leave supplies behind (GM)")
    async def flee(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, groups.flee, GM_ONLY)

    @on_press("armies.answer")
    async def answer(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: groups.answer(play, press.args, for_everyone=False)
        )

    @on_press("armies.answer_all")
    async def answer_for_all(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: groups.answer(play, press.args, for_everyone=True), GM_ONLY
        )

    @on_press("armies.react")
    async def react(self, interaction: discord.Interaction, press: Press) -> None:
        group_id, name = press.args.split(",")
        reaction = choose(name, get_args(Reaction), "reaction")
        await self.act(interaction, lambda play: groups.react(play, group_id, reaction))

    @on_press("armies.ask_passion")
    async def ask_passion(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction,
            lambda play: passion_picker(press.args, passions.on_offer(play, press.args)),
        )

    @on_press("armies.passion")
    async def spend_passion(self, interaction: discord.Interaction, press: Press) -> None:
        group_id, survivor_id = press.args.split(",")
        place, name, how = press.values[0].split(",")

        def spend(play: ArmiesPlay) -> list[Event]:
            survivor = characters.acting_id(play, survivor_id)
            passion = choose(name, PASSIONS, "passion")
            return passions.spend(
                play, group_id, survivor, int(place), passion, reroll=how == "reroll"
            )

        await self.act(interaction, spend)

    @on_press("armies.place")
    async def place_dot(self, interaction: discord.Interaction, press: Press) -> None:
        key, name = press.args.split(",")
        await self.act(
            interaction, lambda play: tolls.place(play, key, choose(name, TRACKS, "track")), GM_ONLY
        )

    @on_press("armies.waive")
    async def waive_dots(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: tolls.waive(play, press.args), GM_ONLY)
