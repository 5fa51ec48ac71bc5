"""The base class of every cog, with its three ways to answer: act, show and suggest."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MethodType
from typing import Any, Generic

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.pipeline import Step, Stopped, as_step
from bot.app.client import Bot
from bot.app.second_tries import offer
from bot.interactions.autocomplete import Choices, choices
from bot.interactions.request import ANYONE, ActionRequest, Policy
from bot.interactions.responder import DONE, answering
from bot.ui.cards import Card
from bot.ui.controls import Form, Press, press_of, way_back
from db.core.session import Session
from rules.core.campaign import SheetT, StateT
from rules.core.events import Event
from rules.core.parsing import matching
from rules.core.play import AnyPlay, Game, Play
from rules.core.refusal import NearMiss, Refusal

View = Card | Event | Form


class Cog(commands.Cog, Generic[StateT, SheetT]):
    """A set of commands and buttons, for one game or for all of them."""

    game: Game[StateT, SheetT] | None = None  # None serves every game

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        """A command with no options may be a button's handler too."""
        slash = (e for e in self.walk_app_commands() if isinstance(e, app_commands.Command))
        methods = (method for _, method in inspect.getmembers(self, inspect.ismethod))
        for handler in [*methods, *(MethodType(each.callback, self) for each in slash)]:
            for action in getattr(handler, "press_actions", ()):
                if action in self.bot.presses:
                    raise TypeError(f"Two methods handle the button action {action}.")
                self.bot.presses[action] = handler

    async def act(
        self,
        interaction: discord.Interaction,
        rule: Callable[[Play[StateT, SheetT]], Sequence[Event]],
        policy: Policy = ANYONE,
        rolled: str | None = None,
    ) -> bool:
        """Run a rule, store it and answer. False if it was refused."""
        return await self.act_on_record(interaction, as_step(rule), policy, rolled)

    async def act_on_record(
        self,
        interaction: discord.Interaction,
        step: Step[Sequence[Event]],
        policy: Policy,
        rolled: str | None = None,
    ) -> bool:
        request = ActionRequest.of(interaction, rolled)
        scheduler, threads = self.bot.scheduler, self.bot.private_threads
        async with answering(interaction) as answer:
            answer.anonymous |= policy.anonymous
            with scheduler.holding(request.interaction_id):
                try:
                    reply = await self.bot.pipeline.act(request, self.game, policy, step)
                except Stopped as stopped:
                    raise await offer(self.bot, interaction, stopped) from stopped
                self._register_commands(request, policy)
                if request.from_play and (reply.how == "nod" or reply.card is DONE):
                    await self._back_to_play(interaction)
                elif reply.how == "nod":
                    await answer.nod()
                elif reply.how == "private":
                    await answer.in_place(reply.card, if_lost=reply.if_lost)
                elif reply.delivery is None:
                    await answer.public(reply.card)
                elif message_id := await answer.owed(reply.card, redraw=reply.how == "redraw"):
                    await scheduler.worker.replied(reply.delivery, message_id)
                elif answer.left_to_the_outbox:
                    await scheduler.worker.never_replied(reply.delivery)
            if reply.card.voice and not request.on_public and not request.from_play:
                await answer.dismiss()  # the post is its own answer
            shut_out = (
                await threads.warning(request.channel_ids[0]) if request.in_private_thread else None
            )
            for warning in filter(None, [reply.warning, shut_out]):
                await answer.private(warning)
            return True
        return False

    async def _back_to_play(self, interaction: discord.Interaction) -> None:
        """With nothing private to say, the answer is that card as it now stands."""
        back = way_back(interaction)
        assert back is not None
        interaction.extras["drawn_for"] = None
        # By the channel, since the action may have begun a campaign or ended one.
        interaction.extras["press"] = press = Press(back.action, None, args=back.args)
        await self.bot.presses[press.action](interaction, press)

    def _register_commands(self, request: ActionRequest, policy: Policy) -> None:
        """A campaign that was started, imported or taken back may be its game's first there."""
        if request.guild_id and (policy.starts or policy.moves):
            self.bot.command_sync.check(request.guild_id)

    async def show(
        self,
        interaction: discord.Interaction,
        view: Callable[[Play[StateT, SheetT]], View],
        policy: Policy = ANYONE,
    ) -> None:
        """Answer privately, or open a form. Nothing changes."""
        await self.show_record(interaction, as_step(view), policy)

    async def show_record(
        self, interaction: discord.Interaction, step: Step[View], policy: Policy
    ) -> None:
        async def stamped(session: Session, play: AnyPlay) -> Card | discord.ui.Modal:
            try:
                shown = await step(session, play)
            except NearMiss as miss:
                raise Stopped(miss, play.campaign.id) from miss
            if isinstance(shown, Form):
                return shown.modal(play.campaign.id, press_of(interaction))
            return self.bot.registry.draw(shown).but(campaign_id=play.campaign.id)

        async with answering(interaction) as answer:
            answer.anonymous |= policy.anonymous
            request = ActionRequest.of(interaction)
            try:
                shown = await self.bot.pipeline.read(request, self.game, policy, stamped)
            except Stopped as stopped:
                raise await offer(self.bot, interaction, stopped) from stopped
            await (answer.in_place(shown) if isinstance(shown, Card) else answer.form(shown))

    async def suggest(
        self,
        interaction: discord.Interaction,
        typed: str,
        options: Callable[[Play[StateT, SheetT]], Mapping[str, str] | Iterable[str]],
        policy: Policy = ANYONE,
    ) -> Choices:
        """Autocomplete. A caller who would be refused is offered nothing."""
        return await self.suggest_from_record(interaction, typed, as_step(options), policy)

    async def suggest_from_record(
        self,
        interaction: discord.Interaction,
        typed: str,
        step: Step[Mapping[str, str] | Iterable[str]],
        policy: Policy = ANYONE,
    ) -> Choices:
        try:
            request = ActionRequest.of(interaction)
            found = await self.bot.pipeline.read(request, self.game, policy, step)
        except Refusal:
            return []
        return matching(typed, choices(found), lambda choice: choice.name)


SharedCog = Cog[Any, Any]
