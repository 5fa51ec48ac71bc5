"""Harm, healing, and the GM's side of an infection."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.cards import Card
from bot.ui.controls import Form, Press, Question
from cogs.games.armies.cog import (
    ArmiesCog,
    Label,
    Shift,
    armies,
    attempt,
    signed,
    with_usual_options,
)
from cogs.kit import listings
from db.core.session import Session
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import read_number
from rules.games.armies.combat import blows, infection, wounds
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import DEADLY, ArmiesPlay
from rules.games.armies.rolls import deeds

Points = Range[int, 1, 999]


class Wounds(ArmiesCog):
    @with_usual_options
    @armies.command(description="Wound a survivor. The table gets only a word (GM)")
    @app_commands.describe(
        character="Who", damage="Wound points", contact="Rolls infection", dodge="Offer a Dodge"
    )
    async def hurt(
        self,
        interaction: discord.Interaction,
        character: Name,
        damage: Points,
        contact: Literal["bite", "scratch"] | None = None,
        dodge: bool = False,
    ) -> None:
        def harm(play: ArmiesPlay) -> list[Event]:
            victim = scenes.living(characters.find(play, character))
            return blows.threaten(play, victim, "A blow", damage, contact, dodgeable=dodge)

        await self.act(interaction, harm, GM_ONLY)

    @with_usual_options
    @armies.command(description="Restore wound points (GM)")
    @app_commands.describe(points="How many", character="All of the wounded unless you choose")
    async def heal(
        self, interaction: discord.Interaction, points: Points, character: Name | None = None
    ) -> None:
        await self.act(interaction, lambda play: wounds.mend(play, character, points), GM_ONLY)

    @with_usual_options
    @armies.command(description="Give first aid")
    @app_commands.describe(patient="Yourself unless you choose", skill="In place of First Aid")
    async def aid(
        self,
        interaction: discord.Interaction,
        patient: Name | None = None,
        skill: Name = deeds.DOCTORING,
        shift: Shift = 0,
        feeling: Label | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def treat(play: ArmiesPlay) -> list[Event]:
            healer = scenes.actor(play, character)
            tried = attempt(healer, skill, shift, feeling)
            return deeds.aid(play, healer, tried, characters.find(play, patient or healer.name))

        await self.act(interaction, treat, RATE_LIMITED, rolled)

    @autocomplete(aid, "patient")
    async def patient_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @with_usual_options
    @armies.command(description="Roll for infection, in secret (GM)")
    @app_commands.describe(character="Who", exposure="What happened")
    @app_commands.choices(exposure=signed(BOOK.exposures))
    async def expose(
        self,
        interaction: discord.Interaction,
        character: Name,
        exposure: str,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            return infection.expose(play, scenes.living(characters.find(play, character)), exposure)

        await self.act(interaction, roll, GM_ONLY, rolled)

    @with_usual_options
    @armies.command(description="Make this scene's infection checks, in secret (GM)")
    @app_commands.describe(character="All of the infected unless you choose")
    async def fester(
        self,
        interaction: discord.Interaction,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            return infection.check_scene(
                play, characters.find(play, character) if character else None
            )

        await self.act(interaction, roll, GM_ONLY, rolled)

    @with_usual_options
    @armies.command(name="infection", description="See the infection meters, privately (GM)")
    @app_commands.describe(character="Everyone unless you choose")
    async def meters(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        async def view(session: Session, play: ArmiesPlay) -> Card:
            if character:
                survivor = characters.find(play, character)
                return self.bot.registry.draw(infection.diagnose(play, survivor))
            return await listings.opened(session, play, self.bot.registry, "meters")

        await self.show_record(interaction, view, GM_ONLY)

    @on_press("armies.fester")
    async def press_fester(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: infection.check_scene(play, characters.by_id(play, press.args)),
            GM_ONLY,
        )

    @on_press("armies.reveal")
    async def reveal(self, interaction: discord.Interaction, press: Press) -> None:
        key, what = press.args.split(",")
        await self.act(
            interaction,
            lambda play: infection.reveal(play, characters.by_id(play, key), rising=what == "rise"),
            GM_ONLY,
        )

    @on_press("armies.ask_notches")
    async def ask_notches(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: ArmiesPlay) -> Form:
            name = characters.by_id(play, press.args).name
            question = Question("Notches of infection", f"0 to {DEADLY}", length=5)
            return Form(f"Change: {name}", "armies.notches", [question], press.args)

        await self.show(interaction, form, GM_ONLY)

    @on_press("armies.notches")
    async def set_notches(self, interaction: discord.Interaction, press: Press) -> None:
        def change(play: ArmiesPlay) -> list[Event]:
            notches = read_number(press.values[0], "the notches", 0, DEADLY)
            return infection.set_notches(play, characters.by_id(play, press.args), notches)

        await self.act(interaction, change, GM_ONLY)
