"""What the parts of `/undead` and `/conquest` share."""

from collections.abc import Callable, Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Cog
from bot.interactions.autocomplete import Choices
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import NOTE_LENGTH
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.model.sheet import Sheet
from rules.games.undead.model.state import Awakened, State, UndeadPlay

Bonus = Range[int, -5, 5]
Tier = Range[int, 1, 3]
Note = Range[str, 1, NOTE_LENGTH]

YOURS = "Your current character unless you choose"


class GameCog(Cog[State, Sheet]):
    game = UNDEAD_AWAKENING

    async def act_as(
        self,
        interaction: discord.Interaction,
        name: str | None,
        rule: Callable[[UndeadPlay, Awakened], Sequence[Event]],
        rolled: str | None = None,
    ) -> None:
        await self.act(
            interaction, lambda play: rule(play, characters.acting(play, name)), rolled=rolled
        )

    async def suggest_for(
        self,
        interaction: discord.Interaction,
        typed: str,
        options: Callable[[UndeadPlay, Awakened], Iterable[str]],
    ) -> Choices:
        named = interaction.namespace.character
        return await self.suggest(
            interaction, typed, lambda play: options(play, characters.acting(play, named))
        )

    async def running_clocks(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [each.name for each in play.state.clocks.values()]
        )

    async def packs(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_for(
            interaction, typed, lambda _, who: [pack.name for pack in who.sheet.packs]
        )


class UndeadCog(GameCog):
    undead = app_commands.Group(name="undead", description="Undead Awakening")


undead = UndeadCog.undead


def continued(typed: str, options: Iterable[str]) -> list[str]:
    """For an option that takes several, with commas: what is typed so far, plus one more."""
    *done, last = [part.strip() for part in typed.split(",")]
    fitting = (each for each in options if each not in done and fold(last) in fold(each))
    return [", ".join([*done, each]) for each in fitting]
