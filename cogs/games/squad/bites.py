"""Harm outside the board, and the GM's side of an infection."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.cards import Card
from bot.ui.controls import Form, Press, Question
from cogs.games.squad.cog import YOURS, SquadCog, squad
from cogs.kit import listings
from db.core.session import Session
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.squad.combat import battles, turning
from rules.games.squad.harm import bites, wounds
from rules.games.squad.model.book import Rank
from rules.games.squad.model.ladder import MAX_TARGET
from rules.games.squad.model.state import MAX_ROUNDS, SquadPlay, Survivor


class Bites(SquadCog):
    @squad.command(description="Take damage. What comes of a bite goes to the GM in secret")
    @app_commands.describe(
        damage="Before armour",
        bite="The zombie's class, if it is a bite",
        armour="False if armour and vehicles are no help",
        character=YOURS,
        rolled=ROLLED,
    )
    async def hurt(
        self,
        interaction: discord.Interaction,
        damage: Range[int, 1, MAX_TARGET],
        bite: Rank | None = None,
        armour: bool = True,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def harm(play: SquadPlay) -> list[Event]:
            survivor = characters.acting(play, character)
            events = wounds.hurt(play, survivor, damage, bite, shielded=armour)
            return [*events, *battles.settle_around(play, survivor)]

        await self.act(interaction, harm, RATE_LIMITED, rolled)

    @squad.command(description="See every bite and its countdown, privately (GM)")
    async def infections(self, interaction: discord.Interaction) -> None:
        async def view(session: Session, play: SquadPlay) -> Card:
            return await listings.opened(session, play, self.bot.registry, "victims")

        await self.show_record(interaction, view, GM_ONLY)

    @squad.command(description="Let rounds pass in secret for everyone outside a fight (GM)")
    @app_commands.describe(count="One unless you choose")
    async def rounds(
        self, interaction: discord.Interaction, count: Range[int, 1, MAX_ROUNDS] = 1
    ) -> None:
        await self.act(interaction, lambda play: bites.count_down(play, None, count), GM_ONLY)

    @squad.command(description="Show the table that someone has become a zombie (GM)")
    @app_commands.describe(character="Who turns")
    async def turn(self, interaction: discord.Interaction, character: Name) -> None:
        await self.act(
            interaction, lambda play: turning.turn(play, characters.find(play, character)), GM_ONLY
        )

    @autocomplete(hurt, "character")
    async def hurt_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @autocomplete(turn, "character")
    async def victim_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [each.name for each in bites.victims(play)], GM_ONLY
        )

    @on_press("squad.round")
    async def press_round(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.let_a_round_pass)

    @on_press("squad.turn")
    async def press_turn(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, turning.turn)

    @on_press("squad.clear")
    async def clear(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.clear)

    @on_press("squad.ask_rounds")
    async def ask_rounds(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: SquadPlay) -> Form:
            name = characters.by_id(play, press.args).name
            question = Question("Rounds until they turn", "A number, or safe", length=10)
            return Form(f"Change: {name}", "squad.change", [question], press.args)

        await self.show(interaction, form, GM_ONLY)

    @on_press("squad.change")
    async def change(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(
            interaction, press, lambda play, victim: bites.change(play, victim, press.values[0])
        )

    async def _rule_on(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[SquadPlay, Survivor], list[Event]],
    ) -> None:
        await self.act(
            interaction, lambda play: rule(play, characters.by_id(play, press.args)), GM_ONLY
        )
