"""What the parts of `/armies` share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Cog
from bot.interactions.autocomplete import Choices, autocomplete, choices
from rules.campaigns import characters
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.armies.heroes import relationships, skills
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.model.state import ArmiesPlay, State, Survivor

Command = TypeVar("Command", bound=app_commands.Command[Any, ..., Any])
Shift = Range[int, -99, 99]
Label = Range[str, 1, 110]

_UNDESCRIBED = "…"  # as discord.py leaves it
# Discord counts every description toward one limit for the whole of /armies.
OPTIONS = {
    "shift": "Such as -20",
    "feeling": "A relationship to add",
    "character": "Yours unless you choose",
    "rolled": "GM: a physical d100",
}


class ArmiesCog(Cog[State, Sheet]):
    game = UNKNOWN_ARMIES
    armies = app_commands.Group(name="armies", description="Unknown Armies")

    async def from_sheet(
        self, interaction: discord.Interaction, typed: str, read: Callable[[Sheet], list[str]]
    ) -> Choices:
        def options(play: ArmiesPlay) -> list[str]:
            # The character option comes late, so a GM may not have filled it in yet.
            named = interaction.namespace.character
            chosen = named or characters.current(play)
            party = [characters.acting(play, named)] if chosen else characters.playable(play)
            return list(dict.fromkeys(name for each in party for name in read(each.sheet)))

        return await self.suggest(interaction, typed, options)

    async def skill_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.from_sheet(interaction, typed, skills.names)

    async def feeling_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.from_sheet(
            interaction, typed, lambda sheet: [each.label for each in sheet.feelings]
        )


armies = ArmiesCog.armies


def with_usual_options(command: Command) -> Command:
    """Describe and autocomplete the options that mean the same on every command."""
    own = {each.name: each.description for each in command.parameters}
    usual = {name: OPTIONS[name] for name, text in own.items() if text == _UNDESCRIBED}
    app_commands.describe(**{**own, **usual})(command)
    sources = {
        "character": ArmiesCog.yours,
        "skill": ArmiesCog.skill_names,
        "feeling": ArmiesCog.feeling_names,
    }
    for name in sources.keys() & own.keys():
        autocomplete(command, name)(sources[name])
    return command


def signed(table: Mapping[str, int]) -> Choices:
    return choices({name: f"{name} ({points:+})" for name, points in table.items()})


def attempt(survivor: Survivor, skill: str, shift: int, feeling: str | None) -> Attempt:
    return Attempt(skill, shift=shift, feelings=relationships.invoked(survivor.sheet, feeling))
