"""`/odds`, and the one thread that works them out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYWHERE, ActionRequest
from bot.interactions.responder import answering
from bot.ui.cards import Card
from bot.ui.features import OddsQuestion
from cogs.dice.cards.odds import dice_odds, different_rolls
from cogs.dice.cog import DiceCog, Notation, request_for
from cogs.kit.options import Name, Yours
from cogs.kit.slow_work import SlowWork
from db.core.session import Session
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice.modifiers import MAX_NUMBER

MAX_WAITING = 10


class Odds(DiceCog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.slow = SlowWork(bot.slow_thread, MAX_WAITING, "working out other odds")

    @app_commands.command(
        description="Exact chances for any dice, or for your character's next roll"
    )
    @app_commands.describe(
        dice="Dice or a saved roll. Leave it out for your character's own roll",
        target="The total that you hope to reach",
        power="Your strongest unless you choose",
        rank="Use this rank, without a sheet",
        difficulty="Moves a power roll's target number",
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
        character: Yours | None = None,
    ) -> None:
        question = OddsQuestion(target, character, power, rank, difficulty)

        async def ask(session: Session, play: AnyPlay) -> Callable[[], Card]:
            if dice is None:
                return self._ask_the_game(play, question)
            if replace(question, target=None) != OddsQuestion():
                raise Refusal(
                    "Only target goes with dice. For a character's odds, leave the dice out."
                )
            request = await request_for(session, play.member_id, dice)
            return partial(dice_odds, request.name, different_rolls(request.text), target)

        async with answering(interaction) as answer:
            work = await self.bot.pipeline.read(ActionRequest.of(interaction), None, ANYWHERE, ask)
            await answer.private(await self.slow.do(interaction.user.id, work))

    autocomplete(odds, "dice")(DiceCog.suggest_dice)

    @autocomplete(odds, "power")
    async def power_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest_from_game(interaction, "power", typed)

    @autocomplete(odds, "difficulty")
    async def difficulties(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self._suggest_from_game(interaction, "difficulty", typed)

    def _ask_the_game(self, play: AnyPlay, question: OddsQuestion) -> Callable[[], Card]:
        game = self.bot.registry.games[play.game.key].odds
        if game is None or (play.campaign.id is None and question.rank is None):
            way_out = ", or a power's rank" if game else ""
            raise Refusal(f"There is no power roll to weigh here. Give dice, such as 3d6{way_out}.")
        return game.ask(play, question)

    async def _suggest_from_game(
        self, interaction: discord.Interaction, option: str, typed: str
    ) -> Choices:
        def offered(play: AnyPlay) -> dict[str, str]:
            game = self.bot.registry.games[play.game.key].odds
            if game is None or option not in game.suggestions:
                return {}
            question = OddsQuestion(character=interaction.namespace.character)
            return dict(game.suggestions[option](play, question))

        return await self.suggest(interaction, typed, offered, ANYWHERE)
