"""`/levelup`."""

import discord
from discord import app_commands

from bot.app.cog import Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.games.superdead.common.cog import YOUR_HERO, SuperDeadCog
from cogs.games.superdead.heroes.cards import levels as cards
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.heroes import advancement
from rules.games.superdead.model.state import SuperPlay


class Levels(SuperDeadCog):
    @app_commands.command(description="Take the improvement that a new level brings")
    @app_commands.describe(character=YOUR_HERO)
    async def levelup(
        self, interaction: discord.Interaction, character: Name | None = None
    ) -> None:
        await self.show(
            interaction, lambda play: cards.improvements(characters.acting(play, character))
        )

    @autocomplete(levelup, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @on_press("level.open")
    async def open_menu(self, interaction: discord.Interaction, press: Press) -> None:
        def menu(play: SuperPlay) -> Card:
            hero = (
                characters.acting_id(play, press.args)
                if press.args
                else characters.acting(play, None)
            )
            return cards.improvements(hero)

        await self.show(interaction, menu)

    @on_press("level.pick")
    async def pick(self, interaction: discord.Interaction, press: Press) -> None:
        (hero_id, level), [improvement] = press.args.split(","), press.values

        def details(play: SuperPlay) -> Card | Form:
            hero = characters.acting_id(play, hero_id)
            advancement.check_improvement(play, hero, improvement, int(level))
            return cards.details(hero, improvement, int(level))

        if improvement == "calm":  # the one that needs no details
            await self._improve(interaction, hero_id, int(level), improvement, [])
        else:
            await self.show(interaction, details)

    @on_press("level.take")
    async def take(self, interaction: discord.Interaction, press: Press) -> None:
        hero_id, level, improvement = press.args.split(",")
        await self._improve(interaction, hero_id, int(level), improvement, list(press.values))

    async def _improve(
        self,
        interaction: discord.Interaction,
        hero_id: str,
        level: int,
        pick: str,
        answers: list[str],
    ) -> None:
        def improve(play: SuperPlay) -> list[Event]:
            hero = characters.acting_id(play, hero_id)
            return [
                *advancement.improve(play, hero, pick, level, answers),
                characters.show(play, hero),
            ]

        await self.act(interaction, improve)
