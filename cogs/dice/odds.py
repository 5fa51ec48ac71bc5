"""`/odds`, and the one thread that works them out."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.cog import Name
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYWHERE, ActionRequest
from bot.interactions.responder import answering
from bot.ui.cards import Card
from bot.ui.registry import OddsQuestion
from cogs.dice.cards.odds import dice_odds, different_rolls
from cogs.dice.cog import DiceCog, Notation, request_for
from db.core.session import Session
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice.modifiers import MAX_NUMBER

MAX_WAITING = 10


class Odds(DiceCog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._waiting: set[int] = set()

    @app_commands.command(description="Exact chances for any dice, or for your hero's next roll")
    @app_commands.describe(
        dice="Dice or a saved roll. Leave it out to weigh a plain power roll against a surge",
        target="The total that you hope to reach",
        power="Your strongest unless you choose",
        rank="Use this rank, without a sheet",
        difficulty="Moves a power roll's target number",
        character="Your current hero unless you choose",
    )
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    async def odds(
        self,
        interaction: discord.Interaction,
        dice: Notation | None = None,
        target: Range[int, -MAX_NUMBER, MAX_NUMBER] | None = None,
        power: Name | None = None,
        rank: Range[int, 0, MAX_NUMBER] | None = None,
        difficulty: Name | None = None,
        character: Name | None = None,
    ) -> None:
        question = OddsQuestion(target, character, power, rank, difficulty)

        async def ask(session: Session, play: AnyPlay) -> Callable[[], Card]:
            if dice is None:
                return self._ask_the_game(play, question)
            if replace(question, target=None) != OddsQuestion():
                raise Refusal("Only target goes with dice. For a hero's odds, leave the dice out.")
            request = await request_for(session, play.member_id, dice)
            return partial(dice_odds, request.name, different_rolls(request.text), target)

        async with answering(interaction) as answer:
            work = await self.bot.pipeline.read(ActionRequest.of(interaction), None, ANYWHERE, ask)
            await answer.private(await self._work_out(interaction.user.id, work))

    @autocomplete(odds, "dice")
    async def dice_and_saved_rolls(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_dice(interaction, typed)

    @autocomplete(odds, "power")
    async def power_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest_from_game(interaction, "power", typed)

    @autocomplete(odds, "difficulty")
    async def difficulties(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest_from_game(interaction, "difficulty", typed)

    @autocomplete(odds, "character")
    async def character_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    def _ask_the_game(self, play: AnyPlay, question: OddsQuestion) -> Callable[[], Card]:
        game = self.bot.registry.odds.get(play.game.key)
        if game is None or (play.campaign.id is None and question.rank is None):
            way_out = ", or a power's rank" if game else ""
            raise Refusal(f"There is no power roll to weigh here. Give dice, such as 3d6{way_out}.")
        return game.ask(play, question)

    async def _suggest_from_game(
        self, interaction: discord.Interaction, option: str, typed: str
    ) -> Choices:
        def offered(play: AnyPlay) -> dict[str, str]:
            game = self.bot.registry.odds.get(play.game.key)
            if game is None or option not in game.suggestions:
                return {}
            question = OddsQuestion(character=interaction.namespace.character)
            return dict(game.suggestions[option](play, question))

        return await self.suggest(interaction, typed, offered, ANYWHERE)

    async def _work_out(self, member_id: int, work: Callable[[], Card]) -> Card:
        if member_id in self._waiting:
            raise Refusal("I am still working out your last odds. Ask again when they arrive.")
        if len(self._waiting) >= MAX_WAITING:
            raise Refusal("Many people are waiting for odds. Ask again in a few seconds.")
        self._waiting.add(member_id)
        try:
            return await asyncio.get_running_loop().run_in_executor(self.bot.slow_thread, work)
        finally:
            self._waiting.remove(member_id)
