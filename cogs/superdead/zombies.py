"""`/zombie`."""

from collections.abc import Callable

import discord
from discord import app_commands
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.calls import GM_ONLY, RATE_LIMITED
from bot.cards import Card
from bot.cog import ROLLED, Choices, Faces, Name, choices, on_press
from bot.controls import Form, Press, Question
from cogs import listings
from cogs.superdead.cog import SuperDeadCog
from rules.events import Event
from rules.superdead import bites, turning
from rules.superdead.book import BOOK
from rules.superdead.noise import make_noise
from rules.superdead.state import Infection, SuperPlay


class Zombies(SuperDeadCog):
    zombie = app_commands.Group(name="zombie", description="Bites, noise and what they bring")

    @zombie.command(description="Make a noise. What it draws, and when, is rolled in secret")
    @app_commands.describe(
        level="The nearest match for the sound",
        night="By the game clock unless you choose",
        waves="They come in waves instead of all together",
        rolled=ROLLED,
    )
    @app_commands.choices(level=choices({key: key.title() for key in BOOK.noises}))
    async def noise(
        self,
        interaction: discord.Interaction,
        level: str,
        night: bool | None = None,
        waves: bool = False,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: make_noise(play, level, night=night, in_waves=waves),
            RATE_LIMITED,
            rolled,
        )

    @zombie.command(description="Someone is bitten. The outcome goes to the GM in secret")
    @app_commands.describe(
        target="Your hero unless you choose; a GM may type any name", rolled=ROLLED
    )
    async def bite(
        self,
        interaction: discord.Interaction,
        target: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(interaction, lambda play: bites.bite(play, target), RATE_LIMITED, rolled)

    @bite.autocomplete("target")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.heroes(interaction, typed)

    @zombie.command(description="See every bite and its outcome, privately (GM)")
    async def infections(self, interaction: discord.Interaction) -> None:
        async def view(session: AsyncSession, play: SuperPlay) -> Card:
            return await listings.opened(session, play, self.bot.deck, "infections")

        await self.show_record(interaction, view, GM_ONLY)

    @zombie.command(description="Tell the table a bite's outcome (GM)")
    @app_commands.describe(target="Who was bitten")
    async def reveal(self, interaction: discord.Interaction, target: Name) -> None:
        await self.act(
            interaction, lambda play: bites.reveal(play, bites.find(play, target)), GM_ONLY
        )

    @reveal.autocomplete("target")
    async def victim_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def victims(play: SuperPlay) -> list[str]:
            return [bites.victim_name(play, each) for each in bites.infections(play)]

        return await self.suggest(interaction, typed, victims, GM_ONLY)

    @on_press("bite.ask")
    async def ask_outcome(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: SuperPlay) -> Form:
            name = bites.victim_name(play, bites.by_id(play, press.args))
            question = Question("Time to turn, from now", "safe, now, 40m, 8h or 2d", length=50)
            return Form(f"Change: {name}", "bite.change", [question], press.args)

        await self.show(interaction, form, GM_ONLY)

    @on_press("bite.change")
    async def change(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(
            interaction, press, lambda play, found: bites.change(play, found, press.values[0])
        )

    @on_press("bite.tell")
    async def tell(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.tell_victim)

    @on_press("bite.reveal")
    async def press_reveal(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.reveal)

    @on_press("bite.clear")
    async def clear(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.clear)

    @on_press("bite.symptom")
    async def send_symptom(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, turning.send_symptom)

    @on_press("bite.turn")
    async def turn(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, turning.turn)

    async def _rule_on(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[SuperPlay, Infection], list[Event]],
    ) -> None:
        await self.act(interaction, lambda play: rule(play, bites.by_id(play, press.args)), GM_ONLY)
