"""What the parts of `/squad` share."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Cog
from bot.interactions.autocomplete import Choices, choices
from rules.campaigns import characters
from rules.games.squad.game import ZOMBIE_SQUAD
from rules.games.squad.model.book import BOOK, Kind
from rules.games.squad.model.ladder import LADDER
from rules.games.squad.model.sheet import Sheet
from rules.games.squad.model.state import SquadPlay, State

Steps = Range[int, -4, 4]

YOURS = "Your current survivor unless you choose"
STEPS = "Dice up or down the ladder"
DICE = [app_commands.Choice(name=f"d{die}", value=die) for die in LADDER]
DIFFICULTY = choices({name: f"{name} ({target})" for name, target in BOOK.difficulties.items()})


class SquadCog(Cog[State, Sheet]):
    game = ZOMBIE_SQUAD
    squad = app_commands.Group(name="squad", description="Zombie Squad")

    async def held(
        self, interaction: discord.Interaction, typed: str, kind: Kind | None = None
    ) -> Choices:
        def stuff(play: SquadPlay) -> list[str]:
            sheet = characters.acting(play, interaction.namespace.character).sheet
            return [item.name for item in sheet.stuff if kind in (None, item.kind)]

        return await self.suggest(interaction, typed, stuff)


squad = SquadCog.squad
