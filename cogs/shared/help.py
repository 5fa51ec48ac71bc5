"""`/help`, which needs no campaign."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import SharedCog
from bot.app.handlers import shows
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import ANYWHERE, ActionRequest
from bot.ui.cards import MAX_OPTIONS, Card
from cogs.shared.cards import actions, help_topics
from cogs.shared.cards import help as cards
from db.core.session import Session
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class Help(SharedCog):
    @app_commands.command(name="help", description="How to start, and every rule and command")
    @app_commands.describe(topic="A word, a name, or what you want to do")
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @shows(ANYWHERE)
    def explain(self, play: AnyPlay, topic: Range[str, 1, 100] | None = None) -> Card:
        if topic:
            return self._topic(play, topic)
        return (cards.for_gms if play.by_gm else cards.for_players)(play, self.bot.registry)

    @autocomplete(explain, "topic")
    async def titles(self, interaction: discord.Interaction, typed: str) -> Choices:
        """Not by `suggest`, which would look only at the titles."""

        async def found(_session: Session, play: AnyPlay) -> Choices:
            fitting = help_topics.search(self._topics(play), typed)[:MAX_OPTIONS]
            return choices({each.key: each.title for each in fitting})

        try:
            return await self.bot.pipeline.read(
                ActionRequest.of(interaction), None, ANYWHERE, found
            )
        except Refusal:
            return []

    @shows(ANYWHERE, on=actions.HELP_PLAYER)
    def for_players(self, play: AnyPlay) -> Card:
        return cards.for_players(play, self.bot.registry)

    @shows(ANYWHERE, on=actions.HELP_GM)
    def for_gms(self, play: AnyPlay) -> Card:
        return cards.for_gms(play, self.bot.registry)

    @shows(ANYWHERE, on=actions.HELP_PAGE)
    def turn_page(self, play: AnyPlay, page: int) -> Card:
        return cards.index([each for each in self._topics(play) if each.listed], page)

    @shows(ANYWHERE, on=actions.HELP_TOPIC)
    def open_topic(self, play: AnyPlay, values: Sequence[str]) -> Card:
        return self._topic(play, values[0])

    def _topics(self, play: AnyPlay) -> list[help_topics.Topic]:
        commands = self.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        feature = self.bot.registry.games[play.game.key]
        return help_topics.of(play, feature, sorted(commands, key=lambda command: command.name))

    def _topic(self, play: AnyPlay, typed: str) -> Card:
        known = self._topics(play)
        found = help_topics.search(known, typed)
        if not found:
            raise Refusal(f"No topic mentions “{typed}”. Try another word, or All topics in /help.")
        group = f"{found[0].key} " if found[0].key.startswith("command:") else None
        parts = [each for each in known if group and each.key.startswith(group)]
        return cards.topic(found[0], parts or found[1:])
