"""`/damage`, `/treat`, and the choices that follow a hit."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import DIFFICULTY, YOUR_HERO, SuperDeadCog
from cogs.games.superdead.heroes.cards import wounds as cards
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat.phases import after_hit
from rules.games.superdead.harm import death, treatment, wounds
from rules.games.superdead.harm.defences import Defence
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.rollers import able, alive


class Wounds(SuperDeadCog):
    @app_commands.command(description="A hero takes damage, and chooses how to meet it")
    @app_commands.describe(
        amount="Every 5 is a wound",
        kind="Decides which armour helps. With none, no armour does",
        source="What dealt it",
        character=YOUR_HERO,
    )
    async def damage(
        self,
        interaction: discord.Interaction,
        amount: Range[int, 1, 1000],
        kind: Literal["melee", "firearms", "powers"] | None = None,
        source: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: wounds.harm(play, alive(play, character), amount, kind, source),
        )

    @app_commands.command(description="Treat a wounded hero")
    @app_commands.describe(
        patient="The healer themself unless you choose",
        care="First aid unless you choose",
        difficulty="Added to the die",
        character="Who treats them. Your current hero unless you choose",
        rolled=ROLLED,
    )
    @app_commands.choices(difficulty=DIFFICULTY)
    async def treat(
        self,
        interaction: discord.Interaction,
        patient: Name | None = None,
        care: Literal["first aid", "medicine"] = "first aid",
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def treat(play: SuperPlay) -> list[Event]:
            healer = able(play, character)
            treated = characters.find(play, patient) if patient else healer
            return treatment.treat(play, healer, treated, care, difficulty)

        await self.act(interaction, treat, ANYONE, rolled)

    @autocomplete(damage, "character")
    @autocomplete(treat, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @autocomplete(treat, "patient")
    async def party_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @on_press("wound.brace")
    async def brace(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(interaction, lambda play: cards.bracing(*wounds.facing(play, press.args)))

    @on_press("wound.meet")
    async def meet(self, interaction: discord.Interaction, press: Press) -> None:
        hit_id, code = ",".join([press.args, *press.values]).split(",")

        def meet(play: SuperPlay) -> list[Event]:
            hero, hit = wounds.facing(play, hit_id)
            met = wounds.meet(play, hero, hit, Defence.read(code, hero.sheet, hit))
            return after_hit(play, hit, met)

        await self.act(interaction, meet)

    @on_press("wound.brink")
    async def face_the_brink(self, interaction: discord.Interaction, press: Press) -> None:
        await self._for_hero(
            interaction,
            press,
            lambda play, hero: [death.Dying.of(death.deciding(play, hero), play.channel_id)],
        )

    @on_press("wound.injury")
    async def name_injury(self, interaction: discord.Interaction, press: Press) -> None:
        await self._for_hero(interaction, press, wounds.name_injury)

    @on_press("wound.disfigure")
    async def disfigure(self, interaction: discord.Interaction, press: Press) -> None:
        await self._for_hero(interaction, press, death.disfigure)

    @on_press("wound.die")
    async def die(self, interaction: discord.Interaction, press: Press) -> None:
        await self._for_hero(interaction, press, death.accept_death)

    async def _for_hero(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[SuperPlay, Hero], list[Event]],
    ) -> None:
        await self.act(interaction, lambda play: rule(play, characters.acting_id(play, press.args)))
