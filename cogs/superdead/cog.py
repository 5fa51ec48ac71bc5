"""What Super Dead's cogs share."""

import discord
from discord.app_commands import Range

from bot.cog import Choices, Cog
from rules import characters
from rules.superdead.game import SUPER_DEAD
from rules.superdead.sheet import Sheet
from rules.superdead.state import State
from rules.typed import NAME_LENGTH

Name = Range[str, 1, NAME_LENGTH]


class SuperDeadCog(Cog[State, Sheet]):
    game = SUPER_DEAD

    async def heroes(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [hero.name for hero in characters.playable(play)]
        )
